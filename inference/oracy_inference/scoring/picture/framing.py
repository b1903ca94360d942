"""Where the face is in the picture, and how much of the picture it fills."""

import numpy as np

from oracy_inference.schema.report import EventKind, Speaker
from oracy_inference.scoring.picture.learner import Learner

# Shares of the picture's width and height. The mesh ends on the forehead, under the hair.
FILLS = np.array([0.9, 0.8])
LARGE = np.array([0.75, 0.65])
MIDDLE = np.array([0.15, 0.0]), np.array([0.85, 0.8])
FRAMING_SECONDS = 5.0


def framing_findings(learner: Learner) -> Speaker:
    box = learner.face.box.reshape(-1, 2, 2) / learner.scene.extent[:, np.newaxis]
    size, centre = box[:, 1] - box[:, 0], box.mean(axis=1)
    is_cut = ((box < 0) | (box > 1)).any(axis=(1, 2))
    close = (size > FILLS).any(axis=1) | (is_cut & (size > LARGE).any(axis=1))
    aside = is_cut | ((centre < MIDDLE[0]) | (centre > MIDDLE[1])).any(axis=1)
    too_close = learner.events(EventKind.TOO_CLOSE, close, shortest=FRAMING_SECONDS)
    aside &= ~close & ~learner.during(too_close)
    return Speaker(
        events=[*too_close, *learner.events(EventKind.OFF_CENTRE, aside, shortest=FRAMING_SECONDS)]
    )
