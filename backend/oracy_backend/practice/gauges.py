"""What can be measured on one sentence, the same way in the original and in a take."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import fmean, median, quantiles

from django.utils.translation import gettext_noop

from oracy_inference.schema.report import (
    FLOWING_WORDS_PER_MINUTE,
    TIMELINE_STEP_SECONDS,
    EventKind,
    Lane,
    Mark,
    Sentence,
    Span,
    Speaker,
    Topic,
    Word,
)

HESITATIONS = {EventKind.FILLER, EventKind.REPEAT, EventKind.RESTART}
FEWEST_WORDS = 4
FEWEST_STEPS = 4
LONG_PAUSE_SECONDS = 2.0
FURTHEST_SEMITONES = 10.0  # further from the median, the tracker has usually jumped an octave


@dataclass(frozen=True)
class Gauge:
    """`read` gives None for what it cannot measure. A change is noise unless it reaches both
    `noise` and `noise_share` of the earlier value. The texts are translated when shown."""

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


def _middle_in(start: float, end: float, span: Span) -> bool:
    return span.start <= (start + end) / 2 < span.end


def words_in(speaker: Speaker, span: Span) -> list[Word]:
    return [word for word in speaker.words if _middle_in(word.start, word.end, span)]


def _silences_in(speaker: Speaker, span: Span) -> list[Span]:
    """Pauses and the wait before the talk, cut to `span`. None follows its last word."""
    words = words_in(speaker, span)
    if not words:
        return []
    spoken = Span(span.start, words[-1].start)
    waits = [Span(0.0, turn.start) for turn in speaker.turns[:1]]
    return [
        Span(max(silence.start, span.start), min(silence.end, span.end))
        for silence in [*waits, *speaker.pauses]
        if silence.overlaps(spoken)
    ]


def _pauses_between(speaker: Speaker, words: list[Word]) -> list[Span]:
    first, last = words[0], words[-1]
    return [pause for pause in speaker.pauses if first.start < pause.start < pause.end < last.end]


def share_of_words(text: str, heard: Iterable[str]) -> float:
    """How much of `text` is among `heard`, in order."""
    wanted, found = (re.findall(r"\w+", words.casefold()) for words in (text, " ".join(heard)))
    blocks = SequenceMatcher(None, wanted, found, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(len(wanted), 1)


def _steps(speaker: Speaker, lane: Lane, span: Span) -> list[float]:
    """The known values of a timeline lane."""
    first, after = (round(time / TIMELINE_STEP_SECONDS) for time in (span.start, span.end))
    return [value for value in speaker.timeline.get(lane, [])[first:after] if value is not None]


def _longest_pause(speaker: Speaker, sentence: Sentence) -> float | None:
    if not words_in(speaker, sentence):
        return None
    return max((silence.seconds for silence in _silences_in(speaker, sentence)), default=0.0)


def _pause_count(speaker: Speaker, sentence: Sentence) -> float | None:
    words = words_in(speaker, sentence)
    return len(_pauses_between(speaker, words)) if words else None


def _longest_run(speaker: Speaker, sentence: Sentence) -> float | None:
    if not (words := words_in(speaker, sentence)):
        return None
    start, end = words[0].start, words[-1].end
    breaks = [Span(start, start), *_pauses_between(speaker, words), Span(end, end)]
    return max(after.start - before.end for before, after in pairwise(breaks))


def _pace(speaker: Speaker, sentence: Sentence) -> float | None:
    """Without long pauses, or one wait would pass for slowing down."""
    words = words_in(speaker, sentence)
    if len(words) < FEWEST_WORDS or any(e.kind is EventKind.UNSURE_WORDS for e in speaker.events):
        return None
    pauses = [pause.seconds for pause in _pauses_between(speaker, words)]
    waited = sum(seconds for seconds in pauses if seconds >= LONG_PAUSE_SECONDS)
    return 60 * len(words) / (words[-1].end - words[0].start - waited)


def _fade(speaker: Speaker, sentence: Sentence) -> float | None:
    """The last third against the rest, so that the microphone's own level cancels out."""
    levels = _steps(speaker, Lane.LOUDNESS, sentence)
    if len(levels) < FEWEST_STEPS:
        return None
    split = -math.ceil(len(levels) / 3)
    return max(0.0, median(levels[:split]) - median(levels[split:]))


