"""Each stretch of a recording that a template could speak about, by its subject."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from oracy_inference.feedback.spoken import Spoken, bare
from oracy_inference.feedback.subjects import Derived
from oracy_inference.feedback.teaching import unfamiliar_words
from oracy_inference.schema.report import Event, EventKind, Mark, Span, Speaker, TeachingKind

TRANSITION_SECONDS = 3.0
LEAD_IN_SECONDS = 0.5
WORD_CAUSES = (TeachingKind.TARGET_WORD, TeachingKind.UNFAMILIAR_WORD)
RENAMED_VALUES = {"times": "uses"}


class Occasion(Span, eq=False):
    subject: str
    facts: dict[str, float | str | None] = {}


def find_occasions(speaker: Speaker, spoken: Spoken, duration: float) -> dict[str, list[Occasion]]:
    """Each subject's are in time order."""
    found = [
        *_events(speaker),
        *_sentences(spoken),
        *_words(speaker, spoken),
        *_added_words(speaker),
        *_inferred(speaker, duration),
    ]
    by_subject = defaultdict(list)
    for occasion in sorted(found, key=lambda occasion: occasion.start):
        by_subject[str(occasion.subject)].append(occasion)
    return dict(by_subject)


def _events(speaker: Speaker) -> Iterator[Occasion]:
    names = {(EventKind.WORD_TO_PRACTISE, word.start): word.text for word in speaker.practice_words}
    for target in speaker.target_words:
        names |= {(EventKind.TARGET_WORD, use.start): target.text for use in target.uses}
    for event in speaker.events:
        named = {"word": names[key]} if (key := (event.kind, event.start)) in names else {}
        yield Occasion(event.start, event.end, event.kind, {**_values(event), **named})


def _values(event: Event) -> dict[str, float]:
    return {RENAMED_VALUES.get(name, name): value for name, value in event.values.items()}


def _sentences(spoken: Spoken) -> Iterator[Occasion]:
    for sentence in filter(spoken.is_sure, spoken.sentences):
        span, following = spoken.span(sentence), spoken.said(spoken.onward(sentence.stop, 1))
        pause = max(following[0].start - span.end, 0) if following else None
        yield Occasion(span.start, span.end, Derived.SENTENCE, {"pause_after": pause})


def _words(speaker: Speaker, spoken: Spoken) -> Iterator[Occasion]:
    for word in unfamiliar_words(speaker, spoken):
        yield Occasion(word.start, word.end, Derived.UNFAMILIAR_WORD, {"word": word.text})
    for marked in speaker.reading:
        if marked.mark is Mark.REPLACED and marked.start is not None and marked.end is not None:
            heard = marked.heard and bare(marked.heard)
            yield Occasion(
                marked.start,
                marked.end,
                Derived.REPLACED_WORD,
                {"word": bare(marked.text), "heard": heard},
            )
    for target in speaker.target_words:
        if speaker.turns and not target.uses:
            talk = speaker.turns[0].start, speaker.turns[-1].end
            yield Occasion(*talk, Derived.UNUSED_TARGET, {"word": target.text})


def _added_words(speaker: Speaker) -> Iterator[Occasion]:
    """Not those before or after the text, which are a greeting or a goodbye."""
    runs = [list(run) for _, run in groupby(speaker.reading, lambda word: word.mark is Mark.ADDED)]
    for run in runs[1:-1]:
        if run[0].mark is Mark.ADDED and run[0].start is not None and run[-1].end is not None:
            yield Occasion(run[0].start, run[-1].end, Derived.ADDED_WORDS, {"count": len(run)})


def _inferred(speaker: Speaker, duration: float) -> Iterator[Occasion]:
    for state in speaker.states:
        read_from = next(iter(state.evidence), None)
        yield Occasion(state.start, state.end, state.state, {"read_from": read_from})
    for change in speaker.transitions:
        event = change.event
        facts: dict[str, float | str | None] = {
            "from_state": change.before,
            "to_state": change.after,
            "cause": event.kind if event else None,
            "word": event.label if event and event.kind in WORD_CAUSES else None,
        }
        start, end = change.time - LEAD_IN_SECONDS, change.time + TRANSITION_SECONDS
        yield Occasion(max(start, 0), min(end, duration), Derived.TRANSITION, facts)
