"""The transcript in the lines that people correct."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from oracy_backend.replies.models import Reply
from oracy_backend.replies.selectors import accepted_edits, report_number, waiting_corrections
from oracy_backend.reports.selectors import observed_report
from oracy_backend.speaking.models import Recording
from oracy_frontend.report.transcript import line_is_complete
from oracy_inference.schema.edits import edited_words
from oracy_inference.schema.report import Span, Speaker, Word, starting_in


@dataclass(frozen=True)
class Line:
    start: float
    end: float
    text: str
    waiting: Reply | None = None  # the learner's correction of it


def speech_of(recording: Recording) -> Speaker:
    """Its words include the accepted corrections that the report does not hold yet."""
    edits = accepted_edits(recording, since_report=report_number(recording))
    report = observed_report(recording)
    speaker = report.speakers[0] if report else Speaker()
    speaker.words = edited_words(speaker.words, edits)
    return speaker


def whole_talk(speaker: Speaker) -> Span:
    spans = [*speaker.turns, *speaker.words[:1], *speaker.words[-1:]] or [Span(0, 0)]
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def text_in(words: list[Word], span: Span) -> str:
    return " ".join(word.text for word in words[starting_in(words, span)])


def lines_of(recording: Recording) -> list[Line]:
    """A line that waits for the teacher keeps its borders, whatever happens around it."""
    speaker, lines = speech_of(recording), list[Line]()
    whole = whole_talk(speaker)
    start = whole.start
    for reply in waiting_corrections(recording).order_by("start"):
        edit = reply.edit
        lines += _lines_in(speaker, Span(start, edit.start))
        lines.append(Line(edit.start, edit.end, text_in(speaker.words, edit), reply))
        start = edit.end
    return [*lines, *_lines_in(speaker, Span(start, whole.end))]


def _lines_in(speaker: Speaker, span: Span) -> Iterator[Line]:
    """Together they cover all the speech, so that words which were missed have room in one."""
    groups = list(_grouped(speaker.words[starting_in(speaker.words, span)]))
    if not groups:
        return
    before = Span(span.start, span.start), groups[0][0]
    after = groups[-1][-1], Span(span.end, span.end)
    between = ((one[-1], other[0]) for one, other in pairwise(groups))
    opening, *breaks, closing = (_break(speaker.pauses, *two) for two in (before, *between, after))
    # At either end, only a pause that touches the border is left out.
    starts = [opening.end if opening.start == span.start else span.start, *(b.end for b in breaks)]
    ends = [*(b.start for b in breaks), closing.start if closing.end == span.end else span.end]
    for group, start, end in zip(groups, starts, ends, strict=True):
        yield Line(start, end, " ".join(word.text for word in group))


def _grouped(words: list[Word]) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        # No time would part two words that start together.
        if line_is_complete([each.text for each in group]) and word.start > group[-1].start:
            yield group
            group = []
        group.append(word)
    if group:
        yield group


def _break(pauses: list[Span], last: Span, first: Span) -> Span:
    """The longest silence between two words."""
    gap = Span(min(last.end, first.start), first.start)
    near = slice(
        bisect_left(pauses, gap.start, key=lambda pause: pause.end),
        bisect_left(pauses, gap.end, key=lambda pause: pause.start),
    )
    inside = [Span(max(p.start, gap.start), min(p.end, gap.end)) for p in pauses[near]]
    return max(inside, key=lambda pause: pause.seconds, default=Span(gap.end, gap.end))
