"""What the feedback keeps coming back to. Habits are counted: templates vary on purpose."""

from dataclasses import dataclass
from datetime import datetime

from oracy_frontend.progress.summary import Entry, Point
from oracy_inference.schema.report import MomentKind, Topic

RECURS_FROM = 2
GONE_AFTER = 3


@dataclass(frozen=True)
class Theme:
    """`point` is the latest word on a habit, and `entry` the recording that it is about."""

    recordings: int
    entry: Entry
    point: Point


def recurring(entries: list[Entry], kind: MomentKind) -> list[Theme]:
    """`entries` are oldest first. The most frequent theme comes first, then the most recent."""
    latest: dict[tuple[Topic, str], Theme] = {}
    for entry in entries:
        firsts = {(point.topic, point.habit): point for point in reversed(entry.points(kind))}
        for habit, point in firsts.items():
            count = latest[habit].recordings if habit in latest else 0
            latest[habit] = Theme(count + 1, entry, point)
    themes = [theme for theme in latest.values() if theme.recordings >= RECURS_FROM]
    return sorted(themes, key=_importance, reverse=True)


def _importance(theme: Theme) -> tuple[int, datetime, int]:
    return theme.recordings, theme.entry.time, -theme.entry.summary.points.index(theme.point)


def is_gone(theme: Theme, entries: list[Entry]) -> bool:
    """Missing from the last few recordings in which it could have come up.

    A recording with no picture says nothing of the eyes, nor a reading of free speech. A point
    that was marked as wrong is not shown, but it did come up.
    """
    topic, kind = theme.point.topic, theme.point.kind
    chances = [
        entry.summary
        for entry in entries
        if entry.time > theme.entry.time
        and entry.summary.is_reading == theme.entry.summary.is_reading
        and topic not in entry.summary.not_measured
    ][-GONE_AFTER:]
    said = {(point.topic, point.kind) for summary in chances for point in summary.points}
    return len(chances) == GONE_AFTER and (topic, kind) not in said
