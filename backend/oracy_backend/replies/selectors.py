from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from uuid import UUID

from django.db.models import Count, QuerySet

from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.replies.models import Reply, ReplyKind, ReplyStatus
from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import of_recorder
from oracy_inference.schema.edits import Edit
from oracy_inference.schema.report import TeachingEvent, TeachingKind


class RescoringState(StrEnum):
    NONE = auto()  # no correction was accepted
    WORKING = auto()
    FAILED = auto()
    DONE = auto()


@dataclass(frozen=True)
class Rescoring:
    """How far the report has caught up with the accepted corrections."""

    state: RescoringState
    report_number: int
    overall_before: float | None  # before any correction
    overall: float | None


def report_number(recording: Recording) -> int:
    """Of the current version, or 0 before there is one."""
    versions = ReportVersion.objects.filter(of_recorder(recording))
    return versions.values_list("number", flat=True).first() or 0


def accepted_edits(recording: Recording, since_report: int = 0) -> list[Edit]:
    """In the order in which they were accepted."""
    return [reply.edit for reply in _accepted(recording).filter(report_number__gte=since_report)]


def waiting_corrections(recording: Recording) -> QuerySet[Reply]:
    return recording.replies.filter(kind=ReplyKind.CORRECTION, status=ReplyStatus.WAITING)


def rescoring_of(recording: Recording) -> Rescoring:
    # In this order, a job that begins or ends between two reads cannot look like a failure.
    accepted = list(_accepted(recording).values_list("report_number", "overall_before"))
    has_job = Job.objects.filter(recording=recording, kind=JobKind.REPORT).exists()
    number = report_number(recording)
    if not accepted:
        return Rescoring(RescoringState.NONE, number, None, recording.overall_score)
    if accepted[-1][0] != number:
        state = RescoringState.DONE
    else:
        state = RescoringState.WORKING if has_job else RescoringState.FAILED
    return Rescoring(state, number, accepted[0][1], recording.overall_score)


def disputed_by_recording(recording_ids: Iterable[UUID]) -> dict[UUID, set[str]]:
    """The keys of the moments that were marked as not right, for each of the recordings."""
    keys: dict[UUID, set[str]] = {recording_id: set() for recording_id in recording_ids}
    disputes = Reply.objects.filter(recording__in=keys, kind=ReplyKind.DISPUTE)
    for recording_id, key in disputes.values_list("recording", "moment"):
        keys[recording_id].add(key)
    return keys


def disputed_keys(recording: Recording) -> set[str]:
    return disputed_by_recording([recording.id])[recording.id]


def disputes_by_template() -> dict[str, int]:
    """In the school whose scope this is."""
    disputes = Reply.objects.filter(kind=ReplyKind.DISPUTE)
    return dict(disputes.order_by().values_list("template").annotate(Count("id")))


def teacher_marks_of(recording: Recording) -> list[TeachingEvent]:
    return [
        TeachingEvent(mark.time, TeachingKind(mark.kind), mark.label)
        for mark in recording.teacher_marks.all()
    ]


def _accepted(recording: Recording) -> QuerySet[Reply]:
    return recording.replies.filter(status=ReplyStatus.ACCEPTED).order_by("settled_at")
