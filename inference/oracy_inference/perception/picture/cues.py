"""Collects what the emotion model reads of one person: expression and skin colour."""

import numpy as np

from oracy_inference.perception.picture.body import Body
from oracy_inference.perception.picture.face import Face
from oracy_inference.perception.picture.face_view import FaceView, view_face
from oracy_inference.perception.picture.shot import Shot
from oracy_inference.perception.picture.skin import skin_row
from oracy_inference.perception.readers import Readers
from oracy_inference.schema.picture_tracks import ExpressionTrack, PersonCues, Row, SkinTrack

EXPRESSION_TICKS = 6


class CueCollector:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._views: dict[float, FaceView] = {}
        self._skin: dict[float, Row] = {}

    def record(self, shot: Shot, face: Face, body: Body | None) -> None:
        if shot.begins(EXPRESSION_TICKS):
            self._views[shot.time] = view_face(shot.image, face, body)
        # A pulse needs the time of the frame itself, and each frame once.
        if shot.captured not in self._skin:
            self._skin[shot.captured] = {"time": shot.captured, **skin_row(shot.image, face)}

    def cues(self) -> PersonCues:
        expression = ExpressionTrack.blank(np.array(list(self._views), np.float64))
        if views := list(self._views.values()):
            expression.quality[:] = [view.quality for view in views]
            expression.logits[:] = self._readers.faces(
                np.stack([view.crop for view in views]),
                np.stack([view.keypoints for view in views]),
            )
        return PersonCues(expression, SkinTrack.from_rows(list(self._skin.values())))
