"""Times a report through the CLI and from upload to report, beside the peer script.

The upload goes to the demo school, where emotion is on.
"""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import psutil

from benchmarks.clips import write_minute
from benchmarks.peer import peer_command
from benchmarks.school import School
from oracy_cli.sample_clip import write_sample_clip
from tests.cli.launch import ORACY, Up

PEER = "Peer script"


@click.command()
@click.option(
    "--clip", type=click.Path(exists=True, path_type=Path), help="Time this file as it is."
)
@click.option("--rounds", default=3, show_default=True)
def main(clip: Path | None, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        clip = clip or _talking_minute(scratch)
        run = partial(subprocess.run, check=True, capture_output=True)
        peer, analyze = peer_command(clip), [ORACY, "analyze", clip, "--out", scratch / "out"]
        click.echo("Starting Oracy")
        with Up(scratch / "home", "--demo") as up:
            up.wait_until_ready()
            school = School(up)
            tasks = [school.set_task(f"Round {number}") for number in range(rounds + 1)]
            _compare(
                {
                    PEER: lambda: run(peer),
                    "oracy analyze": lambda: run(analyze),
                    "  with --emotion": lambda: run([*analyze, "--emotion"]),
                    "Upload to report": lambda: school.upload_and_read_report(tasks.pop(), clip),
                },
                rounds,
            )


def _talking_minute(scratch: Path) -> Path:
    if data := os.environ.get("ORACY_DATA"):
        source = Path(data) / "people-video" / "camera" / "portrait_seated.mp4"
    else:
        source = scratch / "generated.mp4"
        write_sample_clip(source)
    click.echo(f"Making a minute of 720p30 from {source.name}")
    write_minute(source, scratch / "minute.mp4")
    return scratch / "minute.mp4"


def _compare(ways: dict[str, Callable[[], object]], rounds: int) -> None:
    """The ways take turns, so that a slow spell of the machine falls on all of them."""
    timings: dict[str, list[tuple[float, float]]] = {name: [] for name in ways}
    for number in range(rounds + 1):
        click.echo(f"Round {number} of {rounds}" if number else "Warming up")
        for name, way in ways.items():
            timings[name].append(_timed(way))
    medians = {
        name: [statistics.median(column) for column in zip(*timed[1:], strict=True)]
        for name, timed in timings.items()
    }
    click.echo(f"\n{'':18}{'seconds':>9}{'CPU-s':>8}{'cores busy':>12}{'times as fast':>15}")
    for name, (seconds, busy) in medians.items():
        ratio = medians[PEER][0] / seconds
        click.echo(f"{name:18}{seconds:9.1f}{seconds * busy:8.1f}{busy:12.2f}{ratio:15.2f}")


def _timed(way: Callable[[], object]) -> tuple[float, float]:
    """Wall-clock seconds, and how many of the machine's cores were busy on average."""
    psutil.cpu_percent(percpu=True)
    started = time.perf_counter()
    way()
    return time.perf_counter() - started, sum(psutil.cpu_percent(percpu=True)) / 100


if __name__ == "__main__":
    main()
