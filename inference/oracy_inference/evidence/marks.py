"""What is drawn for each kind of landmark, and how much of the picture it needs.

Lines are few and thin, and nothing is drawn over the pupils or the teeth: it is a child's face.
"""

import math

import numpy as np

from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.evidence.canvas import PINE_TINT, SUN, Canvas
from oracy_inference.evidence.sighting import Sighting
from oracy_inference.perception.picture.crops import extent_of, length_of
from oracy_inference.perception.picture.face import Face
from oracy_inference.schema.picture_tracks import MIN_VISIBILITY
from oracy_inference.schema.report import Landmarks

# Points of the mesh. The eyes' rings lie just outside the lashes.
EYES = (
    [130, 247, 30, 29, 27, 28, 56, 190, 243, 112, 26, 22, 23, 24, 110, 25],
    [359, 467, 260, 259, 257, 258, 286, 414, 463, 341, 256, 252, 253, 254, 339, 255],
)
BROWS = ([70, 63, 105, 66, 107], [300, 293, 334, 296, 336])
LIPS = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146]
CHIN = 152
FINGERS = [[0, *range(first, first + 4)] for first in (1, 5, 9, 13, 17)]
FINGERTIPS = [finger[-1] for finger in FINGERS]
SHOULDER_LINE = [Keypoint.LEFT_SHOULDER, Keypoint.RIGHT_SHOULDER]

BOLD = 3.5  # pixels: a card shows the still at less than half its size
# In face sizes.
PORTRAIT = np.array([[-1.0, -0.92], [1.0, 0.74]])
MARGIN = 0.4
ARROW_ASIDE, ARROW_REACH, ARROW_HEAD = 0.82, 0.2, 0.12
HANDS_APART = 1.2
BOX_MARGIN, SMALLEST_HAND_BOX = 0.1, 0.6
SMALLEST_FRAME = 0.1  # of the picture, or the corners of a far face would merge
BOX_CORNER = 0.22  # of the box's shorter side


def is_found(landmarks: Landmarks, learner: Sighting) -> bool:
    if landmarks == Landmarks.SHOULDERS:
        return bool((learner.keypoints[SHOULDER_LINE, 2] > MIN_VISIBILITY).all())
    return landmarks != Landmarks.HANDS or bool(learner.hands)


def whole_picture(image: np.ndarray) -> np.ndarray:
    return np.array([[0, 0], extent_of(image)])


def to_show(landmarks: Landmarks, learner: Sighting) -> np.ndarray:
    """Points [n, 2] that the still has to hold."""
    if landmarks == Landmarks.FRAMING:
        return whole_picture(learner.image)
    face, parts = learner.face, []
    if landmarks in (Landmarks.SHOULDERS, Landmarks.HANDS):
        shoulders = learner.keypoints[SHOULDER_LINE]
        parts.append(shoulders[shoulders[:, 2] > MIN_VISIBILITY, :2])
    if landmarks == Landmarks.HANDS:
        parts += learner.hands
    around = [points + side * MARGIN * face.size for points in parts for side in (-1, 1)]
    return np.concatenate([face.centre + PORTRAIT * face.size, *around])


def draw_landmarks(
    canvas: Canvas, landmarks: Landmarks, learner: Sighting, gaze: tuple[float, float] | None
) -> None:
    face = learner.face
    *eyes, lips = (face.mesh[[*ring, ring[0]]] for ring in (*EYES, LIPS))
    brows = [face.mesh[brow] for brow in BROWS]
    match landmarks:
        case Landmarks.EYES:
            canvas.trace(eyes)
            canvas.lines(_corners(face, [*eyes, *brows]), BOLD)
            if gaze:
                canvas.lines(_arrow(learner, gaze), BOLD)
        case Landmarks.MOUTH:
            canvas.trace([lips])
            canvas.lines(_corners(face, [lips]), BOLD)
        case Landmarks.FACE:
            canvas.trace([*eyes, *brows, lips])
            canvas.lines(_corners(face, [face.mesh]), BOLD)
        case Landmarks.SHOULDERS:
            shoulders, neck = learner.keypoints[SHOULDER_LINE], learner.keypoints[Keypoint.NECK]
            canvas.lines(_corners(face, [face.mesh]), 1.5, PINE_TINT)
            canvas.lines([shoulders, np.array([neck, face.mesh[CHIN]])], 2.5, PINE_TINT)
            canvas.dots(shoulders, 3.5)
        case Landmarks.HANDS:
            for hand in (each for each in learner.hands if len(each) > FINGERTIPS[-1]):
                canvas.lines([hand[finger] for finger in FINGERS], 1, PINE_TINT)
                canvas.dots(hand[FINGERTIPS], 1.5, SUN)
            first, last = (learner.hands[at].mean(axis=0) for at in (0, -1))
            apart = length_of(first - last) > HANDS_APART * face.size
            for hands in [[hand] for hand in learner.hands] if apart else [learner.hands]:
                canvas.lines(_corners(face, hands, SMALLEST_HAND_BOX * face.size), BOLD)
        case Landmarks.FRAMING:
            canvas.lines(_corners(face, [face.mesh], SMALLEST_FRAME), BOLD)


def _arrow(learner: Sighting, gaze: tuple[float, float]) -> list[np.ndarray]:
    """Its shaft and its head. It lies beside the face, on the side looked to if there is room."""
    face, (yaw, pitch) = learner.face, map(math.radians, gaze)
    way = np.array([math.sin(yaw), -math.sin(pitch)])
    way /= length_of(way)
    aside = np.array([math.copysign(ARROW_ASIDE * face.size, yaw), 0])
    reach = ARROW_REACH * face.size
    if not reach < (face.centre + aside)[0] < extent_of(learner.image)[0] - reach:
        aside = -aside
    start, tip = face.centre + aside - reach * way, face.centre + aside + reach * way
    back, side = (ARROW_HEAD * face.size * each for each in (way, way[::-1] * [-1, 1]))
    return [np.array([start, tip]), np.array([tip - back + side, tip, tip - back - side])]


def _corners(face: Face, parts: list[np.ndarray], smallest: float = 0) -> list[np.ndarray]:
    """Four corners around `parts`, as a camera shows what it is focused on."""
    points, margin = np.concatenate(parts)[:, :2], BOX_MARGIN * face.size
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    growth = (smallest - (high - low).max()).clip(0) / 2
    low, high = low - growth, high + growth
    arm = BOX_CORNER * (high - low).min()
    return [
        np.array([[x + across, y], [x, y], [x, y + down]])
        for x, across in ((low[0], arm), (high[0], -arm))
        for y, down in ((low[1], arm), (high[1], -arm))
    ]
