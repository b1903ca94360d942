"""Feedback templates are data. Their conditions are compared and their text filled, never run."""

import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Template

import msgspec
from msgspec import Struct

from oracy_inference.schema.report import EventKind, MomentKind, Topic

Facts = Mapping[str, float | str]


class Bounds(Struct, forbid_unknown_fields=True):
    at_least: float = -math.inf
    below: float = math.inf

    def hold(self, fact: float | str | None) -> bool:
        return isinstance(fact, float | int) and self.at_least <= fact < self.below


class FeedbackTemplate(Struct, forbid_unknown_fields=True):
    id: str
    kind: MomentKind
    topic: Topic
    event: EventKind
    title: str
    text: str
    text_without_quote: str | None = None
    when: dict[str, Bounds] = {}
    unless: frozenset[EventKind] = frozenset()  # silent if the recording has any of these
    most: int = 1
    leads: bool = False  # is read before any praise
    last_resort: bool = False  # only if nothing else of its kind was said

    def fill(self, facts: Facts) -> str | None:
        """The first wording whose facts all exist, or None if there is none or a bound fails."""
        if not all(bounds.hold(facts.get(name)) for name, bounds in self.when.items()):
            return None
        for wording in map(Template, filter(None, (self.text, self.text_without_quote))):
            if facts.keys() >= set(wording.get_identifiers()):
                return wording.substitute(facts)
        return None


@cache
def shipped_templates() -> list[FeedbackTemplate]:
    source = files("oracy_inference.feedback").joinpath("templates.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, list[FeedbackTemplate]])["template"]
