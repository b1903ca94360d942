"""What the face network is shown of a frame, and how well that can be read."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import uniform_filter

from oracy_inference.emotion.skeleton import Keypoint, six_keypoints
from oracy_inference.emotion.strength import ramp
from oracy_inference.perception.picture.body import COCO_POINTS, Body
from oracy_inference.perception.picture.crops import Crop, extent_of
from oracy_inference.perception.picture.face import Face
from oracy_inference.perception.picture.geometry import head_pose

CROP_PIXELS = 48
# As in FER+, a crop is as high as the mesh from forehead to chin, and centred a little above it.
RAISED = 0.05
MAX_OVERSAMPLING = 8  # bounds the work on a face that fills a large frame

SIZE_WEIGHT, TURN_WEIGHT, LANDMARK_WEIGHT = 0.3, 0.4, 0.3

# Each measure counts for nothing at its first value and in full at its second.
FACE_PIXELS = (28, 40)  # a smaller face, blown up, can read as fearful
HIGHLIGHT_LEVELS = (5, 65)
CONTRAST_LEVELS = (1, 9)
NOISE_SHARES = (0.9, 0.28)
DETAIL_SHARES = (0.02, 0.1)  # a covered eye or mouth has no edges
_INNER = np.s_[:, 12:42, 12:36]
_EYES_AND_MOUTH = (np.s_[:, 14:23, 11:21], np.s_[:, 14:23, 27:37], np.s_[:, 32:42, 17:31])


@dataclass(frozen=True, slots=True)
class FaceView:
    crop: np.ndarray  # uint8, grey and square
    keypoints: np.ndarray  # [6, 3]: x and y as shares of the crop, and confidence
    quality: float


def face_crop(face: Face) -> Crop:
    down = np.array([-math.sin(face.angle), math.cos(face.angle)])
    return Crop.around(face.centre - RAISED * face.size * down, face.size, face.angle)


def view_face(image: np.ndarray, face: Face, body: Body | None) -> FaceView:
    crop = face_crop(face)
    # Cut at about the frame's own resolution and average down, or fine detail would alias.
    resolution = face.size * max(image.shape[:2]) / CROP_PIXELS
    large = crop.cut(image, CROP_PIXELS * min(math.ceil(resolution), MAX_OVERSAMPLING))
    grey = cv2.cvtColor(large, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(grey, (CROP_PIXELS, CROP_PIXELS), interpolation=cv2.INTER_AREA)
    keypoints = np.zeros((len(Keypoint), 3), np.float32)
    if body:
        places = crop.from_picture(body.points[COCO_POINTS], 1)
        keypoints[:] = six_keypoints(places, (body.confidence * body.in_picture)[COCO_POINTS])
    quality = _data_quality(image, face, resolution) * crop_quality(grey[np.newaxis])[0]
    return FaceView(grey, keypoints, float(quality))


def _data_quality(image: np.ndarray, face: Face, resolution: float) -> float:
    """Size counts in pixels, not as a share of the frame: the network uses no more than it has."""
    yaw, pitch, _ = np.radians(head_pose(face.mesh[np.newaxis])[0])
    places = face.mesh[:, :2]
    in_picture = ((places >= 0) & (places <= extent_of(image))).all(axis=1)
    large_enough = ramp(np.array(resolution * CROP_PIXELS), *FACE_PIXELS)
    return float(large_enough) * float(
        SIZE_WEIGHT * min(resolution, 1) ** 2
        + TURN_WEIGHT * max(math.cos(yaw), 0) * math.cos(pitch)
        + LANDMARK_WEIGHT * face.score * in_picture.mean()
    )


def crop_quality(crops: np.ndarray) -> np.ndarray:
    """[n], 0-1, of crops [n, CROP_PIXELS, CROP_PIXELS]. It falls when dark, flat, noisy or covered.

    The background is not looked at, and the levels for light and contrast lie below those of dark
    skin in good light.
    """
    pixels = crops.astype(np.float32)
    smooth = uniform_filter(pixels, 3, axes=(1, 2))
    contrast = smooth[_INNER].std(axis=(1, 2))
    # Second differences in both directions cancel shading and edges, and leave six times the noise.
    ripple = np.diff(np.diff(pixels[_INNER], 2, axis=1), 2, axis=2)
    noise = np.abs(ripple).mean(axis=(1, 2)) / 6
    edges = np.abs(np.diff(smooth, axis=1))
    detail = np.array([edges[part].mean(axis=(1, 2)) for part in _EYES_AND_MOUTH])
    quality: np.ndarray = (
        ramp(np.percentile(pixels[_INNER], 98, axis=(1, 2)), *HIGHLIGHT_LEVELS)
        * ramp(contrast, *CONTRAST_LEVELS)
        * ramp(noise / (contrast + 1), *NOISE_SHARES)
        * ramp(detail / (contrast + 1), *DETAIL_SHARES).mean(axis=0) ** 2
    )
    return quality.astype(np.float32)
