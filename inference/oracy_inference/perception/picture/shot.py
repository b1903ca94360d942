from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, slots=True)
class Shot:
    """The picture at one tick. `captured` is when it first appeared."""

    image: np.ndarray
    time: float
    captured: float
    tick: int
    opens_segment: bool

    def begins(self, ticks: int) -> bool:
        """Counted on the recording-wide grid, so that segment borders change nothing."""
        return self.tick % ticks == 0
