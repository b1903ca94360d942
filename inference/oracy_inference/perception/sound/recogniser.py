"""Whisper over one window: one encoder pass gives the language, the words and their times."""

import logging
import re
from dataclasses import dataclass
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, merge_punctuations

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.pretrained.recogniser import CUBLAS, WHISPERS, has_card, recognisers
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Word

logger = logging.getLogger(__name__)

# Accented English is often taken for another language, so it takes near certainty to say so:
# (the other language's probability is above, English's is below). Short windows mislead most.
OTHER_LANGUAGE_IF_SHORT = (0.95, 0.02)
OTHER_LANGUAGE_IF_LONG = (0.9, 0.05)
OTHER_LANGUAGE_IF_SHORT_AND_TINY = (0.99, 0.02)  # it is surer than it should be of weak readers
LONG_SECONDS = 10.0
# Short of that, the sound is written down in both languages. Real speech in the other one comes out
# well, and better than in English, whereas an accent gives nonsense. These are log probabilities.
SECOND_LOOK_IF = (0.5, 0.2)
WELL_WRITTEN_ABOVE = -0.55
BETTER_THAN_ENGLISH_BY = 0.3
# Whisper's own tests for no speech and for a loop. Its limit of 0.6 for the first lets growls in.
NO_SPEECH_ABOVE = 0.3
UNSURE_BELOW_LOG_PROBABILITY = -1.0
LOOPING_ABOVE_COMPRESSION = 2.4
MOST_TOKENS_PER_SECOND = 10
BEAMS = 3  # on learners, clearly fewer errors than one beam for a few percent more time
NUMERAL = re.compile(r"[0-9]|^Ġ?(II+|IV)$")  # Ġ is a space in the vocabulary
MODELS_OWN_SUPPRESSED = -1
ENGLISH = "<|en|>"
OPENING_MARKS, CLOSING_MARKS = '"“¿([{', '".,!?:;”)]}...'


@dataclass(frozen=True)
class Heard:
    words: list[Word]  # timed from the start of the window
    english_probability: float
    other_language: bool = False
    doubtful: bool = False  # words may well have been skipped or made up


