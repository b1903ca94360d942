"""Follows one person from frame to frame, and runs each network only as often as it is needed."""

from collections import defaultdict

import cv2
import numpy as np

from oracy_inference.perception.picture.body import COCO_POINTS, Body, body_crop, fit_body, fit_hand
from oracy_inference.perception.picture.crops import Crop, length_of
from oracy_inference.perception.picture.cues import CueCollector
from oracy_inference.perception.picture.eyes import Eyes, read_eyes, rough_opening
from oracy_inference.perception.picture.face import Face, Place, fit_mesh
from oracy_inference.perception.picture.geometry import face_features, head_pose
from oracy_inference.perception.picture.light import face_light
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.perception.picture.shot import Shot
from oracy_inference.perception.readers import Readers
from oracy_inference.schema.picture_tracks import (
    TICKS_PER_SECOND,
    BodyTrack,
    EyeTrack,
    FaceTrack,
    HandTrack,
    LightTrack,
    MeshTrack,
    PersonTracks,
    Row,
)

EYE_TICKS = 4
BODY_TICKS = 3
HAND_TICKS = 6
LIGHT_TICKS = 6
STILL_BODY_TICKS = TICKS_PER_SECOND

HEAD_ONLY_GAZE_QUALITY = 0.5
LID_CHANGE = 0.1
MAX_SIZE_CHANGE = 1.4
REFIT_SHIFT = 0.12  # face sizes; a mesh fitted this far off its crop's centre is less exact

_GLIMPSE_PIXELS = 48
_CHANGED_LEVEL = 20
_CHANGED_CELLS = 8


class Follower:
    def __init__(self, networks: Networks, readers: Readers | None, face: Face, shot: Shot) -> None:
        self._networks = networks
        self._collector = CueCollector(readers) if readers else None
        self.face = face
        self.last_seen = shot.time
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)
        self._eyes: Eyes | None = None
        self._lids = 0.0
        self._body: Body | None = None
        self._glimpse: tuple[Crop, np.ndarray] | None = None
        self._hands: list[Row] | None = None

    def look(self, shot: Shot) -> Face | None:
        """This person's face in a new frame, looked for where it last was."""
        face = fit_mesh(self._networks.mesh, shot.image, self.face)
        if face and length_of(face.centre - self.face.centre) > REFIT_SHIFT * face.size:
            face = fit_mesh(self._networks.mesh, shot.image, face)
        return face if face and self.could_be(face) else None

    def could_be(self, face: Face) -> bool:
        near = length_of(face.centre - self.face.centre) < 1.5 * face.size
        return near and 1 / MAX_SIZE_CHANGE < face.size / self.face.size < MAX_SIZE_CHANGE

    def move_to(self, face: Face, shot: Shot) -> None:
        self.face, self.last_seen = face, shot.time

    def record(self, shot: Shot, others: list[Place]) -> None:
        face, seen = self.face, self.last_seen == shot.time
        if seen:
            points = (face.mesh - np.array([*face.centre, 0], np.float32)).astype(np.float16)
            self._add("face", shot, {"quality": face.score, "box": face.box, "size": face.size})
            self._add("mesh", shot, {"quality": face.score, "points": points})
        else:
            self._add("face", shot, {})
            self._add("mesh", shot, {})
        self._add("eyes", shot, self._eye_row(shot) if seen else {})
        if shot.begins(LIGHT_TICKS):
            self._add("light", shot, self._light_row(shot) if seen else {})
        if shot.begins(BODY_TICKS):
            self._add("body", shot, self._body_row(shot, others))
        if shot.begins(HAND_TICKS):
            self._hands = self._hands or [self._hand_row(shot, side) for side in (0, 1)]
            self._add("left_hand", shot, self._hands[0])
            self._add("right_hand", shot, self._hands[1])
        if seen and self._collector:
            self._collector.record(shot, face, self._body)

    def tracks(self) -> PersonTracks:
        rows = self._rows
        face, mesh = FaceTrack.from_rows(rows["face"]), MeshTrack.from_rows(rows["mesh"])
        face.head, face.features = head_pose(mesh.points), face_features(mesh.points)
        eyes = EyeTrack.from_rows(rows["eyes"])
        eyes.gaze += face.head[:, :2]
        light, body = LightTrack.from_rows(rows["light"]), BodyTrack.from_rows(rows["body"])
        hands = HandTrack.from_rows(rows["left_hand"]), HandTrack.from_rows(rows["right_hand"])
        cues = self._collector.cues() if self._collector else None
        return PersonTracks(face, mesh, eyes, light, body, hands, cues)

    def _add(self, track: str, shot: Shot, row: Row) -> None:
        self._rows[track].append({"time": shot.time, **row})

    def _eye_row(self, shot: Shot) -> Row:
        lids = rough_opening(self.face)
        if shot.begins(EYE_TICKS) or abs(lids - self._lids) > LID_CHANGE * self._lids:
            self._eyes, self._lids = read_eyes(self._networks.iris, shot.image, self.face), lids
        if self._eyes is None:
            return {"quality": HEAD_ONLY_GAZE_QUALITY * self.face.score, "gaze": 0}
        return {"quality": self.face.score, "gaze": self._eyes.turn, "opening": self._eyes.opening}

    def _light_row(self, shot: Shot) -> Row:
        highlights, sharpness = face_light(shot.image, self.face)
        return {"quality": self.face.score, "highlights": highlights, "sharpness": sharpness}

    def _body_row(self, shot: Shot, others: list[Place]) -> Row:
        if shot.begins(STILL_BODY_TICKS) or self._has_moved(shot):
            self._body = fit_body(self._networks.body, shot.image, self.face, others)
            self._hands = None
            crop = body_crop(self.face)
            self._glimpse = crop, _glimpse(shot.image, crop)
        if (body := self._body) is None:
            return {}
        return {
            "quality": body.score,
            "points": body.points[COCO_POINTS],
            "visibility": (body.confidence * body.in_picture)[COCO_POINTS],
        }

    def _has_moved(self, shot: Shot) -> bool:
        """Whether the picture around the body has changed since the body was last fitted."""
        if self._glimpse is None:
            return True
        crop, before = self._glimpse
        change = cv2.absdiff(_glimpse(shot.image, crop), before)
        return int(np.count_nonzero(change > _CHANGED_LEVEL)) >= _CHANGED_CELLS

    def _hand_row(self, shot: Shot, side: int) -> Row:
        hand = self._body and fit_hand(self._networks, shot.image, self._body, side)
        return {"points": hand[0], "quality": hand[1]} if hand else {}


def _glimpse(image: np.ndarray, crop: Crop) -> np.ndarray:
    grey = cv2.cvtColor(
        crop.cut(image, 2 * _GLIMPSE_PIXELS, cv2.BORDER_CONSTANT), cv2.COLOR_RGB2GRAY
    )
    return cv2.resize(grey, (_GLIMPSE_PIXELS, _GLIMPSE_PIXELS))
