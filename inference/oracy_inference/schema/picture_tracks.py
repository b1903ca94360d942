"""What is perceived in one segment of picture. `docs/perception.md` has the formulas.

Times are on the recording's clock. Positions and lengths are shares of the picture's longer side,
from its top left corner. Angles are degrees: yaw towards the picture's right, pitch upwards, roll
clockwise. Pairs hold the person's left, then their right.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar, Self

import numpy as np
from msgspec import Struct, structs

from oracy_inference.schema.emotions import FACE_EMOTIONS

TICKS_PER_SECOND = 12
FACE_PATCHES = 16
SURROUNDING_PATCHES = 2
SKIN_ANCHORS = 10

Row = Mapping[str, Any]


class Joint(IntEnum):
    """The 17 COCO keypoints."""

    NOSE = 0
    LEFT_EYE = 1
    RIGHT_EYE = 2
    LEFT_EAR = 3
    RIGHT_EAR = 4
    LEFT_SHOULDER = 5
    RIGHT_SHOULDER = 6
    LEFT_ELBOW = 7
    RIGHT_ELBOW = 8
    LEFT_WRIST = 9
    RIGHT_WRIST = 10
    LEFT_HIP = 11
    RIGHT_HIP = 12
    LEFT_KNEE = 13
    RIGHT_KNEE = 14
    LEFT_ANKLE = 15
    RIGHT_ANKLE = 16


SHOULDERS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]
WRISTS = [Joint.LEFT_WRIST, Joint.RIGHT_WRIST]
MIN_VISIBILITY = 0.5  # below this, a keypoint is a guess


class Feature(IntEnum):
    """Distances on the face, as shares of the distance between the eyes' outer corners."""

    INNER_BROW_HEIGHT = 0
    OUTER_BROW_HEIGHT = 1
    BROW_GAP = 2
    EYE_OPENING = 3
    MOUTH_WIDTH = 4
    MOUTH_CORNER_HEIGHT = 5
    MOUTH_OPENING = 6
    JAW_DROP = 7


class Track(Struct):
    """Rows in time order. Where nothing was found, `quality` is 0 and the values are NaN."""

    ROW_SHAPES: ClassVar[dict[str, tuple[int, ...]]] = {}
    VALUE_TYPE: ClassVar[type[np.floating[Any]]] = np.float32

    time: np.ndarray
    quality: np.ndarray

    @classmethod
    def blank(cls, time: np.ndarray) -> Self:
        values = {
            name: np.full((len(time), *shape), np.nan, cls.VALUE_TYPE)
            for name, shape in cls.ROW_SHAPES.items()
        }
        return cls(time, np.zeros(len(time), np.float32), **values)

    @classmethod
    def from_rows(cls, rows: Sequence[Row]) -> Self:
        """A row that holds only its time stays blank."""
        track = cls.blank(np.array([row["time"] for row in rows], np.float64))
        for index, row in enumerate(rows):
            for name, value in row.items():
                getattr(track, name)[index] = value
        return track

    @classmethod
    def join(cls, tracks: Sequence[Self]) -> Self:
        parts = [structs.astuple(track) for track in (cls.from_rows([]), *tracks)]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        whole = cls(*columns)
        return whole.take(np.argsort(whole.time, kind="stable"))

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(*(column[rows] for column in structs.astuple(self)))

    def found(self) -> Self:
        return self.take(self.quality > 0)

    def at(self, time: np.ndarray, within: float) -> Self:
        """The nearest row to each time, or a blank one if none is `within` that many seconds."""
        result = self.blank(time)
        if self.time.size:
            nearest = np.searchsorted((self.time[1:] + self.time[:-1]) / 2, time)
            near = np.abs(self.time[nearest] - time) <= within
            for name in ("quality", *self.ROW_SHAPES):
                getattr(result, name)[near] = getattr(self, name)[nearest[near]]
        return result


class SceneTrack(Track):
    """One row a tick. `quality` is 1 for a new frame, and 0.5 for one that is still on show."""

    ROW_SHAPES = {"brightness": (), "extent": (2,)}

    brightness: np.ndarray  # 0-1
    extent: np.ndarray  # the picture's width and height; the longer is 1


