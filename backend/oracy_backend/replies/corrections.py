"""Corrections of the transcript. Only one that a teacher accepts changes the report."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.feelings.access import can_correct, require_corrector
from oracy_backend.jobs.models import JobKind
from oracy_backend.jobs.queue import start_over
from oracy_backend.replies.lines import speech_of, text_in, whole_talk
from oracy_backend.replies.locks import lock_reply, lock_report
from oracy_backend.replies.models import LONGEST_CORRECTION, Reply, ReplyKind, ReplyStatus
from oracy_backend.replies.selectors import (
    RescoringState,
    report_number,
    rescoring_of,
    waiting_corrections,
)
from oracy_backend.replies.typed import typed_words
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Span

# About twice the pace of a quick speaker.
MOST_WORDS_A_SECOND = 6
MOST_CHARACTERS_A_SECOND = 30
SPARE_SECONDS = 0.5


@transaction.atomic
def correct_line(actor: Person, recording: Recording, start: float, end: float, text: str) -> Reply:
    """A learner's waits, in place of their last one for this line. A teacher's counts at once."""
    recording = lock_report(recording)
    overlapping = list(waiting_corrections(recording).filter(start__lt=end, end__gt=start))
    if any((other.start, other.end) != (start, end) for other in overlapping):
        message = _("Another correction covers some of these words. Choose the line again.")
        raise ConflictError("overlapping_correction", message)
    waiting = overlapping[0] if overlapping else None
    correction = _checked(actor, recording, Span(start, end), text, is_line=bool(waiting))
    if not can_correct(actor, recording):
        if waiting:
            waiting.text, waiting.heard = correction.text, correction.heard
        (waiting or correction).save()
        return waiting or correction
    if waiting and waiting.text == correction.text:
        return _accept(actor, waiting)
    if waiting:
        _settle(actor, waiting, ReplyStatus.DECLINED)
    return _accept(actor, correction)


@transaction.atomic
def accept_correction(actor: Person, reply: Reply, text: str) -> Reply:
    """`text` is what the teacher saw, and is what counts. If the learner has changed theirs since,
    it becomes a correction of the teacher's own, and the learner's goes on waiting.
    """
    reply = _undecided(actor, reply)
    if typed_words(text) == reply.text:
        return _accept(actor, reply)
    seen = _checked(actor, reply.recording, reply.edit, text, is_line=True)
    reply.heard = seen.text
    reply.save(update_fields=["heard"])
    return _accept(actor, seen)


@transaction.atomic
def decline_correction(actor: Person, reply: Reply, text: str) -> Reply:
    reply = _undecided(actor, reply)
    if typed_words(text) != reply.text:
        message = _("The learner has just changed this correction. Look at it again.")
        raise ConflictError("correction_changed", message)
    return _settle(actor, reply, ReplyStatus.DECLINED)


@transaction.atomic
def retry_rescoring(recording: Recording) -> None:
    recording = lock_report(recording)
    if rescoring_of(recording).state != RescoringState.FAILED:
        raise ConflictError("nothing_to_retry", _("This recording does not need another try."))
    start_over(JobKind.REPORT, recording)


def _checked(actor: Person, recording: Recording, span: Span, text: str, *, is_line: bool) -> Reply:
    """A correction that is not saved yet. `is_line` if the span is known to be one."""
    text, speaker = typed_words(text), speech_of(recording)
    heard, talk = text_in(speaker.words, span), whole_talk(speaker)
    is_in_talk = talk.start - SPARE_SECONDS <= span.start and span.end <= talk.end + SPARE_SECONDS
    if not (is_line or (is_in_talk and 0 < len(heard) <= LONGEST_CORRECTION)):
        raise ConflictError("no_such_line", _("This is not a line of the transcript."))
    if text == typed_words(heard):
        raise ValidationError({"text": _("These are the same words. Change what is wrong.")})
    seconds = span.seconds + SPARE_SECONDS
    most_words = max(len(heard.split()), MOST_WORDS_A_SECOND * seconds)
    most_characters = max(len(heard), MOST_CHARACTERS_A_SECOND * seconds)
    if len(text.split()) > most_words or len(text) > most_characters:
        problem = _("This is more than anyone can say in this time. Type only this line.")
        raise ValidationError({"text": problem})
    return Reply(
        school_id=recording.school_id,
        recording=recording,
        author=actor,
        kind=ReplyKind.CORRECTION,
        start=span.start,
        end=span.end,
        text=text,
        heard=heard,
    )


def _undecided(actor: Person, reply: Reply) -> Reply:
    require_corrector(actor, reply.recording)
    reply = lock_reply(reply)
    if not reply.is_correction:
        raise ConflictError("not_a_correction", _("Only a correction can be accepted or declined."))
    if not reply.is_waiting:
        raise ConflictError("already_settled", _("A teacher has already decided on this."))
    return reply


def _accept(actor: Person, correction: Reply) -> Reply:
    recording = correction.recording
    correction.report_number = report_number(recording)
    correction.overall_before = recording.overall_score
    start_over(JobKind.REPORT, recording)
    return _settle(actor, correction, ReplyStatus.ACCEPTED)


def _settle(actor: Person, correction: Reply, status: ReplyStatus) -> Reply:
    correction.status, correction.settled_by = status, actor
    correction.settled_at = timezone.now()
    correction.save()
    return correction
