"""What each lane of the timeline is called, and its values in words."""

from collections.abc import Sequence
from statistics import fmean

from django.utils.translation import gettext as _

from oracy_frontend.report.wording import percent
from oracy_inference.schema.report import Lane, Speaker
from oracy_inference.schema.translation import gettext_noop

Values = Sequence[float | None]

LANE_NAMES = {
    Lane.PACE: gettext_noop("Speed"),
    Lane.LOUDNESS: gettext_noop("Loudness"),
    Lane.PITCH: gettext_noop("Voice, high or low"),
    Lane.CAMERA: gettext_noop("Looking at the camera"),
    Lane.UPRIGHT: gettext_noop("Sitting or standing straight"),
    Lane.GESTURE: gettext_noop("Using your hands"),
}
# The other lanes hold shares of the time.
LINE_UNITS = {
    Lane.PACE: gettext_noop("%(amount)s words a minute"),
    Lane.LOUDNESS: gettext_noop("%(amount)s dB"),
    Lane.PITCH: gettext_noop("%(amount)s Hz"),
}
# A lane is never stretched further than this, or a steady voice would look like a wild one.
LEAST_RANGES = {Lane.PACE: 100, Lane.LOUDNESS: 20, Lane.PITCH: 80}
HEADROOM = 1.2


def measured_lanes(speaker: Speaker) -> dict[Lane, Values]:
    lanes = {lane: speaker.timeline.get(lane, []) for lane in LANE_NAMES}
    return {lane: values for lane, values in lanes.items() if present(values)}


def present(values: Values) -> list[float]:
    return [value for value in values if value is not None]


def means_of(values: Values, steps: int) -> list[float | None]:
    groups = (present(values[first : first + steps]) for first in range(0, len(values), steps))
    return [round(fmean(group), 2) if group else None for group in groups]


def drawn_range(lane: Lane, values: Values) -> tuple[float, float]:
    if lane not in LINE_UNITS:
        return 0, 1
    low, high = min(present(values)), max(present(values))
    middle, reach = (low + high) / 2, HEADROOM * max(high - low, LEAST_RANGES[lane]) / 2
    return middle - reach, middle + reach


def value_in_words(lane: Lane, value: float) -> str:
    if lane in LINE_UNITS:
        return _(LINE_UNITS[lane]) % {"amount": round(value)}
    return _("%(share)s of the time") % {"share": percent(value)}


def values_in_words(lane: Lane, values: Values) -> str:
    """A line from its lowest to its highest, or the mean of a share."""
    if lane not in LINE_UNITS:
        return value_in_words(lane, fmean(present(values)))
    low, high = round(min(present(values))), round(max(present(values)))
    amount = low if low == high else _("%(low)d to %(high)d") % {"low": low, "high": high}
    return _(LINE_UNITS[lane]) % {"amount": amount}
