"""The transcript as plain words."""

import re
from dataclasses import dataclass

from oracy_inference.schema.report import Word
from oracy_inference.scoring.phones import spoken_words

_FILLER = re.compile(r"u+[hm]+|e+r+m*(?<!err)|e+h+m*|h?mm+|hm|a+h+")
_CLOSING_MARK = re.compile(r"(?<!\.)[.!?,;:][\"'”)\]]*$")  # "..." marks a hesitation, not an end
_TITLES = frozenset({"mr", "mrs", "ms", "dr"})


@dataclass(frozen=True)
class Token:
    text: str
    word: Word  # "well-known" is one word and two tokens
    closes: bool  # a full stop, a comma or the like follows

    @property
    def is_filler(self) -> bool:
        return _FILLER.fullmatch(self.text) is not None


def tokens_of(words: list[Word]) -> list[Token]:
    tokens = []
    for word in words:
        parts = spoken_words(word.text)
        has_mark = _CLOSING_MARK.search(word.text) is not None
        tokens += [
            Token(part, word, has_mark and place == len(parts) and part not in _TITLES)
            for place, part in enumerate(parts, start=1)
        ]
    return tokens


def without_fillers(words: list[Word]) -> list[Token]:
    return [token for token in tokens_of(words) if not token.is_filler]
