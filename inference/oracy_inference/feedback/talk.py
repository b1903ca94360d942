"""What can be asked about a whole recording. An answer that is not known is None."""

import math
from bisect import bisect_left, bisect_right
from functools import cached_property
from statistics import median

from oracy_inference.feedback.guidance import Guidance, LeftOut
from oracy_inference.feedback.occasions import Occasion, find_occasions
from oracy_inference.feedback.spoken import Spoken
from oracy_inference.feedback.subjects import PICTURE_FAULTS, SUBJECTS, Derived
from oracy_inference.feedback.vocabulary import MEASURES
from oracy_inference.schema.report import EventKind, Lane, Measure, Report, Skill, Span, Topic

FROM_WORDS = {Topic.VOCABULARY, Topic.IDEAS, Topic.RELEVANCE, Topic.FILLERS}
FROM_SOUND = {Topic.PACE, Topic.PAUSES, Topic.VOICE, *FROM_WORDS}
# Where one of these was observed, it would be unfair to speak of those topics.
SPOILS = {
    EventKind.TOO_NOISY_TO_SCORE: FROM_SOUND,
    EventKind.UNSURE_WORDS: FROM_WORDS,
    EventKind.OTHER_TEXT: {Topic.READING, Topic.PRONUNCIATION},
}
ASIDE_SECONDS = 0.3  # detectors differ by this much on where a thing ends


class Talk:
    def __init__(self, report: Report, guidance: Guidance) -> None:
        (self.speaker,) = report.speakers
        self.report, self._guidance = report, guidance
        self.spoken = Spoken(self.speaker)
        turns = self.speaker.turns or [Span(0, report.duration)]
        self.span = Span(turns[0].start, turns[-1].end)
        found = find_occasions(self.speaker, self.spoken, report.duration)
        self.hidden_topics = guidance.hidden_topics.union(
            *(topics for kind, topics in SPOILS.items() if kind in found)
        )
        self._occasions = {name: found.get(name, []) for name in self._knowable(found)}

    def _knowable(self, found: dict[str, list[Occasion]]) -> set[str]:
        unmeasured = self.speaker.not_measured.keys() - {Topic.VOCABULARY}
        hidden = (
            set(map(str, PICTURE_FAULTS)) if LeftOut.CAMERA in self._guidance.left_out else set()
        )
        if Topic.IDEAS in self.hidden_topics:
            hidden.add(Derived.SENTENCE)
        return {
            name
            for name, subject in SUBJECTS.items()
            if subject.topic not in self.hidden_topics
            and (name in found or subject.topic not in unmeasured)
        } - hidden

    def occasions(self, subject: str) -> list[Occasion] | None:
        """None if the subject was not measured, or must be left out."""
        return self._occasions.get(subject)

    @cached_property
    def facts(self) -> dict[str, float | None]:
        targets, last = self.speaker.target_words, self._guidance.last
        return {
            "reading": bool(self.report.read_aloud_text),
            "on_topic": self.speaker.on_topic,
            "fluency_score": self.speaker.scores.get(Skill.FLUENCY),
            "targets_used": sum(bool(target.uses) for target in targets),
            "targets_set": len(targets),
            **{measure.value: value for measure, value in self.speaker.measures.items()},
            **{f"last_{name}": value for name, value in (last.measures if last else {}).items()},
        }

    def change(self, measure: str) -> float | None:
        now, before = self.facts.get(measure), self.facts.get(f"last_{measure}")
        is_hidden = MEASURES[Measure(measure)].topic in self.hidden_topics
        return None if now is None or before is None or is_hidden else now - before

    @cached_property
    def last_templates(self) -> set[str]:
        last = self._guidance.last
        return {moment.template for moment in last.feedback} if last else set()

    @cached_property
    def last_advice(self) -> set[str]:
        """The subjects of last time's next steps and notices."""
        told = self._guidance.last.feedback if self._guidance.last else []
        return {moment.subject for moment in told if moment.kind != "strength"}

    def loudness(self, span: Span) -> float | None:
        known = self.speaker.steps(Lane.LOUDNESS, span)
        return median(known) - self._usual_loudness if known else None

    @cached_property
    def _usual_loudness(self) -> float:
        return median(each for each in self.speaker.timeline[Lane.LOUDNESS] if each is not None)


def _ended_by(occasions: list[Occasion], time: float) -> int:
    """One subject's occasions do not nest, so their ends are in order too."""
    return bisect_right(occasions, time, key=lambda each: each.end)


def _started_before(occasions: list[Occasion], time: float) -> int:
    return bisect_left(occasions, time, key=lambda each: each.start)


def covered(occasions: list[Occasion], span: Span) -> float:
    across = occasions[_ended_by(occasions, span.start) : _started_before(occasions, span.end)]
    seconds = sum(min(each.end, span.end) - max(each.start, span.start) for each in across)
    return min(seconds / span.seconds, 1) if span.seconds else 0


def started_in(occasions: list[Occasion], span: Span) -> int:
    return _started_before(occasions, span.end) - _started_before(occasions, span.start)


def seconds_since(occasions: list[Occasion], span: Span) -> float:
    ended = _ended_by(occasions, min(span.start + ASIDE_SECONDS, (span.start + span.end) / 2))
    return max(span.start - occasions[ended - 1].end, 0) if ended else math.inf


def seconds_until(occasions: list[Occasion], span: Span) -> float:
    started = _started_before(occasions, max(span.end - ASIDE_SECONDS, (span.start + span.end) / 2))
    return max(occasions[started].start - span.end, 0) if started < len(occasions) else math.inf
