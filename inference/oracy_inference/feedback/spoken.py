"""The learner's own words, as the report's page shows them: sentences, phrases and quotations."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from statistics import fmean

from oracy_inference.schema.report import EventKind, Mark, Sentence, Span, Speaker, Word

QUOTED_WORDS = 4
SURE_PROBABILITY = 0.7
EDGE_MARKS = ".,!?;:…-—()\"“”'\u2018\u2019 "
CLOSING_MARKS = "\"”'\u2019)"
TITLES = {"mr.", "mrs.", "ms.", "dr.", "st."}
SKIPPED = -1.0  # in place of a probability
MOST_SENTENCE_WORDS = 45
MOST_PRACTICE_WORDS = 18
FEWEST_PRACTICE_WORDS = 3
LONGEST_LEAD_SECONDS = 10
TYPICAL_SECONDS = 15


@lru_cache(maxsize=4096)
def phrase_words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+(?:'\w+)*", text.lower().replace("\u2019", "'")))


def bare(text: str) -> str:
    return text.strip(EDGE_MARKS)


def ends_with(word: Word, *marks: str) -> bool:
    return word.text.rstrip(CLOSING_MARKS).endswith(marks) and word.text.lower() not in TITLES


def ends_sentence(word: Word) -> bool:
    """The recogniser writes "..." where a speaker trails off and then goes on."""
    return ends_with(word, ".", "!", "?") and not ends_with(word, "...")


class Spoken:
    """Words are named by their place in `words`, and stretches of them by a `range`."""

    def __init__(self, speaker: Speaker) -> None:
        self.words = _words_of_text(speaker) or _without_fillers(speaker)
        self._middles = sorted((word.start + word.end) / 2 for word in self.words)
        self._keys = [" ".join(phrase_words(word.text)) for word in self.words]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, key in enumerate(self._keys):
            self._places[key].append(place)
        self.sentences = list(self._sentences())
        self._openings = [sentence.start for sentence in self.sentences]

    def _sentences(self) -> Iterator[range]:
        first = 0
        for after, word in enumerate(self.words, 1):
            is_full = after - first == MOST_SENTENCE_WORDS or after == len(self.words)
            if is_full or ends_sentence(word):
                yield range(first, after)
                first = after

    def inside(self, span: Span) -> range:
        """By their middles: a word's time and the speech detector's can differ a little."""
        return range(bisect_left(self._middles, span.start), bisect_right(self._middles, span.end))

    def span(self, places: range) -> Span:
        return Span(self.words[places[0]].start, self.words[places[-1]].end)

    def text(self, places: range) -> str:
        return " ".join(self.words[place].text for place in places)

    def sentence_at(self, place: int) -> range:
        """Past the last word, it is the last sentence. With no words, it is empty."""
        found = bisect_right(self._openings, max(place, 0))
        return self.sentences[found - 1] if found else range(0)

    def was_said(self, place: int) -> bool:
        return self.words[place].probability != SKIPPED

    def said(self, places: range) -> list[Word]:
        return [self.words[place] for place in places if self.was_said(place)]

    def is_sure(self, places: range) -> bool:
        sureness = [word.probability for word in self.said(places)]
        return bool(sureness) and fmean(sureness) >= SURE_PROBABILITY

    def quote(self, places: range, *, fewest: int = 2) -> str | None:
        """Never put words in a learner's mouth."""
        return bare(self.text(places)) if len(places) >= fewest and self.is_sure(places) else None

    def onward(self, first: int, most: int = QUOTED_WORDS) -> range:
        """A quotation reads badly when it runs over the end of a sentence, or over a skip."""
        reach = range(first, min(first + most, self.sentence_at(first).stop))
        return reach[: len(list(takewhile(self.was_said, reach)))]

    def up_to(self, after: int, most: int = QUOTED_WORDS) -> range:
        reach = range(max(after - most, self.sentence_at(after - 1).start), after)
        return reach[len(reach) - len(list(takewhile(self.was_said, reversed(reach)))) :]

    def find(self, phrase: str, within: range) -> Iterator[range]:
        wanted = list(phrase_words(phrase))
        places = self._places.get(wanted[0], [])
        for first in places[bisect_left(places, within.start) : bisect_left(places, within.stop)]:
            found = self.onward(first, len(wanted))
            if self._keys[first : found.stop] == wanted:
                yield found

    def to_practise(self, span: Span) -> Sentence | None:
        """It takes in a pause that leads to it."""
        place = self._typical_place(span)
        places = self._short_part(self.sentence_at(place), place)
        if len(self.said(places)) < FEWEST_PRACTICE_WORDS or not self.is_sure(places):
            return None
        said = self.span(places)
        lead = said.start - span.start if place == self.inside(span).start else 0
        start = said.start - min(max(lead, 0), LONGEST_LEAD_SECONDS)
        return Sentence(round(start, 2), said.end, self.text(places))

    def _typical_place(self, span: Span) -> int:
        """The first word, or in a long stretch the first of a sentence that fills much of it."""
        inside = self.inside(Span(span.start, min(span.end, span.start + TYPICAL_SECONDS)))
        if len(self.said(inside)) < 2 * FEWEST_PRACTICE_WORDS:
            return min(inside.start, len(self.words) - 1)
        parts = [list(part) for _, part in groupby(inside, self.sentence_at)]
        seconds = {part[0]: self.words[part[-1]].end - self.words[part[0]].start for part in parts}
        enough = max(seconds.values()) / 3
        return next(place for place, each in seconds.items() if each >= enough)

    def _short_part(self, sentence: range, place: int) -> range:
        """Halves a long sentence, at a comma if it has one, until it can be said in one go."""
        while len(sentence) > MOST_PRACTICE_WORDS:
            cuts = sentence[FEWEST_PRACTICE_WORDS:-FEWEST_PRACTICE_WORDS]
            middle = cuts[len(cuts) // 2]
            ranked = (
                (at == place, not ends_with(self.words[at - 1], ",", ";"), abs(at - middle), at)
                for at in cuts
            )
            borders = pairwise((sentence.start, min(ranked)[-1], sentence.stop))
            sentence = next(range(first, after) for first, after in borders if place < after)
        return sentence


def _words_of_text(speaker: Speaker) -> list[Word]:
    """The marked text in time order, if any was read. A skipped word takes no time."""
    words: list[Word] = []
    reached = min((word.start for word in speaker.reading if word.start is not None), default=0.0)
    for word in speaker.reading:
        if word.start is None or word.end is None:
            words.append(Word(reached, reached, word.text, SKIPPED))
        elif word.mark is not Mark.ADDED:
            words.append(Word(word.start, word.end, word.text, probability=1.0))
            reached = word.end
    was_read = any(word.probability != SKIPPED for word in words)
    return sorted(words, key=lambda word: word.start) if was_read else []


def _without_fillers(speaker: Speaker) -> list[Word]:
    fillers = {event.start for event in speaker.events if event.kind == EventKind.FILLER}
    return [word for word in speaker.words if word.start not in fillers]
