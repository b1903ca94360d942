"""Works through the files of one `oracy analyze`, and tells the user how it goes."""

import os
import traceback
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click
import msgspec
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from oracy_cli.background import in_background
from oracy_cli.local.files import PLAYBACK_MARK, BadTextError, read_aloud_text, report_names
from oracy_cli.local.pipeline import Pipeline
from oracy_frontend.standalone import render_report_page
from oracy_inference.media.playback import make_playable, playable_suffix
from oracy_inference.media.probe import probe
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import MediaRefusedError

if TYPE_CHECKING:
    from oracy_cli.local.emotion import LocalEmotion

MOST_THREADS = 8  # beyond this, the Python between the network calls is the limit


def analyse_files(
    recordings: Sequence[Path], out: Path, free_speech: Brief, *, with_emotion: bool, language: str
) -> bool:
    """Whether every file got its report. `free_speech` is for those with no text beside them."""
    threads = min(len(os.sched_getaffinity(0)), MOST_THREADS)
    pool = ThreadPoolExecutor(threads)
    pipeline = Pipeline(pool, threads, _emotion_endpoints() if with_emotion else None)
    all_done = True
    try:
        for recording, name in zip(recordings, report_names(recordings), strict=True):
            shown = click.format_filename(recording)
            try:
                page = _analyse_with_progress(pipeline, recording, free_speech, out, name, language)
            except Exception as error:
                all_done = False
                click.echo(f"{shown}: {_explain(error, recording)}", err=True)
            else:
                click.echo(f"{shown}: {click.format_filename(page)}")
    finally:
        pool.shutdown(cancel_futures=True)
    return all_done


def _emotion_endpoints() -> "LocalEmotion":
    from oracy_cli.local.emotion import LocalEmotion  # PyTorch takes over a second to import

    return LocalEmotion()


def _explain(error: Exception, recording: Path) -> str:
    if isinstance(error, OSError) and error.strerror:
        elsewhere = error.filename and Path(error.filename) != recording
        return f"{error.strerror} ({error.filename})." if elsewhere else f"{error.strerror}."
    if isinstance(error, MediaRefusedError | BadTextError):
        return str(error)
    return "Oracy failed on this file.\n" + "".join(traceback.format_exception(error))


def _analyse_with_progress(
    pipeline: Pipeline, recording: Path, free_speech: Brief, out: Path, name: str, language: str
) -> Path:
    console = Console(stderr=True)
    title = click.format_filename(recording.name)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(escape(title), total=1)
        info, text = probe(recording), read_aloud_text(recording)
        brief = Brief(text) if text else free_speech
        playable = out / f"{name}{PLAYBACK_MARK}{playable_suffix(recording, info)}"
        # Alongside the analysis, because transcoding can use only one core.
        copying = in_background(partial(make_playable, recording, info, playable))
        report = pipeline.report(recording, info, brief, partial(progress.advance, task))
        (out / f"{name}.json").write_bytes(msgspec.json.encode(report) + b"\n")

        progress.add_task("Making a copy that browsers play", total=None)
        copying.result()
        page = out / f"{name}.html"
        page.write_text(
            render_report_page(report, title, quote(bytes(Path(playable.name))), language), "utf-8"
        )
    return page
