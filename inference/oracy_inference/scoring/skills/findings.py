"""The scores as they are reported."""

from itertools import pairwise
from statistics import NormalDist

import numpy as np

from oracy_inference.schema.report import Skill, Span, Speaker
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.scoring.language.flow import between_clauses
from oracy_inference.scoring.skills.judge import Judgement
from oracy_inference.scoring.skills.pauses import left_by_pauses
from oracy_inference.scoring.sound.speech import Speech

RANGE_HOLDS = 0.8


def score_findings(speech: Speech, judgement: Judgement, text_read_share: float = 1.0) -> Speaker:
    """As with the experts, text that was left unread lowers only the overall score."""

    def counts(span: Span) -> bool:
        return span.overlaps(judgement.span) and speech.is_english(span)

    is_inside = [counts(before) and counts(after) for before, after in pairwise(speech.bursts)]
    left = left_by_pauses(
        max(sum(burst.seconds for burst in filter(counts, speech.bursts)), VOICE_ROW_SECONDS),
        np.array([pause.seconds for pause in speech.pauses])[is_inside],
        np.array(between_clauses(speech))[is_inside],
    )
    scores = judgement.scores * left * [text_read_share if s is Skill.OVERALL else 1 for s in Skill]
    reach = NormalDist().inv_cdf((1 + RANGE_HOLDS) / 2) * judgement.deviations
    middle, low, high = np.clip([scores, scores - reach, scores + reach], 0, 10).round(1).tolist()
    return Speaker(
        scores=dict(zip(Skill, middle, strict=True)),
        score_ranges=dict(zip(Skill, zip(low, high, strict=True), strict=True)),
    )
