"""The learner's tracks over the whole recording, with one row for each tick."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from oracy_inference.schema.picture_tracks import (
    TICKS_PER_SECOND,
    BodyTrack,
    ExpressionTrack,
    EyeTrack,
    FaceTrack,
    HandTrack,
    LightTrack,
    PersonCues,
    PictureTracks,
    SceneTrack,
    SkinTrack,
    Track,
)
from oracy_inference.schema.report import Event, EventKind, Span
from oracy_inference.scoring.picture.appearances import learner_parts
from oracy_inference.scoring.timeline import stretches

TICK_SECONDS = 1 / TICKS_PER_SECOND
SLOWEST_TRACK_SECONDS = 0.5

T = TypeVar("T", bound=Track)


@dataclass(frozen=True)
class Learner:
    time: np.ndarray
    end: float
    scene: SceneTrack
    face: FaceTrack
    eyes: EyeTrack
    light: LightTrack
    body: BodyTrack
    hands: tuple[HandTrack, HandTrack]
    cues: list[PersonCues]  # on clocks of their own

    @property
    def expression(self) -> ExpressionTrack:
        return ExpressionTrack.join([cues.expression for cues in self.cues])

    @property
    def skin(self) -> SkinTrack:
        return SkinTrack.join([cues.skin for cues in self.cues])

    def spans(self, holds: np.ndarray, *, shortest: float, bridge: float) -> list[Span]:
        found = stretches(
            self.time, holds, row_seconds=TICK_SECONDS, bridge=bridge, shortest=shortest
        )
        return [Span(span.start, min(span.end, self.end)) for span in found]

    def events(
        self, kind: EventKind, holds: np.ndarray, *, shortest: float, bridge: float = 0.5
    ) -> list[Event]:
        spans = self.spans(holds, shortest=shortest, bridge=bridge)
        return [Event(span.start, span.end, kind) for span in spans]

    def ticks_in(self, span: Span) -> slice:
        # Spans are rounded, so their ends may lie just past a tick.
        return slice(*self.time.searchsorted(np.array([span.start, span.end]) - TICK_SECONDS / 2))

    def during(self, spans: Sequence[Span]) -> np.ndarray:
        holds = np.zeros(len(self.time), bool)
        for span in spans:
            holds[self.ticks_in(span)] = True
        return holds


def follow_learner(segments: Sequence[PictureTracks], duration: float) -> Learner:
    scene = SceneTrack.join([segment.scene for segment in segments])
    parts = learner_parts(segments, scene)

    def on_ticks(kind: type[T], tracks: list[T], within: float = SLOWEST_TRACK_SECONDS) -> T:
        return kind.join(tracks).at(scene.time, within)

    left, right = (on_ticks(HandTrack, [part.hands[side] for part in parts]) for side in (0, 1))
    return Learner(
        scene.time,
        round(duration, 2),
        scene,
        on_ticks(FaceTrack, [part.face.found() for part in parts], within=0),
        on_ticks(EyeTrack, [part.eyes.found() for part in parts], within=0),
        on_ticks(LightTrack, [part.light for part in parts]),
        on_ticks(BodyTrack, [part.body for part in parts]),
        (left, right),
        [part.cues for part in parts if part.cues],
    )


def share(holds: np.ndarray, known: np.ndarray) -> float:
    return round(float(holds[known].mean()), 3)


def where_known(holds: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For a timeline lane: 1, 0, or NaN."""
    return np.where(known, holds, np.nan)


def running_median(values: np.ndarray, ticks: int) -> np.ndarray:
    """Of [n] over an odd number of ticks. NaNs are left out of their neighbours, and stay NaN."""
    if not values.size:
        return values
    padded = np.pad(values, ticks // 2, constant_values=np.nan)
    windows = np.sort(np.lib.stride_tricks.sliding_window_view(padded, ticks))  # NaNs go last
    middle = np.isfinite(windows).sum(axis=1) // 2
    return np.where(np.isnan(values), np.nan, windows[np.arange(len(values)), middle])
