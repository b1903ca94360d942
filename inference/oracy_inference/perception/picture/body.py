"""The body that belongs to a face, and its hands."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from oracy_inference.perception.picture.crops import Crop, angle_of, extent_of, length_of
from oracy_inference.perception.picture.face import Place
from oracy_inference.perception.picture.networks import Network, Networks, sigmoid

MIN_BODY_SCORE = 0.5
MIN_HAND_SCORE = 0.5
MIN_WRIST_VISIBILITY = 0.2
# The network expects the hips in the middle and the whole body inside. In face sizes:
HIPS_BELOW_FACE = 3.3
BODY_CROP_SIDE = 10.0
MAX_NOSE_DISTANCE = 0.6

COCO_POINTS = [0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28]
_WRIST_LITTLE_INDEX = ([15, 17, 19], [16, 18, 20])


@dataclass(frozen=True, slots=True)
class Body:
    points: np.ndarray  # [33, 2]
    confidence: np.ndarray  # [33]: that the point is not hidden
    in_picture: np.ndarray  # [33]
    score: float


def body_crop(face: Place) -> Crop:
    """Placed from the face alone, so that it cannot drift to someone else."""
    # A head tilts on its own a little. Beyond that, the whole body or the camera has turned.
    angle = math.copysign(max(abs(face.angle) - math.radians(15), 0), face.angle)
    down = np.array([-math.sin(angle), math.cos(angle)])
    centre = face.centre + HIPS_BELOW_FACE * face.size * down
    return Crop.around(centre, BODY_CROP_SIDE * face.size, angle)


def _hide_others(pixels: np.ndarray, crop: Crop, face: Place, others: list[Place]) -> None:
    """With two people in its crop, the network returns a blend of both."""
    side = len(pixels)

    def figure(place: Place, colour: int) -> None:
        x, y = crop.from_picture(place.centre[None], side)[0]
        size = place.size * side / crop.side
        for half_width, top, bottom in ((0.7, -0.9, 0.6), (1.6, 0.5, 8.0)):
            corner = round(x - half_width * size), round(y + top * size)
            opposite = round(x + half_width * size), round(y + bottom * size)
            cv2.rectangle(hidden, corner, opposite, colour, cv2.FILLED)

    hidden = np.zeros((side, side), np.uint8)
    for other in others:
        figure(other, 1)
    figure(face, 0)
    pixels[hidden > 0] = 128


def fit_body(network: Network, image: np.ndarray, face: Place, others: list[Place]) -> Body | None:
    crop = body_crop(face)
    pixels = crop.cut(image, network.pixels)
    if others:
        _hide_others(pixels, crop, face, others)
    values, (score,) = network(pixels)
    values = values.reshape(-1, 5)[:33]
    points = crop.to_picture(values[:, :2], network.pixels)
    if score < MIN_BODY_SCORE or length_of(points[0] - face.centre) > MAX_NOSE_DISTANCE * face.size:
        return None
    in_picture = np.asarray(((points >= 0) & (points <= extent_of(image))).all(axis=1))
    return Body(points, sigmoid(values[:, 3]), in_picture, float(score))


def fit_hand(
    networks: Networks, image: np.ndarray, body: Body, side: int
) -> tuple[np.ndarray, float] | None:
    """Points [21, 2] and a score for the left (0) or right (1) hand, looked for at its wrist."""
    marks = _WRIST_LITTLE_INDEX[side]
    if body.confidence[marks[0]] < MIN_WRIST_VISIBILITY or not body.in_picture[marks].any():
        return None
    wrist, little, index = body.points[marks]
    knuckles = (2 * index + little) / 3
    # The crops are those of MediaPipe Holistic: a wide one, then the finder network's own.
    reach = knuckles - wrist
    wide = Crop.around(
        knuckles + 0.2 * reach, 5.4 * length_of(reach), angle_of(reach) + math.pi / 2
    )
    finder = networks.hand_finder
    (ends,) = finder(wide.cut(image, finder.pixels))
    middle, base = wide.to_picture(ends.reshape(2, 2), finder.pixels)
    reach = middle - base
    crop = Crop.around(middle + 0.2 * reach, 2 * length_of(reach), angle_of(reach) + math.pi / 2)
    values, (score,) = networks.hand(crop.cut(image, networks.hand.pixels))
    if score < MIN_HAND_SCORE:
        return None
    return crop.to_picture(values.reshape(-1, 3)[:, :2], networks.hand.pixels), float(score)
