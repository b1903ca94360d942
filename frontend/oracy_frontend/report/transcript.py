"""The transcript as HTML. Two hours hold 20,000 words, too many for a template's loop."""

from collections.abc import Iterator
from heapq import merge

from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from oracy_frontend.report.wording import clock
from oracy_inference.schema.report import Span, Speaker, Word

# Shorter pauses are ordinary breaths, and marking them would bury the words.
SHOWN_PAUSE_SECONDS = 1.0
FEWEST_WORDS_IN_LINE = 6
MOST_WORDS_IN_LINE = 45


def transcript_html(speaker: Speaker) -> SafeString:
    play_from = _("Play from %(time)s")
    return format_html_join(
        "",
        '<p><button type="button" class="play-time" tabindex="{}" data-start="{}" aria-label="{}">'
        "{}</button><span>{}</span></p>",
        (
            (
                -1 if number else 0,
                line[0].start,
                play_from % {"time": clock(line[0].start)},
                clock(line[0].start),
                format_html_join(" ", "{}", ((_span_html(span),) for span in line)),
            )
            for number, line in enumerate(_lines(speaker))
        ),
    )


def _lines(speaker: Speaker) -> Iterator[list[Span]]:
    """Lines start with a word, and end after a sentence where they can."""
    pauses = (pause for pause in speaker.pauses if pause.seconds >= SHOWN_PAUSE_SECONDS)
    line: list[Span] = []
    for span in merge(speaker.words, pauses, key=lambda span: (span.start + span.end) / 2):
        if isinstance(span, Word) and _is_complete(line):
            yield line
            line = []
        if line or isinstance(span, Word):
            line.append(span)
    if line:
        yield line


def _is_complete(line: list[Span]) -> bool:
    words = [span.text for span in line if isinstance(span, Word)]
    if len(words) < FEWEST_WORDS_IN_LINE:
        return False
    return words[-1].endswith((".", "?", "!")) or len(words) >= MOST_WORDS_IN_LINE


def _span_html(span: Span) -> SafeString:
    if isinstance(span, Word):
        return format_html(
            '<span class="word" lang="en" data-start="{}" data-end="{}">{}</span>',
            span.start,
            span.end,
            span.text.strip(),
        )
    seconds = number_format(round(span.seconds, 1), 1)
    return format_html(
        '<span class="pause" data-start="{}">{}</span>',
        span.start,
        _("pause %(seconds)s s") % {"seconds": seconds},
    )
