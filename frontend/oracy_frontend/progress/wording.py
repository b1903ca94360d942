"""Progress in plain words, the same on the pages and on paper."""

from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from oracy_frontend.progress.changes import Change, Growth, Habit, HabitChange, Level, ScoreChange
from oracy_frontend.progress.records import Period, Progress
from oracy_frontend.report.scores import SKILL_WORDS
from oracy_frontend.report.wording import tenths
from oracy_inference.schema.report import Skill
from oracy_inference.schema.translation import gettext_noop

# A lower score gets no warning colour: it is not an error.
CHANGE_WORDS = {
    Change.HIGHER: (gettext_noop("Higher"), "good"),
    Change.SAME: (gettext_noop("About the same"), "plain"),
    Change.LOWER: (gettext_noop("Lower for now"), "info"),
}
HABIT_WORDS = {
    Habit.WORDS_PER_MINUTE: (gettext_noop("Words in a minute"), 0),
    Habit.MEAN_RUN_WORDS: (gettext_noop("Words between two pauses"), 1),
    Habit.LONG_PAUSES_PER_MINUTE: (gettext_noop("Long pauses in a minute"), 1),
}


@dataclass(frozen=True)
class ScoreRow:
    skill: Skill
    name: str
    before: Level | None
    now: Level
    verdict: str
    tone: str


def skill_name(skill: Skill) -> str:
    return _(SKILL_WORDS[skill][0])


def score_rows(changes: list[ScoreChange]) -> list[ScoreRow]:
    """In the order of the report's scores."""
    rows = []
    for one in sorted(changes, key=lambda one: list(SKILL_WORDS).index(one.skill)):
        words, tone = CHANGE_WORDS[one.change] if one.change else ("", "plain")
        name = skill_name(one.skill)
        rows.append(ScoreRow(one.skill, name, one.before, one.now, words and _(words), tone))
    return rows


def has_fallen(changes: list[ScoreChange]) -> bool:
    return any(one.change == Change.LOWER for one in changes)


def habit_row(change: HabitChange) -> tuple[str, list[str]]:
    name, places = HABIT_WORDS[change.habit]
    values = (change.before, change.now)
    return _(name), [
        "" if one is None else number_format(round(one, places), places) for one in values
    ]


def range_in_words(level: Level) -> str:
    return _("Probably %(low)s to %(high)s") % {
        "low": tenths(level.low),
        "high": tenths(level.high),
    }


def kind_name(is_reading: bool) -> str:
    return _("Reading aloud") if is_reading else _("Speaking freely")


def basis_of(growth: Growth) -> str:
    if growth.recordings == 1:
        return _("There is one recording, so there is nothing to compare yet.")
    if growth.averaged == 1:
        return _("We compare the first recording with the last one.")
    return _("We compare the first %(count)d recordings with the last %(count)d, on average.") % {
        "count": growth.averaged
    }


def day(when: date) -> str:
    return date_format(when, "DATE_FORMAT")


def short_day(when: date) -> str:
    return date_format(when, "MONTH_DAY_FORMAT")


def period_in_words(period: Period) -> str:
    if period.start is None:
        return _("Up to %(end)s") % {"end": day(period.end)}
    return _("From %(start)s to %(end)s") % {"start": day(period.start), "end": day(period.end)}


def totals(progress: Progress) -> list[tuple[int, str]]:
    """Each is a number, and the words that stand under it."""
    count, seconds = len(progress.entries), round(progress.speaking_seconds)
    minutes = round(seconds / 60)
    spoken = (minutes, ngettext("minute of speaking", "minutes of speaking", minutes))
    if seconds < 120:
        spoken = (seconds, ngettext("second of speaking", "seconds of speaking", seconds))
    days = len({entry.time.date() for entry in progress.entries})
    return [
        (count, ngettext("recording", "recordings", count)),
        spoken,
        (days, ngettext("day with a recording", "days with a recording", days)),
    ]


def how_often(count: int, progress: Progress) -> str:
    total = len(progress.entries)
    return ngettext(
        "In %(count)d of %(total)d recording", "In %(count)d of %(total)d recordings", total
    ) % {"count": count, "total": total}


def left_out_in_words(progress: Progress) -> str:
    if not progress.left_out:
        return ""
    return ngettext(
        "%(count)d recording is not counted, because we could not score it fairly.",
        "%(count)d recordings are not counted, because we could not score them fairly.",
        progress.left_out,
    ) % {"count": progress.left_out}
