"""The suggested scores in plain words, or the reason why there are none."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from oracy_inference.schema.report import Mark, Measure, Skill, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop

SKILL_WORDS = {
    Skill.OVERALL: (gettext_noop("Overall"), gettext_noop("All of your speaking, together")),
    Skill.FLUENCY: (gettext_noop("Fluency"), gettext_noop("How smoothly you keep going")),
    Skill.PRONUNCIATION: (gettext_noop("Pronunciation"), gettext_noop("How clear your words are")),
    Skill.PROSODY: (gettext_noop("Rhythm"), gettext_noop("How your voice moves (prosody)")),
}
# From the lowest whole score of each band. The bands are those of the scales on which the experts
# scored; Overall has none there, and mostly follows pronunciation.
LEVELS = {
    Skill.OVERALL: {
        9: gettext_noop("Very easy to listen to."),
        7: gettext_noop("Good, with a few things to work on."),
        5: gettext_noop("People can follow your main ideas."),
        0: gettext_noop("Some parts are still hard to follow."),
    },
    Skill.FLUENCY: {
        8: gettext_noop("You speak smoothly most of the time."),
        6: gettext_noop("You keep going, with a few stops."),
        4: gettext_noop("You often stop or start again."),
        0: gettext_noop("You still need a lot of time between words."),
    },
    Skill.PRONUNCIATION: {
        9: gettext_noop("Your words are very clear."),
        7: gettext_noop("Most of your words are clear."),
        5: gettext_noop("People can understand you. Many sounds need practice."),
        0: gettext_noop("Many words are not clear yet."),
    },
    Skill.PROSODY: {
        9: gettext_noop("Your voice has a natural rhythm."),
        7: gettext_noop("Your rhythm is mostly steady."),
        5: gettext_noop("Your rhythm is not steady yet."),
        0: gettext_noop("You are still finding the rhythm of English."),
    },
}
ENCOURAGE_BELOW = 5
# With more of the text read than this, Overall loses 0.3 at most.
EXPLAIN_BELOW_SHARE = 0.97


@dataclass(frozen=True)
class Level:
    lowest: int
    highest: int
    words: str


@dataclass(frozen=True)
class Score:
    name: str
    meaning: str
    value: float
    range: tuple[float, float] | None
    levels: list[Level]  # the highest first
    level: Level | None  # None where the score is not only about speaking


@dataclass(frozen=True)
class Scoreboard:
    scores: list[Score]
    is_low: bool
    why_missing: str | None
    why_overall_is_lower: str | None


def scoreboard(speaker: Speaker) -> Scoreboard:
    unread = _unread_text(speaker)
    scores = [
        _score(speaker, skill, has_level=not (unread and skill == Skill.OVERALL))
        for skill in SKILL_WORDS
        if skill in speaker.scores
    ]
    reason = speaker.not_measured.get(Topic.SCORES)
    # Overall also falls with unread text, which says nothing of how hard the language is.
    skills = (value for skill, value in speaker.scores.items() if skill != Skill.OVERALL)
    is_low = any(value < ENCOURAGE_BELOW for value in skills)
    return Scoreboard(scores, is_low, reason and _(reason), unread)


def _score(speaker: Speaker, skill: Skill, *, has_level: bool) -> Score:
    value, (name, meaning) = speaker.scores[skill], SKILL_WORDS[skill]
    tops = [10, *(lowest - 1 for lowest in LEVELS[skill])]
    levels = [
        Level(lowest, highest, _(words))
        for (lowest, words), highest in zip(LEVELS[skill].items(), tops, strict=False)
    ]
    # The nearest whole score to the one that is shown.
    level = next(level for level in levels if round(value, 1) >= level.lowest - 0.5)
    likely = speaker.score_ranges.get(skill)
    return Score(_(name), _(meaning), value, likely, levels, level if has_level else None)


def _unread_text(speaker: Speaker) -> str | None:
    if speaker.measures.get(Measure.TEXT_READ_SHARE, 1) >= EXPLAIN_BELOW_SHARE:
        return None
    marks = [word.mark for word in speaker.reading if word.mark != Mark.ADDED]
    return ngettext(
        "We heard %(heard)d of the %(total)d word, so Overall is lower.",
        "We heard %(heard)d of the %(total)d words, so Overall is lower.",
        len(marks),
    ) % {"heard": len(marks) - marks.count(Mark.SKIPPED), "total": len(marks)}
