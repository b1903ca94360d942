"""The measures in plain words. A measure that is absent gets no card."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from oracy_frontend.report.wording import percent, tenths
from oracy_inference.schema.report import FLOWING_WORDS_PER_MINUTE, EventKind, Measure, Speaker
from oracy_inference.schema.translation import gettext_noop

PACE_MEANINGS = (
    (FLOWING_WORDS_PER_MINUTE[0], gettext_noop("words a minute. You took your time.")),
    (FLOWING_WORDS_PER_MINUTE[1], gettext_noop("words a minute. That is easy to follow.")),
    (math.inf, gettext_noop("words a minute. That is fast.")),
)
NOISY = gettext_noop("Noisy"), gettext_noop("We heard other sounds too.")
SOUND_FAULTS = {
    EventKind.SOUND_LOST: (gettext_noop("Cut off"), gettext_noop("The sound stops early.")),
    EventKind.NOISY_SOUND: NOISY,
    EventKind.TOO_NOISY_TO_SCORE: NOISY,
    EventKind.CLIPPED_SOUND: (gettext_noop("Too loud"), gettext_noop("Some parts are not clear.")),
    EventKind.QUIET_VOICE: (gettext_noop("Quiet"), gettext_noop("Some parts are hard to hear.")),
}


@dataclass(frozen=True)
class MeasureCard:
    icon: str
    name: str
    value: str
    meaning: str
    share: float | None = None


def measure_cards(speaker: Speaker) -> list[MeasureCard]:
    return [*_speech_cards(speaker), *_body_cards(speaker.measures), *_recording_cards(speaker)]


def _speech_cards(speaker: Speaker) -> Iterator[MeasureCard]:
    measures = speaker.measures
    if (pace := measures.get(Measure.WORDS_PER_MINUTE)) is not None:
        meaning = next(words for below, words in PACE_MEANINGS if pace < below)
        observed = {event.kind for event in speaker.events}
        if observed & {EventKind.FAST_SPEECH, EventKind.SLOW_SPEECH}:
            meaning = gettext_noop("words a minute, on average.")
        if EventKind.TOO_NOISY_TO_SCORE in observed:
            meaning = gettext_noop("words a minute. The noise may have hidden some.")
        yield MeasureCard("speed", _("Speed"), str(round(pace)), _(meaning))
    if (pauses := measures.get(Measure.LONG_PAUSE_COUNT)) is not None:
        meaning = ngettext("long pause", "long pauses", round(pauses))
        if pauses and (longest := measures.get(Measure.LONGEST_PAUSE_SECONDS)) is not None:
            meaning = ngettext(
                "long pause, of %(seconds)s seconds",
                "long pauses, up to %(seconds)s seconds",
                round(pauses),
            ) % {"seconds": tenths(longest)}
        yield MeasureCard("pause", _("Pauses"), str(round(pauses)), meaning)


def _body_cards(measures: dict[Measure, float]) -> Iterator[MeasureCard]:
    if (share := measures.get(Measure.CAMERA_SHARE)) is not None:
        meaning = _("of the time that we saw you, you looked at the camera")
        yield MeasureCard("eye", _("Eyes"), percent(share), meaning, share)
    if (share := measures.get(Measure.UPRIGHT_SHARE)) is not None:
        meaning = _("of the time that we saw you, you sat or stood straight")
        yield MeasureCard("person", _("Posture"), percent(share), meaning, share)
    if (gestures := measures.get(Measure.GESTURE_COUNT)) is not None:
        meaning = ngettext("time you used your hands", "times you used your hands", round(gestures))
        yield MeasureCard("hand", _("Gestures"), str(round(gestures)), meaning)


def _recording_cards(speaker: Speaker) -> Iterator[MeasureCard]:
    if (share := speaker.measures.get(Measure.CLEAR_PICTURE_SHARE)) is not None:
        meaning = _("of the time that we saw you, the picture was clear")
        yield MeasureCard("camera", _("Picture"), percent(share), meaning, share)
    if Measure.SPEECH_LEVEL_DB in speaker.measures:
        seen = {event.kind for event in speaker.events}
        value, meaning = next(
            (words for kind, words in SOUND_FAULTS.items() if kind in seen),
            (gettext_noop("Good"), gettext_noop("We found no problem with the sound.")),
        )
        yield MeasureCard("microphone", _("Sound"), _(value), _(meaning))
