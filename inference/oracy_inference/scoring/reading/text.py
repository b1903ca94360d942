"""The read-aloud text as words: how each is written, and how it may be said."""
# ruff: noqa: RUF001  (typographic marks)

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from oracy_inference.scoring.phones import BLANK, pronounce, spoken_words
from oracy_inference.scoring.reading.ways import SIGNS, has_other_sound, is_shorthand, ways_to_say

_UNSPACED = re.compile(r"(?:(?<=[—–…,;!?/])|(?<=\.\.)|(?<=--)|(?<=[a-z]{2}\.))(?=[A-Za-z])")
_PIECE = re.compile(r".{1,60}")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\x00-\x08]")
_SAYABLE = re.compile(f"[A-Za-z0-9{SIGNS}]")
_OPENS = re.compile(r"[\"'“‘(\[]")
_ENDS_SENTENCE = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.!?:…]\W*$")
_PUNCTUATION = re.compile(r"^[\W_]+|[\W_]+$")
_LIST_NUMBER = re.compile(r"\(?\d{1,3}[.)]|\(?[a-zA-Z]\)")
_SPEAKER = re.compile(r"[A-Z][\w.]*:")
LONGEST_TITLE_WORDS = 10


@dataclass(frozen=True)
class Written:
    shown: str  # with its punctuation, and any marks that stand alone beside it
    core: str
    is_name: bool
    heard_pairs: frozenset[tuple[str, str]]
    is_optional: bool  # in a title, or a speaker's name: readers may say it or not

    @cached_property
    def spoken(self) -> tuple[str, ...]:
        """Of the ways to say it, the one that the transcript bears out best."""
        return max(ways_to_say(self.core), key=self._support)

    @cached_property
    def phones(self) -> tuple[int, ...]:
        return tuple(chain(*map(pronounce, self.spoken))) or (BLANK,)

    @property
    def is_shorthand(self) -> bool:
        return is_shorthand(self.core)

    @property
    def has_sure_sound(self) -> bool:
        return not (self.is_name or self.is_shorthand or any(map(has_other_sound, self.spoken)))

    def _support(self, way: tuple[str, ...]) -> float:
        pairs = list(pairwise(("", *way)))
        return sum(pair in self.heard_pairs for pair in pairs) / max(len(pairs), 1)


def written_words(text: str, heard: list[str]) -> list[Written]:
    """Sounds are worked out only when asked for, since most of a very long text is never read."""
    shown: list[list[str]] = []
    cores: list[str] = []
    waiting: list[str] = []
    inside_sentence: list[str] = []
    optional: set[int] = set()
    lines = list(filter(str.strip, _INVISIBLE.sub("", text).splitlines()))
    title_lines = int(_has_title(lines))
    for number, line in enumerate(lines):
        pieces = [p for part in _UNSPACED.sub(" ", line).split() for p in _PIECE.findall(part)]
        opens = True
        for place, piece in enumerate(pieces):
            numbers_line = not place and len(pieces) > 1 and _LIST_NUMBER.fullmatch(piece)
            if numbers_line or not _SAYABLE.search(unicodedata.normalize("NFKD", piece)):
                leads = waiting or not place or not shown
                (waiting if leads else shown[-1]).append(piece)
                continue
            if not opens and not _OPENS.match(piece):
                inside_sentence.append(piece)
            opens = bool(_ENDS_SENTENCE.search(piece))
            if number < title_lines or (
                not place and len(pieces) > 1 and _SPEAKER.fullmatch(piece)
            ):
                optional.add(len(cores))
            shown.append([*waiting, piece])
            cores.append(piece)
            waiting = []
    if shown:
        shown[-1] += waiting
    names = _names(inside_sentence)
    pairs = frozenset([*pairwise(heard), *(("", word) for word in heard)])
    return [
        Written(
            shown=" ".join(parts),
            core=core,
            is_name=core != core.lower() and _stem(core) in names,
            heard_pairs=pairs,
            is_optional=index in optional and len(optional) < len(cores),
        )
        for index, (parts, core) in enumerate(zip(shown, cores, strict=True))
    ]


def _has_title(lines: list[str]) -> bool:
    """A short first line with no full stop, over a new sentence in a text that has them."""
    return (
        len(lines) > 1
        and len(lines[0].split()) <= LONGEST_TITLE_WORDS
        and not re.search(r"[.!?,;…]\W*$", lines[0])
        and not re.match(r"\s*[a-z](?!\))", lines[1])
        and any(re.search("[.!?]", line) for line in lines[1:])
    )


def bare(word: str) -> str:
    return _PUNCTUATION.sub("", word)


def _names(inside_sentence: list[str]) -> set[str]:
    """Capitals tell nothing in a text that is all capitals, or that gives every word one."""
    capitalised = [word for word in inside_sentence if word != word.lower()]
    if len(capitalised) > 0.8 * len(inside_sentence):
        return set()
    return set(map(_stem, capitalised)) - {"i"}


def _stem(word: str) -> str:
    return "".join(spoken_words(word)).partition("'")[0]
