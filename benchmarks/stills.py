"""Times the stills of one recording, with as many moments as a report can have."""

import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import cycle
from pathlib import Path

import click
import numpy as np

from benchmarks.clips import write_minute
from oracy_cli.local.emotion import LocalEmotion
from oracy_cli.local.pipeline import Pipeline
from oracy_inference.feedback.stills import StillMaker
from oracy_inference.schema.estimate import EmotionRequest, Estimate
from oracy_inference.schema.evidence import StillRequest
from oracy_inference.schema.report import (
    Landmarks,
    Moment,
    Report,
    Speaker,
    State,
    StateName,
    Still,
    Topic,
)
from oracy_inference.training.serving import Ears

OBSERVED, INFERRED, MOMENT_SECONDS = 12, 3, 3.0
THREADS, ROUNDS = 2, 7


class Recorder(Pipeline):
    """The command's own pipeline, which also notes each still with its request."""

    def __init__(self) -> None:
        super().__init__(ThreadPoolExecutor(THREADS), THREADS, LocalEmotion())
        self.drawn: list[tuple[StillRequest, Still]] = []

    def draw_stills(self, requests: list[StillRequest]) -> list[Still]:
        stills = super().draw_stills(requests)
        self.drawn = list(zip(requests, stills, strict=True))
        return stills

    def add_stills(
        self,
        path: Path,
        request: EmotionRequest,
        observed: list[Moment],
        estimate: Estimate,
    ) -> tuple[Report, Estimate]:
        report = Report(
            duration=request.tracks.media.duration,
            has_picture=True,
            has_sound=False,
            models={},
            speakers=[Speaker(feedback=observed)],
        )
        return StillMaker(self, lambda: nullcontext(path), self._pool).add_stills(
            request, report, estimate
        )


def moment_at(
    start: float, end: float, landmarks: Landmarks = Landmarks.FACE, state: StateName | None = None
) -> Moment:
    return Moment(
        start,
        end,
        template=state or landmarks,
        kind="notice",
        topic=Topic.FACE,
        title="",
        text="",
        simple_text="",
        exercise="",
        landmarks=landmarks,
        state=state,
    )


def moments_on(states: Sequence[State], seconds: float) -> list[Moment]:
    return [
        moment_at(float(start), min(float(start) + seconds, each.end), state=each.state)
        for each in states
        for start in np.arange(each.start, each.end, seconds)
    ]


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--as-it-is", is_flag=True, help="Do not loop it into a minute of 720p30.")
def main(source: Path, as_it_is: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        clip = source if as_it_is else Path(folder, "minute.mp4")
        if not as_it_is:
            write_minute(source, clip)
        request = EmotionRequest(Ears(with_cues=True).see_file(clip))
        starts = np.linspace(0, request.tracks.media.duration, OBSERVED, endpoint=False).tolist()
        observed = [
            moment_at(start, start + MOMENT_SECONDS, landmarks)
            for start, landmarks in zip(starts, cycle(Landmarks))
        ]
        estimate = LocalEmotion.read_emotion(request).estimate
        inferred = moments_on(estimate.states, MOMENT_SECONDS)
        estimate.feedback = inferred[:: max(len(inferred) // INFERRED, 1)][:INFERRED]
        add_stills = partial(Recorder().add_stills, clip, request, observed)
        for name, given in ("observed", Estimate()), ("with inferred", estimate):
            timings = [_timed(partial(add_stills, given)) for _ in range(ROUNDS)]
            seconds, cpu = map(statistics.median, zip(*timings, strict=True))
            click.echo(f"{name}: {seconds:.2f} s, {cpu:.2f} CPU-s")


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


if __name__ == "__main__":
    main()
