"""How often the estimates agree with what people said, in a fixed number of queries."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from oracy_backend.feelings.models import Answer, StoredCorrection
from oracy_backend.schools.access import require_staff
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import participants_for
from oracy_inference.schema.report import StateName

# With fewer, a share would say more about luck, or about one child, than about the model.
FEWEST_PAIRS = 30
FEWEST_LEARNERS = 5
NO_STATE = ""


@dataclass(frozen=True)
class Cell:
    """None is "cannot tell" from a teacher, and "unsure throughout" from the model."""

    said: str | None
    estimated: str | None
    count: int


@dataclass(frozen=True)
class Agreement:
    table: list[Cell]
    learners: int
    compared: int  # the pairs with a state on both sides
    agreed: int
    agreed_by_chance: float  # if the same estimates were dealt out at random

    @property
    def left_out(self) -> int:
        return sum(cell.count for cell in self.table) - self.compared

    @property
    def is_enough(self) -> bool:
        return self.compared >= FEWEST_PAIRS and self.learners >= FEWEST_LEARNERS

    @property
    def share(self) -> float | None:
        return self.agreed / self.compared if self.is_enough else None

    @property
    def chance_share(self) -> float | None:
        return self.agreed_by_chance / self.compared if self.is_enough else None


@dataclass(frozen=True)
class Agreements:
    answers: Agreement  # each against the state that lasted longest in its recording
    answers_after_report: int  # of those compared: the estimate may have steered these
    corrections: Agreement


def agreements(person: Person) -> Agreements:
    """Over the recordings that `person` can see."""
    require_staff(person)
    visible = Q(participant__in=participants_for(person))
    answers = Answer.objects.filter(visible, participant__estimate__isnull=False)
    answers = answers.exclude(state=NO_STATE).annotate(
        estimated=F("participant__estimate__main_state")
    )
    late = _comparable(answers).filter(answered_at__gt=F("participant__estimate__created_at"))
    corrections = StoredCorrection.objects.filter(visible)
    return Agreements(_agreement(answers), late.count(), _agreement(corrections))


def _comparable(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.exclude(state=NO_STATE).exclude(estimated=NO_STATE)


def _agreement(rows: QuerySet[Any]) -> Agreement:
    counted = rows.order_by("state", "estimated").values_list("state", "estimated")
    table = [
        Cell(said or None, estimated or None, count)
        for said, estimated, count in counted.annotate(Count("id"))
    ]
    pairs = [cell for cell in table if cell.said and cell.estimated]
    compared = sum(cell.count for cell in pairs)
    coincidences = sum(
        sum(cell.count for cell in pairs if cell.said == state)
        * sum(cell.count for cell in pairs if cell.estimated == state)
        for state in StateName
    )
    return Agreement(
        table,
        learners=_comparable(rows).order_by().values("participant__person").distinct().count(),
        compared=compared,
        agreed=sum(cell.count for cell in pairs if cell.said == cell.estimated),
        agreed_by_chance=coincidences / max(compared, 1),
    )
