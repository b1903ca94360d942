"""Picks a few varied moments that fit into a recording. `docs/feedback.md` gives the rules."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from oracy_inference.feedback.candidates import Candidate
from oracy_inference.feedback.placing import Claim, Room, claim_on, place
from oracy_inference.schema.report import Moment, MomentKind

MOST_OF_KIND: dict[MomentKind, int] = {"strength": 3, "next_step": 5, "notice": 4}
MOST_ON_A_SUBJECT = 2
PRESSING_WEIGHT = 8  # is never left out to make room for praise, and may be said twice
LESS_FOR_SAME_TOPIC = 1.5
LESS_FOR_SAME_SUBJECT = 2.0

Filter = Callable[[Candidate], bool]


class Choice:
    """Grows by the best candidate that still fits, each worth less for every pick like it."""

    def __init__(
        self, candidates: list[Candidate], duration: float, taken: Sequence[Claim] = ()
    ) -> None:
        self._candidates, self._duration, self._taken = candidates, duration, taken
        self._claims: dict[Candidate, Claim] = {}
        self._pinned: dict[Candidate, float] = {}

    @property
    def picks(self) -> list[Candidate]:
        """In the order in which they were picked."""
        return list(self._claims)

    def add(self, wanted: Filter, most: int, room: Room) -> None:
        """Until `most` picks are `wanted`, or no other fits."""
        while sum(map(wanted, self._claims)) < most:
            open_ones = (each for each in self._candidates if wanted(each) and self._is_new(each))
            ranked = sorted(open_ones, key=self._worth, reverse=True)
            if not any(self._claim(candidate, room) for candidate in ranked):
                return

    def pin(self, wanted: Filter) -> None:
        """No later pick may move the starts of these."""
        for pick, moment in zip(self.picks, self.moments(), strict=True):
            if wanted(pick):
                self._pinned[pick] = moment.start
        self._claims = {pick: self._held(pick, claim) for pick, claim in self._claims.items()}

    def _held(self, pick: Candidate, claim: Claim) -> Claim:
        start = self._pinned.get(pick)
        return claim if start is None else Claim(start, start, claim.seconds, claim.end)

    def resize(self, room: Room) -> None:
        for pick in self.picks:
            self._claim(pick, room)

    def moments(self) -> list[Moment]:
        windows = place([*self._claims.values(), *self._taken]) or []
        return [
            replace(pick.moment, start=window.start, end=window.end)
            for pick, window in zip(self._claims, windows, strict=False)
        ]

    def _claim(self, candidate: Candidate, room: Room) -> bool:
        claim = claim_on(candidate.moment, self._duration, room, movable=candidate.is_movable)
        claims = self._claims | {candidate: self._held(candidate, claim)}
        if place([*claims.values(), *self._taken]) is None:
            return False
        self._claims = claims
        return True

    def _is_new(self, candidate: Candidate) -> bool:
        template = candidate.template
        same_kind = [pick for pick in self._claims if pick.template.kind == template.kind]
        repeats = sum(pick.template is template for pick in same_kind)
        topics = {pick.template.topic for pick in same_kind}
        may_repeat = template.kind != "strength" and template.weight >= PRESSING_WEIGHT
        return (
            len(same_kind) < MOST_OF_KIND[template.kind]
            and repeats <= may_repeat
            and not (template.kind == "strength" and template.topic in topics)
            and sum(pick.template.on == template.on for pick in same_kind) < MOST_ON_A_SUBJECT
            and not any(pick.occasion is candidate.occasion for pick in same_kind)
        )

    def _worth(self, candidate: Candidate) -> float:
        template = candidate.template
        return candidate.worth - sum(
            LESS_FOR_SAME_TOPIC * (pick.template.topic == template.topic)
            + LESS_FOR_SAME_SUBJECT * (pick.template.on == template.on)
            for pick in self._claims
            if pick.template.kind == template.kind
        )
