"""Whether a trigger holds. What was not measured is None, and stays None under `not`."""

import operator
from collections.abc import Callable
from typing import Any

from oracy_inference.feedback.language.triggers import (
    Call,
    Comparison,
    Condition,
    Literal,
    Logic,
    Name,
    Term,
)

Value = float | str | None
LookUp = Callable[[Name | Call], Value]

SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def holds(condition: Condition, look_up: LookUp) -> bool | None:
    if isinstance(condition, Logic):
        return _combined(condition, look_up)
    if isinstance(condition, Comparison):
        left, right = _value(condition.left, look_up), _value(condition.right, look_up)
        return None if left is None or right is None else SIGNS[condition.sign](left, right)
    value = _value(condition, look_up)
    return None if value is None else bool(value)


def _value(term: Term, look_up: LookUp) -> Value:
    value = term.value if isinstance(term, Literal) else look_up(term)
    return value.lower() if isinstance(value, str) else value


def _combined(logic: Logic, look_up: LookUp) -> bool | None:
    if logic.joiner == "not":
        inner = holds(logic.parts[0], look_up)
        return None if inner is None else not inner
    decisive, is_sure = logic.joiner == "or", True
    for part in logic.parts:
        if (result := holds(part, look_up)) is decisive:
            return decisive
        is_sure = is_sure and result is not None
    return not decisive if is_sure else None
