"""Chooses the few moments worth a learner's attention, and words them."""

from collections.abc import Iterator

from oracy_inference.feedback.quotes import quotable_words, quotes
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
)

MOST_OF_KIND: dict[MomentKind, int] = {"strength": 3, "next_step": 5, "notice": 5}


def choose_moments(findings: Speaker, *, reading: bool) -> list[Moment]:
    """In reading order, best first within each kind. Every template has a turn before any has a
    second, and the moments of one template keep their time order."""
    observed = {event.kind for event in findings.events}
    templates = [template for template in shipped_templates() if not template.unless & observed]
    words = quotable_words(findings)
    told: set[int] = set()
    ranked: list[tuple[int, Moment]] = []
    for template in templates:
        if not (template.last_resort and any(said.kind == template.kind for _, said in ranked)):
            ranked += enumerate(_moments(template, findings, words, told, reading))
    ranked.sort(key=lambda turn_and_moment: turn_and_moment[0])
    chosen = [
        moment
        for kind, most in MOST_OF_KIND.items()
        for moment in [moment for _, moment in ranked if moment.kind == kind][:most]
    ]
    leading = {template.id for template in templates if template.leads}
    return sorted(_alike_in_time_order(chosen), key=lambda moment: moment.template not in leading)


def _alike_in_time_order(moments: list[Moment]) -> Iterator[Moment]:
    """Each template keeps its places in the list, and fills them from its earliest moment."""
    waiting = sorted(moments, key=lambda moment: moment.start)
    for place in moments:
        earliest = next(moment for moment in waiting if moment.template == place.template)
        waiting.remove(earliest)
        yield earliest


def _moments(
    template: FeedbackTemplate, findings: Speaker, words: list[Word], told: set[int], reading: bool
) -> Iterator[Moment]:
    """Most words first, then longest. An event belongs to the first template that fits it."""
    events = [event for event in findings.events if event.kind == template.event]
    shared = _recording_facts(events, findings, reading)
    fitting = 0
    for event in sorted(events, key=lambda event: (-event.values.get("count", 0), -event.seconds)):
        if id(event) in told:
            continue
        if text := template.fill({**shared, **_facts(event, findings, words)}):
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
                    simple_text=text,
                    exercise="",
                    leads=True,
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


def _facts(event: Event, findings: Speaker, words: list[Word]) -> Facts:
    facts: dict[str, float | str] = {
        # A learner reads whole numbers.
        **{name: round(value) for name, value in event.values.items()},
        "seconds": round(event.seconds),
        "length": _length_in_words(event.seconds),
    }
    if word := _word_at(event, findings):
        facts["word"] = word
    return facts | quotes(words, event)


def _word_at(event: Event, findings: Speaker) -> str | None:
    """The practice word or the target word that an event is about."""
    if event.kind == EventKind.WORD_TO_PRACTISE:
        starts = {word.start: word.text for word in findings.practice_words}
        return starts.get(event.start)
    if event.kind == EventKind.TARGET_WORD:
        use = Span(event.start, event.end)
        return next((target.text for target in findings.target_words if use in target.uses), None)
    return None


def _length_in_words(seconds: float) -> str:
    if seconds >= 100:
        return f"{round(seconds / 60)} minutes"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "a moment"
