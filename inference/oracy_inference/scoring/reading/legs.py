"""Stretches of the text that were read straight through."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from oracy_inference.scoring.reading.text import Written
from oracy_inference.scoring.reading.witnesses import Witnesses

# Smaller slips stay inside a leg, where they are weighed word by word.
MOST_WORDS_MISSED, MOST_EXTRA_SOUNDS = 2, 12
# The evidence that chance gives: more in clear speech, a long leg, or with more ways to match.
FOR_CLARITY, FOR_SOUND, FOR_FREEDOM = 16.0, 0.15, 4.0
SENTENCE_FREEDOM = 200  # a sentence's sounds times its words
ENOUGH_PER_SOUND = 1.5  # two short words can give little evidence, however well they are read
REREAD_WORDS = 10
CLEAR_FROM, VERY_CLEAR_FROM = 0.6, 0.75
BRIEF_WORDS, MOST_MANGLED_WORDS, FEWEST_SOUNDS_PER_PHONE = 5, 25, 0.4


@dataclass(frozen=True)
class Leg:
    words: range
    sounds: range


def beyond_chance(
    legs: list[Leg], evidence: np.ndarray, words: int, heard: Witnesses
) -> list[bool]:
    """For each leg. One needs less evidence if it lies in order between two that are sure."""
    whole = Leg(range(words), range(len(evidence)))
    for_any = FOR_CLARITY * heard.overall_clarity

    def stands_out(leg: Leg, room: Leg) -> bool:
        freedom = max(len(room.words) * len(room.sounds) / SENTENCE_FREEDOM, 1)
        needed = for_any + FOR_SOUND * len(leg.sounds) + FOR_FREEDOM * math.log(freedom)
        needed = min(needed, ENOUGH_PER_SOUND * len(room.sounds))
        is_inside = room.words.start <= leg.words.start and leg.words.stop <= room.words.stop
        return is_inside and bool(evidence[leg.sounds].sum() >= needed)

    if not (sure := [leg for leg in legs if stands_out(leg, whole)]):
        return [False] * len(legs)
    posts = _with_ends(sure, words, heard)

    def room_for(leg: Leg) -> Leg:
        place = bisect_left(posts, leg.sounds.stop, key=lambda post: post.sounds.start)
        between = _between(posts[place - 1], posts[place])
        near = range(between.words.start - REREAD_WORDS, between.words.stop + REREAD_WORDS)
        return Leg(near, between.sounds)

    return [stands_out(leg, whole) or stands_out(leg, room_for(leg)) for leg in legs]


def bridged(legs: list[Leg], text: list[Written], heard: Witnesses) -> list[Leg]:
    """Joined to each other, and to the ends of the text, over small slips and mangled words."""
    if not legs:
        return []
    first, *others = _with_ends(legs, len(text), heard)
    joined = [first]
    for leg in others:
        last = joined[-1]
        if _was_attempted(_between(last, leg), text, heard):
            words = range(last.words.start, leg.words.stop)
            joined[-1] = Leg(words, range(last.sounds.start, leg.sounds.stop))
        else:
            joined.append(leg)
    return [leg for leg in joined if leg.words]


def _was_attempted(between: Leg, text: list[Written], heard: Witnesses) -> bool:
    if not 0 <= between.words.stop - between.words.start <= MOST_MANGLED_WORDS:
        return False
    audible = int(heard.is_audible[between.sounds].sum())
    if len(between.words) <= MOST_WORDS_MISSED and audible <= MOST_EXTRA_SOUNDS:
        return True
    phones = sum(len(text[index].phones) for index in between.words)
    is_enough = 0 < FEWEST_SOUNDS_PER_PHONE * phones <= audible
    is_brief = len(between.words) <= BRIEF_WORDS and audible <= MOST_EXTRA_SOUNDS + phones
    is_unclear = heard.clarity(between.sounds) < (VERY_CLEAR_FROM if is_brief else CLEAR_FROM)
    return is_enough and is_unclear and heard.overall_clarity < VERY_CLEAR_FROM


def _between(before: Leg, after: Leg) -> Leg:
    return Leg(
        range(before.words.stop, after.words.start), range(before.sounds.stop, after.sounds.start)
    )


def _with_ends(legs: list[Leg], words: int, heard: Witnesses) -> list[Leg]:
    sounds = len(heard.rows)
    return [Leg(range(0), range(0)), *legs, Leg(range(words, words), range(sounds, sounds))]
