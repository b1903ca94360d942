"""Whisper sometimes loops or invents on hard speech. The phone track then refutes its words."""

from dataclasses import replace
from itertools import groupby, islice

from oracy_inference.scoring.phone_track import english_phones
from oracy_inference.scoring.phones import spoken_words
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.sound.speech import Speech

FEWEST_IN_A_ROW = 3  # one or two may only have been said badly


def without_invented_words(speech: Speech) -> Speech:
    parts = [spoken_words(word.text) for word in speech.words]
    placed = iter(place_words(english_phones(speech), [part for own in parts for part in own]))
    by_word = [list(islice(placed, len(own))) for own in parts]
    refuted = [
        not word.checked and any(part and part.is_refuted for part in own)
        for word, own in zip(speech.words, by_word, strict=True)
    ]
    kept = []
    for is_refuted, grouped in groupby(zip(speech.words, refuted, strict=True), lambda p: p[1]):
        run = [word for word, _ in grouped]
        if not is_refuted or sum(len(spoken_words(word.text)) for word in run) < FEWEST_IN_A_ROW:
            kept += run
    return replace(speech, words=kept or speech.words)
