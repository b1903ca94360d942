"""The reader's route through the text: which stretches were read, and when."""

from bisect import bisect_left
from collections import defaultdict
from itertools import compress

import numpy as np

from oracy_inference.rows import greatest_rise
from oracy_inference.scoring.phones import spoken_words
from oracy_inference.scoring.reading.legs import (
    MOST_EXTRA_SOUNDS,
    MOST_WORDS_MISSED,
    Leg,
    beyond_chance,
    bridged,
)
from oracy_inference.scoring.reading.matching import OFF_TEXT, Search
from oracy_inference.scoring.reading.text import Written
from oracy_inference.scoring.reading.witnesses import Heard, Witnesses

# Each block is searched against the nearby text, and against any place that its words quote.
BLOCK_SOUNDS, KEPT_SOUNDS = 500, 400
WORDS_BEHIND, WORDS_AHEAD, WORDS_AROUND_QUOTE = 60, 240, 30
MOST_PHONES_IN_WORD = 40
LEAST_EVIDENCE = 1.0  # for each sound that the witnesses agree on


def find_route(text: list[Written], heard: Witnesses) -> list[Leg]:
    """In spoken order. Empty if the speech is not this text."""
    word, evidence = _match(text, heard)
    matched = np.flatnonzero(word != OFF_TEXT)
    steps, extra = np.diff(word[matched]), np.diff(heard.is_audible.cumsum()[matched]) - 1
    breaks = (steps < 0) | (steps > MOST_WORDS_MISSED + 1) | (extra > MOST_EXTRA_SOUNDS)
    runs = [own for own in np.split(matched, np.flatnonzero(breaks) + 1) if own.size]
    gained = np.r_[0, (evidence - LEAST_EVIDENCE * heard.is_agreed).cumsum()]

    def leg(first: int, last: int) -> Leg:
        return Leg(range(word[first], word[last] + 1), range(first, last + 1))

    # The search runs on past the reading for as long as other speech matches by chance.
    is_real = beyond_chance([leg(own[0], own[-1]) for own in runs], evidence, len(text), heard)
    trimmed = [
        leg(*own[list(greatest_rise(gained[own], gained[own + 1]))])
        for own in compress(runs, is_real)
    ]
    return bridged(trimmed, text, heard)


def _match(text: list[Written], heard: Witnesses) -> tuple[np.ndarray, np.ndarray]:
    total = len(heard.rows)
    word, evidence = np.full(total, OFF_TEXT), np.zeros(total)
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, triple in enumerate(_triples(["".join(spoken_words(w.core)) for w in text])):
        places[triple].append(index)
    first = position = 0
    while first < total:
        block = slice(first, min(first + BLOCK_SOUNDS, total))
        quoted = heard.words_in(range(first, block.stop))
        window = _window(position, quoted, places, len(text))
        phones = [text[index].phones[:MOST_PHONES_IN_WORD] for index in window]
        search = Search(heard, block, phones, window.index(position))
        found, evidence[block] = search.best_path(is_last=block.stop == total)
        word[block] = np.where(found == OFF_TEXT, OFF_TEXT, np.array(window)[found])
        if block.stop == total:
            break
        # The end of a block is searched again, from the start of a word, with what follows it.
        kept = word[first : first + KEPT_SOUNDS]
        first += KEPT_SOUNDS
        if (matched := np.flatnonzero(kept != OFF_TEXT)).size:
            position = int(kept[matched[-1]])
            recent = kept[KEPT_SOUNDS - BLOCK_SOUNDS :]
            first -= len(recent) - int(np.r_[recent == position, True].argmax())
    return word, evidence


def _window(
    position: int, heard: list[Heard], places: dict[tuple[str, ...], list[int]], size: int
) -> list[int]:
    near = range(position - WORDS_BEHIND, position + WORDS_AHEAD)
    chosen = set(near)
    for triple in _triples([word.text for word in heard]):
        if found := places.get(triple):
            place = found[min(bisect_left(found, near.start), len(found) - 1)]
            chosen.update(range(place - WORDS_AROUND_QUOTE, place + WORDS_AROUND_QUOTE))
    return sorted(index for index in chosen if 0 <= index < size)


def _triples(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))
