"""One channel's values, with a row for each `TIMELINE_STEP_SECONDS` from zero."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_closing

from oracy_inference.rows import latest
from oracy_inference.schema.emotions import VOICE_EMOTIONS
from oracy_inference.schema.picture_tracks import ExpressionTrack
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS
from oracy_inference.schema.sound_tracks import Tone
from oracy_inference.scoring.timeline import step_count

LONGEST_GAP_STEPS = 6  # a feeling outlasts a pause for breath


@dataclass(frozen=True)
class Stream:
    """Where the channel is missing, `quality` and `values` are 0."""

    values: np.ndarray
    quality: np.ndarray

    def where_known(self) -> np.ndarray:
        return np.where(self.quality[:, np.newaxis] > 0, self.values, np.nan)

    def only(self, steps: np.ndarray) -> "Stream":
        return Stream(self.values * steps[:, np.newaxis], self.quality * steps)

    def held(self) -> "Stream":
        """With each short gap filled by the step before it."""
        present = self.quality > 0
        rows = latest(present)
        return Stream(self.values[rows], self.quality[rows]).only(over_gaps(present))


def over_gaps(present: np.ndarray) -> np.ndarray:
    padded = np.pad(present, LONGEST_GAP_STEPS)
    closed = binary_closing(padded, np.ones(LONGEST_GAP_STEPS + 1))
    return np.asarray(closed[LONGEST_GAP_STEPS:-LONGEST_GAP_STEPS])


def step_times(duration: float) -> np.ndarray:
    """Counted on the duration that the report gives, as the learner's tracks are."""
    return np.arange(step_count(round(duration, 2))) * TIMELINE_STEP_SECONDS


def face_stream(expression: ExpressionTrack, times: np.ndarray) -> Stream:
    nearest = expression.at(times, within=TIMELINE_STEP_SECONDS / 2)
    return Stream(np.nan_to_num(nearest.logits), nearest.quality)


def voice_stream(tones: Sequence[Tone], times: np.ndarray) -> Stream:
    """A step has the tone that sounds at its middle."""
    logits = np.zeros((len(times), len(VOICE_EMOTIONS)), np.float32)
    quality = np.zeros(len(times), np.float32)
    middles = times + TIMELINE_STEP_SECONDS / 2
    for tone in tones:
        steps = slice(*np.searchsorted(middles, [tone.start, tone.end]))
        logits[steps], quality[steps] = tone.logits, tone.quality
    return Stream(logits, quality)
