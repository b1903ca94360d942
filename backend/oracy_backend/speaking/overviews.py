"""Who has handed in what, for the pages that list work. Each takes a fixed number of queries."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from oracy_backend.assignments.access import tasks_for
from oracy_backend.assignments.models import Task
from oracy_backend.schools.access import classes_for, people_for
from oracy_backend.schools.models import Person, Role, SchoolClass
from oracy_backend.speaking.access import recordings_for
from oracy_backend.speaking.models import Recording, Stage


@dataclass(frozen=True)
class HandIns:
    """One learner's recordings for a task, newest first."""

    learner: Person
    recordings: list[Recording]


def handed_in(person: Person) -> QuerySet[Recording]:
    """The recordings that a person may see, without the files that were refused."""
    return recordings_for(person).exclude(stage=Stage.REFUSED)


def classes_with_sizes(person: Person) -> QuerySet[SchoolClass]:
    sizes = {"size": Count("members", filter=Q(members__role=Role.LEARNER))}
    classes: QuerySet[SchoolClass] = classes_for(person).prefetch_related(None).annotate(**sizes)
    return classes.order_by("name", "id")


def tasks_with_counts(person: Person, school_class: SchoolClass) -> list[tuple[Task, int]]:
    """Each task of a class, with how many of its present learners have handed it in."""
    counts = dict(
        handed_in(person)
        .filter(session__task__school_class=school_class, recorded_by__classes=school_class)
        .order_by()
        .values_list("session__task")
        .annotate(Count("recorded_by", distinct=True))
    )
    tasks = tasks_for(person).filter(school_class=school_class)
    return [(task, counts.get(task.id, 0)) for task in tasks]


def tasks_to_do(learner: Person) -> QuerySet[Task]:
    """Soonest due first."""
    sent = recordings_for(learner).filter(uses_attempt=True, session__task=OuterRef("id"))
    tasks = tasks_for(learner).exclude(Exists(sent))
    return tasks.order_by(F("due_at").asc(nulls_last=True), "-created_at")


def hand_ins_by_learner(teacher: Person, task: Task) -> list[HandIns]:
    """Every learner of the class, and anyone who handed the task in before leaving it."""
    learners = people_for(teacher).filter(role=Role.LEARNER, classes=task.school_class)
    by_learner: dict[Person, list[Recording]] = {learner: [] for learner in learners}
    for recording in handed_in(teacher).filter(session__task=task):
        by_learner.setdefault(recording.recorded_by, []).append(recording)
    return [HandIns(learner, recordings) for learner, recordings in by_learner.items()]
