import enum
from collections.abc import Callable
from dataclasses import dataclass

from oracy_cli.stack.errors import StackError


class Level(enum.Enum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    level: Level
    subject: str
    text: str
    fix: str = ""


def outcome(subject: str, check: Callable[[], object], when_fine: str) -> Finding:
    """Reports on one of the checks that `oracy up` itself makes."""
    try:
        check()
    except StackError as error:
        return Finding(Level.PROBLEM, subject, error.problem, error.fix)
    return Finding(Level.OK, subject, when_fine)
