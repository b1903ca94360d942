"""Feedback templates are data. `docs/feedback.md` describes their fields."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from oracy_inference.feedback.language.triggers import Call, Name, parse_trigger, terms
from oracy_inference.feedback.subjects import INFERRED_SUBJECTS
from oracy_inference.schema.report import Landmarks, Lane, MomentKind, Topic

WEIGHTS = range(1, 11)
WORDING_FIELDS = ("title", "simple", "text", "exercise")
LONGEST = {"when": 600, "title": 80, "simple": 300, "text": 500, "exercise": 300}


class FeedbackTemplate(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    kind: MomentKind
    topic: Topic
    on: str
    when: str = ""
    title: str
    simple: str  # CEFR A2
    text: str  # CEFR B1-B2
    exercise: str
    landmarks: Landmarks = Landmarks.MOUTH
    lane: Lane | None = None
    weight: int = 5  # how much it matters
    practise: bool = False  # saying the sentence again would help


def inferred_in(trigger: str) -> list[Name]:
    """Where a trigger asks about a state or a turning point."""
    calls = (term for term in terms(parse_trigger(trigger)) if isinstance(term, Call))
    asked = (each for call in calls for each in call.arguments if isinstance(each, Name))
    return [each for each in asked if each.name in INFERRED_SUBJECTS]


def needs_emotion(template: FeedbackTemplate) -> bool:
    is_about_one = template.topic == Topic.EMOTION or template.on in INFERRED_SUBJECTS
    return is_about_one or bool(inferred_in(template.when))


@cache
def shipped_templates() -> tuple[FeedbackTemplate, ...]:
    sources = sorted(files("oracy_inference.feedback").joinpath("shipped").iterdir(), key=str)
    shape = dict[str, list[FeedbackTemplate]]
    return tuple(
        template
        for source in sources
        if source.name.endswith(".toml")
        for template in msgspec.toml.decode(source.read_bytes(), type=shape)["template"]
    )
