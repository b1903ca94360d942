"""Choosing a sentence, and starting a take. The upload then goes on like any other."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.practice.aims import aim_of
from oracy_backend.practice.models import Practice, Take
from oracy_backend.practice.selectors import practice_of, speaker_in, takes_of
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import uploads_for
from oracy_backend.speaking.models import Recording, Upload
from oracy_backend.speaking.services import lock_person, open_session
from oracy_backend.speaking.uploads import declare_file
from oracy_inference.schema.media import REFUSAL_MESSAGES, Refusal

MAX_TAKE_MEGABYTES = 100
MAX_TAKE_BYTES = MAX_TAKE_MEGABYTES * 10**6
MAX_TAKES_OF_A_SENTENCE = 20
MAX_TAKES_A_DAY = 50


@transaction.atomic
def open_practice(person: Person, recording: Recording, moment_key: str) -> Practice:
    """The practice of a moment's sentence, as the current report has it. Made at the first call."""
    speaker = speaker_in(recording)
    moment = speaker.moment(moment_key)
    if not (moment and moment.sentence):
        message = _("The report has no sentence to practise here. Choose another part.")
        raise ConflictError("nothing_to_practise", message)
    lock_person(person)
    practice = practice_of(moment, speaker, Practice.objects.filter(recording=recording))
    practice = practice or Practice(
        school_id=person.school_id, recording=recording, aim=aim_of(moment, speaker)
    )
    practice.moment_start = moment.start
    practice.start, practice.end = moment.sentence.start, moment.sentence.end
    practice.text = moment.sentence.text
    practice.save()
    return practice


@transaction.atomic
def start_take(person: Person, practice: Practice, *, file_name: str, size: int) -> Upload:
    if size <= 0:
        raise ValidationError(_(REFUSAL_MESSAGES[Refusal.EMPTY]), code=Refusal.EMPTY)
    if size > MAX_TAKE_BYTES:
        raise ValidationError(too_big_message(), code=Refusal.TOO_BIG)
    lock_person(person)
    # Only the newest can be finished, or many could be started under the limit.
    unfinished = uploads_for(person).filter(session__in=practice.takes.values("session"), part=None)
    unfinished.update(expires_at=timezone.now())
    if limit := limit_reached(person, practice):
        raise limit
    session = open_session(person, task=None)
    Take.objects.create(school_id=person.school_id, practice=practice, session=session)
    return declare_file(person, file_name, size, session=session)


def limit_reached(person: Person, practice: Practice) -> ConflictError | None:
    if takes_of(practice).count() >= MAX_TAKES_OF_A_SENTENCE:
        message = _("You have practised this sentence %(count)d times. Now choose another part.")
        return ConflictError("enough_takes", message % {"count": MAX_TAKES_OF_A_SENTENCE})
    own = Take.objects.filter(practice__recording__recorded_by=person)
    if own.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MAX_TAKES_A_DAY:
        message = _("That is a lot of practice! Rest your voice, and come back tomorrow.")
        return ConflictError("enough_for_today", message)
    return None


def too_big_message() -> str:
    message = _("This file is too big. The limit is %(megabytes)d MB.")
    return message % {"megabytes": MAX_TAKE_MEGABYTES}
