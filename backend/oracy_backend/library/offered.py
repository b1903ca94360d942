"""What a school can choose from and write about, with its names in the reader's language."""

from typing import Any

from django.utils.translation import gettext as _

from oracy_backend.schools.models import School
from oracy_frontend.report.lanes import LANE_NAMES
from oracy_frontend.report.not_measured import TOPIC_NAMES
from oracy_inference.feedback.subjects import INFERRED_SUBJECTS, SUBJECTS, Subject
from oracy_inference.feedback.vocabulary import FACTS, Fact
from oracy_inference.schema.report import Landmarks, Topic


def choices(school: School) -> dict[str, dict[Any, str]]:
    """For each field of a template that is chosen and not typed."""
    unoffered = {Topic.PULSE} if school.infers_emotion else {Topic.PULSE, Topic.EMOTION}
    return {
        "kind": {
            "strength": _("Well done"),
            "next_step": _("Next step"),
            "notice": _("Good to know"),
        },
        "topic": {topic: _(name) for topic, name in TOPIC_NAMES.items() if topic not in unoffered},
        "on": {name: _(subject.meaning) for name, subject in subjects(school).items()},
        "landmarks": {
            Landmarks.MOUTH: _("The mouth"),
            Landmarks.EYES: _("The eyes, and where they look"),
            Landmarks.FACE: _("The eyebrows, eyes and mouth"),
            Landmarks.SHOULDERS: _("The head and shoulders"),
            Landmarks.HANDS: _("The hands"),
            Landmarks.FRAMING: _("Where the face is in the picture"),
        },
        "lane": {None: _("No chart"), **{lane: _(name) for lane, name in LANE_NAMES.items()}},
    }


def subjects(school: School) -> dict[str, Subject]:
    return {
        name: subject
        for name, subject in SUBJECTS.items()
        if school.infers_emotion or name not in INFERRED_SUBJECTS
    }


def facts(school: School) -> dict[str, Fact]:
    known = subjects(school).keys()
    return {name: fact for name, fact in FACTS.items() if not fact.only_on or known & fact.only_on}
