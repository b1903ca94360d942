"""What shapes the feedback on one recording."""

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from oracy_backend.assignments.accommodations import left_out_for
from oracy_backend.library.selectors import templates_in_use
from oracy_backend.replies.selectors import disputed_keys
from oracy_backend.reports.selectors import observed_report
from oracy_backend.speaking.models import Flag, Recording, Stage
from oracy_inference.feedback.guidance import Guidance
from oracy_inference.schema.report import Speaker

UNHEARD = [Flag.NO_SPEECH, Flag.TOO_NOISY, Flag.OTHER_LANGUAGE]


def guidance_for(recording: Recording) -> Guidance:
    return Guidance(
        templates=templates_in_use(recording.school),
        left_out=left_out_for(recording.recorded_by_id),
        last=last_time(recording, Recording.objects.all()),
    )


def last_time(recording: Recording, among: QuerySet[Recording]) -> Speaker | None:
    """The learner's latest earlier report on this task, or else on a task of its kind."""
    task = recording.session.task
    if task is None:
        return None
    earlier = among.exclude(flag__in=UNHEARD).filter(
        recorded_by=recording.recorded_by_id,
        session__task__kind=task.kind,
        # A report is made again after a correction, when there may be later ones.
        submitted_at__lt=recording.submitted_at,
        stage=Stage.READY,
    )
    ranked = earlier.alias(is_same=Q(session__task=task)).order_by("-is_same", "-submitted_at")
    last = ranked.first()
    if last is None or (report := observed_report(last)) is None:
        return None
    speaker, disputed = report.speakers[0], disputed_keys(last)
    return replace(
        speaker, feedback=[each for each in speaker.feedback if each.key not in disputed]
    )
