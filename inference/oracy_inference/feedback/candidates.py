"""Every moment that the templates could give, with what each is worth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from oracy_inference.feedback.language.triggers import Literal, parse_trigger, terms
from oracy_inference.feedback.language.wordings import names, parse_wording
from oracy_inference.feedback.occasions import Occasion
from oracy_inference.feedback.scene import Scene
from oracy_inference.feedback.subjects import INFERRED_SUBJECTS
from oracy_inference.feedback.talk import Talk
from oracy_inference.feedback.templates import WORDING_FIELDS, FeedbackTemplate, needs_emotion
from oracy_inference.schema.report import Moment, StateName

MOST_OF_A_TEMPLATE = 6
LESS_FOR_EACH_LESSER = 0.05
# New praise is worth more than the same again, and so, by less, is new advice.
LESS_IF_PRAISED_LAST_TIME = 2.5
LESS_IF_ADVISED_LAST_TIME = 0.5
# These say something of where a stretch begins or ends.
PINNING = {
    *("first_words", "words_before", "phrase", "phrase_in_use", "length"),
    *("position", "within", "since", "until"),
}


@dataclass(frozen=True, eq=False)
class Candidate:
    template: FeedbackTemplate
    occasion: Occasion
    moment: Moment
    worth: float

    @cached_property
    def is_movable(self) -> bool:
        """What it says holds for any part of its stretch."""
        wordings = (parse_wording(getattr(self.template, field)) for field in WORDING_FIELDS)
        used = chain(terms(parse_trigger(self.template.when)), *map(names, wordings))
        return not any(each.name in PINNING for each in used if not isinstance(each, Literal))


def find_candidates(talk: Talk, templates: Iterable[FeedbackTemplate]) -> list[Candidate]:
    return [
        Candidate(
            template, occasion, moment, _worth(moment, template, talk) - LESS_FOR_EACH_LESSER * rank
        )
        for template in templates
        if template.topic not in talk.hidden_topics
        for rank, (occasion, moment) in enumerate(
            islice(_fired(template, talk), MOST_OF_A_TEMPLATE)
        )
    ]


def _worth(moment: Moment, template: FeedbackTemplate, talk: Talk) -> float:
    if template.kind == "strength":
        return template.weight - LESS_IF_PRAISED_LAST_TIME * (template.id in talk.last_templates)
    return template.weight - LESS_IF_ADVISED_LAST_TIME * moment.again


def _fired(template: FeedbackTemplate, talk: Talk) -> Iterator[tuple[Occasion, Moment]]:
    """Those with most words first, then the longest."""
    occasions = talk.occasions(template.on) or []
    for occasion in sorted(occasions, key=_size, reverse=True):
        scene = Scene(template, occasion, talk)
        if scene.fires() and not scene.is_tactless() and (moment := _worded(scene, talk)):
            yield occasion, moment


def _size(occasion: Occasion) -> tuple[float, float]:
    return float(occasion.facts.get("count") or 0), occasion.seconds


def _worded(scene: Scene, talk: Talk) -> Moment | None:
    template, span = scene.template, scene.span
    title, simple, text, exercise = (scene.say(getattr(template, name)) for name in WORDING_FIELDS)
    is_inferred = needs_emotion(template)
    state = _state(scene.occasion, talk) if is_inferred else None
    if not (title and simple and text and exercise) or (is_inferred and not state):
        return None
    return Moment(
        span.start,
        span.end,
        template=template.id,
        kind=template.kind,
        topic=template.topic,
        subject=template.on,
        title=title,
        text=text,
        simple_text=simple,
        exercise=exercise,
        again=template.kind != "strength" and template.id in talk.last_templates,
        landmarks=template.landmarks,
        lane=template.lane if template.lane in talk.speaker.timeline else None,
        sentence=talk.spoken.to_practise(span) if template.practise else None,
        state=state,
    )


def _state(occasion: Occasion, talk: Talk) -> StateName | None:
    """The state that the occasion is or leads to, or else the one that covers most of it."""
    if occasion.subject in INFERRED_SUBJECTS:
        name = occasion.facts.get("to_state", occasion.subject)
        return StateName(str(name)) if name else None
    across = [state for state in talk.speaker.states if state.overlaps(occasion)]
    longest = max(
        across,
        key=lambda state: min(state.end, occasion.end) - max(state.start, occasion.start),
        default=None,
    )
    return longest.state if longest else None
