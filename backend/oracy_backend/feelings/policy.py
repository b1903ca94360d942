"""Whether a school infers emotion. Whatever stores something inferred takes the lock here first."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.feelings.models import StoredCorrection, StoredCues, StoredEstimate
from oracy_backend.schools.access import require_admin
from oracy_backend.schools.models import Person, School


def lock_policy(school_id: UUID) -> School:
    """The school as it is now. Its policy and its country stay so until the transaction ends."""
    return School.objects.select_for_update(no_key=True).get(id=school_id)


@transaction.atomic
def turn_emotion_on(actor: Person) -> School:
    require_admin(actor)
    school = lock_policy(actor.school_id)
    if not school.may_infer_emotion:
        message = _("The EU AI Act bans inferring emotion in schools in the EU and the EEA.")
        raise ConflictError("emotion_banned", message)
    school.emotion_chosen = True
    school.save(update_fields=["emotion_chosen"])
    return school


@transaction.atomic
def turn_emotion_off(actor: Person) -> School:
    """Deletes all that was inferred. Corrections go too, since the model chose their stretches,
    and each estimate takes the replies to its moments with it.
    """
    require_admin(actor)
    school = lock_policy(actor.school_id)
    school.emotion_chosen = False
    school.save(update_fields=["emotion_chosen"])
    StoredCues.objects.filter(school=school).delete()
    StoredEstimate.objects.filter(school=school).delete()
    StoredCorrection.objects.filter(school=school).delete()
    return school
