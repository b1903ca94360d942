"""The timeline's lane of estimated states."""

from collections import Counter
from itertools import groupby
from math import ceil

from django.utils.translation import gettext as _

from oracy_frontend.report.states import Stretch, changes_of, stretches_of
from oracy_inference.schema.report import Report, Speaker

MOST_BARS = 60
MOST_MARKS = 30


def states_lane(report: Report, speaker: Speaker) -> dict[str, object] | None:
    """Unsure stretches are left blank. In a long recording, one mark stands for those near it."""
    if not (speaker.states or speaker.transitions or speaker.corrections):
        return None
    bars = [
        {"start": start, "end": end, "state": _look(stretch), "title": stretch.sentence}
        for start, end, stretch in _runs(report, stretches_of(speaker))
        if stretch
    ]
    changes = {
        int(change.time / report.duration * MOST_MARKS): change
        for change in changes_of(report, speaker)
    }
    marks = [{"time": change.time, "title": change.sentence} for change in changes.values()]
    return {
        "name": _("Feelings"),
        "note": _("estimate or teacher") if speaker.corrections else _("only an estimate"),
        "kind": "states",
        "bars": bars,
        "marks": marks,
    }


def _look(stretch: Stretch) -> str:
    """A teacher's word must not look like an estimate."""
    return stretch.state.key if stretch.state and not stretch.is_corrected else "teacher"


def _runs(report: Report, stretches: list[Stretch]) -> list[tuple[float, float, Stretch | None]]:
    """Too many stretches to tell apart are drawn as equal slices, each as it mostly was."""
    if len(stretches) <= MOST_BARS:
        return [(stretch.start, stretch.end, stretch) for stretch in stretches]
    step = report.timeline_step
    by_sentence = {stretch.sentence: stretch for stretch in stretches}
    steps = [""] * ceil(report.duration / step)
    for stretch in stretches:
        first, after = round(stretch.start / step), round(stretch.end / step)
        steps[first:after] = [stretch.sentence] * (after - first)
    size = ceil(len(steps) / MOST_BARS)
    slices = (Counter(steps[first : first + size]) for first in range(0, len(steps), size))
    runs, start = [], 0.0
    for sentence, run in groupby(counts.most_common(1)[0][0] for counts in slices):
        end = min(report.duration, start + len(list(run)) * size * step)
        runs.append((start, end, by_sentence.get(sentence)))
        start = end
    return runs
