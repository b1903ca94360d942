"""The sound of a whole recording on one clock, with its speech and pauses marked out."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from msgspec.structs import astuple

from oracy_inference.rows import level_db
from oracy_inference.schema.report import Span, Word, starting_in
from oracy_inference.schema.sound_tracks import (
    VOICE_ROW_SECONDS,
    PitchTrack,
    SoundTracks,
    Utterance,
    VoiceTrack,
)
from oracy_inference.scoring.sound.room import without_neighbours
from oracy_inference.scoring.timeline import stretches

Track = TypeVar("Track", VoiceTrack, PitchTrack)

SHORTEST_PAUSE_SECONDS = 0.25
# A cough or a click with no word in it does not end a pause.
SHORTEST_WORDLESS_SPEECH_SECONDS = 0.4
STANDS_OUT_DB = 20.0
QUIETEST_PERCENTILE = 5


@dataclass(frozen=True)
class Speech:
    voice: VoiceTrack
    pitch: PitchTrack
    words: list[Word]
    bursts: list[Span]  # speech with no pause inside
    other_language: list[Span]
    utterances: list[Utterance]

    @property
    def talk(self) -> Span:
        return Span(self.bursts[0].start, self.bursts[-1].end)

    @property
    def pauses(self) -> list[Span]:
        return [Span(before.end, after.start) for before, after in pairwise(self.bursts)]

    @cached_property
    def stands_out(self) -> bool:
        """Whether the voice is so far above the room that its softest parts can be measured."""
        loudness, speaking = self.voice.loudness_db, self.voice.speaking
        if not speaking.any():
            return False
        room_db = np.percentile(loudness, QUIETEST_PERCENTILE)
        return bool(level_db(loudness[speaking]) - room_db >= STANDS_OUT_DB)

    def is_english(self, span: Span) -> bool:
        return not any(span.overlaps(other) for other in self.other_language)

    def words_in(self, span: Span) -> list[Word]:
        return self.words[starting_in(self.words, span)]


def join_speech(segments: list[SoundTracks]) -> Speech:
    segments = without_neighbours(segments)
    voice = _joined([segment.voice for segment in segments])
    words = [word for segment in segments for word in segment.words]
    voiced = stretches(
        voice.time,
        voice.speaking,
        row_seconds=VOICE_ROW_SECONDS,
        bridge=SHORTEST_PAUSE_SECONDS - VOICE_ROW_SECONDS,
        shortest=0,
    )
    bursts = [
        burst
        for burst in voiced
        if burst.seconds >= SHORTEST_WORDLESS_SPEECH_SECONDS or words[starting_in(words, burst)]
    ]
    foreign = [span for segment in segments for span in segment.other_language]
    return Speech(
        voice=voice,
        pitch=_joined([segment.pitch for segment in segments]),
        words=words,
        bursts=bursts,
        other_language=_widened(foreign, bursts, words),
        utterances=[utterance for segment in segments for utterance in segment.utterances],
    )


def _widened(foreign: list[Span], bursts: list[Span], words: list[Word]) -> list[Span]:
    """Speech with no words, next to speech in another language, is more of the same."""
    widened: dict[int, Span] = {}
    for span in foreign:
        following = starting_in(words, span).start
        gap = Span(
            words[following - 1].end if following else 0.0,
            words[following].start if following < len(words) else math.inf,
        )
        inside = [burst for burst in bursts if gap.start <= burst.start and burst.end <= gap.end]
        parts = [span, widened.get(following, span), *inside]
        widened[following] = Span(
            min(part.start for part in parts), max(part.end for part in parts)
        )
    return list(widened.values())


def rows_in(time: np.ndarray, span: Span) -> slice:
    return slice(*np.searchsorted(time, [span.start, span.end]))


def phrases(speech: Speech, *, split_at_pause: float) -> list[Span]:
    """Bursts, joined over every pause shorter than `split_at_pause` seconds."""
    joined: list[Span] = []
    for burst in speech.bursts:
        if joined and burst.start - joined[-1].end < split_at_pause:
            joined[-1].end = burst.end
        else:
            joined.append(Span(burst.start, burst.end))
    return joined


def _joined(tracks: list[Track]) -> Track:
    columns = zip(*map(astuple, tracks), strict=True)
    return type(tracks[0])(*map(np.concatenate, columns))
