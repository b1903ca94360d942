"""The calls that turn a moment into its still. `docs/evidence.md` has their order.

Each is a second kind of request to an endpoint, which tells it from the first by its being an
array on the wire. Positions and angles are as in `picture_tracks`.
"""

from typing import NamedTuple

from msgspec import Struct

from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.picture_tracks import PictureTracks
from oracy_inference.schema.report import Landmarks, Span, State


class ExplanationRequest(NamedTuple):
    recording: EmotionRequest
    stretches: list[State]  # each cut down to a moment that rests on it


class Explanation(Span):
    """Where a state is plainest, and why. Each part is empty if its network played no part."""

    expression: list[float] = []  # how much each of the face's logits counts towards the state
    keypoints: dict[str, float] = {}


class Subject(Span):
    landmarks: Landmarks


class ChoiceRequest(NamedTuple):
    picture: list[PictureTracks]
    duration: float
    subjects: list[Subject]


class FacePlace(Struct):
    centre: tuple[float, float]
    size: float
    roll: float


class Choice(Struct):
    """The frame to show, and where the learner is in it."""

    time: float
    face: FacePlace | None = None
    gaze: tuple[float, float] | None = None  # yaw and pitch; None unless it is off the camera


class Snapshot(Struct):
    """The upright picture on show at `time`."""

    time: float
    jpeg: bytes


class StillRequest(Struct):
    landmarks: Landmarks
    choice: Choice
    snapshot: Snapshot
    explanation: Explanation | None = None  # for a moment that rests on a state
    neighbours: list[Snapshot] = []  # for smoothing Grad-CAM over time
