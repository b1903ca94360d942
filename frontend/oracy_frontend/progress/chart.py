"""Scores over time, for Plotly and for the PDF.

Recordings stand evenly in their order, since attempts minutes apart would hide each other.
"""

from datetime import timedelta
from math import ceil
from typing import TypedDict

from oracy_frontend.progress.changes import level_of
from oracy_frontend.progress.summary import Entry
from oracy_frontend.progress.wording import day, kind_name, range_in_words, short_day
from oracy_frontend.report.wording import tenths
from oracy_inference.schema.report import Skill

MOST_TICKS = 5
NEEDS_YEARS = timedelta(days=300)


class Dot(TypedDict):
    at: int  # which entry
    value: float
    low: float
    high: float
    label: str
    range: str


class Line(TypedDict):
    name: str
    is_reading: bool
    dots: list[Dot]


def chart_lines(entries: list[Entry], skill: Skill) -> list[Line]:
    dots: dict[bool, list[Dot]] = {False: [], True: []}
    for at, entry in enumerate(entries):
        if level := level_of([entry], skill):
            dots[entry.summary.is_reading].append(
                Dot(
                    at=at,
                    value=level.value,
                    low=level.low,
                    high=level.high,
                    label=tenths(level.value),
                    range=range_in_words(level),
                )
            )
    return [
        Line(name=kind_name(is_reading), is_reading=is_reading, dots=own)
        for is_reading, own in dots.items()
        if own
    ]


def chart_ticks(entries: list[Entry]) -> list[tuple[int, str]]:
    """The first recording, the last and a few between, with no day named twice."""
    if not entries:
        return []
    last = len(entries) - 1
    step = max(1, ceil(last / (MOST_TICKS - 1)))
    days = {entries[at].time.date(): at for at in [last, *range(0, last - step + 1, step)[::-1]]}
    name = day if entries[-1].time - entries[0].time > NEEDS_YEARS else short_day
    return sorted((at, name(one)) for one, at in days.items())
