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
    for first, after in runs(within(voice.speaking, UTTERANCE_GAP_ROWS // 2)):
        spoken = first + np.flatnonzero(voice.speaking[first:after])
        if len(spoken) >= FEWEST_SPOKEN_ROWS:
            start = max(spoken[0] - MARGIN_ROWS, 0)
            whole = slice(start, min(spoken[-1] + 1 + MARGIN_ROWS, len(voice.time)))
            yield from cut_in_pauses(voice, whole, LONGEST_ROWS, SHORTEST_PART_ROWS)


def cut_in_pauses(voice: VoiceTrack, part: slice, longest: int, shortest: int) -> Iterator[slice]:
    """Again and again at the quietest place, until no piece has more than `longest` rows."""
    if part.stop - part.start <= longest:
        yield part
        return
    # Lower wherever the learner is not speaking, so that a noisy pause still beats a consonant.
    level = voice.loudness_db[part] - NOT_SPEECH_DB * ~voice.speaking[part]
    around = np.convolve(level, PAUSE_WINDOW, "same")
    cut = part.start + shortest + int(around[shortest:-shortest].argmin())
    yield from cut_in_pauses(voice, slice(part.start, cut), longest, shortest)
    yield from cut_in_pauses(voice, slice(cut, part.stop), longest, shortest)
