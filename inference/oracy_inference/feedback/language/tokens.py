"""Cuts a trigger into tokens, however a keyboard or a word processor typed it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from oracy_inference.feedback.language.mistakes import MistakeError
from oracy_inference.schema.translation import gettext_noop

TOKEN = re.compile(
    r"""(?P<comma_number>[0-9]+,[0-9]+)
    |(?P<number>-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:\s*%)?)
    |(?P<name>[^\W\d]\w*)
    |(?P<text>"[^"]*"|'(?:[^']|'(?=\w))*')
    |(?P<comparison>[<>!=]=|=[<>]|<>|[<>=≥≤≠])
    |(?P<mark>[(),])
    |(?P<open_text>["'].*)
    |(?P<stray>\S)""",
    re.VERBOSE | re.DOTALL,
)
SPELLINGS = {"==": "=", "=>": ">=", "=<": "<=", "<>": "!=", "≥": ">=", "≤": "<=", "≠": "!="}
PLAIN = str.maketrans("“”„«»\u2018\u2019\u2212\u2013\u200b\ufeff", '"""""\'\'--  ')
FAULTS = {
    "comma_number": gettext_noop("Write this number with a point, like 1.5."),
    "open_text": gettext_noop("This quotation mark is never closed."),
    "stray": gettext_noop(
        "This sign means nothing here. Join conditions with “and”, “or” or “not”."
    ),
}


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int
    end: int


def plain(typed: str) -> str:
    """One character for each, so that positions still point into what was typed."""
    narrow = (unicodedata.normalize("NFKC", each) for each in typed)
    same_length = (new if len(new) == 1 else old for old, new in zip(typed, narrow, strict=True))
    return "".join(same_length).translate(PLAIN)


def tokens(trigger: str) -> Iterator[Token]:
    for match in TOKEN.finditer(plain(trigger)):
        kind, text = str(match.lastgroup), match[0].lower()
        if kind in FAULTS:
            raise MistakeError(*match.span(), FAULTS[kind])
        yield Token(kind, SPELLINGS.get(text, text), *match.span())
    yield Token("end", "", len(trigger), len(trigger))
