"""Practice is the learner's alone. For anyone else, even a teacher or admin, it does not exist."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from oracy_backend.practice.models import Practice
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import recordings_for, takes_for
from oracy_backend.speaking.models import Recording


def access_own_recording(person: Person, recording_id: UUID) -> Recording:
    return get_object_or_404(recordings_for(person), id=recording_id, recorded_by=person)


def practices_for(person: Person) -> QuerySet[Practice]:
    return Practice.objects.filter(recording__recorded_by=person)


def access_practice(person: Person, practice_id: UUID) -> Practice:
    return get_object_or_404(practices_for(person).select_related("recording"), id=practice_id)


def access_take(person: Person, take_id: UUID) -> Recording:
    """A take goes by its recording's id."""
    takes = takes_for(person).filter(session__take__isnull=False)
    return get_object_or_404(takes.select_related("session__take__practice__recording"), id=take_id)
