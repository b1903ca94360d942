"""The sentences that Whisper marked out, where it can be believed."""

from statistics import fmean

from oracy_inference.schema.report import Span, Word
from oracy_inference.scoring.language.flow import NEEDS_MORE
from oracy_inference.scoring.language.tokens import tokens_of
from oracy_inference.scoring.sound.speech import Speech

# On some recordings Whisper writes hardly any full stops.
SENTENCE_WORDS = range(3, 36)
SURE_PROBABILITY = 0.6


def ends_sentence(word: Word) -> bool:
    if not word.text.rstrip("\"'”)]").endswith((".", "!", "?")):
        return False
    return any(token.closes and token.text not in NEEDS_MORE for token in tokens_of([word]))


def span_of(words: list[Word]) -> Span:
    return Span(words[0].start, words[-1].end)


def are_sure(words: list[Word]) -> bool:
    return fmean(word.probability for word in words) >= SURE_PROBABILITY


def sure_sentences(speech: Speech) -> list[list[Word]]:
    ends = [place for place, word in enumerate(speech.words, 1) if ends_sentence(word)]
    sentences = (speech.words[first:after] for first, after in zip([0, *ends], ends, strict=False))
    return [
        words
        for words in sentences
        if len(words) in SENTENCE_WORDS and are_sure(words) and speech.is_english(span_of(words))
    ]
