"""What people do to recordings. Uploads are in `uploads`, and the workers' side in `analysis`."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.assignments.models import Task
from oracy_backend.assignments.services import lock_task
from oracy_backend.errors import ConflictError
from oracy_backend.jobs.models import JobKind
from oracy_backend.jobs.queue import enqueue
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import access_recording
from oracy_backend.speaking.models import (
    PlaybackState,
    Recording,
    RecordingPart,
    SpeakingSession,
    Stage,
)
from oracy_backend.speaking.prompts import prompt_on_commit
from oracy_backend.speaking.selectors import attempts_left


def lock_person(person: Person) -> None:
    """Until the transaction ends, so that two requests cannot share the last of an allowance."""
    Person.objects.select_for_update(no_key=True).get(id=person.id)


def require_attempt(person: Person, task: Task) -> None:
    lock_person(person)
    if attempts_left(person, task) == 0:
        raise ConflictError("no_attempts_left", _("You have used all your attempts at this task."))


@transaction.atomic
def hand_in(person: Person, task: Task, *, file_name: str, size: int) -> RecordingPart:
    """Use an attempt on a file that is wholly stored, and queue its analysis.

    The task may have closed since the upload began: the work is still taken.
    """
    require_attempt(person, lock_task(task))
    return add_recording(person, open_session(person, task), file_name=file_name, size=size)


def open_session(person: Person, task: Task | None) -> SpeakingSession:
    session = SpeakingSession.objects.create(school_id=person.school_id, task=task)
    session.participants.create(school_id=person.school_id, person=person)
    return session


def add_recording(
    person: Person, session: SpeakingSession, *, file_name: str, size: int
) -> RecordingPart:
    school_id = person.school_id
    recording = session.recordings.create(
        school_id=school_id, recorded_by=person, submitted_at=timezone.now()
    )
    enqueue(JobKind.PREPARE, recording)
    return recording.parts.create(school_id=school_id, file_name=file_name, size=size)


@transaction.atomic
def retry_recording(actor: Person, recording: Recording) -> Recording:
    """Redo whatever failed. Segments that were analysed are not analysed again."""
    Recording.objects.select_for_update(no_key=True).get(id=recording.id)
    recording = access_recording(actor, recording.id)
    if not recording.can_retry:
        raise ConflictError("nothing_to_retry", _("This recording does not need another try."))
    if recording.stage == Stage.FAILED:
        if not recording.uses_attempt and recording.session.task:
            require_attempt(recording.recorded_by, recording.session.task)
        recording.stage = Stage.QUEUED
        recording.parts.update(is_cut=False)
        enqueue(JobKind.PREPARE, recording)
    if recording.playback_state == PlaybackState.FAILED:
        recording.playback_state = PlaybackState.PENDING
        if recording.media:
            enqueue(JobKind.PLAYBACK, recording)
    recording.save(update_fields=["stage", "playback_state"])
    prompt_on_commit(recording.id)
    return access_recording(actor, recording.id)
