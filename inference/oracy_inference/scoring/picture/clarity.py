"""Whether the learner can be seen well: in the picture, near enough, lit and in focus."""

import numpy as np

from oracy_inference.schema.report import EventKind, Measure, Speaker
from oracy_inference.scoring.picture.learner import Learner, running_median, share

# Dark skin is not poor light: a dim face counts only in a dim room, unless it is a silhouette.
DIM_FACE = 0.35
DIM_SCENE = 0.2
SILHOUETTE = 0.12
BLACK_SCENE = 0.15
SMALLEST_FACE = 0.06  # of the picture's shorter side
LEAST_SHARPNESS = 0.26
SIDEWAYS_DEGREES = 60.0

FAULT_SECONDS = 3.0
ABSENCE_SECONDS = 2.0


def too_dark(learner: Learner) -> np.ndarray:
    highlights, scene = learner.light.highlights, learner.scene.brightness
    dim = (highlights < SILHOUETTE) | ((highlights < DIM_FACE) & (scene < DIM_SCENE))
    return np.where(learner.face.quality > 0, dim, scene < BLACK_SCENE)


def blurred(learner: Learner) -> np.ndarray:
    return running_median(learner.light.sharpness, 19) < LEAST_SHARPNESS


def clarity_findings(learner: Learner) -> Speaker:
    seen = learner.face.quality > 0
    dark = too_dark(learner)
    far = learner.face.size < SMALLEST_FACE * learner.scene.extent.min(axis=1)
    blurry = blurred(learner) & ~dark
    sideways = np.abs(learner.face.head[:, 2]) > SIDEWAYS_DEGREES
    absent = ~seen & ~dark
    return Speaker(
        measures={Measure.CLEAR_PICTURE_SHARE: share(~(dark | far | blurry), seen | dark)},
        events=[
            *learner.events(EventKind.OUT_OF_FRAME, absent, shortest=ABSENCE_SECONDS, bridge=0.1),
            *learner.events(EventKind.TOO_FAR, far, shortest=FAULT_SECONDS),
            *learner.events(EventKind.TOO_DARK, dark, shortest=FAULT_SECONDS),
            *learner.events(EventKind.BLURRY, blurry, shortest=FAULT_SECONDS),
            *learner.events(EventKind.SIDEWAYS, sideways, shortest=FAULT_SECONDS),
        ],
    )
