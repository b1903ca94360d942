"""A list of target vocabulary, as a teacher types or pastes it."""

import re
import unicodedata

from oracy_inference.schema.translation import gettext_noop

LONGEST_LIST = 5_000  # characters
MOST_TARGETS = 50
MOST_WORDS_IN_TARGET = 6
LONGEST_TARGET = 60  # characters

LIST_TOO_LONG = gettext_noop("This list is too long. The limit is %(limit)d characters.")
TOO_MANY = gettext_noop("This list has %(count)d words or phrases. The limit is %(limit)d.")
TARGET_TOO_LONG = gettext_noop(
    "“%(start)s…” is too long for one phrase: the limit is %(words)d words and %(limit)d "
    "characters. Put a comma between words that are separate."
)

NOTE_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")  # "borrow (v.)", and "(1)"
NUMBERING = re.compile(r"(?<![^\s,;])(?:\d{1,3}(?:\)|\.(?!\d))|[a-zA-Z](?:\)|\.(?=\s)))")
SEPARATOR = re.compile(r"[;|\t•·◦▪●、]|(?<!\d)[,/]|[,/](?!\d)")  # not those of 1,000 or 24/7
FIRST_TO_LAST_LETTER = re.compile(r"[^\W_](?:.*[^\W_])?")
APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))


class TargetWordsError(ValueError):
    """`message` and `values` are apart so that a page can translate it."""

    def __init__(self, message: str, **values: int | str) -> None:
        super().__init__(message % values)
        self.message, self.values = message, values


def parse_target_words(typed: str) -> tuple[str, ...]:
    """Each word or phrase once, in order, without its bullet, number, quotes or note."""
    if len(typed) > LONGEST_LIST:
        raise TargetWordsError(LIST_TOO_LONG, limit=LONGEST_LIST)
    text = unicodedata.normalize("NFKC", typed.translate(APOSTROPHES))
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Cs"))
    text = NUMBERING.sub("\n", NOTE_IN_BRACKETS.sub(" ", text))
    targets: dict[str, str] = {}
    for entry in SEPARATOR.sub("\n", text).splitlines():
        if found := FIRST_TO_LAST_LETTER.search(entry):
            target = _checked(found[0].split())
            targets.setdefault(target.casefold(), target)
    if len(targets) > MOST_TARGETS:
        raise TargetWordsError(TOO_MANY, count=len(targets), limit=MOST_TARGETS)
    return tuple(targets.values())


def _checked(words: list[str]) -> str:
    target = " ".join(words)
    if len(words) > MOST_WORDS_IN_TARGET or len(target) > LONGEST_TARGET:
        raise TargetWordsError(
            TARGET_TOO_LONG, start=target[:20], words=MOST_WORDS_IN_TARGET, limit=LONGEST_TARGET
        )
    return target
