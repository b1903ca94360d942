"""The timeline, as data for the chart in `chart.js` and as the same facts in words."""

from dataclasses import dataclass
from itertools import groupby
from math import ceil

from django.utils.translation import gettext as _
from msgspec.structs import astuple

from oracy_frontend.report.lanes import (
    LANE_NAMES,
    LINE_UNITS,
    Values,
    drawn_range,
    means_of,
    measured_lanes,
    value_in_words,
    values_in_words,
)
from oracy_frontend.report.playing import played_span
from oracy_frontend.report.states_lane import states_lane
from oracy_frontend.report.teaching import event_in_words, events_lane
from oracy_frontend.report.wording import clock
from oracy_inference.schema.report import Lane, Moment, Report, Speaker
from oracy_inference.schema.translation import gettext_noop

MOST_POINTS = 240
MOST_TICKS = 5
MOST_STRETCHES = 15
SHADES = 4
ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)

# Decibels and hertz mean nothing to a child, so they show only on pointing at the line.
LINE_HINTS = {
    Lane.LOUDNESS: gettext_noop("up is louder"),
    Lane.PITCH: gettext_noop("up is higher"),
}


@dataclass(frozen=True)
class Point:
    """A mark of the chart: a moment of feedback, or a teaching event."""

    time: float
    sentence: str


@dataclass(frozen=True)
class Stretch:
    start: float
    end: float
    facts: list[str]
    points: list[Point]


def chart_data(report: Report, speaker: Speaker) -> dict[str, object] | None:
    """None when there is nothing to draw but feedback."""
    measured, states = measured_lanes(speaker), states_lane(report, speaker)
    if not (measured or states or speaker.teaching_events):
        return None
    steps = ceil(report.duration / report.timeline_step / MOST_POINTS)
    step = steps * report.timeline_step
    lanes = [_moments_lane(speaker)] if speaker.feedback else []
    if speaker.teaching_events:
        lanes.append(events_lane(report, speaker))
    for lane, values in measured.items():
        means = means_of(values, steps)
        drawing = _line(lane, means) if lane in LINE_UNITS else _band(means, step)
        lanes.append({"name": _(LANE_NAMES[lane]), **drawing})
    if states:
        lanes.append(states)
    tick = _round_seconds(report.duration / MOST_TICKS)
    ticks = [(time, clock(time)) for time in range(0, int(report.duration) + 1, tick)]
    return {"duration": report.duration, "step": step, "ticks": ticks, "lanes": lanes}


def stretches(report: Report, speaker: Speaker) -> list[Stretch]:
    """The text equivalent of the chart: each lane's mean and every mark, in a few equal parts."""
    seconds = _round_seconds(max(5, report.duration / MOST_STRETCHES))
    starts = range(0, max(round(report.duration), 1), seconds)
    found = [Stretch(start, min(start + seconds, report.duration), [], []) for start in starts]
    for lane, values in measured_lanes(speaker).items():
        means = means_of(values, round(seconds / report.timeline_step))
        for stretch, mean in zip(found, means, strict=False):
            if mean is not None:
                fact = {"name": _(LANE_NAMES[lane]), "value": value_in_words(lane, mean)}
                stretch.facts.append(_("%(name)s: %(value)s.") % fact)
    points = [Point(event.time, event_in_words(event)) for event in speaker.teaching_events]
    points += [Point(moment.start, _moment_in_words(moment)) for moment in speaker.feedback]
    for point in sorted(points, key=lambda point: point.time):
        found[min(int(point.time / seconds), len(found) - 1)].points.append(point)
    return found


def _round_seconds(at_least: float) -> int:
    return next(seconds for seconds in ROUND_SECONDS if seconds >= at_least)


def _moment_in_words(moment: Moment) -> str:
    words = _("Feedback, only a guess: %(title)s") if moment.state else _("Feedback: %(title)s")
    return words % {"title": moment.title}


def _moments_lane(speaker: Speaker) -> dict[str, object]:
    marks = [
        {
            "start": moment.start,
            "end": moment.end,
            "plays": astuple(played_span(moment)),
            "kind": moment.kind,
            "title": _moment_in_words(moment) if moment.state else moment.title,
        }
        for moment in speaker.feedback
    ]
    return {"name": _("Feedback"), "kind": "moments", "marks": marks}


def _line(lane: Lane, means: Values) -> dict[str, object]:
    return {
        "kind": "line",
        "range": drawn_range(lane, means),
        "values": means,
        "labels": ["" if mean is None else value_in_words(lane, mean) for mean in means],
        "note": _(LINE_HINTS[lane]) if lane in LINE_HINTS else values_in_words(lane, means),
    }


def _band(means: Values, step: float) -> dict[str, object]:
    """Runs of one shade. A run that was not measured is left out, and so differs from zero."""
    shades = (None if mean is None else round(mean * SHADES) / SHADES for mean in means)
    spans, start = [], 0.0
    for shade, run in groupby(shades):
        end = start + len(list(run)) * step
        if shade is not None:
            spans.append((start, end, shade))
        start = end
    return {"kind": "band", "spans": spans}
