"""Each takes a fixed number of queries, and reads summaries, never whole reports."""

from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from oracy_backend.assignments.accommodations import left_out_for
from oracy_backend.progress.access import reported_for
from oracy_backend.replies.selectors import disputed_by_recording
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_frontend.progress.records import Comparison, Period, Progress, progress_over
from oracy_frontend.progress.summary import Entry, Summary
from oracy_inference.feedback.guidance import Guidance
from oracy_inference.schema.report import Topic

FAIRLY_SCORED = Q(flag="", overall_score__isnull=False)


def progress_of(viewer: Person, learner: Person, period: Period) -> Progress:
    work = reported_for(viewer).filter(recorded_by=learner, submitted_at__date__lte=period.end)
    if period.start:
        work = work.filter(submitted_at__date__gte=period.start)
    entries = _entries(work.filter(FAIRLY_SCORED), _hidden_topics(learner.id))
    return progress_over(period, entries, left_out=work.exclude(FAIRLY_SCORED).count())


def comparison_of(viewer: Person, recording: Recording) -> Comparison:
    """The recording must have a report. One that is flagged is compared with nothing."""
    work = reported_for(viewer).filter(recorded_by=recording.recorded_by_id)
    hidden = _hidden_topics(recording.recorded_by_id)
    (entry,) = _entries(work.filter(id=recording.id), hidden)
    if recording.flag or recording.overall_score is None:
        return Comparison(entry, [], is_same_task=False)
    alike = work.filter(
        FAIRLY_SCORED,
        submitted_at__lt=recording.submitted_at,
        summary__is_reading=entry.summary.is_reading,
    )
    newest_first = alike.order_by("-submitted_at").values_list("id", flat=True)
    attempts = list(newest_first.filter(session__task=recording.session.task_id))
    chosen = [attempts[0], attempts[-1]] if attempts else newest_first[:1]
    earlier = _entries(work.filter(id__in=chosen), hidden)
    return Comparison(entry, earlier, is_same_task=bool(attempts))


def _hidden_topics(learner_id: UUID) -> frozenset[Topic]:
    return frozenset(Guidance(left_out=left_out_for(learner_id)).hidden_topics)


def _entries(recordings: QuerySet[Recording], hidden: frozenset[Topic]) -> list[Entry]:
    rows = recordings.order_by("submitted_at", "id").values_list(
        "id",
        "submitted_at",
        "session__task__title",
        "session__task__school_class__name",
        "summary__document",
    )
    disputed = disputed_by_recording([row[0] for row in rows])
    return [
        Entry(
            recording_id,
            timezone.localtime(time),
            task_title,
            class_name,
            msgspec.json.decode(document, type=Summary),
            frozenset(disputed.get(recording_id, ())),
            hidden,
        )
        for recording_id, time, task_title, class_name, document in rows
    ]
