"""What a learner's feedback leaves out, because it would be unfair to them."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from oracy_backend.assignments.models import Accommodation
from oracy_backend.saving import save_valid
from oracy_backend.schools.access import access_learner, require_staff
from oracy_backend.schools.models import Person
from oracy_inference.feedback.guidance import LeftOut

NAMES_AND_EXAMPLES = {
    LeftOut.FLUENCY: (
        _("Speed, pauses and repeated words"),
        _("For a learner who stammers, for example."),
    ),
    LeftOut.PRONUNCIATION: (
        _("Pronunciation"),
        _("For a speech difficulty or hearing loss, for example."),
    ),
    LeftOut.VOICE: (
        _("Loudness and tune of the voice"),
        _("For a voice condition, or a learner who can only speak softly."),
    ),
    LeftOut.FACE: (
        _("Expression of the face"),
        _("For a facial difference, a tic or a face covering, for example."),
    ),
    LeftOut.GAZE: (
        _("Eye contact"),
        _("For low vision, or an autistic learner who finds eye contact hard."),
    ),
    LeftOut.POSTURE: (
        _("Posture and body movement"),
        _("For a physical disability, or a learner who needs to move."),
    ),
    LeftOut.GESTURES: (
        _("Hands and gestures"),
        _("For a learner who cannot move their hands freely."),
    ),
    LeftOut.CAMERA: (
        _("Everything that the camera sees"),
        _("For a learner who may keep the camera off, for example."),
    ),
}
LEFT_OUT_CHOICES = [(part.value, name) for part, (name, _example) in NAMES_AND_EXAMPLES.items()]


def left_out_for(learner_id: UUID) -> frozenset[LeftOut]:
    stored = Accommodation.objects.filter(person=learner_id).first()
    return frozenset(map(LeftOut, stored.left_out if stored else ()))


@transaction.atomic
def accommodate(
    actor: Person, learner: Person, left_out: Collection[str], shown: Collection[str] | None = None
) -> Accommodation:
    """With what a page had `shown`, only the boxes changed on it count, so it undoes nobody's."""
    access_learner(actor, learner.id)
    require_staff(actor)
    stored, _is_new = Accommodation.objects.select_for_update().get_or_create(
        school_id=actor.school_id, person=learner
    )
    before, ticked = set(stored.left_out if shown is None else shown), set(left_out)
    now = (set(stored.left_out) | (ticked - before)) - (before - ticked)
    save_valid(stored, {"left_out": sorted(now)})
    return stored
