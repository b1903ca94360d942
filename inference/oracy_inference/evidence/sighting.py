"""Finds the learner's landmarks again in a chosen frame, so that they fit it exactly."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from oracy_inference.emotion.skeleton import six_keypoints
from oracy_inference.perception.picture.body import COCO_POINTS, Body, fit_body, fit_hand
from oracy_inference.perception.picture.face import Face, Place, detect_faces, fit_mesh, whole_view
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.schema.evidence import FacePlace, Snapshot

HAND_OUTLINES = ([15, 17, 19, 21], [16, 18, 20, 22])  # the body's wrist, two knuckles and thumb
SURE_OUTLINE = 0.8
HANGING = 2.0  # face sizes


@dataclass
class Sighting:
    """The body and the hands are fitted only if they are asked for."""

    networks: Networks
    image: np.ndarray
    face: Face

    @cached_property
    def body(self) -> Body | None:
        faces = detect_faces(self.networks.face_detector, self.image, whole_view(self.image))
        others: list[Place] = [each for each in faces if not each.is_at(self.face)]
        return fit_body(self.networks.body, self.image, self.face, others)

    @cached_property
    def keypoints(self) -> np.ndarray:
        """[6, 3]: x, y and confidence, which is 0 for all where no body was found."""
        if (body := self.body) is None:
            return six_keypoints(np.zeros((len(COCO_POINTS), 2)), np.zeros(len(COCO_POINTS)))
        visibility = body.confidence * body.in_picture
        return six_keypoints(body.points[COCO_POINTS], visibility[COCO_POINTS])

    @cached_property
    def hands(self) -> list[np.ndarray]:
        """[21, 2] each, or just its outline where the fingers are too blurred to fit.

        A hand that hangs far below the other is no part of the gesture.
        """
        if (body := self.body) is None:
            return []
        hands = []
        for side, outline in enumerate(HAND_OUTLINES):
            if fit := fit_hand(self.networks, self.image, body, side):
                hands.append(fit[0])
            elif (body.confidence * body.in_picture)[outline].min() > SURE_OUTLINE:
                hands.append(body.points[outline])
        lowest = min((hand[0, 1] for hand in hands), default=0) + HANGING * self.face.size
        return [hand for hand in hands if hand[0, 1] <= lowest]


def open_snapshot(snapshot: Snapshot) -> np.ndarray:
    image = cv2.imdecode(np.frombuffer(snapshot.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert image is not None
    return image


def find_learner(networks: Networks, image: np.ndarray, where: FacePlace | None) -> Sighting | None:
    """Looks only where the tracks have the learner, so a bystander is never taken instead."""
    if where is None:
        return None
    place = Place(np.array(where.centre), where.size, math.radians(where.roll))
    face = fit_mesh(networks.mesh, image, place)
    face = face and fit_mesh(networks.mesh, image, face)
    return Sighting(networks, image, face) if face and face.is_at(place) else None
