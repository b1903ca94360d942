"""One template looking at one occasion: the values of its facts and functions."""

from collections.abc import Callable, Iterator
from functools import cached_property

from oracy_inference.feedback.language.triggers import Call, Literal, Name, parse_trigger, terms
from oracy_inference.feedback.language.truth import Value, holds
from oracy_inference.feedback.language.wordings import fill, parse_wording
from oracy_inference.feedback.occasions import Occasion
from oracy_inference.feedback.spoken import bare, ends_sentence, ends_with, phrase_words
from oracy_inference.feedback.talk import Talk, covered, seconds_since, seconds_until, started_in
from oracy_inference.feedback.templates import FeedbackTemplate
from oracy_inference.feedback.vocabulary import FACTS, MOMENT_FACTS, Sort
from oracy_inference.schema.report import EventKind, Span, Topic

FEWEST_WORDS_FOR_PACE = 6
WORDS_AFTER_PHRASE = 5
SAD_WORDS = {
    *("die", "died", "dies", "dying", "dead", "death", "funeral", "killed", "suicide", "war"),
    *("ill", "illness", "cancer", "hospital", "accident", "hurt", "hurts", "hits", "beats"),
    *("bully", "bullied", "bullying", "abuse", "abused", "divorce", "divorced", "lonely", "cried"),
}

ABOUT_A_SUBJECT: dict[str, Callable[[list[Occasion], Span, Talk], float]] = {
    "during": lambda found, span, _: covered(found, span),
    "within": lambda found, span, _: started_in(found, span),
    "since": lambda found, span, _: seconds_since(found, span),
    "until": lambda found, span, _: seconds_until(found, span),
    "count": lambda found, *_: len(found),
    "rate": lambda found, _, talk: 60 * len(found) / max(talk.span.seconds, 1),
    "share": lambda found, _, talk: covered(found, talk.span),
}


