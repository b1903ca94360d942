"""A long eye closure on real pixels: the deepest frame of a real blink, held."""

import numpy as np

from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND
from oracy_inference.training.data import Clip
from oracy_inference.training.footage import Coding, back_and_forth, read_frames, watch_frames
from oracy_inference.training.serving import Ears

CODING = Coding(rate=TICKS_PER_SECOND)
HOLD_SECONDS = 3
SEARCH_SECONDS = 20
SEARCH_RATE = 2 * CODING.rate  # the deepest moment of a blink falls between ticks
BLINK_OPENING = 0.5  # of the clip's median


def with_blink_held(ears: Ears, clip: Clip) -> list[np.ndarray] | None:
    """`HOLD_SECONDS` each of the clip, its blink and the clip again. None if nobody blinks.

    Perception itself finds the blink, with the clip slowed down so that it sees every frame.
    """
    frames = read_frames(clip.path, SEARCH_RATE, SEARCH_SECONDS)
    eyes = watch_frames(ears, frames, CODING).eyes
    eyes = eyes.take(~np.isnan(eyes.opening))
    if not eyes.time.size or eyes.opening.min() > BLINK_OPENING * np.median(eyes.opening):
        return None
    blink = frames[round(float(eyes.time[eyes.opening.argmin()]) * CODING.rate)]
    played = np.arange(0, HOLD_SECONDS * SEARCH_RATE, SEARCH_RATE // CODING.rate)
    awake = [frames[at] for at in back_and_forth(played, len(frames))]
    return awake + [blink] * len(awake) + awake
