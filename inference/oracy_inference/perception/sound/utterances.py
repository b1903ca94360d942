"""Cuts speech into utterances of about a sentence, like those that the experts scored."""

from collections.abc import Iterator

import numpy as np

from oracy_inference.rows import runs, within
from oracy_inference.schema.sound_tracks import FEWEST_SPOKEN_ROWS, UTTERANCE_GAP_ROWS, VoiceTrack

MARGIN_ROWS = 5
LONGEST_ROWS = 220  # 7 s
SHORTEST_PART_ROWS = 60
PAUSE_WINDOW = np.hanning(17)
NOT_SPEECH_DB = 20.0


def utterances(voice: VoiceTrack) -> Iterator[slice]:
    """The rows of each. A shorter pause stays inside, where the encoder hears it."""
    # Lower wherever the learner is not speaking, so that a noisy pause still beats a consonant.
    level = voice.loudness_db - NOT_SPEECH_DB * ~voice.speaking
    for first, after in runs(within(voice.speaking, UTTERANCE_GAP_ROWS // 2)):
        spoken = first + np.flatnonzero(voice.speaking[first:after])
        if len(spoken) >= FEWEST_SPOKEN_ROWS:
            start = max(spoken[0] - MARGIN_ROWS, 0)
            yield from _parts(level, start, min(spoken[-1] + 1 + MARGIN_ROWS, len(level)))


def _parts(level: np.ndarray, first: int, after: int) -> Iterator[slice]:
    if after - first <= LONGEST_ROWS:
        yield slice(first, after)
        return
    around = np.convolve(level[first:after], PAUSE_WINDOW, "same")
    cut = first + SHORTEST_PART_ROWS + int(around[SHORTEST_PART_ROWS:-SHORTEST_PART_ROWS].argmin())
    yield from _parts(level, first, cut)
    yield from _parts(level, cut, after)
