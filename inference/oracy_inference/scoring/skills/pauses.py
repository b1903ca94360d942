"""What long pauses cost. The encoder never hears them, so a formula stands in for it.

Among the experts' sentences, fluency falls in step with the share of time spent in long pauses
(from 7.8 with none, by 8.0 for the whole), so it is scaled by the share that is left.
"""

import numpy as np

from oracy_inference.schema.report import Skill
from oracy_inference.schema.sound_tracks import UTTERANCE_GAP_ROWS, VOICE_ROW_SECONDS

FREE_INSIDE_A_CLAUSE_SECONDS = UTTERANCE_GAP_ROWS * VOICE_ROW_SECONDS
FREE_BETWEEN_CLAUSES_SECONDS = 1.5
LONGEST_COUNTED_SECONDS = 8.0  # more is an interruption, not a search for words
COST = {Skill.FLUENCY: 1.0, Skill.PROSODY: 0.0, Skill.PRONUNCIATION: 0.0, Skill.OVERALL: 1 / 3}


def left_by_pauses(
    spoken_seconds: float, pauses: np.ndarray, between_clauses: np.ndarray | bool
) -> np.ndarray:
    """[skills]: what to multiply each score by. `pauses` are lengths in seconds."""
    counted = np.minimum(pauses, LONGEST_COUNTED_SECONDS)
    free = np.where(between_clauses, FREE_BETWEEN_CLAUSES_SECONDS, FREE_INSIDE_A_CLAUSE_SECONDS)
    lost = np.maximum(counted - free, 0).sum() / (spoken_seconds + counted.sum())
    return np.array([1 - COST[skill] * lost for skill in Skill])
