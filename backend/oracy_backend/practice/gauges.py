"""For each number: its name for the learner, what is good, and how much of a change is noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from oracy_backend.practice import measuring
from oracy_inference.schema.report import (
    FLOWING_WORDS_PER_MINUTE,
    Lane,
    Sentence,
    Speaker,
)
from oracy_inference.schema.translation import gettext_noop


@dataclass(frozen=True)
class Gauge:
    """A change is noise unless it reaches both `noise` and `noise_share` of the earlier value.

    The texts are translated when shown.
    """

    name: str
    label: str
    unit: str
    read: Callable[[Speaker, Sentence], float | None]
    good: tuple[float, float]
    noise: float
    noise_share: float = 0.0
    if_low: str = ""
    if_high: str = ""
    decimals: int = 0

    def miss(self, value: float) -> float:
        """How far `value` is above what is good, or with a minus, below."""
        low, high = self.good
        return value - min(max(value, low), high)


SECONDS = gettext_noop("%(number)s s")
PERCENT = gettext_noop("%(number)s%%")
COUNT = "%(number)s"

LONGEST_PAUSE = Gauge(
    "longest_pause",
    gettext_noop("Longest pause"),
    SECONDS,
    measuring.longest_pause,
    good=(0, 0.5),
    noise=0.4,
    noise_share=0.25,
    if_high=gettext_noop("Read the sentence in your head first. Then say it in one go."),
    decimals=1,
)
PAUSE_COUNT = Gauge(
    "pause_count",
    gettext_noop("Stops in the sentence"),
    COUNT,
    measuring.pause_count,
    good=(0, 1),
    noise=2,
    if_high=gettext_noop("Join the words into small groups, and stop only between the groups."),
)
LONGEST_RUN = Gauge(
    "longest_run",
    gettext_noop("Longest time with no break"),
    SECONDS,
    measuring.longest_run,
    good=(0, 4),
    noise=1,
    noise_share=0.25,
    if_high=gettext_noop("Choose a place in the middle, and take a breath there."),
    decimals=1,
)
PACE = Gauge(
    "pace",
    gettext_noop("Words a minute"),
    COUNT,
    measuring.pace,
    good=FLOWING_WORDS_PER_MINUTE,
    noise=15,
    noise_share=0.15,
    if_low=gettext_noop("This was slow. Say it a few times, a little faster each time."),
    if_high=gettext_noop("This was fast. Take a breath, and give each word its time."),
)
FADE = Gauge(
    "fade",
    gettext_noop("How much quieter the end is"),
    gettext_noop("%(number)s dB"),
    measuring.fade,
    good=(0, 6),
    noise=5,
    if_high=gettext_noop("Breathe in first, and keep your voice strong to the last word."),
)
PITCH_RANGE = Gauge(
    "pitch_range",
    gettext_noop("How far your voice goes up and down"),
    gettext_noop("%(number)s semitones"),
    measuring.pitch_range,
    good=(3.5, math.inf),
    noise=1.5,
    if_low=gettext_noop("Choose the most important word, and lift your voice on it."),
    decimals=1,
)
HESITATION_COUNT = Gauge(
    "hesitations",
    gettext_noop("“Um”s and repeats that we heard"),
    COUNT,
    measuring.hesitations,
    good=(0, 0),
    noise=1,
    if_high=gettext_noop("If you need time, stop quietly. Then go on with the next word."),
)
MISSED_WORDS = Gauge(
    "missed_words",
    gettext_noop("Words missed or changed"),
    COUNT,
    partial(measuring.faulty_words, unclear_too=False),
    good=(0, 0),
    noise=1,
    if_high=gettext_noop("Point at each word as you say it."),
)
UNCLEAR_WORDS = Gauge(
    "unclear_words",
    gettext_noop("Words that were not clear"),
    COUNT,
    partial(measuring.faulty_words, unclear_too=True),
    good=(0, 0),
    noise=2,  # another room alone often changes one word's mark
    if_high=gettext_noop("Say the hard word alone three times. Then say the sentence."),
)
AT_CAMERA = Gauge(
    "at_camera",
    gettext_noop("Time looking at the camera"),
    PERCENT,
    measuring.time_spent(Lane.CAMERA),
    good=(70, 100),
    noise=25,
    if_low=gettext_noop("Learn the sentence first. Then say it to the camera."),
)
UPRIGHT = Gauge(
    "upright",
    gettext_noop("Time with level shoulders"),
    PERCENT,
    measuring.time_spent(Lane.UPRIGHT),
    good=(80, 100),
    noise=25,
    if_low=gettext_noop("Put both feet on the floor, and keep your shoulders level."),
)
GESTURING = Gauge(
    "gesturing",
    gettext_noop("Time using your hands"),
    PERCENT,
    measuring.time_spent(Lane.GESTURE),
    good=(15, 100),
    noise=15,
    if_low=gettext_noop("Choose one word, and show it with your hands."),
)
