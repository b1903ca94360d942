"""Long loops, on every core and with a progress bar."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(len(os.sched_getaffinity(0)), 16)


def with_progress(title: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    console = Console(stderr=True)
    if not console.is_terminal:
        console.print(title)
    yield from track(items, title, total, console=console, disable=not console.is_terminal)


def in_parallel(title: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    pool = ThreadPoolExecutor(THREADS)
    try:
        return list(with_progress(title, pool.map(work, items), len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
