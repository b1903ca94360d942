"""The read-aloud text as HTML, with what happened to each word."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from oracy_frontend.report.transcript import line_is_complete, lines_html, spaced, word_html
from oracy_inference.schema.report import Mark, MarkedWord, Measure, Speaker
from oracy_inference.schema.translation import gettext_noop

UNCLEAR = "unclear"
UNREAD = "unread"
LOOK_NAMES = {
    Mark.SKIPPED.value: gettext_noop("skipped"),
    Mark.REPLACED.value: gettext_noop("replaced"),
    Mark.ADDED.value: gettext_noop("added"),
    UNCLEAR: gettext_noop("unclear"),
    UNREAD: gettext_noop("not heard"),
}
# So many skipped words in a row are one passage that was not read, and not that many mistakes.
FEWEST_WORDS_IN_PASSAGE = 8


@dataclass(frozen=True)
class Key:
    look: str
    name: str
    count: int


@dataclass(frozen=True)
class MarkedText:
    html: SafeString
    legend: list[Key]
    words_correct_per_minute: int | None


@dataclass(frozen=True)
class _Placed:
    """`time` is the word's start, or that of the last word said before it."""

    word: MarkedWord
    look: str
    time: float


def marked_text(speaker: Speaker) -> MarkedText | None:
    if not speaker.reading:
        return None
    placed = list(_place(speaker.reading))
    counts = Counter(each.look for each in placed)
    pace = speaker.measures.get(Measure.WORDS_CORRECT_PER_MINUTE)
    return MarkedText(
        lines_html((line[0].time, _pieces(line)) for line in _lines(placed)),
        [Key(look, _(name), counts[look]) for look, name in LOOK_NAMES.items() if counts[look]],
        None if pace is None else round(pace),
    )


def _place(words: list[MarkedWord]) -> Iterator[_Placed]:
    time = 0.0
    for mark, grouped in groupby(words, lambda word: word.mark):
        run = list(grouped)
        is_passage = mark == Mark.SKIPPED and len(run) >= FEWEST_WORDS_IN_PASSAGE
        for word in run:
            time = time if word.start is None else word.start
            look = UNREAD if is_passage else UNCLEAR if word.unclear else mark.value
            yield _Placed(word, look, time)


def _lines(placed: list[_Placed]) -> Iterator[list[_Placed]]:
    """A passage that was not read is a line of its own, however long."""
    for is_passage, part in groupby(placed, lambda each: each.look == UNREAD):
        line: list[_Placed] = []
        for each in part:
            if not is_passage and line_is_complete([before.word.text for before in line]):
                yield line
                line = []
            line.append(each)
        yield line


def _pieces(line: list[_Placed]) -> Iterator[SafeString]:
    for look, grouped in groupby(line, lambda each: each.look):
        run = list(grouped)
        words = spaced(map(_word_html, (each.word for each in run)))
        if look == Mark.READ:
            yield words
        elif look == UNREAD:
            label = ngettext("We did not hear %d word:", "We did not hear %d words:", len(run))
            yield format_html(
                '<span class="passage"><strong>{}</strong> <span lang="en">{}</span></span>',
                label % len(run),
                words,
            )
        else:
            yield format_html(
                '<span class="mark {}" title="{name}" data-start="{}">{}'
                '<span class="visually-hidden"> ({name})</span></span>',
                look,
                run[0].time,
                words,
                name=_(LOOK_NAMES[look]),
            )


def _word_html(word: MarkedWord) -> str:
    if word.start is None or word.end is None:
        return word.text
    written = word_html(word.text, word.start, word.end)
    if not word.heard:
        return written
    heard = _("we heard “%(word)s”") % {"word": word.heard}
    return format_html('{} <small data-start="{}">{}</small>', written, word.start, heard)
