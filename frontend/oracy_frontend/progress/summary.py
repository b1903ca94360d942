"""The little of a report that progress needs. It has no place for anything inferred."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from msgspec import Struct

from oracy_inference.feedback.estimate import INFERRED_TOPICS
from oracy_inference.feedback.subjects import Derived
from oracy_inference.schema.report import (
    EventKind,
    Measure,
    Moment,
    MomentKind,
    Report,
    Skill,
    Topic,
)

ANY_STRETCH = (EventKind.TALK, Derived.SENTENCE)


class Point(Struct):
    """A moment, without its evidence."""

    key: str
    kind: MomentKind
    topic: Topic
    title: str
    text: str
    exercise: str
    leads: bool
    sentence: str = ""  # what the exercise calls "this sentence"
    habit: str = ""  # the points that share it and their topic say the same thing


class Summary(Struct):
    is_reading: bool
    scores: dict[Skill, float]
    score_ranges: dict[Skill, tuple[float, float]]
    measures: dict[Measure, float]
    points: list[Point]
    not_measured: dict[Topic, str]


@dataclass(frozen=True)
class Entry:
    """One recording. `time` is in the school's zone, and `disputed` holds keys of points."""

    recording_id: UUID
    time: datetime
    task_title: str
    class_name: str
    summary: Summary
    disputed: frozenset[str] = frozenset()
    left_out: frozenset[Topic] = frozenset()  # by an accommodation, perhaps a later one

    def points(self, kind: MomentKind) -> list[Point]:
        """In reading order, without those that were marked as wrong or are left out."""
        of_kind = (point for point in self.summary.points if point.kind == kind)
        shown = (point for point in of_kind if point.topic not in self.left_out)
        return [point for point in shown if point.key not in self.disputed]


def summarise(report: Report) -> Summary:
    speaker = report.speakers[0]
    return Summary(
        is_reading=report.read_aloud_text is not None,
        scores=speaker.scores,
        score_ranges=speaker.score_ranges,
        measures=speaker.measures,
        points=[
            _point(one)
            for one in speaker.feedback
            if one.state is None and one.topic not in INFERRED_TOPICS
        ],
        not_measured=speaker.not_measured,
    )


def _point(moment: Moment) -> Point:
    return Point(
        moment.key,
        moment.kind,
        moment.topic,
        moment.title,
        moment.simple_text,
        moment.exercise,
        moment.leads,
        moment.sentence.text if moment.sentence else "",
        moment.template if moment.subject in ANY_STRETCH else moment.subject,
    )
