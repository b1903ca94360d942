"""From the phone track and the words to scores, their ranges, and doubts about single words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import onnxruntime

from oracy_inference.runtime import one_thread_session
from oracy_inference.schema.report import Span
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.skills.evidence import gather_evidence
from oracy_inference.weights import JUDGE_FILE, weights_file

# Noisier passages are not judged, since the noise would pass for the learner's faults.
TOO_NOISY_BELOW_DB = 11.0
# This much of the error's variance belongs to the speaker, and more speech does not lessen it.
SPEAKERS_SHARE_OF_ERROR = 0.4
UNCLEAR_ABOVE = 0.6


@dataclass(frozen=True)
class JudgedWord:
    span: Span
    doubt: float | None  # the chance that experts would give it 7 or less; None in noise

    @property
    def is_unclear(self) -> bool:
        return self.doubt is not None and self.doubt > UNCLEAR_ABOVE


@dataclass(frozen=True)
class Judgement:
    span: Span  # from the first word that counts to the last
    scores: np.ndarray  # [skills]
    deviations: np.ndarray  # [skills]
    words: list[JudgedWord | None]  # None for a word that could not be placed


def is_too_noisy(track: PhoneTrack) -> bool:
    is_noisy = [utterance.above_noise_db < TOO_NOISY_BELOW_DB for utterance in track.utterances]
    return bool(2 * np.diff(track.borders)[is_noisy].sum() > track.borders[-1])


def judge(
    track: PhoneTrack, words: Sequence[str], is_on_text: Sequence[bool] | None = None
) -> Judgement | None:
    """`words` are as `spoken_words` gives them. In a reading, only those on the text count.

    None if no word that counts can be placed.
    """
    placed = place_words(track, words)
    found = [word for word in placed if word]
    counts = np.array(is_on_text or [True] * len(words), bool)[[bool(word) for word in placed]]
    if not counts.any():
        return None
    evidence = gather_evidence(track, found, reading=is_on_text is not None)
    passage_of = evidence.passage_of_word
    rows = evidence.rows * np.bincount(passage_of, counts) / np.bincount(passage_of)
    given = {"passages": evidence.passages, "words": evidence.words}
    scores, deviations, doubts = _network().run(None, given)
    is_clear = evidence.above_noise_db >= min(
        TOO_NOISY_BELOW_DB, evidence.above_noise_db[rows > 0].max()
    )
    judged = (
        JudgedWord(word.span, float(doubt) if is_clear[passage] else None)
        for word, doubt, passage in zip(found, doubts, passage_of, strict=True)
    )
    in_order = [next(judged) if word else None for word in placed]
    weights = rows * is_clear / rows[is_clear].sum()
    shared, own = (weights @ deviations) ** 2, weights**2 @ deviations**2
    variance = SPEAKERS_SHARE_OF_ERROR * shared + (1 - SPEAKERS_SHARE_OF_ERROR) * own
    first, last = (found[index].span for index in np.flatnonzero(counts)[[0, -1]])
    return Judgement(Span(first.start, last.end), weights @ scores, np.sqrt(variance), in_order)


@cache
def _network() -> onnxruntime.InferenceSession:
    return one_thread_session(weights_file(JUDGE_FILE))
