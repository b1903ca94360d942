"""One sentence's numbers, read the same way from the original and from a take.

None is for what could not be measured.
"""

import math
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import fmean, median

from oracy_inference.feedback.spoken import phrase_words
from oracy_inference.schema.report import (
    LONG_PAUSE_SECONDS,
    TIMELINE_STEP_SECONDS,
    EventKind,
    Lane,
    Mark,
    MarkedWord,
    Measure,
    Sentence,
    Span,
    Speaker,
    Topic,
    Word,
)

HESITATIONS = {EventKind.FILLER, EventKind.REPEAT, EventKind.RESTART}
FEWEST_WORDS = 4
FEWEST_STEPS = 4
TUNES = {EventKind.FLAT_VOICE, EventKind.LIVELY_VOICE}


def _middle_in(start: float, end: float, span: Span) -> bool:
    return span.start <= (start + end) / 2 < span.end


def words_in(speaker: Speaker, span: Span) -> list[Word]:
    return [word for word in speaker.words if _middle_in(word.start, word.end, span)]


def _marks_in(speaker: Speaker, span: Span) -> list[MarkedWord]:
    """Free speech has none, and a skipped word has no time."""
    return [
        word
        for word in speaker.reading
        if word.start is not None
        and word.end is not None
        and _middle_in(word.start, word.end, span)
    ]


def _silences_in(speaker: Speaker, span: Span) -> list[Span]:
    """Pauses and the wait before the talk, cut to `span`. None follows its last word."""
    words = words_in(speaker, span)
    if not words:
        return []
    spoken = Span(span.start, words[-1].start)
    waits = [Span(0.0, turn.start) for turn in speaker.turns[:1]]
    return [
        Span(max(silence.start, span.start), min(silence.end, span.end))
        for silence in [*waits, *speaker.pauses]
        if silence.overlaps(spoken)
    ]


def _pauses_between(speaker: Speaker, words: list[Word]) -> list[Span]:
    first, last = words[0], words[-1]
    return [pause for pause in speaker.pauses if first.start < pause.start < pause.end < last.end]


def missing_words(text: str, heard: Iterable[str]) -> int:
    """How many words of `text` are not among `heard`, in order."""
    wanted, found = phrase_words(text), phrase_words(" ".join(heard))
    blocks = SequenceMatcher(None, wanted, found, autojunk=False).get_matching_blocks()
    return len(wanted) - sum(block.size for block in blocks)


def longest_pause(speaker: Speaker, sentence: Sentence) -> float | None:
    if not words_in(speaker, sentence):
        return None
    return max((silence.seconds for silence in _silences_in(speaker, sentence)), default=0.0)


def pause_count(speaker: Speaker, sentence: Sentence) -> float | None:
    words = words_in(speaker, sentence)
    return len(_pauses_between(speaker, words)) if words else None


def longest_run(speaker: Speaker, sentence: Sentence) -> float | None:
    if not (words := words_in(speaker, sentence)):
        return None
    start, end = words[0].start, words[-1].end
    breaks = [Span(start, start), *_pauses_between(speaker, words), Span(end, end)]
    return max(after.start - before.end for before, after in pairwise(breaks))


def pace(speaker: Speaker, sentence: Sentence) -> float | None:
    """Without long pauses, or one wait would pass for slowing down. Words are counted against
    the sentence, since the recogniser's own count can differ by a third for the same sound."""
    words = words_in(speaker, sentence)
    if len(words) < FEWEST_WORDS or any(e.kind is EventKind.UNSURE_WORDS for e in speaker.events):
        return None
    pauses = [pause.seconds for pause in _pauses_between(speaker, words)]
    waited = sum(seconds for seconds in pauses if seconds >= LONG_PAUSE_SECONDS)
    count = len(_marks_in(speaker, sentence) or sentence.text.split())
    return 60 * count / (words[-1].end - words[0].start - waited)


def fade(speaker: Speaker, sentence: Sentence) -> float | None:
    """The last third against the rest, so that the microphone's own level cancels out."""
    levels = speaker.steps(Lane.LOUDNESS, sentence)
    if len(levels) < FEWEST_STEPS:
        return None
    split = -math.ceil(len(levels) / 3)
    return max(0.0, median(levels[:split]) - median(levels[split:]))


def pitch_range(speaker: Speaker, sentence: Sentence) -> float | None:
    """Of the talk or the passage that the sentence is. The timeline is too coarse for this."""
    if all(sentence.start <= turn.start and turn.end <= sentence.end for turn in speaker.turns):
        return speaker.measures.get(Measure.PITCH_RANGE_SEMITONES)
    passages = (e for e in speaker.events if e.kind in TUNES and e.overlaps(sentence))
    return max((passage.values["semitones"] for passage in passages), default=None)


def hesitations(speaker: Speaker, sentence: Sentence) -> float | None:
    if Topic.FILLERS in speaker.not_measured or not speaker.words:
        return None
    return sum(event.kind in HESITATIONS and event.overlaps(sentence) for event in speaker.events)


def faulty_words(speaker: Speaker, sentence: Sentence, *, unclear_too: bool) -> float | None:
    marked = _marks_in(speaker, sentence)
    right = (w.text for w in marked if w.mark is Mark.READ and not (unclear_too and w.unclear))
    return missing_words(sentence.text, right) if marked else None


def time_spent(lane: Lane) -> Callable[[Speaker, Sentence], float | None]:
    def read(speaker: Speaker, sentence: Sentence) -> float | None:
        shares = speaker.steps(lane, sentence)
        is_seen = len(shares) >= max(FEWEST_STEPS, sentence.seconds / TIMELINE_STEP_SECONDS / 2)
        return 100 * fmean(shares) if is_seen else None

    return read
