"""One lane around one moment, as a few bars that need no chart library."""

from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext as _

from oracy_frontend.report.lanes import (
    LANE_NAMES,
    drawn_range,
    means_of,
    present,
    values_in_words,
)
from oracy_inference.schema.report import Lane, Moment, Report, Speaker
from oracy_inference.schema.translation import gettext_noop

MOST_BARS = 32
CONTEXT_SECONDS = 5
# Of the sketch's height, so that a measured zero differs from a gap.
LEAST_BAR = 6
CAPTIONS = {
    Lane.PACE: gettext_noop("Your speed. Taller is faster."),
    Lane.LOUDNESS: gettext_noop("Your voice. Taller is louder."),
    Lane.PITCH: gettext_noop("Your voice. Taller is higher."),
    Lane.CAMERA: gettext_noop("Tall bars: you look at the camera."),
    Lane.UPRIGHT: gettext_noop("Tall bars: you sit or stand straight."),
    Lane.GESTURE: gettext_noop("Tall bars: you use your hands."),
}


@dataclass(frozen=True)
class LaneSketch:
    """Paths for an SVG that is `width` bars wide and 100 high."""

    width: int
    here: range  # the moment's bars
    bars_here: str
    bars_around: str
    caption: str
    in_words: str

    @property
    def middle_percent(self) -> int:
        return round(50 * (self.here.start + self.here.stop) / self.width)


def lane_sketch(report: Report, speaker: Speaker, moment: Moment) -> LaneSketch | None:
    """None where the moment has no lane, or nothing near it was measured."""
    if not moment.lane:
        return None
    values, step = speaker.timeline.get(moment.lane, []), report.timeline_step
    first = min(round(moment.start / step), len(values) - 1)
    after = max(first + 1, round(moment.end / step))
    reach = max(round(CONTEXT_SECONDS / step), (after - first) // 2)
    parts = (
        values[max(0, first - reach) : first],
        values[first:after],
        values[after : after + reach],
    )
    steps = ceil(sum(map(len, parts)) / MOST_BARS) or 1
    before, during, later = (means_of(part, steps) for part in parts)
    means = [*before, *during, *later]
    if not present(means):
        return None
    low, high = drawn_range(moment.lane, means)
    if moment.lane == Lane.PACE:
        low = 0
    bars = {
        place: f"M{place}.5 100v-{max(LEAST_BAR, round(100 * (mean - low) / (high - low)))}"
        for place, mean in enumerate(means)
        if mean is not None
    }
    here = range(len(before), len(before) + len(during))
    return LaneSketch(
        width=len(means),
        here=here,
        bars_here="".join(bar for place, bar in bars.items() if place in here),
        bars_around="".join(bar for place, bar in bars.items() if place not in here),
        caption=_(CAPTIONS[moment.lane]),
        in_words=_in_words(moment.lane, during, [*before, *later]),
    )


def _in_words(lane: Lane, here: list[float | None], around: list[float | None]) -> str:
    words = {
        place: values_in_words(lane, values) if present(values) else _("nothing measured")
        for place, values in (("here", here), ("around", around))
    }
    sentence = _("%(name)s. At this moment: %(here)s. Just before and after: %(around)s.")
    return sentence % (words | {"name": _(LANE_NAMES[lane])})
