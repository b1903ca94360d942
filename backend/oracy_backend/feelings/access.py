"""A learner says how their own recording felt. Staff who can see it read that, and correct."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording


def can_answer(person: Person, recording: Recording) -> bool:
    return person.id == recording.recorded_by_id


def can_correct(person: Person, recording: Recording) -> bool:
    return person.is_staff and not can_answer(person, recording)


def require_answerer(person: Person, recording: Recording) -> None:
    if not can_answer(person, recording):
        raise PermissionDenied(_("Only the learner can say how it felt."))


def require_corrector(person: Person, recording: Recording) -> None:
    if not can_correct(person, recording):
        raise PermissionDenied(_("Only the learner's teacher or an admin can do this."))
