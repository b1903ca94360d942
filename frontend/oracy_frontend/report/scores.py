"""The suggested scores in plain words, or the reason why there are none."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Skill, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop

SKILL_WORDS = {
    Skill.OVERALL: (gettext_noop("Overall"), gettext_noop("All of your speaking, together")),
    Skill.FLUENCY: (gettext_noop("Fluency"), gettext_noop("How smoothly you keep going")),
    Skill.PRONUNCIATION: (gettext_noop("Pronunciation"), gettext_noop("How clear your words are")),
    Skill.PROSODY: (gettext_noop("Prosody"), gettext_noop("The rhythm and tune of your voice")),
}
ENCOURAGE_BELOW = 5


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


def scoreboard(speaker: Speaker) -> Scoreboard:
    scores = [
        Score(_(name), _(meaning), speaker.scores[skill], speaker.score_ranges.get(skill))
        for skill, (name, meaning) in SKILL_WORDS.items()
        if skill in speaker.scores
    ]
    reason = speaker.not_measured.get(Topic.SCORES)
    is_low = any(score.value < ENCOURAGE_BELOW for score in scores)
    return Scoreboard(scores, is_low, reason and _(reason))
