"""What a moment asks the learner to change, and which gauges show that."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext_noop

from oracy_backend.practice import gauges
from oracy_backend.practice.gauges import Gauge
from oracy_inference.schema.report import EventKind, Lane, Moment, Speaker, Topic

# Someone whose usual pace is slow is told of rushing from here, within the usual good range.
UNHURRIED = replace(gauges.PACE, good=(gauges.PACE.good[0], 160))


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
        blind_spot=gettext_noop("We measure how far your voice moves, but not on which words."),
    ),
    "hesitations": Aim(
        (gauges.HESITATION_COUNT,),
        blind_spot=gettext_noop("We do not hear every “um” or repeat, so listen for them too."),
    ),
    "words": Aim(
        (gauges.CLEAR_WORDS,),
        blind_spot=gettext_noop("A computer can miss a wrong sound, so listen to each word too."),
    ),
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
BY_EVENT = {
    (Topic.PACE, EventKind.FAST_SPEECH): "slow_down",
    (Topic.PACE, EventKind.CHOPPY_SPEECH): "join",
    (Topic.PACE, EventKind.BREATHLESS): "breathe",
    (Topic.PAUSES, EventKind.CHOPPY_SPEECH): "join",
    (Topic.PAUSES, EventKind.BREATHLESS): "breathe",
    (Topic.VOICE, EventKind.RISING_END): "listen",
    (Topic.VOICE, EventKind.FALLING_END): "listen",
    (Topic.GESTURES, EventKind.HAND_ON_FACE): "watch",
}
BY_TOPIC = {
    Topic.PACE: "pace",
    Topic.PAUSES: "flow",
    Topic.FILLERS: "hesitations",
    Topic.READING: "words",
    Topic.PRONUNCIATION: "words",
    Topic.GAZE: "gaze",
    Topic.POSTURE: "posture",
    Topic.GESTURES: "hands",
    Topic.FACE: "watch",
}
BY_LANE = {
    Lane.PACE: "pace",
    Lane.LOUDNESS: "loudness",
    Lane.PITCH: "tune",
    Lane.CAMERA: "gaze",
    Lane.UPRIGHT: "posture",
    Lane.GESTURE: "hands",
}
SAME_START_SECONDS = 0.05


def aim_of(moment: Moment, speaker: Speaker) -> str:
    """A key of `AIMS`. It is stored, so it must not tell that a moment rests on an estimate."""
    if moment.state:
        return "flow"
    for event in speaker.events:
        is_its_event = abs(event.start - moment.start) < SAME_START_SECONDS
        if is_its_event and (aim := BY_EVENT.get((moment.topic, event.kind))):
            return aim
    by_lane = BY_LANE[moment.lane] if moment.lane else "listen"
    return BY_TOPIC.get(moment.topic, by_lane)