class Recogniser:
    """Safe to share between `threads` threads, which then share one copy of the weights."""

    def __init__(self, threads: int = 1) -> None:
        self._whisper, self.version = _load_whisper(threads)
        self.device: str = self._whisper.model.device
        self._other_if_short = (
            OTHER_LANGUAGE_IF_SHORT_AND_TINY
            if self.version == WHISPERS["tiny"].version
            else OTHER_LANGUAGE_IF_SHORT
        )
        self._tokenizer = Tokenizer(self._whisper.hf_tokenizer, True, "transcribe", "en")
        # "2035" would count as one word, however it was said, so numbers are spelled out.
        vocabulary = self._whisper.hf_tokenizer.get_vocab(with_added_tokens=False)
        numerals = [token for text, token in vocabulary.items() if NUMERAL.search(text)]
        self._suppressed = [MODELS_OWN_SUPPRESSED, *numerals]

    def hear(self, waveform: np.ndarray) -> Heard:
        """`waveform`: float32 [n], at most 30 s."""
        seconds = len(waveform) / SAMPLE_RATE
        encoded, frames = self._encode(waveform)
        english, is_other = self._language(encoded, seconds)
        if is_other:
            return Heard([], english, other_language=True)
        tokens, doubtful = self._decode(encoded, seconds)
        if not tokens:
            return Heard([], english)
        (aligned,) = self._whisper.find_alignment(self._tokenizer, [tokens], encoded, frames)
        merge_punctuations(aligned, OPENING_MARKS, CLOSING_MARKS)
        return Heard(_whole_words(aligned), english, doubtful=doubtful)

    def is_other_language(self, waveform: np.ndarray) -> bool:
        return self._language(self._encode(waveform)[0], len(waveform) / SAMPLE_RATE)[1]

    def _encode(self, waveform: np.ndarray) -> tuple[ctranslate2.StorageView, int]:
        """The encoder's output, and how many of its input frames were not padding."""
        extractor = self._whisper.feature_extractor
        features = extractor(waveform[: extractor.n_samples])[:, :-1]  # rows can overrun 30 s
        return self._whisper.encode(pad_or_trim(features)), features.shape[1]

    def _language(self, encoded: ctranslate2.StorageView, seconds: float) -> tuple[float, bool]:
        """The probability of English, and whether this is plainly another language."""
        (ranked,) = self._whisper.model.detect_language(encoded)
        english, (rival, probability) = dict(ranked)[ENGLISH], ranked[0]
        above, below = OTHER_LANGUAGE_IF_LONG if seconds >= LONG_SECONDS else self._other_if_short
        if probability > above and english < below:
            return english, True
        above, below = SECOND_LOOK_IF
        if not (probability > above and english < below):
            return english, False
        score = self._score_as(rival, encoded, seconds)
        return english, (
            score > WELL_WRITTEN_ABOVE
            and score > self._score_as(ENGLISH, encoded, seconds) + BETTER_THAN_ENGLISH_BY
        )

    def _score_as(self, language: str, encoded: ctranslate2.StorageView, seconds: float) -> float:
        """How well the sound is written down in `language`. A loop scores well, so is ruled out."""
        marks = self._tokenizer
        prompt = [marks.sot, marks.tokenizer.token_to_id(language), marks.transcribe]
        most_tokens = self._most_tokens(seconds)
        (result,) = self._whisper.model.generate(
            encoded,
            [[*prompt, marks.no_timestamps]],
            beam_size=1,
            max_length=2 * most_tokens,
            return_scores=True,
        )
        return float(result.scores[0]) if len(result.sequences_ids[0]) < most_tokens else -np.inf

    def _most_tokens(self, seconds: float) -> int:
        return int(min(self._whisper.max_length // 2, seconds * MOST_TOKENS_PER_SECOND + 8))

    def _decode(self, encoded: ctranslate2.StorageView, seconds: float) -> tuple[list[int], bool]:
        """The tokens, and whether they are in doubt."""
        prompt = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        most_tokens = self._most_tokens(seconds)
        # Learners do repeat themselves, so repeats are forbidden only if the decoder never stops.
        for forbidden_repeat in (0, 4):
            (result,) = self._whisper.model.generate(
                encoded,
                [prompt],
                beam_size=BEAMS,
                max_length=2 * most_tokens,  # half of this is set aside for a prompt
                no_repeat_ngram_size=forbidden_repeat,
                suppress_tokens=self._suppressed,
                return_scores=True,
                return_no_speech_prob=True,
            )
            tokens = [token for token in result.sequences_ids[0] if token < self._tokenizer.eot]
            if len(tokens) < most_tokens:
                break
        unsure = result.scores[0] < UNSURE_BELOW_LOG_PROBABILITY
        if unsure and result.no_speech_prob > NO_SPEECH_ABOVE:
            return [], False
        looped = get_compression_ratio(self._tokenizer.decode(tokens)) > LOOPING_ABOVE_COMPRESSION
        return tokens, unsure or looped or forbidden_repeat > 0


def _whole_words(aligned: list[dict[str, Any]]) -> list[Word]:
    """Whisper splits "don't" and "well-known": a piece with no space before it joins the last."""
    words: list[Word] = []
    for piece in aligned:
        text = piece["word"]
        if words and not text.startswith(" "):
            words[-1].text += text
            words[-1].end = float(piece["end"]) if text else words[-1].end
        elif any(character.isalnum() for character in text):
            start, end, probability = (float(piece[key]) for key in ("start", "end", "probability"))
            words.append(Word(start, end, text.strip(), round(probability, 2)))
    return words


def _load_whisper(threads: int) -> tuple[WhisperModel, str]:
    """The model, and its version."""
    models = recognisers()
    if on_card := models.get("cuda"):
        try:
            return _loaded(on_card, "cuda", "auto", threads), on_card.version
        except RuntimeError as error:
            logger.warning("Recognising speech on the CPU, because CUDA failed: %s", error)
    elif has_card():
        logger.warning("Recognising speech on the CPU, because the card needs %s.", CUBLAS)
    return _loaded(models["cpu"], "cpu", "int8", threads), models["cpu"].version


def _loaded(model: Pretrained, device: str, precision: str, threads: int) -> WhisperModel:
    whisper = WhisperModel(
        str(model.fetch()), device, compute_type=precision, cpu_threads=1, num_workers=threads
    )
    whisper.feature_extractor = FeatureExtractor(whisper.model.n_mels)  # large-v3 has more bands
    if device == "cuda":  # a card that is full or too old may fail only when first used
        whisper.detect_language(np.zeros(SAMPLE_RATE, np.float32))
    return whisper
