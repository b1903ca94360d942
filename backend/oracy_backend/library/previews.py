"""Tries a template on real recordings. It reads their reports, and changes nothing."""

from dataclasses import dataclass
from itertools import chain, zip_longest

from django.utils.translation import gettext as _
from msgspec.structs import replace

from oracy_backend.assignments.models import TaskKind
from oracy_backend.library.guidance import last_time
from oracy_backend.reports.selectors import current_report
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import recordings_for
from oracy_backend.speaking.models import Recording, Stage
from oracy_inference.feedback.guidance import Guidance
from oracy_inference.feedback.moments import preview
from oracy_inference.feedback.templates import WORDING_FIELDS, FeedbackTemplate
from oracy_inference.schema.report import Moment, Report

RECORDINGS_TRIED = 12


@dataclass(frozen=True)
class Trial:
    recording: Recording
    report: Report
    guidance: Guidance
    moments: list[Moment]


def recent_recordings(viewer: Person) -> list[Recording]:
    """Newest first. Each kind of task has its share, since many templates suit only one."""
    ready = recordings_for(viewer).filter(stage=Stage.READY)
    by_kind = (ready.filter(session__task__kind=kind)[:RECORDINGS_TRIED] for kind in TaskKind)
    in_turn = [each for each in chain.from_iterable(zip_longest(*by_kind)) if each]
    return sorted(in_turn[:RECORDINGS_TRIED], key=lambda each: each.submitted_at, reverse=True)


def try_template(
    viewer: Person, template: FeedbackTemplate, recordings: list[Recording]
) -> list[Trial]:
    """Accommodations play no part, and last time is one that the viewer may see."""
    visible = recordings_for(viewer)
    trials = []
    for recording in recordings:
        if report := current_report(recording):
            guidance = Guidance(last=last_time(recording, visible))
            moments = preview(template, report, guidance)
            trials.append(Trial(recording, report, guidance, moments))
    return trials


def why_silent(template: FeedbackTemplate, trials: list[Trial]) -> str:
    """Found by taking the template apart until it fires in one of `trials`."""

    def fires(simpler: FeedbackTemplate) -> bool:
        return any(preview(simpler, trial.report, trial.guidance) for trial in trials)

    without_facts = replace(template, **dict.fromkeys(WORDING_FIELDS, "…"))
    if fires(without_facts):
        return _("A fact in the wording is not known there. Put that part in [square brackets].")
    if fires(replace(without_facts, when="")):
        return _("What it looks for happens there, but the condition is not met.")
    return _("What it looks for was not found there.")
