from django.db.models import Q

from oracy_backend.assignments.models import Task
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Participant, Recording


def recorder_of(recording: Recording) -> Participant:
    """The participant whom a recording's report is about."""
    return Participant.objects.get(session=recording.session_id, person=recording.recorded_by_id)


def of_recorder(recording: Recording) -> Q:
    """Rows that belong to `recorder_of(recording)`, with no query of its own."""
    return Q(
        participant__session=recording.session_id, participant__person=recording.recorded_by_id
    )


def attempts_used(person: Person, task: Task) -> int:
    recordings = Recording.objects.filter(session__task=task, session__participants__person=person)
    return recordings.filter(uses_attempt=True).values("session").distinct().count()


def attempts_left(person: Person, task: Task) -> int | None:
    """None where the task has no limit."""
    if task.attempt_limit is None:
        return None
    return max(0, task.attempt_limit - attempts_used(person, task))
