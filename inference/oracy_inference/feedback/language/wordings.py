"""Parses and fills a wording, such as `You stopped [after “{words_before}”|here].`"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from oracy_inference.feedback.language.mistakes import MistakeError
from oracy_inference.feedback.language.tokens import plain
from oracy_inference.feedback.language.triggers import Name
from oracy_inference.schema.translation import gettext_noop

PIECE = re.compile(r"\{(?P<name>[^{}\[\]]*)\}|[{}\[\]|]|[^{}\[\]|]+")

STRAY_BRACE = gettext_noop("Put the name of one fact between { and }, like {length}.")
NESTED = gettext_noop("One [ ] cannot be inside another.")
NEVER_CLOSED = gettext_noop("This bracket is never closed.")
NEVER_OPENED = gettext_noop("This bracket closes nothing.")

Run = list[str | Name]
Choice = list[Run]  # the first run whose facts are all known is used
Wording = list[Choice]


@lru_cache(maxsize=4096)
def parse_wording(text: str) -> Wording:
    wording: Wording = [[[]]]
    opened: re.Match[str] | None = None
    for piece in PIECE.finditer(plain(text)):
        if name := (piece["name"] or "").strip():
            wording[-1][-1].append(Name(*piece.span(), name.lower()))
        elif piece[0][0] in "{}":
            raise MistakeError(*piece.span(), STRAY_BRACE)
        elif piece[0] == "[":
            if opened:
                raise MistakeError(*piece.span(), NESTED)
            opened = piece
            wording.append([[]])
        elif piece[0] == "]":
            if not opened:
                raise MistakeError(*piece.span(), NEVER_OPENED)
            opened = None
            wording[-1].append([])  # so that it can always be left out
            wording.append([[]])
        elif piece[0] == "|" and opened:
            wording[-1].append([])
        else:
            wording[-1][-1].append(text[piece.start() : piece.end()])
    if opened:
        raise MistakeError(*opened.span(), NEVER_CLOSED)
    return wording


def names(wording: Wording) -> Iterator[Name]:
    return (each for choice in wording for run in choice for each in run if isinstance(each, Name))


def fill(wording: Wording, say: Callable[[Name], str | None]) -> str | None:
    """None if a fact outside brackets is not known."""
    text = ""
    for choice in wording:
        runs = ([say(each) if isinstance(each, Name) else each for each in run] for run in choice)
        if (whole := next((run for run in runs if None not in run), None)) is None:
            return None
        text += "".join(map(str, whole))
    return re.sub(r" (?=[.,!?])", "", " ".join(text.split()))
