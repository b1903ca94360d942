"""Fillers, repeats and restarts: those that Whisper wrote down, and those that it tidied away."""

from collections.abc import Iterator

from oracy_inference.schema.report import Event
from oracy_inference.scoring.language.fillers import heard_fillers, written_fillers
from oracy_inference.scoring.language.repeats import heard_repeats, written_repeats
from oracy_inference.scoring.language.tokens import tokens_of
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import spoken_words
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.sound.speech import Speech

OVERLAP_SECONDS = 0.1


def hesitations(speech: Speech, track: PhoneTrack, read_aloud_text: str | None) -> list[Event]:
    tokens = tokens_of(speech.words)
    placed = place_words(track, [token.text for token in tokens])
    words = [(token, word) for token, word in zip(tokens, placed, strict=True) if word]
    text = f" {' '.join(spoken_words(read_aloud_text or ''))} "
    found = [
        *written_fillers(words),
        *written_repeats(words, text),
        *heard_repeats(track, words, text),
        *heard_fillers(speech, track, words),
    ]
    return list(_apart(found))


def _apart(events: list[Event]) -> Iterator[Event]:
    """One hesitation is counted once, however many ways it was found."""
    end = 0.0
    for event in sorted(events, key=lambda event: event.start):
        if event.start >= end - OVERLAP_SECONDS:
            end = event.end
            yield event
