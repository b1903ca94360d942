"""Parses a trigger, such as `seconds >= 3 and not during(looking_down) > 50%`, into a tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from oracy_inference.feedback.language.mistakes import MistakeError
from oracy_inference.feedback.language.tokens import Token, tokens
from oracy_inference.schema.translation import gettext_noop

DEEPEST = 20
JOINERS = ("and", "or", "not")

ENDS_EARLY = gettext_noop("Something is missing after this.")
WANTS_VALUE = gettext_noop("A name or a number should come here.")
WANTS_JOINER = gettext_noop("Something is missing before this: and, or, or a sign such as >.")
NEVER_CLOSED = gettext_noop("This bracket is never closed.")
NEVER_OPENED = gettext_noop("This bracket closes nothing.")
CHAINED = gettext_noop("Compare two things at a time, like this: seconds > 2 and seconds < 5.")
TOO_DEEP = gettext_noop("There are too many conditions inside each other here.")


@dataclass(frozen=True)
class Node:
    start: int
    end: int


@dataclass(frozen=True)
class Literal(Node):
    value: float | str


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Call(Node):
    name: str
    arguments: tuple[Literal | Name, ...]


Term = Literal | Name | Call


@dataclass(frozen=True)
class Comparison(Node):
    sign: str
    left: Term
    right: Term


@dataclass(frozen=True)
class Logic(Node):
    joiner: str  # one of JOINERS
    parts: tuple["Condition", ...]


Condition = Term | Comparison | Logic
ALWAYS = Logic(0, 0, "and", ())


@lru_cache(maxsize=1024)
def parse_trigger(trigger: str) -> Condition:
    return _Parser(list(tokens(trigger))).whole()


def terms(condition: Condition) -> Iterator[Term]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from terms(part)
    elif isinstance(condition, Comparison):
        yield from (condition.left, condition.right)
    else:
        yield condition


class _Parser:
    def __init__(self, all_tokens: list[Token]) -> None:
        self._tokens, self._at = all_tokens, 0

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, text: str | None = None) -> Token | None:
        token = self._next
        if text not in (None, token.text):
            return None
        self._at += 1
        return token

    def whole(self) -> Condition:
        if self._next.kind == "end":
            return ALWAYS
        condition = self._either(0)
        if self._next.kind != "end":
            raise _at(self._next, NEVER_OPENED if self._next.text == ")" else WANTS_JOINER)
        return condition

    def _either(self, depth: int) -> Condition:
        return self._joined("or", lambda: self._joined("and", lambda: self._one(depth)))

    def _joined(self, joiner: str, part: Callable[[], Condition]) -> Condition:
        parts = [part()]
        while self._take(joiner):
            parts.append(part())
        return Logic(parts[0].start, parts[-1].end, joiner, tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Condition:
        if depth > DEEPEST:
            raise _at(self._tokens[self._at - 1], TOO_DEEP)
        if word := self._take("not"):
            inner = self._one(depth + 1)
            return Logic(word.start, inner.end, "not", (inner,))
        if bracket := self._take("("):
            inner = self._either(depth + 1)
            self._close(bracket)
            return inner
        left = self._term()
        if (sign := self._next).kind != "comparison":
            return left
        self._take()
        right = self._term()
        if self._next.kind == "comparison":
            raise _at(self._next, CHAINED)
        return Comparison(left.start, right.end, sign.text, left, right)

    def _term(self) -> Term:
        first = self._value()
        if isinstance(first, Literal) or not (bracket := self._take("(")):
            return first
        arguments = [self._value()]
        while self._take(","):
            arguments.append(self._value())
        return Call(first.start, self._close(bracket).end, first.name, tuple(arguments))

    def _value(self) -> Literal | Name:
        token = self._next
        if token.kind == "end":
            raise _at(self._tokens[self._at - 1], ENDS_EARLY)
        self._take()
        if token.kind == "text":
            return Literal(token.start, token.end, token.text[1:-1].strip())
        if token.kind == "number":
            scale = 100 if token.text.endswith("%") else 1
            return Literal(token.start, token.end, float(token.text.rstrip("%").strip()) / scale)
        if token.kind == "name" and token.text not in JOINERS:
            return Name(token.start, token.end, token.text)
        raise _at(token, WANTS_VALUE)

    def _close(self, opening: Token) -> Token:
        if closing := self._take(")"):
            return closing
        if self._next.kind == "end":
            raise _at(opening, NEVER_CLOSED)
        raise _at(self._next, WANTS_JOINER)


def _at(token: Token, message: str) -> MistakeError:
    return MistakeError(token.start, token.end, message)
