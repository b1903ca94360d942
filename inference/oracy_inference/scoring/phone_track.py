"""The phones of many utterances as one track, with the long pauses between them left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oracy_inference.schema.report import Span
from oracy_inference.schema.sound_tracks import PHONE_ROW_SECONDS, Utterance
from oracy_inference.scoring.phones import PHONES
from oracy_inference.scoring.sound.speech import Speech, rows_in


@dataclass(frozen=True)
class PhoneTrack:
    utterances: Sequence[Utterance]

    @cached_property
    def log_probability(self) -> np.ndarray:
        """[n, PHONES]. A phone shows as a spike of a row or two, with blanks between."""
        parts = [utterance.phones for utterance in self.utterances]
        return np.concatenate([np.empty((0, len(PHONES)), np.float32), *parts])

    @cached_property
    def time(self) -> np.ndarray:
        """[n]: when each row starts."""
        parts = [u.start + np.arange(len(u.phones)) * PHONE_ROW_SECONDS for u in self.utterances]
        return np.concatenate([np.empty(0), *parts])

    @cached_property
    def borders(self) -> np.ndarray:
        """[utterances + 1]: the first row of each, and the end."""
        return np.cumsum([0, *(len(utterance.phones) for utterance in self.utterances)])


def english_phones(speech: Speech) -> PhoneTrack:
    """Without what the whole recording shows to be a neighbour, or another language."""

    def is_kept(utterance: Utterance) -> bool:
        span = Span(utterance.start, utterance.start + len(utterance.phones) * PHONE_ROW_SECONDS)
        middle = (span.start + span.end) / 2
        is_learner = speech.voice.speaking[rows_in(speech.voice.time, span)].any()
        return bool(is_learner) and speech.is_english(Span(middle, middle))

    return PhoneTrack(list(filter(is_kept, speech.utterances)))
