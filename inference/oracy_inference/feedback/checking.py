"""Finds what is wrong with a template, and where, before any learner can meet it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from oracy_inference.feedback.language.mistakes import MistakeError
from oracy_inference.feedback.language.triggers import (
    Call,
    Comparison,
    Condition,
    Literal,
    Logic,
    Name,
    Node,
    Term,
    parse_trigger,
)
from oracy_inference.feedback.language.wordings import names, parse_wording
from oracy_inference.feedback.spoken import phrase_words
from oracy_inference.feedback.subjects import SUBJECTS
from oracy_inference.feedback.templates import LONGEST, WEIGHTS, WORDING_FIELDS, FeedbackTemplate
from oracy_inference.feedback.vocabulary import FACTS, FUNCTIONS, MEASURES, Fact, Sort, facts_for
from oracy_inference.schema.translation import gettext_noop as _

EMPTY = _("Write something here.")
TOO_LONG = _("This is too long. Use at most %(most)d characters.")
BAD_WEIGHT = _("Choose a number from 1 to 10.")
UNKNOWN = _("Oracy does not know “%(name)s”.")
MISSPELT = _("Oracy does not know “%(name)s”. Did you mean “%(meant)s”?")
NOT_HERE = _("“%(name)s” is only known in a template on: %(subjects)s.")
BARE_SUBJECT = _("Ask something about it, like during(%(name)s) or count(%(name)s).")
BARE_FUNCTION = _("This needs something in brackets, like %(example)s.")
WRONG_ARGUMENTS = _("Use it like this: %(example)s.")
NOT_A_CONDITION = _("Compare this with something, like seconds > 3.")
WANTS_QUOTES = _('Put quotation marks around it: "%(name)s".')
UNLIKE = _("Words cannot be compared with a number.")
WORDS_IN_ORDER = _("Words can only be compared with = or !=.")
COMPARED_FLAG = _("This is yes or no. Write it alone, or with not before it.")
NOT_A_SHARE = _("This is compared with a share, from 0%% to 100%%. Did you leave out the %%?")
NOT_A_CHOICE = _("It can only be one of: %(choices)s.")
NO_FACT = _("One side must be a fact, like seconds > 3.")
UNSAYABLE = _("“%(name)s” is yes or no, so it cannot be part of a sentence.")


@dataclass(frozen=True)
class Mistake:
    """Characters `start` to `end` of the template's `field`."""

    field: str
    start: int
    end: int
    message: str
    values: dict[str, str | int]


def mistakes_in(template: FeedbackTemplate) -> list[Mistake]:
    """The first in each field."""
    checks: dict[str, Callable[[str, str], None]] = {
        "on": _check_subject,
        "when": _check_trigger,
        **dict.fromkeys(WORDING_FIELDS, _check_wording),
    }
    found = [] if template.weight in WEIGHTS else [Mistake("weight", 0, 0, BAD_WEIGHT, {})]
    for name, check in checks.items():
        text = getattr(template, name)
        try:
            if len(text) > (most := LONGEST.get(name, len(text))):
                raise MistakeError(most, len(text), TOO_LONG, {"most": most})
            check(text, template.on)
        except MistakeError as error:
            found.append(Mistake(name, error.start, error.end, error.message, error.values))
    return found


def _at(node: Node, message: str, **values: str) -> MistakeError:
    return MistakeError(node.start, node.end, message, {**values})


def _require(name: Name, known: Collection[str]) -> None:
    if name.name not in known:
        if close := get_close_matches(name.name, known, n=1, cutoff=0.7):
            raise _at(name, MISSPELT, name=name.name, meant=close[0])
        raise _at(name, UNKNOWN, name=name.name)


def _check_subject(text: str, _on: str) -> None:
    _require(Name(0, len(text), text), SUBJECTS)


def _check_wording(text: str, on: str) -> None:
    if not text.strip():
        raise MistakeError(0, len(text), EMPTY)
    for name in names(parse_wording(text)):
        if _fact(name, on).sort == Sort.FLAG:
            raise _at(name, UNSAYABLE, name=name.name)


def _fact(name: Name, on: str) -> Fact:
    known = facts_for(on)
    if name.name in FACTS and name.name not in known:
        raise _at(name, NOT_HERE, name=name.name, subjects=", ".join(FACTS[name.name].only_on))
    _require(name, known)
    return known[name.name]


def _check_trigger(text: str, on: str) -> None:
    for test in _tests(parse_trigger(text)):
        if isinstance(test, Comparison):
            _check_comparison(test, on)
        elif _sort(test, on) != Sort.FLAG and not isinstance(test, Call):
            raise _at(test, NOT_A_CONDITION)


def _tests(condition: Condition) -> Iterator[Term | Comparison]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from _tests(part)
    else:
        yield condition


def _check_comparison(comparison: Comparison, on: str) -> None:
    asked, other = comparison.left, comparison.right
    if isinstance(asked, Literal):
        asked, other = other, asked
    if isinstance(asked, Literal):
        raise _at(comparison, NO_FACT)
    sort = _sort(asked, on)
    if sort == Sort.WORDS and isinstance(other, Name) and other.name not in FACTS:
        raise _at(other, WANTS_QUOTES, name=other.name)
    if sort == Sort.FLAG:
        raise _at(comparison, COMPARED_FLAG)
    if (sort == Sort.WORDS) != (_sort(other, on) == Sort.WORDS):
        raise _at(comparison, UNLIKE)
    if sort == Sort.WORDS and comparison.sign not in ("=", "!="):
        raise _at(comparison, WORDS_IN_ORDER)
    if isinstance(other, Literal):
        choices = FACTS[asked.name].choices if isinstance(asked, Name) else ()
        if choices and other.value not in choices:
            raise _at(other, NOT_A_CHOICE, choices=", ".join(choices))
        if sort == Sort.SHARE and not -1 <= float(other.value) <= 1:
            raise _at(other, NOT_A_SHARE)


def _sort(term: Term, on: str) -> Sort:
    if isinstance(term, Literal):
        return Sort.WORDS if isinstance(term.value, str) else Sort.NUMBER
    if isinstance(term, Call):
        return _call_sort(term)
    if term.name not in facts_for(on):
        if term.name in SUBJECTS:
            raise _at(term, BARE_SUBJECT, name=term.name)
        if term.name in FUNCTIONS:
            raise _at(term, BARE_FUNCTION, example=FUNCTIONS[term.name].example)
    return _fact(term, on).sort


def _call_sort(call: Call) -> Sort:
    _require(Name(call.start, call.start + len(call.name), call.name), FUNCTIONS)
    function, first = FUNCTIONS[call.name], call.arguments[0]
    if function.takes == "phrases":
        for each in call.arguments:
            if isinstance(each, Name):
                raise _at(each, WANTS_QUOTES, name=each.name)
            if not (isinstance(each.value, str) and phrase_words(each.value)):
                raise _at(each, WRONG_ARGUMENTS, example=function.example)
        return function.gives
    if call.arguments[1:] or not isinstance(first, Name):
        raise _at(call, WRONG_ARGUMENTS, example=function.example)
    if function.takes == "subject":
        _require(first, SUBJECTS)
        return function.gives
    _require(first, [measure.value for measure in MEASURES])
    return FACTS[first.name].sort
