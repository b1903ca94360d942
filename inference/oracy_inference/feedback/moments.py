"""Chooses the few moments worth a learner's attention, and words them."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from oracy_inference.feedback.templates import Facts, FeedbackTemplate, shipped_templates
from oracy_inference.schema.report import (
    Event,
    EventKind,
    Measure,
    Moment,
    MomentKind,
    Span,
    Speaker,
    Word,
    starting_in,
)

MOST_OF_KIND: dict[MomentKind, int] = {"strength": 3, "next_step": 5, "notice": 5}
QUOTED_WORDS = 4
QUOTED_PROBABILITY = 0.7


def choose_moments(findings: Speaker, *, reading: bool) -> list[Moment]:
    """In reading order, best first within each kind. Every template has a turn before any has a
    second."""
    observed = {event.kind for event in findings.events}
    templates = [template for template in shipped_templates() if not template.unless & observed]
    told: set[int] = set()
    ranked: list[tuple[int, Moment]] = []
    for template in templates:
        if not (template.last_resort and any(said.kind == template.kind for _, said in ranked)):
            ranked += enumerate(_moments(template, findings, told, reading))
    ranked.sort(key=lambda turn_and_moment: turn_and_moment[0])
    chosen = [
        moment
        for kind, most in MOST_OF_KIND.items()
        for moment in [moment for _, moment in ranked if moment.kind == kind][:most]
    ]
    leading = {template.id for template in templates if template.leads}
    return sorted(chosen, key=lambda moment: moment.template not in leading)


def _moments(
    template: FeedbackTemplate, findings: Speaker, told: set[int], reading: bool
) -> Iterator[Moment]:
    """Most words first, then longest. An event belongs to the first template that fits it."""
    events = [event for event in findings.events if event.kind == template.event]
    shared = _recording_facts(events, findings, reading)
    fitting = 0
    for event in sorted(events, key=lambda event: (-event.values.get("count", 0), -event.seconds)):
        if id(event) not in told and (text := template.fill({**shared, **_facts(event, findings)})):
            told.add(id(event))
            fitting += 1
            if fitting <= template.most:
                yield Moment(
                    start=event.start,
                    end=event.end,
                    template=template.id,
                    kind=template.kind,
                    topic=template.topic,
                    title=template.title,
                    text=text,
                )


def _recording_facts(of_one_kind: list[Event], findings: Speaker, reading: bool) -> Facts:
    total_seconds = sum(event.seconds for event in of_one_kind)
    talk_seconds = max(findings.measures.get(Measure.SPEAKING_SECONDS, 0), total_seconds, 1)
    return {
        **{measure.value: value for measure, value in findings.measures.items()},
        "reading": reading,
        "times": len(of_one_kind),
        "times_a_minute": 60 * len(of_one_kind) / talk_seconds,
        "total_seconds": total_seconds,
        "share_of_talk": total_seconds / talk_seconds,
    }


def _facts(event: Event, findings: Speaker) -> Facts:
    facts: dict[str, float | str] = {
        # A learner reads whole numbers.
        **{name: round(value) for name, value in event.values.items()},
        "seconds": round(event.seconds),
        "length": _length_in_words(event.seconds),
    }
    if word := _word_at(event, findings):
        facts["word"] = word
    words = findings.words
    inside = starting_in(words, event)
    first, after = inside.start, inside.stop
    quotable = {
        "words_before": _sentences(words[max(0, first - QUOTED_WORDS) : first])[-1:],
        "first_words": _sentences(words[first : min(after, first + QUOTED_WORDS)])[:1],
    }
    for name, sentences in quotable.items():
        if sentences and _is_worth_quoting(sentences[0]):
            facts[name] = " ".join(word.text for word in sentences[0]).strip('.,!?;:"“”')
    return facts


def _word_at(event: Event, findings: Speaker) -> str | None:
    """The practice word or the target word that an event is about."""
    if event.kind == EventKind.WORD_TO_PRACTISE:
        starts = {word.start: word.text for word in findings.practice_words}
        return starts.get(event.start)
    if event.kind == EventKind.TARGET_WORD:
        use = Span(event.start, event.end)
        return next((target.text for target in findings.target_words if use in target.uses), None)
    return None


def _sentences(words: list[Word]) -> list[list[Word]]:
    """A quotation reads badly when it runs over the end of a sentence."""
    breaks = [at for at, word in enumerate(words[:-1], 1) if word.text.endswith((".", "!", "?"))]
    return [words[first:after] for first, after in pairwise([0, *breaks, len(words)])]


def _is_worth_quoting(words: list[Word]) -> bool:
    """Never put words in a learner's mouth."""
    return len(words) > 1 and fmean(word.probability for word in words) >= QUOTED_PROBABILITY


def _length_in_words(seconds: float) -> str:
    if seconds >= 100:
        return f"{round(seconds / 60)} minutes"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "a moment"
