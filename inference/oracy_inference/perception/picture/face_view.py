"""What the face network is shown of a frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from oracy_inference.emotion.skeleton import Keypoint, six_keypoints
from oracy_inference.perception.picture.body import COCO_POINTS, Body
from oracy_inference.perception.picture.crops import Crop
from oracy_inference.perception.picture.face import Face

CROP_PIXELS = 48


@dataclass(frozen=True, slots=True)
class FaceView:
    crop: np.ndarray  # uint8, grey and square
    keypoints: np.ndarray  # [6, 3]: x and y as shares of the crop, and confidence
    quality: float


def view_face(image: np.ndarray, face: Face, body: Body | None) -> FaceView:
    crop = Crop.around(face.centre, face.size, face.angle)
    grey = cv2.cvtColor(crop.cut(image, 2 * CROP_PIXELS), cv2.COLOR_RGB2GRAY)
    keypoints = np.zeros((len(Keypoint), 3), np.float32)
    if body:
        places = crop.from_picture(body.points[COCO_POINTS], 1)
        keypoints[:] = six_keypoints(places, (body.confidence * body.in_picture)[COCO_POINTS])
    return FaceView(cv2.resize(grey, (CROP_PIXELS, CROP_PIXELS)), keypoints, face.score)
