"""A learner's progress is seen by them, their teachers and admins, each through what they see."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import recordings_for
from oracy_backend.speaking.models import Recording


def reported_for(viewer: Person) -> QuerySet[Recording]:
    """Recordings that have a report. `recordings_for` leaves private practice out."""
    return recordings_for(viewer).filter(summary__isnull=False)


def access_reported(viewer: Person, recording_id: UUID) -> Recording:
    return get_object_or_404(reported_for(viewer), id=recording_id)
