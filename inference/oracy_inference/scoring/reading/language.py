"""A weak reader can pass for another language. The text shows where it is English after all."""

from dataclasses import replace

from oracy_inference.scoring.phone_track import english_phones
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.reading.follow import follow_reading
from oracy_inference.scoring.sound.speech import Speech

FEWEST_WORDS_A_SECOND = 0.7


def with_text_as_english(speech: Speech, text: str | None) -> Speech:
    if not (text and speech.other_language):
        return speech
    trusting = replace(speech, other_language=[])
    track = english_phones(trusting)
    if not (reading := follow_reading(trusting, track, text)):
        return speech
    read = [word.span for word in place_words(track, reading.said) if word and not word.is_refuted]
    foreign = [
        span
        for span in speech.other_language
        if sum(map(span.overlaps, read)) < FEWEST_WORDS_A_SECOND * span.seconds
    ]
    return replace(speech, other_language=foreign)
