"""Gives moments windows of time that are at least a second apart."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import zip_longest

from msgspec.structs import replace

from oracy_inference.schema.report import Moment, Span

GAP_SECONDS = 1.02  # over a second, however the times are rounded
LATEST_SHIFT_SECONDS = 1.5
SHORTEST_SECONDS = 0.2


class Room(Enum):
    """What a window is sure to get: so many seconds, or this share of a short recording."""

    AMPLE = (5.0, 1 / 4)
    TIGHT = (2.0, 1 / 8)
    LEAST = (SHORTEST_SECONDS, 1.0)

    def seconds(self, span: Span, duration: float) -> float:
        most, share = self.value
        return min(span.seconds, most, share * duration)


@dataclass(frozen=True)
class Claim:
    """A window that starts from `earliest` to `latest`, lasts `seconds`, and may grow to `end`."""

    earliest: float
    latest: float
    seconds: float
    end: float


def claim_on(span: Span, duration: float, room: Room, *, movable: bool) -> Claim:
    """What is not `movable` must start about where it does, as when its first words are quoted."""
    seconds = max(room.seconds(span, duration), SHORTEST_SECONDS)
    end = min(max(span.end, span.start + seconds), duration)
    start = max(min(span.start, end - seconds), 0)
    spare = max(end - start - (seconds / 2 if room is Room.TIGHT else seconds), 0)
    shift = spare if movable else min(spare, LATEST_SHIFT_SECONDS)
    return Claim(start, start + shift, seconds, end)


def fixed(moment: Moment, duration: float) -> Claim:
    return Claim(moment.start, moment.start, Room.AMPLE.seconds(moment, duration), moment.end)


def place(claims: Sequence[Claim]) -> list[Span] | None:
    """A window for each, or None. Those with the least choice take their earliest place first."""
    taken: list[tuple[float, float, int]] = []
    for index, claim in sorted(
        enumerate(claims), key=lambda each: each[1].latest - each[1].earliest
    ):
        start = claim.earliest
        for other_start, other_end, _ in taken:
            if _clash(Span(start, min(start + claim.seconds, claim.end)), other_start, other_end):
                start = other_end + GAP_SECONDS
        if start > claim.latest:
            return None
        insort(taken, (start, min(start + claim.seconds, claim.end), index))
    windows = {}
    for (start, _, index), following in zip_longest(taken, taken[1:]):
        end = min(claims[index].end, following[0] - GAP_SECONDS if following else claims[index].end)
        windows[index] = Span(round(start, 2), round(end, 2))
    return [windows[index] for index in range(len(claims))]


def _clash(span: Span, other_start: float, other_end: float) -> bool:
    """With a little grace, so that windows that were placed and rounded still count as apart."""
    gap = GAP_SECONDS - 0.011
    return span.overlaps(Span(other_start - gap, other_end + gap))


def can_give_way(moment: Moment) -> bool:
    return moment.kind == "strength" and not moment.leads


def merged(observed: list[Moment], inferred: list[Moment], duration: float) -> list[Moment]:
    """An inferred moment may cut an observed one short, or take the place of spare praise."""

    def clash(moment: Moment, guess: Moment) -> bool:
        return _clash(guess, moment.start, moment.start + Room.AMPLE.seconds(moment, duration))

    firm = [moment for moment in observed if not can_give_way(moment)]
    guesses = [guess for guess in inferred if not any(clash(moment, guess) for moment in firm)]
    kept = []
    for moment in observed:
        if not any(clash(moment, guess) for guess in guesses):
            limits = [guess.start - GAP_SECONDS for guess in guesses if guess.start > moment.start]
            kept.append(replace(moment, end=round(min([moment.end, *limits]), 2)))
    return in_reading_order([*kept, *guesses])


def in_reading_order(moments: list[Moment]) -> list[Moment]:
    """The leading ones as they are, then the rest by time."""
    return sorted(moments, key=lambda moment: -1 if moment.leads else moment.start)
