"""A session is seen by those who took part, the teachers of its task, and admins.

A practice take is its learner's alone, and only the functions that name takes find one.
"""

from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404

from oracy_backend.schools.access import in_classes_of
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Participant, Recording, SpeakingSession, Upload


def _visible_sessions(person: Person) -> QuerySet[SpeakingSession]:
    visible = Q(id__in=Participant.objects.filter(person=person).values("session"))
    if person.is_staff:
        visible |= in_classes_of(person, "task__school_class")
    return SpeakingSession.objects.filter(visible, task__isnull=False)


def sessions_for(person: Person) -> QuerySet[SpeakingSession]:
    return _visible_sessions(person).prefetch_related(
        Prefetch("participants", Participant.objects.select_related("person")),
        Prefetch("recordings", recordings_for(person)),
    )


def access_session(person: Person, session_id: UUID) -> SpeakingSession:
    return get_object_or_404(sessions_for(person), id=session_id)


def participants_for(person: Person) -> QuerySet[Participant]:
    return Participant.objects.filter(session__in=_visible_sessions(person))


def recordings_for(person: Person) -> QuerySet[Recording]:
    recordings = Recording.objects.filter(session__in=_visible_sessions(person))
    return recordings.select_related("session__task__school_class", "recorded_by__account")


def access_recording(person: Person, recording_id: UUID) -> Recording:
    return get_object_or_404(recordings_for(person), id=recording_id)


def takes_for(person: Person) -> QuerySet[Recording]:
    return Recording.objects.filter(recorded_by=person, session__task=None)


def access_recording_or_take(person: Person, recording_id: UUID) -> Recording:
    """For what the two share: the upload, the playable copy and the socket."""
    return get_object_or_404(recordings_for(person) | takes_for(person), id=recording_id)


def uploads_for(person: Person) -> QuerySet[Upload]:
    return Upload.objects.filter(person=person, expires_at__gt=Now())


def access_upload(person: Person, upload_id: UUID, *, lock: bool = False) -> Upload:
    if lock:
        # A query of its own: one that waited for the lock would not see the winner's new part.
        get_object_or_404(uploads_for(person).select_for_update(), id=upload_id)
    return get_object_or_404(uploads_for(person).select_related("part"), id=upload_id)
