"""Questions, disputes and teachers' marks. Objects must come from the access functions."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.feelings.access import require_corrector
from oracy_backend.feelings.models import StoredEstimate
from oracy_backend.feelings.policy import lock_policy
from oracy_backend.replies.access import require_speaker
from oracy_backend.replies.locks import lock_reply, lock_report
from oracy_backend.replies.models import (
    LONGEST_LABEL,
    MarkKind,
    Reply,
    ReplyKind,
    ReplyStatus,
    TeacherMark,
)
from oracy_backend.replies.typed import typed_message
from oracy_backend.reports.selectors import current_report, observed_report
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import of_recorder

MOST_WAITING_QUESTIONS = 5
MOST_MARKS = 100
END_SLACK_SECONDS = 1.0  # the playable copy may be a little longer than the original


@transaction.atomic
def ask_teacher(actor: Person, recording: Recording, text: str = "", moment: str = "") -> Reply:
    """About a moment, by its key, or the whole recording. Asking the same twice adds nothing."""
    require_speaker(actor, recording)
    text, recording = typed_message(text), lock_report(recording)
    about = _about(recording, moment) if moment else {}
    waiting = recording.replies.filter(kind=ReplyKind.QUESTION, status=ReplyStatus.WAITING)
    if same := waiting.filter(text=text, moment=moment).first():
        return same
    if waiting.count() >= MOST_WAITING_QUESTIONS:
        message = _("Your teacher has some of your questions already. Please wait for an answer.")
        raise ConflictError("too_many_questions", message)
    return recording.replies.create(
        school_id=actor.school_id, author=actor, kind=ReplyKind.QUESTION, text=text, **about
    )


@transaction.atomic
def dispute_moment(actor: Person, recording: Recording, moment: str, text: str = "") -> Reply:
    """Doing it again changes the words, until a teacher has seen them."""
    require_speaker(actor, recording)
    text, recording = typed_message(text), lock_report(recording)
    dispute, _is_new = recording.replies.get_or_create(
        school_id=actor.school_id,
        kind=ReplyKind.DISPUTE,
        moment=moment,
        defaults={"author": actor, **_about(recording, moment)},
    )
    _require_waiting(dispute)
    dispute.text = text
    dispute.save(update_fields=["text"])
    return dispute


@transaction.atomic
def withdraw_reply(actor: Person, reply: Reply) -> None:
    """A dispute can always be undone, and the others while they wait."""
    require_speaker(actor, reply.recording)
    reply = lock_reply(reply)
    if reply.kind != ReplyKind.DISPUTE:
        _require_waiting(reply)
    reply.delete()


@transaction.atomic
def answer_reply(actor: Person, reply: Reply, answer: str = "") -> Reply:
    """With no words, it is marked as seen, and keeps any answer that it has."""
    require_corrector(actor, reply.recording)
    answer, reply = typed_message(answer, "answer"), lock_reply(reply)
    if reply.is_correction:
        raise ConflictError("is_a_correction", _("Accept or decline a correction."))
    if answer or reply.is_waiting:
        reply.status, reply.answer = ReplyStatus.SEEN, answer
        reply.settled_by, reply.settled_at = actor, timezone.now()
        reply.save(update_fields=["status", "answer", "settled_by", "settled_at"])
    return reply


@transaction.atomic
def add_mark(
    actor: Person, recording: Recording, time: float, label: str, kind: str = MarkKind.TEACHER_MARK
) -> TeacherMark:
    require_corrector(actor, recording)
    label, recording = typed_message(label, "label", LONGEST_LABEL), lock_report(recording)
    report = observed_report(recording)
    duration = report.duration if report else 0
    if not label:
        raise ValidationError({"label": _("Type a few words for this mark.")})
    if time > duration + END_SLACK_SECONDS:
        raise ValidationError({"time": _("This time is after the end of the recording.")})
    if recording.teacher_marks.count() >= MOST_MARKS:
        message = _("A recording can have %(most)d marks. Delete one first.") % {"most": MOST_MARKS}
        raise ConflictError("too_many_marks", message)
    return recording.teacher_marks.create(
        school_id=actor.school_id,
        teacher=actor,
        time=round(min(time, duration), 2),
        kind=kind,
        label=label,
    )


def delete_mark(actor: Person, recording: Recording, mark_id: UUID) -> None:
    require_corrector(actor, recording)
    recording.teacher_marks.filter(id=mark_id).delete()


def _about(recording: Recording, key: str) -> dict[str, Any]:
    """The fields that tie a reply to a moment. The moment's words are never copied."""
    lock_policy(recording.school_id)
    report = current_report(recording)
    moment = report.speakers[0].moment(key) if report else None
    if moment is None:
        raise ConflictError("no_such_moment", _("This point is no longer in the report."))
    stored = StoredEstimate.objects.filter(of_recorder(recording)).first()
    is_inferred = stored and any(each.key == key for each in stored.estimate.feedback)
    return {
        "moment": key,
        "template": moment.template,
        "start": moment.start,
        "end": moment.end,
        "estimate": stored if is_inferred else None,
    }


def _require_waiting(reply: Reply) -> None:
    if not reply.is_waiting:
        raise ConflictError("already_settled", _("Your teacher has already looked at this."))