class Scene:
    """Each fact of a moment is the attribute of its name, unless the occasion brings its own."""

    def __init__(self, template: FeedbackTemplate, occasion: Occasion, talk: Talk) -> None:
        self.template, self.occasion, self._talk = template, occasion, talk
        self._spoken = talk.spoken

    def fires(self) -> bool:
        return holds(parse_trigger(self.template.when), self._look_up) is True

    def is_tactless(self) -> bool:
        """Nobody wants "Good!" for saying that a grandmother died."""
        is_judging = self.template.kind == "strength" or self.template.topic == Topic.IDEAS
        is_free = not self._talk.report.read_aloud_text
        is_particular = self.occasion.subject != EventKind.TALK
        words = phrase_words(self._spoken.text(self._sentence))
        return is_judging and is_free and is_particular and not SAD_WORDS.isdisjoint(words)

    def say(self, wording: str) -> str | None:
        return fill(parse_wording(wording), self._in_words)

    def _in_words(self, name: Name) -> str | None:
        value = self._fact(name.name)
        if value is None or isinstance(value, str):
            return value
        return f"{value:.0%}" if FACTS[name.name].sort == Sort.SHARE else str(round(value))

    def _look_up(self, term: Name | Call) -> Value:
        return self._fact(term.name) if isinstance(term, Name) else self._call(term)

    def _fact(self, name: str) -> Value:
        fact = FACTS[name]
        if fact.topic in self._talk.hidden_topics:
            return None
        if name in self.occasion.facts or fact.only_on:
            return self.occasion.facts.get(name)
        value: Value = getattr(self, name) if name in MOMENT_FACTS else self._talk.facts.get(name)
        return value

    def _call(self, call: Call) -> Value:
        first = call.arguments[0]
        if isinstance(first, Literal):
            return sum(1 for _ in self._matches(call)) if self._spoken.words else None
        if call.name == "change":
            return self._talk.change(first.name)
        if (found := self._talk.occasions(first.name)) is None:
            return None
        if call.name == "told":
            return first.name in self._talk.last_advice
        return ABOUT_A_SUBJECT[call.name](found, self.occasion, self._talk)

    def _matches(self, call: Call) -> Iterator[range]:
        reach = {"says": self._places, "starts": self._places[:1]}
        within = reach.get(call.name, range(len(self._spoken.words)))
        for phrase in call.arguments:
            if isinstance(phrase, Literal):
                found = self._spoken.find(str(phrase.value), within)
                # `said` shows that a phrase is missing, so there a doubtful one counts too.
                yield from filter(self._spoken.is_sure, found) if call.name in reach else found

    @cached_property
    def _places(self) -> range:
        return self._spoken.inside(self.occasion)

    @cached_property
    def _sentence(self) -> range:
        return self._spoken.sentence_at(self._places.start)

    @cached_property
    def _match(self) -> range | None:
        asked = terms(parse_trigger(self.template.when))
        calls = (term for term in asked if isinstance(term, Call) and term.name != "said")
        found = (max(self._matches(call), key=len, default=None) for call in calls)
        return next(filter(None, found), None)

    @property
    def span(self) -> Span:
        """It starts just before a phrase that was found, so that the phrase is soon heard."""
        start, end = self.occasion.start, self.occasion.end
        if self._match:
            lead_in = self._spoken.up_to(self._match.start + 1, 3)
            start = max(start, self._spoken.span(lead_in).start)
        return Span(start, end)

    @property
    def seconds(self) -> float:
        return self.occasion.seconds

    @property
    def length(self) -> str:
        if self.seconds >= 100:
            return f"{round(self.seconds / 60)} minutes"
        if self.seconds >= 10:  # rounded down, as the player's clock is
            return f"{int(self.seconds)} seconds"
        return f"{round(self.seconds)} seconds" if self.seconds >= 1.5 else "a moment"

    @property
    def position(self) -> float:
        talk = self._talk.span
        return min(max((self.occasion.start - talk.start) / max(talk.seconds, 1), 0), 1)

    @property
    def times(self) -> int:
        return len(self._talk.occasions(self.occasion.subject) or [])

    @property
    def words(self) -> int:
        return len(self._spoken.said(self._places))

    @property
    def pace(self) -> float | None:
        is_enough = self.words >= FEWEST_WORDS_FOR_PACE and self.seconds > 0
        return 60 * self.words / self.seconds if is_enough else None

    @property
    def loudness(self) -> float | None:
        return self._talk.loudness(self.occasion)

    @property
    def first_words(self) -> str | None:
        first = self._places.start
        if first == self._sentence.start + 1 and self._places:  # "Of course", not "course"
            first -= self._spoken.was_said(first - 1)
        return self._spoken.quote(self._spoken.onward(first)[: self._places.stop - first])

    @property
    def last_words(self) -> str | None:
        return self._spoken.quote(self._spoken.up_to(self._places.stop)) if self._places else None

    @property
    def words_before(self) -> str | None:
        return self._spoken.quote(self._spoken.up_to(self._places.start))

    @property
    def words_after(self) -> str | None:
        return self._spoken.quote(self._spoken.onward(self._places.stop))

    @property
    def word(self) -> str | None:
        return self._spoken.quote(self._places, fewest=1) if self.words == 1 else None

    @property
    def phrase(self) -> str | None:
        return bare(self._spoken.text(self._match)) if self._match else None

    @property
    def phrase_in_use(self) -> str | None:
        if not self._match:
            return None
        places = self._spoken.onward(self._match.start, len(self._match) + WORDS_AFTER_PHRASE)
        goes_on = places.stop < self._spoken.sentence_at(places.start).stop
        quote = self._spoken.quote(places, fewest=1)
        return quote + "…" if quote and goes_on else quote

    @property
    def between_sentences(self) -> bool | None:
        place = self._places.start
        return ends_sentence(self._spoken.words[place - 1]) if place else None

    @property
    def is_first(self) -> bool | None:
        return self._sentence.start == 0 if self._sentence else None

    @property
    def is_last(self) -> bool | None:
        return self._sentence.stop == len(self._spoken.words) if self._sentence else None

    @property
    def is_question(self) -> bool | None:
        return ends_with(self._spoken.words[self._sentence[-1]], "?") if self._sentence else None
