from dataclasses import dataclass, field


@dataclass
class MistakeError(Exception):
    """Characters `start` to `end` of a text are wrong. `values` fill the translated `message`."""

    start: int
    end: int
    message: str
    values: dict[str, str | int] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.message % self.values
