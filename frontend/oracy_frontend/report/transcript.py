"""The transcript as HTML. Two hours hold 20,000 words, too many for a template's loop."""

from collections.abc import Iterable, Iterator
from heapq import merge

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from oracy_frontend.report.wording import clock, tenths
from oracy_inference.schema.report import Span, Speaker, Word

# Shorter pauses are ordinary breaths, and marking them would bury the words.
SHOWN_PAUSE_SECONDS = 1.0
FEWEST_WORDS_IN_LINE = 6
MOST_WORDS_IN_LINE = 45
SENTENCE_ENDS = (".", "?", "!")
CLOSING_MARKS = "\"'”\u2019)"


def transcript_html(speaker: Speaker) -> SafeString:
    return lines_html((line[0].start, map(_span_html, line)) for line in _lines(speaker))


def lines_html(lines: Iterable[tuple[float, Iterable[SafeString]]]) -> SafeString:
    """Lines as `transcript.js` follows them, each from its start time and its pieces."""
    play_from = _("Play from %(time)s")
    return format_html_join(
        "",
        '<p><button type="button" class="play-time" tabindex="{}" data-start="{}" aria-label="{}">'
        "{}</button><span>{}</span></p>",
        (
            (
                -1 if number else 0,
                start,
                play_from % {"time": clock(start)},
                clock(start),
                spaced(pieces),
            )
            for number, (start, pieces) in enumerate(lines)
        ),
    )


def spaced(pieces: Iterable[str]) -> SafeString:
    return format_html_join(" ", "{}", ((piece,) for piece in pieces))


def word_html(text: str, start: float, end: float) -> SafeString:
    return format_html(
        '<span class="word" lang="en" data-start="{}" data-end="{}">{}</span>', start, end, text
    )


def line_is_complete(words: list[str]) -> bool:
    """Lines end after a sentence where they can."""
    if len(words) < FEWEST_WORDS_IN_LINE:
        return False
    return (
        words[-1].rstrip(CLOSING_MARKS).endswith(SENTENCE_ENDS) or len(words) >= MOST_WORDS_IN_LINE
    )


def _lines(speaker: Speaker) -> Iterator[list[Span]]:
    """Lines start with a word."""
    pauses = (pause for pause in speaker.pauses if pause.seconds >= SHOWN_PAUSE_SECONDS)
    line: list[Span] = []
    for span in merge(speaker.words, pauses, key=lambda span: (span.start + span.end) / 2):
        if isinstance(span, Word) and line_is_complete(_texts(line)):
            yield line
            line = []
        if line or isinstance(span, Word):
            line.append(span)
    if line:
        yield line


def _texts(line: list[Span]) -> list[str]:
    return [span.text for span in line if isinstance(span, Word)]


def _span_html(span: Span) -> SafeString:
    if isinstance(span, Word):
        return word_html(span.text.strip(), span.start, span.end)
    return format_html(
        '<span class="pause" data-start="{}">{}</span>',
        span.start,
        _("pause %(seconds)s s") % {"seconds": tenths(span.seconds)},
    )