class FaceTrack(Track):
    ROW_SHAPES = {"box": (4,), "size": (), "head": (3,), "features": (len(Feature),)}

    box: np.ndarray  # left, top, right, bottom
    size: np.ndarray  # forehead to chin, whichever way the head is turned
    head: np.ndarray  # yaw, pitch, roll; zero when facing the camera
    features: np.ndarray

    @property
    def centre(self) -> np.ndarray:
        centre: np.ndarray = (self.box[:, :2] + self.box[:, 2:]) / 2
        return centre


class MeshTrack(Track):
    ROW_SHAPES = {"points": (468, 3)}
    VALUE_TYPE = np.float16

    points: np.ndarray  # x, y and depth, from the centre of the face box


class EyeTrack(Track):
    """Where the eyes have too few pixels, `gaze` is the head's alone and `opening` is NaN."""

    ROW_SHAPES = {"gaze": (2,), "opening": ()}

    gaze: np.ndarray  # yaw and pitch of head and eyes together; zero when looking at the camera
    opening: np.ndarray  # between the lids, in eye widths


class LightTrack(Track):
    ROW_SHAPES = {"highlights": (), "sharpness": ()}

    highlights: np.ndarray  # 0-1: the brightest parts of the face
    sharpness: np.ndarray  # fine detail over coarse detail; NaN if the face has too few pixels


class BodyTrack(Track):
    ROW_SHAPES = {"points": (len(Joint), 2), "visibility": (len(Joint),)}

    points: np.ndarray
    visibility: np.ndarray  # 0-1; 0 outside the picture, where the point is only a guess


class HandTrack(Track):
    ROW_SHAPES = {"points": (21, 2)}

    points: np.ndarray  # the wrist, then four for each finger from thumb to little finger


class BystanderTrack(Track):
    """Faces that were detected but not followed. One time may have several rows."""

    ROW_SHAPES = {"centre": (2,), "size": ()}

    centre: np.ndarray
    size: np.ndarray


class ExpressionTrack(Track):
    """`quality` is how well the face could be read: its size, turn, light and cover."""

    ROW_SHAPES = {"logits": (len(FACE_EMOTIONS),)}

    logits: np.ndarray


class SkinTrack(Track):
    """One row for each frame that was looked at, at the frame's own time."""

    ROW_SHAPES = {
        "colour": (FACE_PATCHES, 3),
        "surroundings": (SURROUNDING_PATCHES, 3),
        "anchors": (SKIN_ANCHORS, 2),
    }

    colour: np.ndarray  # red, green and blue, 0-255
    surroundings: np.ndarray  # the colour beside the head
    anchors: np.ndarray  # points of the mesh, which show how the face moved


class PersonCues(Struct):
    """Perceived only where emotion is turned on."""

    expression: ExpressionTrack
    skin: SkinTrack


class PersonTracks(Struct):
    """One person, for as long as they stay in view within the segment."""

    face: FaceTrack
    mesh: MeshTrack | None
    eyes: EyeTrack
    light: LightTrack
    body: BodyTrack
    hands: tuple[HandTrack, HandTrack]
    cues: PersonCues | None = None


class PictureTracks(Struct, tag="picture"):
    """Which of `people` is the learner is decided later, over the whole recording."""

    start: float
    end: float
    scene: SceneTrack
    people: list[PersonTracks]
    bystanders: BystanderTrack
    models: dict[str, str]
    keyframes: list[float] = []  # the times from which decoding can start

    def compact(self) -> Self:
        """Without the meshes, which are most of the bytes."""
        people = [structs.replace(person, mesh=None) for person in self.people]
        return structs.replace(self, people=people)

    def without_cues(self) -> Self:
        people = [structs.replace(person, cues=None) for person in self.people]
        return structs.replace(self, people=people)


def prominence(centre: np.ndarray, size: np.ndarray | float, extent: np.ndarray) -> np.ndarray:
    """How much a face looks like the one being filmed: large, and away from the picture's sides."""
    off_centre = np.abs(2 * centre[..., 0] / extent[..., 0] - 1)
    return np.asarray(size * np.maximum(1 - off_centre**2, 0.05))
