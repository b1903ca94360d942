"""What could not be measured, with topics that share a reason kept together."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Speaker, Topic
from oracy_inference.schema.translation import gettext_noop

# Scores are not here: their reason takes their place at the top of the report.
TOPIC_NAMES = {
    Topic.SPEECH: gettext_noop("Words"),
    Topic.PACE: gettext_noop("Speed"),
    Topic.PAUSES: gettext_noop("Pauses"),
    Topic.VOICE: gettext_noop("Voice"),
    Topic.FACE: gettext_noop("Face"),
    Topic.GAZE: gettext_noop("Eyes"),
    Topic.POSTURE: gettext_noop("Posture"),
    Topic.GESTURES: gettext_noop("Gestures"),
    Topic.RECORDING: gettext_noop("Recording quality"),
    Topic.READING: gettext_noop("Reading"),
    Topic.PRONUNCIATION: gettext_noop("Words to practise"),
    Topic.FILLERS: gettext_noop("Fillers"),
    Topic.VOCABULARY: gettext_noop("Vocabulary"),
    Topic.RELEVANCE: gettext_noop("On the topic"),
    Topic.EMOTION: gettext_noop("Feelings"),
    Topic.PULSE: gettext_noop("Pulse"),
}
# No report has these, so their absence says nothing about this recording.
NEVER_MEASURED = frozenset({Topic.EMOTION, Topic.PULSE})


@dataclass(frozen=True)
class Gap:
    topics: list[str]
    reason: str


def gaps_in_recording(speaker: Speaker) -> list[Gap]:
    return _gaps(speaker, frozenset(Topic) - NEVER_MEASURED)


def gaps_in_every_report(speaker: Speaker) -> list[Gap]:
    return _gaps(speaker, NEVER_MEASURED)


def _gaps(speaker: Speaker, topics: frozenset[Topic]) -> list[Gap]:
    by_reason: dict[str, list[str]] = {}
    for topic, name in TOPIC_NAMES.items():
        if topic in topics and topic in speaker.not_measured:
            by_reason.setdefault(speaker.not_measured[topic], []).append(_(name))
    return [Gap(names, _(reason)) for reason, names in by_reason.items()]
