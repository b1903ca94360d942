"""Grad-CAM on the face, smoothed over time, and the keypoints' shares, as a still shows them."""

import cv2
import numpy as np

from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.emotion.strength import bell, ramp
from oracy_inference.evidence.canvas import SUN, Canvas
from oracy_inference.evidence.sighting import Sighting, find_learner, open_snapshot
from oracy_inference.perception.picture.face_view import face_crop, view_face
from oracy_inference.perception.readers import face_maps
from oracy_inference.schema.evidence import StillRequest
from oracy_inference.schema.picture_tracks import MIN_VISIBILITY

SMOOTHING_SECONDS = 0.2  # the Gaussian's deviation
UNSEEN, PLAIN = 0.3, 0.9  # of the map's peak
MAP_PIXELS = 96
LARGEST_DOT_PIXELS = 9


def smoothed_map(learner: Sighting, request: StillRequest) -> np.ndarray | None:
    """[cells, cells], 0-1, or None if nothing in these frames speaks for the state.

    The crops follow the face, so their maps can be added up although the head moves.
    """
    assert request.explanation
    sightings = {request.snapshot.time: learner}
    for each in request.neighbours:
        if found := find_learner(learner.networks, open_snapshot(each), request.choice.face):
            sightings[each.time] = found
    views = [view_face(each.image, each.face, learner.body) for each in sightings.values()]
    maps = face_maps(
        np.stack([view.crop for view in views]),
        np.stack([view.keypoints for view in views]),
        np.array([request.explanation.expression] * len(views), np.float32),
    )
    nearness = bell(np.array(list(sightings)) - request.snapshot.time, SMOOTHING_SECONDS)
    total = np.tensordot(nearness * [view.quality for view in views], maps, 1)
    return total / total.max() if total.any() else None


def enlarged(cells: np.ndarray, pixels: int) -> np.ndarray:
    """The map at a crop's size, with its peak at 1."""
    heat = cv2.resize(cells.astype(np.float32), (pixels, pixels), interpolation=cv2.INTER_CUBIC)
    return np.asarray(heat / max(heat.max(), np.finfo(np.float32).tiny))


def marked_area(cells: np.ndarray, pixels: int) -> np.ndarray:
    """[pixels, pixels]: true where the grid is drawn at half its strength or more."""
    return np.asarray(enlarged(cells, pixels) >= (UNSEEN + PLAIN) / 2)


def draw_map(canvas: Canvas, learner: Sighting, cells: np.ndarray) -> None:
    crop, places = face_crop(learner.face), np.arange(MAP_PIXELS)
    fading = ramp(np.minimum(places, places[::-1]), 0, MAP_PIXELS / 16)  # or the crop would show
    canvas.grid(ramp(enlarged(cells, MAP_PIXELS), UNSEEN, PLAIN) * np.outer(fading, fading), crop)


def draw_shares(canvas: Canvas, learner: Sighting, shares: dict[str, float]) -> None:
    """A dot's area is its keypoint's share. The head's sits above the face, not on the nose."""
    face, places = learner.face, learner.keypoints.copy()
    places[Keypoint.HEAD, :2] = face.centre[0], face.box[1] - 0.15 * face.size
    for name, share in shares.items():
        place = places[Keypoint[name.upper()]]
        if share and place[2] > MIN_VISIBILITY:
            canvas.dots(np.array([place]), max(LARGEST_DOT_PIXELS * share**0.5, 1), SUN)
