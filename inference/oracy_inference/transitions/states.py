"""The states around a change, and the changes of state that the fused curve does not show."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from oracy_inference.schema.estimate import Curve
from oracy_inference.schema.report import (
    TIMELINE_STEP_SECONDS,
    Evidence,
    State,
    StateName,
    Transition,
)
from oracy_inference.transitions.lasting import SHORTEST_STEPS, lasting_changes

IN_THE_CURVE = (Evidence.EXPRESSION, Evidence.VOICE)


def changes_by_signs(states: Sequence[State], curve: Curve) -> list[int]:
    """Where a sign such as shut eyes starts or stops deciding the state, or the gaze does."""
    by_sign = np.where(np.isnan(curve.face[:, 0]), np.nan, 0)
    by_gaze = np.full(len(by_sign), np.nan)
    for state in states:
        if Evidence.GAZE in state.evidence:
            by_gaze[_steps(state)] = 1
        elif state.state == StateName.NEUTRAL:
            by_gaze[_steps(state)] = 0
        elif state.evidence and state.evidence[0] not in IN_THE_CURVE:
            by_sign[_steps(state)] = 1
    edges = [step for state in states for step in (_steps(state).start, _steps(state).stop)]
    # As two classes each, like the probabilities for which the thresholds are set.
    return lasting_changes(np.c_[by_sign, 1 - by_sign, by_gaze, 1 - by_gaze], edges)


def with_states(
    steps: Sequence[int], states: Sequence[State], curve: Curve
) -> Iterator[Transition]:
    """Each side gets the state that fills most of it, or None if it is mostly unsure."""
    names = np.full(len(curve.probabilities), None)
    for state in states:
        names[_steps(state)] = state.state
    known = np.flatnonzero(~np.isnan(curve.probabilities[:, 0]))
    sides = np.split(names[known], np.searchsorted(known, steps))
    for step, before, after in zip(steps, sides, sides[1:], strict=False):
        yield Transition(
            step * TIMELINE_STEP_SECONDS,
            _commonest(before[-SHORTEST_STEPS:]),
            _commonest(after[:SHORTEST_STEPS]),
        )


def _steps(state: State) -> slice:
    return slice(*(round(time / TIMELINE_STEP_SECONDS) for time in (state.start, state.end)))


def _commonest(names: np.ndarray) -> StateName | None:
    return max(counts := Counter(names), key=counts.__getitem__, default=None)
