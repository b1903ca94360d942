"""Finds faces, and fits the 468-point mesh to one."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop, angle_of, extent_of, length_of
from oracy_inference.perception.picture.networks import Network, sigmoid

MIN_DETECTION_SCORE = 0.4
MIN_MESH_SCORE = 0.5
# Both networks half believe in cartoons and prints, so a new face needs one of them to be sure.
SURE_DETECTION_SCORE = 0.7
SURE_MESH_SCORE = 0.9995
CROP_PER_FACE = 1.5  # the margin that the mesh network was trained with

_ANCHOR_STRIDE = 4  # the detector has one anchor in the middle of each 4 x 4 pixel cell
_FOREHEAD, _CHIN = 10, 152
_RIGHT_EYE, _LEFT_EYE = 33, 263


@dataclass(frozen=True, slots=True)
class Place:
    """Where a face is. `angle` is its roll, in radians."""

    centre: np.ndarray
    size: float
    angle: float

    def is_at(self, other: "Place") -> bool:
        return length_of(self.centre - other.centre) < 0.5 * max(self.size, other.size)


@dataclass(frozen=True, slots=True)
class Detection(Place):
    score: float


@dataclass(frozen=True, slots=True)
class Face(Place):
    mesh: np.ndarray  # [468, 3]
    box: np.ndarray
    score: float


def whole_view(image: np.ndarray) -> Crop:
    return Crop.around(extent_of(image) / 2, 1.0, 0.0)


def closer_views(image: np.ndarray) -> list[Crop]:
    """Views for the faces that the whole picture misses: far, very near, tilted or sideways."""
    width, height = extent_of(image)
    x, y = width / 2, height / 2
    upper = max(0.25, height / 3)
    return [
        Crop(x, upper, 0.5),
        Crop(0.25, upper, 0.5),
        Crop(width - 0.25, upper, 0.5),
        Crop(x, height - 0.25, 0.5),
        Crop(x, y, 2.0),
        Crop(x, y, 1.0, math.radians(65)),
        Crop(x, y, 1.0, math.radians(-65)),
    ]


def detect_faces(detector: Network, image: np.ndarray, view: Crop) -> list[Detection]:
    pixels = detector.pixels
    # Cut at twice the size and average down, or a small face is lost in aliasing.
    crop = cv2.resize(view.cut(image, 2 * pixels, cv2.BORDER_CONSTANT), (pixels, pixels))
    offsets, logits = detector(crop)
    scores = sigmoid(logits)
    hits = np.flatnonzero(scores >= MIN_DETECTION_SCORE)
    places: list[Detection] = []
    for hit in hits[np.argsort(-scores[hits])]:
        row, column = divmod(hit, pixels // _ANCHOR_STRIDE)
        anchor = (np.array([column, row]) + 0.5) * _ANCHOR_STRIDE
        pairs = offsets.reshape(-1, 8, 2)[hit]  # centre, size, right eye, left eye, ...
        centre, right_eye, left_eye = view.to_picture(pairs[[0, 2, 3]] + anchor, pixels)
        size = float(pairs[1].max()) * view.side / pixels
        place = Detection(centre, size, angle_of(left_eye - right_eye), float(scores[hit]))
        if not any(place.is_at(other) for other in places):
            places.append(place)
    return places


def fit_mesh(network: Network, image: np.ndarray, place: Place) -> Face | None:
    crop = Crop.around(place.centre, CROP_PER_FACE * place.size, place.angle)
    values, logit = network(crop.cut(image, network.pixels))
    score = float(sigmoid(logit[0]))
    if score < MIN_MESH_SCORE:
        return None
    mesh = values.reshape(-1, 3)
    mesh[:, :2] = crop.to_picture(mesh[:, :2], network.pixels)
    mesh[:, 2] *= crop.side / network.pixels
    x, y = mesh[:, 0], mesh[:, 1]
    box = np.array([x.min(), y.min(), x.max(), y.max()])
    centre = (box[:2] + box[2:]) / 2
    if (centre < 0).any() or (centre > extent_of(image)).any():
        return None
    size = length_of(mesh[_FOREHEAD] - mesh[_CHIN])
    return Face(centre, size, angle_of(mesh[_LEFT_EYE] - mesh[_RIGHT_EYE]), mesh, box, score)


def settle_mesh(network: Network, image: np.ndarray, place: Detection) -> Face | None:
    """From a rough place, fit again until the mesh is what following the face would have given."""
    face = fit_mesh(network, image, place)
    for _ in range(2):
        face = face and fit_mesh(network, image, face)
    is_sure = face and (place.score >= SURE_DETECTION_SCORE or face.score >= SURE_MESH_SCORE)
    return face if is_sure else None
