"""How far a transcript is from the text that was to be read."""

import math
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from oracy_inference.schema.report import Speaker
from oracy_inference.scoring.phones import transcribed_words


def word_error_rate(readings: Sequence[tuple[list[str], Speaker]]) -> float:
    errors = sum(
        Levenshtein.distance(text, transcribed_words(found.words)) for text, found in readings
    )
    return errors / sum(len(text) for text, _ in readings) if readings else math.nan
