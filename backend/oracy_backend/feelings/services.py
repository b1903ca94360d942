"""What learners and teachers say. `recording` must come from `access_recording`."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.feelings.access import require_answerer, require_corrector
from oracy_backend.feelings.models import Answer, StoredCorrection
from oracy_backend.feelings.policy import lock_policy
from oracy_backend.feelings.selectors import estimate_of
from oracy_backend.replies.upkeep import follow_moments
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import recorder_of


def say_how_it_felt(actor: Person, recording: Recording, state: str | None) -> Answer:
    """With no state, this skips the question or takes an answer back."""
    require_answerer(actor, recording)
    answer, _is_new = Answer.objects.update_or_create(
        school_id=actor.school_id,
        participant=recorder_of(recording),
        defaults={"state": state or "", "answered_at": timezone.now()},
    )
    return answer


@transaction.atomic
def correct_stretch(
    actor: Person, recording: Recording, time: float, state: str | None
) -> StoredCorrection:
    """The stretch is the one that holds `time`. No state means "cannot tell"."""
    require_corrector(actor, recording)
    lock_policy(actor.school_id)
    estimate = estimate_of(recording)
    stretches = estimate.states if estimate else []
    stretch = next((each for each in stretches if each.start <= time < each.end), None)
    if stretch is None:
        raise ConflictError("no_estimate", _("There is no estimate to correct at this time."))
    correction, _is_new = StoredCorrection.objects.update_or_create(
        school_id=actor.school_id,
        participant=recorder_of(recording),
        start=stretch.start,
        defaults={
            "end": stretch.end,
            "state": state or "",
            "estimated": stretch.state,
            "teacher": actor,
        },
    )
    follow_moments(recording)
    return correction


def undo_correction(actor: Person, recording: Recording, time: float) -> None:
    require_corrector(actor, recording)
    recorder_of(recording).corrections.filter(start__lte=time, end__gt=time).delete()
