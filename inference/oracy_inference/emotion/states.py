"""From the support for each state at each step to stretches of time."""

from collections import Counter
from itertools import pairwise

import numpy as np

from oracy_inference.emotion.evidence import STATES, Support
from oracy_inference.rows import runs
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, Channel, State, StateName

# It does more harm to call a child nervous or tired wrongly, so those need more.
LEAST_PROBABILITY = {
    StateName.NEUTRAL: 0.4,
    StateName.CONFIDENCE: 0.4,
    StateName.FOCUS: 0.4,
    StateName.NERVOUSNESS: 0.5,
    StateName.FATIGUE: 0.5,
}
SHORTEST_STEPS = 3
LEAST_EVIDENCE_SHARE = 0.1
UNSURE = -1


def find_states(support: Support, known: np.ndarray, duration: float) -> list[State]:
    probabilities = np.sum(list(support.values()), axis=0)
    best = probabilities.argmax(axis=1)
    least = np.array([LEAST_PROBABILITY[state] for state in STATES])
    chosen = np.where(known & (probabilities.max(axis=1) >= least[best]), best, UNSURE)
    for index in range(len(STATES)):  # a moment too short for a stretch does not end one
        for (_, after), (first, _) in pairwise(runs(chosen == index)):
            if first - after < SHORTEST_STEPS:
                chosen[after:first] = index
    states = [
        _stretch(support, index, slice(first, after), duration)
        for index in range(len(STATES))
        for first, after in runs(chosen == index)
        if after - first >= SHORTEST_STEPS
    ]
    return sorted(states, key=lambda state: state.start)


def _stretch(support: Support, index: int, steps: slice, duration: float) -> State:
    given = Counter({source: each[steps, index].mean() for source, each in support.items()})
    probability = float(given.total())
    shares = {source: float(amount / probability) for source, amount in given.most_common()}
    weights = {
        channel: round(sum(share for (own, _), share in shares.items() if own == channel), 3)
        for channel in Channel
    }
    return State(
        float(steps.start * TIMELINE_STEP_SECONDS),
        round(min(float(steps.stop * TIMELINE_STEP_SECONDS), duration), 2),
        STATES[index],
        round(probability, 2),
        {channel: weight for channel, weight in weights.items() if weight},
        [name for (_, name), share in shares.items() if name and share >= LEAST_EVIDENCE_SHARE],
    )
