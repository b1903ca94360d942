"""Who has handed in what, for the pages that list work. Each takes a fixed number of queries."""

from dataclasses import dataclass
from itertools import count

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from oracy_backend.assignments.access import tasks_for
from oracy_backend.assignments.models import Task
from oracy_backend.schools.access import classes_for, people_for
from oracy_backend.schools.models import Person, Role, SchoolClass
from oracy_backend.speaking.access import recordings_for
from oracy_backend.speaking.models import Recording


@dataclass(frozen=True)
class Sent:
    """`attempt` counts from 1, and is None for a recording that used none."""

    recording: Recording
    attempt: int | None

    @property
    def name(self) -> str:
        return _("Attempt %d") % self.attempt if self.attempt else _("Not counted")


@dataclass(frozen=True)
class Work:
    """All that one learner has sent for one task, newest first."""

    learner: Person
    sent: list[Sent]

    @property
    def handed_in(self) -> Sent | None:
        """The latest attempt."""
        return next((sent for sent in self.sent if sent.attempt), None)

    @property
    def setback(self) -> Recording | None:
        """The last file, if it did not count."""
        return self.sent[0].recording if self.sent and not self.sent[0].attempt else None

    @property
    def shown(self) -> Sent | None:
        """What a teacher opens first."""
        return self.handed_in or next(iter(self.sent), None)

    @property
    def others(self) -> list[Sent]:
        shown = self.shown
        return [sent for sent in self.sent if sent is not shown]


def classes_with_sizes(person: Person) -> QuerySet[SchoolClass]:
    sizes = {"size": Count("members", filter=Q(members__role=Role.LEARNER))}
    classes: QuerySet[SchoolClass] = classes_for(person).prefetch_related(None).annotate(**sizes)
    return classes.order_by("name", "id")


def tasks_with_counts(person: Person, school_class: SchoolClass) -> list[tuple[Task, int]]:
    """Each task of a class, with how many of its present learners have handed it in."""
    counts = dict(
        recordings_for(person)
        .filter(session__task__school_class=school_class, recorded_by__classes=school_class)
        .filter(uses_attempt=True)
        .order_by()
        .values_list("session__task")
        .annotate(Count("recorded_by", distinct=True))
    )
    tasks = tasks_for(person).filter(school_class=school_class)
    return [(task, counts.get(task.id, 0)) for task in tasks]


def tasks_to_do(learner: Person) -> list[tuple[Task, Recording | None]]:
    """Soonest due first, each with the last file that was sent for it and did not count."""
    recordings = recordings_for(learner)
    attempts = recordings.filter(uses_attempt=True, session__task=OuterRef("id"))
    tasks = tasks_for(learner).filter(is_closed=False).exclude(Exists(attempts))
    tasks = tasks.order_by(F("due_at").asc(nulls_last=True), "-created_at")
    oldest_first = recordings.filter(uses_attempt=False).reverse()
    setbacks = {recording.session.task_id: recording for recording in oldest_first}
    return [(task, setbacks.get(task.id)) for task in tasks]


def own_work(learner: Person, task: Task) -> Work:
    return _work(learner, list(recordings_for(learner).filter(session__task=task)))


def work_by_learner(teacher: Person, task: Task) -> list[Work]:
    """Every learner of the class, and anyone who sent a file before leaving it."""
    learners = people_for(teacher).filter(role=Role.LEARNER, classes=task.school_class)
    by_learner: dict[Person, list[Recording]] = {learner: [] for learner in learners}
    for recording in recordings_for(teacher).filter(session__task=task):
        by_learner.setdefault(recording.recorded_by, []).append(recording)
    return [_work(learner, recordings) for learner, recordings in by_learner.items()]


def _work(learner: Person, newest_first: list[Recording]) -> Work:
    numbers = count(1)
    sent = [Sent(one, next(numbers) if one.uses_attempt else None) for one in newest_first[::-1]]
    return Work(learner, sent[::-1])
