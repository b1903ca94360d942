from oracy_backend.assignments.models import Task
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording


def attempts_used(person: Person, task: Task) -> int:
    recordings = Recording.objects.filter(session__task=task, session__participants__person=person)
    return recordings.filter(uses_attempt=True).values("session").distinct().count()


def attempts_left(person: Person, task: Task) -> int | None:
    """None where the task has no limit."""
    if task.attempt_limit is None:
        return None
    return max(0, task.attempt_limit - attempts_used(person, task))