def _pitch_range(speaker: Speaker, sentence: Sentence) -> float | None:
    hertz = _steps(speaker, Lane.PITCH, sentence)
    usual = median(hertz or [1.0])
    semitones = [12 * math.log2(value / usual) for value in hertz]
    near = [value for value in semitones if abs(value) < FURTHEST_SEMITONES]
    if len(near) < FEWEST_STEPS:
        return None
    deciles = quantiles(near, n=10, method="inclusive")
    return deciles[-1] - deciles[0]


def _hesitations(speaker: Speaker, sentence: Sentence) -> float | None:
    if Topic.FILLERS in speaker.not_measured or not speaker.words:
        return None
    return sum(event.kind in HESITATIONS and event.overlaps(sentence) for event in speaker.events)


def _clear_words(speaker: Speaker, sentence: Sentence) -> float | None:
    """Free speech has no marks, and so no value."""
    marked = [
        word
        for word in speaker.reading
        if word.start is not None
        and word.end is not None
        and _middle_in(word.start, word.end, sentence)
    ]
    clear = [word.text for word in marked if word.mark is Mark.READ and not word.unclear]
    return 100 * share_of_words(sentence.text, clear) if marked else None


def _time_spent(lane: Lane) -> Callable[[Speaker, Sentence], float | None]:
    def read(speaker: Speaker, sentence: Sentence) -> float | None:
        shares = _steps(speaker, lane, sentence)
        is_seen = len(shares) >= max(FEWEST_STEPS, sentence.seconds / TIMELINE_STEP_SECONDS / 2)
        return 100 * fmean(shares) if is_seen else None

    return read


SECONDS = gettext_noop("%(number)s s")
PERCENT = gettext_noop("%(number)s%%")
COUNT = "%(number)s"

LONGEST_PAUSE = Gauge(
    "longest_pause",
    gettext_noop("Longest pause"),
    SECONDS,
    _longest_pause,
    good=(0, 0.8),
    noise=0.4,
    noise_share=0.25,
    if_high=gettext_noop("Read the sentence in your head first. Then say it in one go."),
    decimals=1,
)
PAUSE_COUNT = Gauge(
    "pause_count",
    gettext_noop("Stops in the sentence"),
    COUNT,
    _pause_count,
    good=(0, 1),
    noise=2,
    if_high=gettext_noop("Join the words into small groups, and stop only between the groups."),
)
LONGEST_RUN = Gauge(
    "longest_run",
    gettext_noop("Longest time with no break"),
    SECONDS,
    _longest_run,
    good=(0, 5),
    noise=1,
    noise_share=0.25,
    if_high=gettext_noop("Choose a place in the middle, and take a breath there."),
    decimals=1,
)
PACE = Gauge(
    "pace",
    gettext_noop("Words a minute"),
    COUNT,
    _pace,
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
    _fade,
    good=(0, 6),
    noise=5,
    if_high=gettext_noop("Breathe in first, and keep your voice strong to the last word."),
)
PITCH_RANGE = Gauge(
    "pitch_range",
    gettext_noop("How far your voice goes up and down"),
    gettext_noop("%(number)s semitones"),
    _pitch_range,
    good=(3, math.inf),
    noise=2,
    if_low=gettext_noop("Choose the most important word, and lift your voice on it."),
    decimals=1,
)
HESITATION_COUNT = Gauge(
    "hesitations",
    gettext_noop("“Um”s and repeats that we heard"),
    COUNT,
    _hesitations,
    good=(0, 0),
    noise=1,
    if_high=gettext_noop("If you need time, stop quietly. Then go on with the next word."),
)
CLEAR_WORDS = Gauge(
    "clear_words",
    gettext_noop("Words read clearly"),
    PERCENT,
    _clear_words,
    good=(100, 100),
    noise=10,
    if_low=gettext_noop("Point at each word as you say it, and say its last sound too."),
)
AT_CAMERA = Gauge(
    "at_camera",
    gettext_noop("Time looking at the camera"),
    PERCENT,
    _time_spent(Lane.CAMERA),
    good=(70, 100),
    noise=25,
    if_low=gettext_noop("Learn the sentence first. Then say it to the camera."),
)
UPRIGHT = Gauge(
    "upright",
    gettext_noop("Time with level shoulders"),
    PERCENT,
    _time_spent(Lane.UPRIGHT),
    good=(80, 100),
    noise=25,
    if_low=gettext_noop("Put both feet on the floor, and keep your shoulders level."),
)
GESTURING = Gauge(
    "gesturing",
    gettext_noop("Time using your hands"),
    PERCENT,
    _time_spent(Lane.GESTURE),
    good=(15, 100),
    noise=15,
    if_low=gettext_noop("Choose one word, and show it with your hands."),
)
