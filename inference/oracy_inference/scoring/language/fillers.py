"""Sounds such as "um" and "uh"."""

from collections.abc import Iterator

import numpy as np

from oracy_inference.schema.report import Event, EventKind, Span
from oracy_inference.schema.sound_tracks import PHONE_ROW_SECONDS
from oracy_inference.scoring.alignment import best_phones
from oracy_inference.scoring.language.tokens import Token
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import PHONES
from oracy_inference.scoring.placing import PlacedWord
from oracy_inference.scoring.sound.speech import Speech, rows_in
from oracy_inference.scoring.timeline import stretches

FILLER_PHONES = [PHONES.index(name) for name in ("AH", "AA", "ER", "EH", "AE", "M", "HH")]
SHORTEST_SECONDS, LONGEST_SECONDS = 0.22, 2.0
STEADY_SEMITONES = 4.0
CLEAR_OF_WORDS_SECONDS = 0.08
ALONE_SECONDS = 0.2
FAINT_DB = 12.0


def written_fillers(words: list[tuple[Token, PlacedWord]]) -> Iterator[Event]:
    for token, _ in words:
        if token.is_filler and "-" not in token.word.text.strip("-"):  # "uh-huh" means yes
            yield Event(token.word.start, token.word.end, EventKind.FILLER)


def heard_fillers(
    speech: Speech, track: PhoneTrack, words: list[tuple[Token, PlacedWord]]
) -> Iterator[Event]:
    """Steady voice, with a central vowel or a hum, in which no word has a phone."""
    pitch, voice = speech.pitch, speech.voice
    in_words = track.time[[row for _, word in words for row in word.phone_rows]]
    phones, rows = best_phones(track.log_probability)
    suits = np.isin(phones, FILLER_PHONES)
    filler_sounds, other_sounds = track.time[rows[suits]], track.time[rows[~suits]]
    faint_db = np.median(voice.loudness_db[voice.speaking]) - FAINT_DB
    for span in stretches(
        pitch.time,
        ~np.isnan(pitch.hertz),
        row_seconds=PHONE_ROW_SECONDS,
        bridge=0,
        shortest=SHORTEST_SECONDS,
    ):
        around = Span(span.start - CLEAR_OF_WORDS_SECONDS, span.end)
        if (
            span.seconds <= LONGEST_SECONDS
            and (filler_sounds[rows_in(filler_sounds, around)].size or _stands_alone(speech, span))
            and not in_words[rows_in(in_words, around)].size
            and not other_sounds[rows_in(other_sounds, span)].size
            and _semitones(pitch.hertz[rows_in(pitch.time, span)]) <= STEADY_SEMITONES
            and np.median(voice.loudness_db[rows_in(voice.time, span)]) > faint_db
            and speech.is_english(span)
        ):
            yield Event(span.start, span.end, EventKind.FILLER)


def _stands_alone(speech: Speech, span: Span) -> bool:
    """With no phone of its own, it could be the tail of a word that a slow reader draws out."""
    before = rows_in(speech.voice.time, Span(span.start - ALONE_SECONDS, span.start))
    return not speech.voice.speaking[before].all()


def _semitones(hertz: np.ndarray) -> float:
    low, high = np.nanpercentile(hertz, [15, 85])
    return float(12 * np.log2(high / low))
