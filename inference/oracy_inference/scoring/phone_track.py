"""The phones of many utterances as one track, with the long pauses between them left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from oracy_inference.rows import runs
from oracy_inference.schema.report import Span
from oracy_inference.schema.sound_tracks import FEWEST_SPOKEN_ROWS, PHONE_ROW_SECONDS, Utterance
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
    return PhoneTrack([part for whole in speech.utterances for part in _kept(whole, speech)])


def _kept(utterance: Utterance, speech: Speech) -> Iterator[Utterance]:
    time = PhoneTrack([utterance]).time
    is_english = np.ones(len(time), bool)
    for span in speech.other_language:
        is_english[rows_in(time, span)] = False
    for first, after in runs(is_english):
        span = Span(float(time[first]), float(time[after - 1]))
        if speech.voice.speaking[rows_in(speech.voice.time, span)].sum() >= FEWEST_SPOKEN_ROWS:
            yield replace(utterance, start=span.start, phones=utterance.phones[first:after])
