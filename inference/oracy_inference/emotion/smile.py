"""A slight smile, which the face network still calls neutral."""

import numpy as np

from oracy_inference.emotion.streams import Stream
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.scoring.picture.learner import running_median

# Of happy against neutral. It best parts posed smiles from resting faces in the train photographs.
SMILE_LOG_ODDS = -3.4
STEADY_STEPS = 5  # speech widens the mouth too, but only for a moment


def smiling(face: Stream) -> np.ndarray:
    logits = dict(zip(FACE_EMOTIONS, face.where_known().T, strict=True))
    odds = logits[Emotion.HAPPY] - logits[Emotion.NEUTRAL]
    return np.asarray(running_median(odds, STEADY_STEPS) > SMILE_LOG_ODDS)
