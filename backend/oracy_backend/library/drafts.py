"""A template's fields as they were typed or stored, and whether a school can use them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from oracy_backend.library import offered
from oracy_backend.schools.models import School
from oracy_inference.feedback.checking import Mistake, mistakes_in
from oracy_inference.feedback.subjects import INFERRED_SUBJECTS, SUBJECTS
from oracy_inference.feedback.templates import LONGEST, FeedbackTemplate, inferred_in
from oracy_inference.schema.report import Topic
from oracy_inference.schema.translation import gettext_noop

Fields = Mapping[str, Any]

NOT_OFFERED = gettext_noop("Choose one from the list.")
NO_EMOTION = gettext_noop("This needs estimates of feelings, which your school does not use.")
UNSEEN_SPACES = str.maketrans("\u200b\ufeff", "  ")


def fields_of(template: FeedbackTemplate) -> dict[str, Any]:
    return {name: value for name, value in msgspec.to_builtins(template).items() if name != "id"}


BLANK = fields_of(
    FeedbackTemplate(
        id="",
        kind="next_step",
        topic=Topic.SPEECH,
        on="",
        title="",
        simple="",
        text="",
        exercise="",
    )
) | {"topic": ""}


class MistakesError(ValidationError):
    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__({mistake.field: in_words(mistake) for mistake in mistakes})
        self.mistakes = mistakes


@dataclass(frozen=True)
class Draft:
    template: FeedbackTemplate | None  # None if it has mistakes
    mistakes: list[Mistake]

    @property
    def lacks_emotion(self) -> bool:
        return any(mistake.message == NO_EMOTION for mistake in self.mistakes)


def in_words(mistake: Mistake) -> str:
    return gettext(mistake.message) % mistake.values


def tidy(fields: Fields) -> dict[str, Any]:
    """Spaces and line breaks never reach a learner, so they are not a change either."""
    return {
        name: " ".join(value.translate(UNSEEN_SPACES).split()) if name in LONGEST else value
        for name, value in fields.items()
    }


def differences(fields: Fields, base: Fields) -> dict[str, Any]:
    before, after = tidy(base), tidy(fields)
    return {
        name: after[name] for name in after if name not in before or after[name] != before[name]
    }


def check(template_id: str, fields: Fields, school: School) -> Draft:
    """With no topic, it takes that of what it is on. A mistake points into the untidied text."""
    given = {name: fields.get(name, blank) for name, blank in BLANK.items()}
    subject = SUBJECTS.get(given["on"])
    given["topic"] = given["topic"] or (subject.topic if subject else Topic.SPEECH)
    given |= {name: given[name].translate(UNSEEN_SPACES) for name in LONGEST}
    if unoffered := list(_unoffered(given, school)):
        return Draft(None, unoffered)
    template = msgspec.convert({"id": template_id, **given}, FeedbackTemplate)
    mistakes = mistakes_in(template) or list(_inferred_in_trigger(template, school))
    return Draft(None if mistakes else template, mistakes)


def _unoffered(fields: Fields, school: School) -> Iterator[Mistake]:
    for name, choices in offered.choices(school).items():
        if (value := fields[name]) not in choices:
            is_inferred = value == Topic.EMOTION if name == "topic" else value in INFERRED_SUBJECTS
            yield Mistake(name, 0, len(value or ""), NO_EMOTION if is_inferred else NOT_OFFERED, {})


def _inferred_in_trigger(template: FeedbackTemplate, school: School) -> Iterator[Mistake]:
    if not school.infers_emotion and (asked := inferred_in(template.when)):
        yield Mistake("when", asked[0].start, asked[0].end, NO_EMOTION, {})
