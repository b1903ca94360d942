"""Where the target words and phrases were used.

The transcript becomes one line of words, with a bar at each full stop or comma, and each target a
pattern to find in it.
"""

import re
from collections.abc import Iterable

from oracy_inference.schema.report import Span, TargetWord, Word
from oracy_inference.scoring.language.forms import forms_of, is_verb
from oracy_inference.scoring.language.spelling import american, in_full, readings
from oracy_inference.scoring.language.tokens import Token
from oracy_inference.scoring.phones import spoken_words

SURE_USE_PROBABILITY = 0.3

_OWNERS = ("my", "your", "his", "her", "its", "our", "their")
_SELVES = ("myself", "yourself", "himself", "herself", "ourselves", "yourselves", "themselves")
_STANDS_FOR = {
    **dict.fromkeys(("my", "your", "one's", "sb's", "someone's", "somebody's"), _OWNERS),
    **dict.fromkeys(("yourself", "oneself"), _SELVES),
    **dict.fromkeys(("a", "an"), ("a", "an")),
}
_ANY_OBJECT = frozenset({"sb", "sth", "smb", "smth", "somebody", "someone", "something"})
_PARTICLES = frozenset({"up", "down", "off", "out", "back", "away"})
_NEED_THEIR_ARTICLE = frozenset({"lot", "little", "few", "bit", "while", "most", "least"})
_BEFORE_A_VERB = """i you he she we they who am are was were have has had not just also often always
usually like likes love loves enjoy enjoys start started mother father mom dad grandma grandpa
grandmother grandfather brother sister friend uncle aunt cousin"""
_BEFORE_A_NOUN = (*_OWNERS, "the", "some", "many", "of", "green", "brown", "red", "yellow", "save")


def target_words(tokens: list[Token], targets: Iterable[str]) -> list[TargetWord]:
    pieces = [_piece(token) for token in tokens]
    line = "".join(pieces) + " "
    word_at = [token.word for token, piece in zip(tokens, pieces, strict=True) for _ in piece]
    return [TargetWord(target, _uses(target, line, word_at)) for target in targets]


def _piece(token: Token) -> str:
    return "".join(f" {american(part)}" for part in in_full(token.text)) + " |" * token.closes


def _uses(target: str, line: str, word_at: list[Word]) -> list[Span]:
    if not (words := _without_label(spoken_words(target))):
        return []
    uses = []
    for match in re.finditer(f"(?:{_pattern(words)})(?= )", line):
        first, last = word_at[match.start()], word_at[match.end() - 1]
        if (first.probability + last.probability) / 2 >= SURE_USE_PROBABILITY:
            uses.append(Span(first.start, last.end))
    return uses


def _without_label(words: list[str]) -> list[str]:
    """Word lists write "to borrow sth" and "an apple"."""
    while len(words) > 1 and words[-1] in _ANY_OBJECT:
        words = words[:-1]
    match words:
        case ["to", "be", _, *_]:
            return words
        case ["to", verb, *_] if is_verb(verb):
            return words[1:]
        case ["a" | "an" | "the", noun] if noun not in _NEED_THEIR_ARTICLE:
            return [noun]
    return words


def _pattern(words: list[str]) -> str:
    if len(words) == 1 and readings(words[0]) == [words]:
        forms = forms_of(words[0])
        choices = [_one_of(forms.sure)]
        for doubtful, cues in (
            (forms.as_verb, _BEFORE_A_VERB.split()),
            (forms.as_noun, _BEFORE_A_NOUN),
        ):
            if doubtful:
                behind = "|".join(f"(?<= {cue})" for cue in cues)
                choices.append(f"(?={_one_of(doubtful)})(?:{behind}){_one_of(doubtful)}")
        return "|".join(choices)
    slots = [_slot(word, place, len(words)) for place, word in enumerate(words)]
    if len(words) == 2 and words[1] in _PARTICLES and is_verb(words[0]):
        slots.insert(1, "(?: (?:it|them|him|her|me|us|you))?")
    choices = ["".join(slots)]
    if len(words) == 2 and (words[0] in ("e", "t") or min(map(len, words)) > 3):
        choices.append(_one_of(forms_of("".join(words)).sure))  # e-mail, home work
    return "|".join(choices)


def _slot(word: str, place: int, length: int) -> str:
    """In a phrase the first and last words may change, and the rest remove any doubt."""
    if word in _ANY_OBJECT and place > 0:
        return "(?: [^ |]+){1,3}?"
    if word in _STANDS_FOR:
        return _one_of(_STANDS_FOR[word])
    ways = readings(word)
    if ways == [[word]] and place in (0, length - 1):
        forms = forms_of(word)
        return _one_of(forms.sure | forms.as_verb | forms.as_noun)
    return _one_of(" ".join(map(american, way)) for way in ways)


def _one_of(texts: Iterable[str]) -> str:
    return f" (?:{'|'.join(map(re.escape, sorted(texts)))})"
