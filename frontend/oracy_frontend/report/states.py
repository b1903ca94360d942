"""The estimated states as a learner reads them: as maybes, and never as faults."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext as _

from oracy_frontend.report.teaching import came_with
from oracy_frontend.report.wording import percent
from oracy_inference.feedback.estimate import TURNED_OFF
from oracy_inference.schema.report import (
    Channel,
    Correction,
    Evidence,
    Report,
    Speaker,
    State,
    StateName,
    Topic,
)
from oracy_inference.schema.translation import gettext_noop

# A name, the estimate, and the teacher's word.
STATE_WORDS = {
    StateName.CONFIDENCE: (
        gettext_noop("Confident"),
        gettext_noop("You may have felt confident."),
        gettext_noop("Your teacher thinks that you felt confident."),
    ),
    StateName.FOCUS: (
        gettext_noop("Focused"),
        gettext_noop("You may have felt focused."),
        gettext_noop("Your teacher thinks that you felt focused."),
    ),
    StateName.NEUTRAL: (
        gettext_noop("Just OK"),
        gettext_noop("You may have felt just OK."),
        gettext_noop("Your teacher thinks that you felt just OK."),
    ),
    StateName.NERVOUSNESS: (
        gettext_noop("Nervous"),
        gettext_noop("You may have felt nervous. Many speakers do."),
        gettext_noop("Your teacher thinks that you felt nervous. Many speakers do."),
    ),
    StateName.FATIGUE: (
        gettext_noop("Tired"),
        gettext_noop("You may have felt tired. That is OK."),
        gettext_noop("Your teacher thinks that you felt tired. That is OK."),
    ),
}
EVIDENCE_WORDS = {
    Evidence.EXPRESSION: gettext_noop("the look on your face"),
    Evidence.VOICE: gettext_noop("the sound of your voice"),
    Evidence.EYE_CLOSURE: gettext_noop("eyes closing"),
    Evidence.YAWNS: gettext_noop("a yawn"),
    Evidence.GAZE: gettext_noop("where you looked"),
    Evidence.SLUMP: gettext_noop("how you sat or stood"),
    Evidence.FIDGETING: gettext_noop("small movements"),
    Evidence.PULSE: gettext_noop("your pulse"),
}
CHANNEL_WORDS = {
    Channel.FACE: gettext_noop("face %(share)s"),
    Channel.VOICE: gettext_noop("voice %(share)s"),
    Channel.POSE: gettext_noop("body %(share)s"),
    Channel.PULSE: gettext_noop("pulse %(share)s"),
}
FEWEST_IN_A_PART = 6
MOST_PARTS = 16
CHANGE_REACH_SECONDS = 2


@dataclass(frozen=True)
class StateWords:
    key: str
    name: str
    estimate: str
    teachers_word: str


@dataclass(frozen=True)
class Stretch:
    start: float
    end: float
    state: StateWords | None  # None where a teacher cannot tell
    sentence: str
    is_corrected: bool
    clues: list[str]
    weights: list[str]

    @property
    def middle(self) -> float:
        return round((self.start + self.end) / 2, 2)

    @property
    def anchor(self) -> str:
        return stretch_anchor(self.middle)


@dataclass(frozen=True)
class Change:
    time: float
    start: float
    end: float
    sentence: str


@dataclass(frozen=True)
class Feelings:
    has_guesses: bool
    totals: list[tuple[StateWords, float]]  # seconds as estimated, the most first
    corrected_seconds: float
    unsure_seconds: float
    parts: list[list[Stretch | Change]]  # in time order; a long recording has several
    why_none: str | None
    pulse: int | None
    why_no_pulse: str | None


def state_words() -> dict[str, StateWords]:
    return {state: StateWords(state, *map(_, words)) for state, words in STATE_WORDS.items()}


def stretch_anchor(middle: float) -> str:
    return f"stretch-{middle:.2f}"


def is_estimated(speaker: Speaker) -> bool:
    """Whether emotion was on, even if nothing came of it."""
    reason = speaker.not_measured.get(Topic.EMOTION)
    return reason != TURNED_OFF and bool(reason or speaker.states or speaker.corrections)


def stretches_of(speaker: Speaker) -> list[Stretch]:
    words = state_words()
    found = [_estimated(state, words[state.state]) for state in speaker.states]
    found += [_corrected(each, words.get(each.state or "")) for each in speaker.corrections]
    return sorted(found, key=lambda stretch: stretch.start)


def changes_of(report: Report, speaker: Speaker) -> list[Change]:
    words, changes = state_words(), []
    for transition in speaker.transitions:
        time, before, after = transition.time, transition.before, transition.after
        sentence = _("Something may have changed here.")
        if before and after and before != after:
            names = {"before": words[before].name, "after": words[after].name}
            sentence = _("Maybe a change, from “%(before)s” to “%(after)s”.") % names
        if transition.event:
            sentence = f"{sentence} {came_with(transition.event)}"
        end = min(report.duration, time + CHANGE_REACH_SECONDS)
        changes.append(Change(time, max(0, time - CHANGE_REACH_SECONDS), end, sentence))
    return changes


def feelings(report: Report, speaker: Speaker) -> Feelings | None:
    """None where emotion is off."""
    if not is_estimated(speaker):
        return None
    stretches = stretches_of(speaker)
    seconds: dict[StateWords, float] = defaultdict(float)
    for stretch in stretches:
        if stretch.state and not stretch.is_corrected:
            seconds[stretch.state] += stretch.end - stretch.start
    corrected = sum(correction.seconds for correction in speaker.corrections)
    why_none, why_no_pulse = (speaker.not_measured.get(t) for t in (Topic.EMOTION, Topic.PULSE))
    return Feelings(
        has_guesses=bool(speaker.states or speaker.transitions or speaker.pulse_bpm),
        totals=sorted(seconds.items(), key=lambda total: -total[1]),
        corrected_seconds=corrected,
        unsure_seconds=report.duration - sum(seconds.values()) - corrected,
        parts=_in_parts(stretches, changes_of(report, speaker)),
        why_none=why_none and _(why_none),
        pulse=round(speaker.pulse_bpm) if speaker.pulse_bpm else None,
        why_no_pulse=why_no_pulse and _(why_no_pulse),
    )


def _estimated(state: State, words: StateWords) -> Stretch:
    clues = [_(EVIDENCE_WORDS[evidence]) for evidence in state.evidence]
    weights = [
        _(CHANNEL_WORDS[channel]) % {"share": percent(share)}
        for channel, share in sorted(state.weights.items(), key=lambda weight: -weight[1])
        if round(share, 2)
    ]
    return Stretch(state.start, state.end, words, words.estimate, False, clues, weights)


def _corrected(correction: Correction, words: StateWords | None) -> Stretch:
    sentence = words.teachers_word if words else _("Your teacher cannot tell how you felt here.")
    return Stretch(correction.start, correction.end, words, sentence, True, [], [])


def _in_parts(stretches: list[Stretch], changes: list[Change]) -> list[list[Stretch | Change]]:
    both: list[Stretch | Change] = [*changes, *stretches]
    both.sort(key=lambda entry: entry.time if isinstance(entry, Change) else entry.start)
    count = min(MOST_PARTS, len(both) // FEWEST_IN_A_PART) or 1
    size = ceil(len(both) / count) or 1
    return [both[first : first + size] for first in range(0, len(both), size)]
