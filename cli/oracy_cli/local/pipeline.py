"""The steps that the workers run through TorchServe, called directly on a pool of threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from pathlib import Path

from oracy_inference.feedback.report import write_report
from oracy_inference.media.cutting import cut
from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import MediaInfo
from oracy_inference.schema.report import Report
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from oracy_inference.scoring.endpoint import score

Advance = Callable[[float], None]


class Pipeline:
    def __init__(self, pool: ThreadPoolExecutor, threads: int) -> None:
        self._pool = pool
        self._most_waiting = 2 * threads  # so that a long file is never in memory whole
        self._perception = Perception(threads)

    def report(self, path: Path, info: MediaInfo, brief: Brief, advance: Advance) -> Report:
        """`advance` is told each share of the work, from 0 to 1, as it is done."""
        seconds = info.duration * ((info.picture is not None) + (info.sound is not None))

        def counted() -> Iterator[SegmentTracks]:
            for tracks in self._perceive(path, info):
                advance((tracks.end - tracks.start) / seconds)
                yield tracks

        tracks = gather_tracks(info, counted())
        return write_report(tracks, score(tracks, brief), brief)

    def _perceive(self, path: Path, info: MediaInfo) -> Iterator[SegmentTracks]:
        waiting: set[Future[SegmentTracks]] = set()
        for segment in cut(path, info):
            waiting.add(self._pool.submit(self._perception.perceive, segment))
            if len(waiting) >= self._most_waiting:
                done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in as_completed(waiting))
