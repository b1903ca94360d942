"""What could not be measured, with topics that share a reason kept together."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_frontend.report.states import is_estimated
from oracy_inference.feedback.estimate import INFERRED_TOPICS
from oracy_inference.schema.report import Speaker, Topic
from oracy_inference.schema.translation import gettext_noop

# Scores are not here: their reason takes their place.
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
    Topic.IDEAS: gettext_noop("Ideas"),
    Topic.EMOTION: gettext_noop("Feelings"),
    Topic.PULSE: gettext_noop("Pulse"),
}


@dataclass(frozen=True)
class Gap:
    topics: list[str]
    reason: str


def gaps_in_recording(speaker: Speaker) -> list[Gap]:
    """Of what is observed. What is inferred has a section of its own."""
    return _gaps(speaker, [topic for topic in Topic if topic not in INFERRED_TOPICS])


def turned_off(speaker: Speaker) -> list[Gap]:
    return [] if is_estimated(speaker) else _gaps(speaker, INFERRED_TOPICS)


def _gaps(speaker: Speaker, topics: Sequence[Topic]) -> list[Gap]:
    by_reason: dict[str, list[str]] = {}
    for topic, name in TOPIC_NAMES.items():
        if topic in topics and topic in speaker.not_measured:
            by_reason.setdefault(speaker.not_measured[topic], []).append(_(name))
    return [Gap(names, _(reason)) for reason, names in by_reason.items()]
