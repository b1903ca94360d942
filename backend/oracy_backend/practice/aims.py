"""What a moment asks the learner to change, and which gauges show that."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from oracy_backend.practice import gauges
from oracy_backend.practice.gauges import Gauge
from oracy_backend.practice.measuring import HESITATIONS
from oracy_inference.schema.report import EventKind, Lane, Moment, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop

# Someone whose usual pace is slow is told of rushing from here, within the usual good range.
UNHURRIED = replace(gauges.PACE, good=(gauges.PACE.good[0], 160))
MISSES_SOUNDS = gettext_noop("A computer can miss a wrong sound, so listen to each word too.")


@dataclass(frozen=True)
class Aim:
    """The first gauge decides. A second checks that the gain did not cost something else.

    `blind_spot` says what the gauges cannot see. Good values then prove nothing.
    """

    gauges: tuple[Gauge, ...]
    is_seen: bool = False
    blind_spot: str = ""


AIMS = {
    "flow": Aim((gauges.LONGEST_PAUSE, gauges.PACE)),
    "join": Aim((gauges.PAUSE_COUNT, gauges.PACE)),
    "breathe": Aim((gauges.LONGEST_RUN, gauges.PACE)),
    "pace": Aim((gauges.PACE,)),
    "slow_down": Aim((UNHURRIED,)),
    "loudness": Aim(
        (gauges.FADE,),
        blind_spot=gettext_noop(
            "Every microphone is different, so we cannot tell if your whole voice is louder."
        ),
    ),
    "tune": Aim(
        (gauges.PITCH_RANGE,),
        blind_spot=gettext_noop("“Before” is for a longer part, with this sentence in it."),
    ),
    "hesitations": Aim(
        (gauges.HESITATION_COUNT,),
        blind_spot=gettext_noop("We do not hear every “um” or repeat, so listen for them too."),
    ),
    "words": Aim((gauges.MISSED_WORDS,), blind_spot=MISSES_SOUNDS),
    "sounds": Aim((gauges.UNCLEAR_WORDS,), blind_spot=MISSES_SOUNDS),
    "gaze": Aim((gauges.AT_CAMERA,), is_seen=True),
    "posture": Aim(
        (gauges.UPRIGHT,),
        is_seen=True,
        blind_spot=gettext_noop("In one sentence, we can measure only your shoulders."),
    ),
    "hands": Aim(
        (gauges.GESTURING,),
        is_seen=True,
        blind_spot=gettext_noop("We can see that your hands move, but not what they show."),
    ),
    "watch": Aim((), is_seen=True),
    "listen": Aim(()),
}


class Rule(NamedTuple):
    """It fits a moment on `topic`, with `lane` and over one of `events` where those are given."""

    aim: str
    topic: Topic
    events: Set[EventKind] = frozenset()
    lane: Lane | None = None


RULES = (
    Rule("slow_down", Topic.PACE, {EventKind.FAST_SPEECH}),
    Rule("join", Topic.PACE, {EventKind.CHOPPY_SPEECH}),
    Rule("pace", Topic.PACE),
    Rule("breathe", Topic.PAUSES, {EventKind.BREATHLESS}),
    Rule("flow", Topic.PAUSES, {EventKind.LONG_PAUSE, EventKind.PAUSE_IN_CLAUSE}),
    Rule("loudness", Topic.VOICE, lane=Lane.LOUDNESS),
    Rule("tune", Topic.VOICE, {EventKind.FLAT_VOICE}),
    Rule("hesitations", Topic.FILLERS, HESITATIONS),
    Rule("words", Topic.READING),
    Rule("sounds", Topic.PRONUNCIATION),
    Rule("gaze", Topic.GAZE),
    Rule("posture", Topic.POSTURE),
    Rule("hands", Topic.GESTURES, lane=Lane.GESTURE),
    Rule("watch", Topic.GESTURES),
    Rule("watch", Topic.FACE),
)


def aim_of(moment: Moment, speaker: Speaker) -> str:
    """A key of `AIMS`. It is stored, so it never tells that a moment rests on an estimate."""
    kinds = {event.kind for event in speaker.events if event.overlaps(moment)}
    fitting = (
        rule.aim
        for rule in RULES
        if rule.topic == moment.topic
        and rule.lane in (None, moment.lane)
        and (not rule.events or rule.events & kinds)
    )
    return next(fitting, "listen")
