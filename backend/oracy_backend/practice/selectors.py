from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.http import Http404

from oracy_backend.practice.aims import AIMS, aim_of
from oracy_backend.practice.comparison import Comparison, Verdict, compare
from oracy_backend.practice.models import Practice
from oracy_backend.reports.models import ReportVersion
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.models import Recording, Stage
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Moment, Report, Speaker

# Moments lie at least a second apart, and may shift a little in a new version of the report.
SAME_MOMENT_SECONDS = 0.5


@dataclass(frozen=True)
class Result:
    """A take. It has no comparison while it is being analysed."""

    number: int
    recording: Recording
    comparison: Comparison | None


def brief_of(recording: Recording) -> Brief:
    if task := recording.session.task:
        return task.brief
    return Brief(read_aloud_text=recording.session.take.practice.text)


def speaker_in(recording: Recording) -> Speaker:
    report = current_report(recording)
    if report is None:
        raise Http404
    return report.speakers[0]


def practice_of(moment: Moment, speaker: Speaker, among: Iterable[Practice]) -> Practice | None:
    near = (one for one in among if abs(one.moment_start - moment.start) < SAME_MOMENT_SECONDS)
    return next((one for one in near if one.aim == aim_of(moment, speaker)), None)


def moment_of(practice: Practice, speaker: Speaker) -> Moment | None:
    """None if the current report no longer has it."""
    offered = (moment for moment in speaker.feedback if moment.sentence)
    return next((moment for moment in offered if practice_of(moment, speaker, [practice])), None)


def takes_of(practice: Practice) -> QuerySet[Recording]:
    takes = Recording.objects.filter(session__take__practice=practice)
    return takes.select_related("session").order_by("submitted_at", "id")


def results_of(practice: Practice, original: Speaker) -> list[Result]:
    """Oldest first. Nothing is stored, so "before" always agrees with the current report."""
    takes = list(takes_of(practice))  # first, so that one that is ready has its report below
    versions = ReportVersion.objects.filter(participant__session__take__practice=practice)
    newest: dict[UUID, str] = dict(
        versions.order_by("number").values_list("participant__session", "document")
    )

    def comparison(take: Recording) -> Comparison | None:
        if take.is_working:
            return None
        if take.stage != Stage.READY:
            return Comparison(Verdict.TRY_AGAIN, take.message)
        speaker = msgspec.json.decode(newest[take.session_id], type=Report).speakers[0]
        return compare(AIMS[practice.aim], original, practice.sentence, speaker)

    return [Result(n, take, comparison(take)) for n, take in enumerate(takes, 1)]
