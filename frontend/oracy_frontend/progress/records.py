"""What the progress page, the report's comparison, the PDFs and the API are all made from."""

from dataclasses import dataclass
from datetime import date

from oracy_frontend.progress.changes import Growth, ScoreChange, growth_by_kind, score_changes
from oracy_frontend.progress.summary import Entry
from oracy_frontend.progress.themes import Theme, is_gone, recurring
from oracy_inference.schema.report import Measure

MOST_THEMES = 3


@dataclass(frozen=True)
class Period:
    """Days in the school's time zone, with both ends. No start means from the first recording."""

    start: date | None
    end: date


@dataclass(frozen=True)
class Progress:
    """`entries` are oldest first. `left_out` counts recordings that are flagged or unscored."""

    period: Period
    entries: list[Entry]
    left_out: int
    speaking_seconds: float
    growth: list[Growth]
    strengths: list[Theme]
    next_steps: list[Theme]
    gone: list[Theme]


@dataclass(frozen=True)
class Comparison:
    """`earlier` is the first and the last earlier attempt, or else one other piece of work."""

    entry: Entry
    earlier: list[Entry]
    is_same_task: bool

    @property
    def scores(self) -> list[ScoreChange]:
        return score_changes(self.earlier[-1:], [self.entry])


def progress_over(period: Period, entries: list[Entry], left_out: int = 0) -> Progress:
    steps = recurring(entries, "next_step")
    gone = [theme for theme in steps if is_gone(theme, entries)]
    seconds = sum(entry.summary.measures.get(Measure.SPEAKING_SECONDS, 0) for entry in entries)
    return Progress(
        period,
        entries,
        left_out,
        round(seconds, 1),
        growth_by_kind(entries),
        recurring(entries, "strength")[:MOST_THEMES],
        [theme for theme in steps if theme not in gone][:MOST_THEMES],
        list({theme.point.topic: theme for theme in gone}.values())[:MOST_THEMES],
    )
