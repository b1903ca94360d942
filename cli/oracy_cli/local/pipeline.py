"""The steps that the workers run through TorchServe, called directly on a pool of threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from oracy_inference.evidence.choice import choose_frames
from oracy_inference.feedback.estimate import (
    FAILED,
    make_estimate,
    perceive_cues,
    with_estimate,
    with_moments,
)
from oracy_inference.feedback.report import write_report
from oracy_inference.feedback.stills import StillMaker
from oracy_inference.media.cutting import cut
from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.evidence import (
    Choice,
    ChoiceRequest,
    Explanation,
    ExplanationRequest,
    StillRequest,
)
from oracy_inference.schema.media import MediaInfo
from oracy_inference.schema.report import Report, Still
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from oracy_inference.scoring.endpoint import score

if TYPE_CHECKING:
    from oracy_cli.local.emotion import LocalEmotion

Advance = Callable[[float], None]
Perceived = tuple[SegmentTracks, bool]  # and whether they have cues


class Pipeline:
    def __init__(
        self, pool: ThreadPoolExecutor, threads: int, emotion: "LocalEmotion | None"
    ) -> None:
        self._pool = pool
        self._most_waiting = 2 * threads  # so that a long file is never in memory whole
        self._emotion = emotion
        self._perception = Perception(threads)

    def report(self, path: Path, info: MediaInfo, brief: Brief, advance: Advance) -> Report:
        """`advance` is told each share of the work, from 0 to 1, as it is done."""
        seconds = info.duration * ((info.picture is not None) + (info.sound is not None))
        have_cues = []

        def counted() -> Iterator[SegmentTracks]:
            for tracks, has_cues in self._perceive(path, info):
                advance((tracks.end - tracks.start) / seconds)
                have_cues.append(has_cues)
                yield tracks

        tracks = gather_tracks(info, counted())
        observed = tracks.without_cues()
        report = write_report(observed, score(observed, brief), brief)
        request, estimate = EmotionRequest(tracks), FAILED
        if self._emotion and all(have_cues):
            estimate = with_moments(make_estimate(self._emotion, request)[0], report)
        maker = StillMaker(self, lambda: nullcontext(path), self._pool)
        report, estimate = maker.add_stills(request, report, estimate)
        return with_estimate(report, estimate) if self._emotion else report

    def explain(self, request: ExplanationRequest) -> list[Explanation]:
        assert self._emotion
        return self._emotion.explain(request)

    def choose_frames(self, request: ChoiceRequest) -> list[Choice | None]:
        return choose_frames(request)

    def draw_stills(self, requests: list[StillRequest]) -> list[Still]:
        return list(self._pool.map(self._perception.draw_still, requests))

    def _perceive(self, path: Path, info: MediaInfo) -> Iterator[Perceived]:
        waiting: set[Future[Perceived]] = set()
        with_cues = self._emotion is not None
        for segment in cut(path, info):
            perceive = partial(self._perception.perceive, segment)
            waiting.add(self._pool.submit(perceive_cues, perceive, with_cues=with_cues))
            if len(waiting) >= self._most_waiting:
                done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in as_completed(waiting))
