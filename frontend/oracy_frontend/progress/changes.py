"""Whether scores moved by more than their own uncertainty."""

from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import fmean

from oracy_frontend.progress.summary import Entry, Summary
from oracy_inference.schema.report import Measure, Skill

# About the scores' mean error. It matters where a range is cut short by the end of the scale.
SMALLEST_CHANGE = 0.5
MOST_AVERAGED = 3


class Change(StrEnum):
    HIGHER = auto()
    SAME = auto()
    LOWER = auto()


class Habit(StrEnum):
    """A measure that a child can picture, and that does not grow with a recording's length."""

    WORDS_PER_MINUTE = auto()
    MEAN_RUN_WORDS = auto()
    LONG_PAUSES_PER_MINUTE = auto()


@dataclass(frozen=True)
class Level:
    """A score and its range."""

    value: float
    low: float
    high: float

    def is_above(self, other: "Level") -> bool:
        is_apart = self.value > other.high and other.value < self.low
        return is_apart and round(self.value - other.value, 1) >= SMALLEST_CHANGE


@dataclass(frozen=True)
class ScoreChange:
    skill: Skill
    before: Level | None
    now: Level

    @property
    def change(self) -> Change | None:
        if self.before is None:
            return None
        if self.now.is_above(self.before):
            return Change.HIGHER
        return Change.LOWER if self.before.is_above(self.now) else Change.SAME


@dataclass(frozen=True)
class HabitChange:
    habit: Habit
    before: float | None
    now: float


@dataclass(frozen=True)
class Growth:
    """In one kind of speech: the mean of the first `averaged` recordings, and of the last."""

    is_reading: bool
    recordings: int
    averaged: int
    scores: list[ScoreChange]
    habits: list[HabitChange]


def level_of(entries: list[Entry], skill: Skill) -> Level | None:
    """The mean. Its range is not narrowed, since much of the error belongs to the speaker."""
    rows = [
        (score, *entry.summary.score_ranges.get(skill, (score, score)))
        for entry in entries
        if (score := entry.summary.scores.get(skill)) is not None
    ]
    return Level(*(round(fmean(column), 1) for column in zip(*rows, strict=True))) if rows else None


def score_changes(before: list[Entry], now: list[Entry]) -> list[ScoreChange]:
    return [
        ScoreChange(skill, level_of(before, skill), level)
        for skill in Skill
        if (level := level_of(now, skill))
    ]


def growth_by_kind(entries: list[Entry]) -> list[Growth]:
    """`entries` are oldest first. A reading is never compared with free speech."""
    kinds = {
        is_reading: [entry for entry in entries if entry.summary.is_reading == is_reading]
        for is_reading in (False, True)
    }
    return [_growth(is_reading, alike) for is_reading, alike in kinds.items() if alike]


def _growth(is_reading: bool, entries: list[Entry]) -> Growth:
    count = min(MOST_AVERAGED, len(entries) // 2)
    before, now = entries[:count], entries[-max(1, count) :]
    habits = [
        HabitChange(habit, _mean_habit(before, habit), value)
        for habit in Habit
        if (value := _mean_habit(now, habit)) is not None
    ]
    return Growth(is_reading, len(entries), len(now), score_changes(before, now), habits)


def _mean_habit(entries: list[Entry], habit: Habit) -> float | None:
    values = [value for entry in entries if (value := _habit(entry.summary, habit)) is not None]
    return round(fmean(values), 1) if values else None


def _habit(summary: Summary, habit: Habit) -> float | None:
    if habit != Habit.LONG_PAUSES_PER_MINUTE:
        return summary.measures.get(Measure(habit))
    pauses = summary.measures.get(Measure.LONG_PAUSE_COUNT)
    seconds = summary.measures.get(Measure.SPEAKING_SECONDS)
    return 60 * pauses / seconds if pauses is not None and seconds else None
