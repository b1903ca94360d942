"""What the progress page and the comparison on a report show."""

from collections.abc import Callable
from uuid import UUID

from oracy_frontend.progress import wording
from oracy_frontend.progress.changes import level_of
from oracy_frontend.progress.chart import chart_lines, chart_ticks
from oracy_frontend.progress.records import Comparison, Progress
from oracy_frontend.progress.summary import Entry
from oracy_frontend.progress.themes import GONE_AFTER, Theme
from oracy_frontend.progress.topics import topic_name
from oracy_frontend.report.scores import SKILL_WORDS
from oracy_frontend.report.wording import tenths


def progress_context(progress: Progress, report_href: Callable[[UUID], str]) -> dict[str, object]:
    def cards(themes: list[Theme]) -> list[dict[str, object]]:
        return [
            {
                "name": topic_name(theme.point.topic),
                "how_often": wording.how_often(theme.recordings, progress),
                "point": theme.point,
                "href": f"{report_href(theme.entry.recording_id)}#moment-{theme.point.key}",
            }
            for theme in themes
        ]

    entries = progress.entries
    hrefs = [report_href(entry.recording_id) for entry in entries]
    chart = {
        "ticks": chart_ticks(entries),
        "stops": [
            {"href": href, "title": entry.task_title, "day": wording.day(entry.time)}
            for entry, href in zip(entries, hrefs, strict=True)
        ],
        "lines": {skill.value: chart_lines(entries, skill) for skill in SKILL_WORDS},
    }
    return {
        "progress": progress,
        "period_words": wording.period_in_words(progress.period),
        "left_out": wording.left_out_in_words(progress),
        "totals": wording.totals(progress),
        "skills": [(skill, wording.skill_name(skill)) for skill in SKILL_WORDS],
        "chart": chart,
        "chart_rows": [_chart_row(*pair) for pair in zip(entries, hrefs, strict=True)][::-1],
        "kinds": [
            {
                "name": wording.kind_name(growth.is_reading),
                "is_reading": growth.is_reading,
                "is_compared": growth.recordings > 1,
                "basis": wording.basis_of(growth),
                "scores": wording.score_rows(growth.scores),
                "habits": [wording.habit_row(habit) for habit in growth.habits],
                "has_fallen": wording.has_fallen(growth.scores),
            }
            for growth in progress.growth
        ],
        "strengths": cards(progress.strengths),
        "next_steps": cards(progress.next_steps),
        "gone": cards(progress.gone),
        "gone_after": GONE_AFTER,
    }


def comparison_context(comparison: Comparison) -> dict[str, object]:
    scores = comparison.scores
    return {
        "earlier": comparison.earlier,
        "is_same_task": comparison.is_same_task,
        "rows": [
            (row, [entry.summary.scores.get(row.skill) for entry in comparison.earlier])
            for row in wording.score_rows(scores)
        ],
        "has_fallen": wording.has_fallen(scores),
    }


def _chart_row(entry: Entry, href: str) -> dict[str, object]:
    return {
        "entry": entry,
        "href": href,
        "kind": wording.kind_name(entry.summary.is_reading),
        "scores": [
            (wording.skill_name(skill), tenths(level.value), wording.range_in_words(level))
            for skill in SKILL_WORDS
            if (level := level_of([entry], skill))
        ],
    }
