"""Whether the learner can be seen well: in the picture, near enough, lit and in focus."""

import numpy as np

from oracy_inference.rows import runs
from oracy_inference.schema.report import EventKind, Measure, Speaker
from oracy_inference.scoring.picture.learner import Learner, running_median, share

# Dark skin is not poor light: a dim face counts only in a dim room, unless it is a silhouette.
DIM_FACE = 0.35
DIM_SCENE = 0.2
SILHOUETTE = 0.12
BLACK_SCENE, BLACK_SHARE = 0.15, 0.25
# A light that goes out: shares of the usual brightness, and the most that is left of it.
USUAL_PERCENTILE = 75
DIMMED_SCENE_SHARE, DIMMED_FACE_SHARE = 0.55, 0.7
DIMMED_SCENE = 0.4
# A camera that exposes for a window leaves the face darker than any skin in a lit room.
BACKLIT_FACE, BACKLIT_SCENE = 0.3, 0.9
SMALLEST_FACE = 0.06  # of the picture's shorter side
LEAST_SHARPNESS = 0.26
SIDEWAYS_DEGREES = 60.0

FAULT_SECONDS = 3.0
LOST_SECONDS = 1.5  # of darkness or absence


def too_dark(learner: Learner) -> np.ndarray:
    highlights, scene = learner.light.highlights, learner.scene.brightness
    seen = learner.face.quality > 0
    if not (measured := seen & ~np.isnan(highlights)).any():
        return np.asarray(~seen & (scene < BLACK_SCENE))
    usual_face, usual_scene = np.percentile(
        [highlights[measured], scene[measured]], USUAL_PERCENTILE, axis=1
    )
    dim = (highlights < SILHOUETTE) | ((highlights < DIM_FACE) & (scene < DIM_SCENE))
    # Someone who was well lit before a dark wall, and has left, has not put the light out.
    black = min(BLACK_SCENE, usual_scene * BLACK_SHARE) if usual_face > DIM_FACE else BLACK_SCENE
    dark = np.where(seen, dim, scene < black)
    for first, after in runs(scene < min(DIMMED_SCENE_SHARE * usual_scene, DIMMED_SCENE)):
        # Face and room together, because either can darken alone when someone moves.
        face = highlights[first:after][measured[first:after]]
        if face.size and np.median(face) < DIMMED_FACE_SHARE * usual_face:
            dark[first:after] = True
    return dark


def blurred(learner: Learner) -> np.ndarray:
    return running_median(learner.light.sharpness, 19) < LEAST_SHARPNESS


def clarity_findings(learner: Learner) -> Speaker:
    seen = learner.face.quality > 0
    dark = too_dark(learner)
    far = learner.face.size < SMALLEST_FACE * learner.scene.extent.min(axis=1)
    blurry = blurred(learner) & ~dark
    sideways = np.abs(learner.face.head[:, 2]) > SIDEWAYS_DEGREES
    absent = ~seen & ~dark
    darkness = learner.events(EventKind.TOO_DARK, dark, shortest=LOST_SECONDS)
    backlit = (learner.light.highlights < BACKLIT_FACE) & (learner.scene.brightness > BACKLIT_SCENE)
    backlit &= seen & ~dark & ~learner.during(darkness)
    return Speaker(
        measures={Measure.CLEAR_PICTURE_SHARE: share(~(dark | far | blurry), seen | dark)},
        events=[
            *learner.events(EventKind.OUT_OF_FRAME, absent, shortest=LOST_SECONDS, bridge=0.1),
            *learner.events(EventKind.TOO_FAR, far, shortest=FAULT_SECONDS),
            *darkness,
            *learner.events(EventKind.BACKLIT, backlit, shortest=FAULT_SECONDS),
            *learner.events(EventKind.BLURRY, blurry, shortest=FAULT_SECONDS),
            *learner.events(EventKind.SIDEWAYS, sideways, shortest=FAULT_SECONDS),
        ],
    )
