"""What people type, made plain and kept within its limits."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from oracy_backend.replies.models import LONGEST_CORRECTION, LONGEST_MESSAGE

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u02bc\u00b4`“”", "'''''\"\"")
_STOP_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])([,;!?]|(?<=\w\w)\.)(?=[^\W\d]\w|I\b)")
_IDEOGRAPHIC_STOPS = str.maketrans("。、", ".,")


def typed_message(text: str, field: str = "text", longest: int = LONGEST_MESSAGE) -> str:
    message = " ".join(_CONTROLS.sub(" ", text).split())
    if len(message) > longest:
        problem = _("This is too long. Use %(most)d characters or fewer.") % {"most": longest}
        raise ValidationError({field: problem})
    return message


def typed_words(text: str) -> str:
    """As a transcript has them: each holds a letter or a digit, and carries its punctuation."""
    plain = typed_message(text, longest=LONGEST_CORRECTION).translate(_STRAIGHT_QUOTES)
    plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", plain)).translate(_IDEOGRAPHIC_STOPS)
    words: list[str] = []
    for piece in _STOP_BETWEEN_WORDS.sub(r"\1 ", plain).split():
        if any(map(str.isalnum, piece)):
            words.append(piece)
        elif words:
            words[-1] += piece[len(piece.rstrip(".,;:!?")) :]
    return " ".join(words)
