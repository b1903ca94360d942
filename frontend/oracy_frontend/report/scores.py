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
ENCOURAGE_BELOW = 5
# With more of the text read than this, Overall loses 0.3 at most.
EXPLAIN_BELOW_SHARE = 0.97


@dataclass(frozen=True)
class Score:
    name: str
    meaning: str
    value: float
    range: tuple[float, float] | None


@dataclass(frozen=True)
class Scoreboard:
    scores: list[Score]
    is_low: bool
    why_missing: str | None
    why_overall_is_lower: str | None


def scoreboard(speaker: Speaker) -> Scoreboard:
    scores = [
        Score(_(name), _(meaning), speaker.scores[skill], speaker.score_ranges.get(skill))
        for skill, (name, meaning) in SKILL_WORDS.items()
        if skill in speaker.scores
    ]
    reason = speaker.not_measured.get(Topic.SCORES)
    # Overall also falls with unread text, which says nothing of how hard the language is.
    skills = (value for skill, value in speaker.scores.items() if skill != Skill.OVERALL)
    is_low = any(value < ENCOURAGE_BELOW for value in skills)
    return Scoreboard(scores, is_low, reason and _(reason), _unread_text(speaker))


def _unread_text(speaker: Speaker) -> str | None:
    if speaker.measures.get(Measure.TEXT_READ_SHARE, 1) >= EXPLAIN_BELOW_SHARE:
        return None
    marks = [word.mark for word in speaker.reading if word.mark != Mark.ADDED]
    return ngettext(
        "We heard %(heard)d of the %(total)d word, so Overall is lower.",
        "We heard %(heard)d of the %(total)d words, so Overall is lower.",
        len(marks),
    ) % {"heard": len(marks) - marks.count(Mark.SKIPPED), "total": len(marks)}
