"""A transcript as a person corrected it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from oracy_inference.schema.report import Span, Word, starting_in
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.schema.tracks import RecordingTracks

TYPED_PROBABILITY = 1.0
FEWEST_ROWS_IN_WORD = 2
SHORTEST_WORD_SECONDS = FEWEST_ROWS_IN_WORD * VOICE_ROW_SECONDS
LONGEST_GAP_IN_WORD_SECONDS = 0.25
NO_SPEECH = np.empty(0)


class Edit(Span):
    """`text` takes the place of the words that start within the span."""

    text: str


def with_edits(tracks: RecordingTracks, edits: list[Edit]) -> RecordingTracks:
    """Each edit works on what the ones before it left."""
    if not (edits and tracks.sound):
        return tracks
    words = [word for segment in tracks.sound for word in segment.words]
    spoken = np.concatenate([each.voice.time[each.voice.speaking] for each in tracks.sound])
    borders = [segment.start for segment in tracks.sound[1:]]
    sound = [replace(segment, words=[]) for segment in tracks.sound]
    for word in edited_words(words, edits, spoken):
        sound[bisect_right(borders, word.start)].words.append(word)
    return replace(tracks, sound=sound)


def edited_words(
    words: list[Word], edits: list[Edit], spoken: np.ndarray = NO_SPEECH
) -> list[Word]:
    """`spoken` [n] is when each row of the learner's speech starts."""
    words = list(words)
    for edit in edits:
        line = starting_in(words, edit)
        words[line] = _retyped(words[line], edit, spoken)
    return words


def _retyped(old: list[Word], edit: Edit, spoken: np.ndarray) -> list[Word]:
    """A word that stays, or takes the place of one other, has that word's times."""
    texts = edit.text.split()
    matcher = SequenceMatcher(
        None, [_bare(word.text) for word in old], list(map(_bare, texts)), autojunk=False
    )
    timed: list[Word | None] = [None] * len(texts)
    probabilities = [TYPED_PROBABILITY] * len(texts)
    for change, first, after, new_first, new_after in matcher.get_opcodes():
        if after - first == new_after - new_first:
            timed[new_first:new_after] = old[first:after]
        if change == "equal":
            probabilities[new_first:new_after] = [word.probability for word in old[first:after]]
    spans = _fill_in(list(timed), texts, edit, spoken)
    return [
        Word(span.start, span.end, text, probability, checked=True)
        for span, text, probability in zip(spans, texts, probabilities, strict=True)
    ]


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _fill_in(
    spans: list[Span | None], texts: list[str], edit: Edit, spoken: np.ndarray
) -> list[Span]:
    """Words with no time share what lies between their neighbours.

    Where that is too little, the recogniser gave their sound to a neighbour, so it shares too.
    """
    while None in spans:
        first = after = spans.index(None)
        while True:
            while after < len(spans) and spans[after] is None:
                after += 1
            before = spans[first - 1] if first else None
            following = spans[after] if after < len(spans) else None
            room = Span(
                before.end if before else edit.start, following.start if following else edit.end
            )
            rows = spoken[slice(*np.searchsorted(spoken, [room.start, room.end]))]
            seconds = len(rows) * VOICE_ROW_SECONDS if len(spoken) else room.seconds
            if seconds >= SHORTEST_WORD_SECONDS * (after - first) or not (before or following):
                break
            if before and (not following or before.seconds >= following.seconds):
                first -= 1
            else:
                after += 1
        spans[first:after] = _share(room, rows, texts[first:after])
    return [span for span in spans if span]


def _share(room: Span, rows: np.ndarray, texts: list[str]) -> Iterator[Span]:
    """Longer words take more of the speech, and none lies over a pause."""
    fewest = FEWEST_ROWS_IN_WORD * len(texts)
    if not len(rows):
        rows = np.arange(room.start, room.end, VOICE_ROW_SECONDS)
    if len(rows) < fewest:
        ends = np.minimum(rows + VOICE_ROW_SECONDS, room.end)
        rows = np.linspace(rows, ends, fewest, endpoint=False, axis=1).ravel()
    letters = np.cumsum([0, *map(len, texts)])
    spare = (len(rows) - fewest) * letters // letters[-1]
    borders = spare + FEWEST_ROWS_IN_WORD * np.arange(len(letters))
    for first, after in pairwise(borders):
        own = rows[first:after]
        breaks = np.flatnonzero(np.diff(own) > LONGEST_GAP_IN_WORD_SECONDS) + 1
        run = max(np.split(own, breaks), key=len)
        end = min(run[-1] + VOICE_ROW_SECONDS, rows[after] if after < len(rows) else room.end)
        # Rounding down could carry the first word out of its edit.
        yield Span(max(room.start, round(float(run[0]), 3)), round(float(end), 3))
