"""The timeline, as data for the chart in `chart.js` and as the same facts in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from statistics import fmean

from django.utils.translation import gettext as _

from oracy_frontend.report.states_lane import states_lane
from oracy_frontend.report.wording import clock, percent
from oracy_inference.schema.report import Lane, Report, Speaker
from oracy_inference.schema.translation import gettext_noop

Values = Sequence[float | None]

MOST_POINTS = 240
MOST_TICKS = 5
MOST_STRETCHES = 15
SHADES = 4
LINE_HEADROOM = 1.2
ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)

LANE_NAMES = {
    Lane.PACE: gettext_noop("Speed"),
    Lane.LOUDNESS: gettext_noop("Loudness"),
    Lane.PITCH: gettext_noop("Voice, high or low"),
    Lane.CAMERA: gettext_noop("Looking at the camera"),
    Lane.UPRIGHT: gettext_noop("Sitting or standing straight"),
    Lane.GESTURE: gettext_noop("Using your hands"),
}
# The other lanes hold shares of the time, and are drawn as bands.
LINE_UNITS = {
    Lane.PACE: gettext_noop("%(amount)s words a minute"),
    Lane.LOUDNESS: gettext_noop("%(amount)s dB"),
    Lane.PITCH: gettext_noop("%(amount)s Hz"),
}
# Decibels and hertz mean nothing to a child, so they show only on pointing at the line.
LINE_HINTS = {
    Lane.LOUDNESS: gettext_noop("up is louder"),
    Lane.PITCH: gettext_noop("up is higher"),
}
# A lane is never stretched further than this, or a steady voice would look like a wild one.
LEAST_RANGES = {Lane.PACE: 100, Lane.LOUDNESS: 20, Lane.PITCH: 80}


@dataclass(frozen=True)
class Stretch:
    start: float
    end: float
    facts: list[str]


def chart_data(report: Report, speaker: Speaker) -> dict[str, object] | None:
    """None when no lane was measured."""
    measured, states = _measured_lanes(speaker), states_lane(report, speaker)
    if not (measured or states):
        return None
    steps = ceil(report.duration / report.timeline_step / MOST_POINTS)
    step = steps * report.timeline_step
    lanes = [_moments_lane(speaker)] if speaker.feedback else []
    for lane, values in measured.items():
        means = _means(values, steps)
        drawing = _line(lane, means) if lane in LINE_UNITS else _band(means, step)
        lanes.append({"name": _(LANE_NAMES[lane]), **drawing})
    if states:
        lanes.append(states)
    tick = _round_seconds(report.duration / MOST_TICKS)
    ticks = [(time, clock(time)) for time in range(0, int(report.duration) + 1, tick)]
    return {"duration": report.duration, "step": step, "ticks": ticks, "lanes": lanes}


def stretches(report: Report, speaker: Speaker) -> list[Stretch]:
    """The text equivalent of the chart: each lane's mean over a few equal stretches."""
    seconds = _round_seconds(max(5, report.duration / MOST_STRETCHES))
    found = [
        Stretch(start, min(start + seconds, report.duration), [])
        for start in range(0, ceil(report.duration), seconds)
    ]
    for lane, values in _measured_lanes(speaker).items():
        means = _means(values, round(seconds / report.timeline_step))
        for stretch, mean in zip(found, means, strict=False):
            if mean is not None:
                fact = {"name": _(LANE_NAMES[lane]), "value": _label(lane, mean)}
                stretch.facts.append(_("%(name)s: %(value)s.") % fact)
    return found


def _measured_lanes(speaker: Speaker) -> dict[Lane, Values]:
    lanes = {lane: speaker.timeline.get(lane, []) for lane in LANE_NAMES}
    return {lane: values for lane, values in lanes.items() if _present(values)}


def _present(values: Values) -> list[float]:
    return [value for value in values if value is not None]


def _means(values: Values, steps: int) -> list[float | None]:
    groups = (_present(values[first : first + steps]) for first in range(0, len(values), steps))
    return [round(fmean(group), 2) if group else None for group in groups]


def _round_seconds(at_least: float) -> int:
    return next(seconds for seconds in ROUND_SECONDS if seconds >= at_least)


def _label(lane: Lane, value: float) -> str:
    if lane in LINE_UNITS:
        return _(LINE_UNITS[lane]) % {"amount": round(value)}
    return _("%(share)s of the time") % {"share": percent(value)}


def _moments_lane(speaker: Speaker) -> dict[str, object]:
    marks = [
        {"start": moment.start, "end": moment.end, "kind": moment.kind, "title": moment.title}
        for moment in speaker.feedback
    ]
    return {"name": _("Feedback"), "kind": "moments", "marks": marks}


def _line(lane: Lane, means: Values) -> dict[str, object]:
    low, high = round(min(_present(means))), round(max(_present(means)))
    amount = low if low == high else _("%(low)d to %(high)d") % {"low": low, "high": high}
    middle, reach = (low + high) / 2, LINE_HEADROOM * max(high - low, LEAST_RANGES[lane]) / 2
    return {
        "kind": "line",
        "range": (middle - reach, middle + reach),
        "values": means,
        "labels": ["" if mean is None else _label(lane, mean) for mean in means],
        "note": _(LINE_HINTS.get(lane, LINE_UNITS[lane])) % {"amount": amount},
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
