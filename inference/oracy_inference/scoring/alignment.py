"""Lines up expected phones with the phone track, by the rules of CTC."""

from collections.abc import Sequence

import numpy as np

from oracy_inference.scoring.phones import BLANK


def best_phones(log_probability: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The phones that were most likely said, with no text to go by, and the row of each."""
    best = log_probability.argmax(axis=1)
    rows = np.flatnonzero((best != BLANK) & (best != np.r_[BLANK, best[:-1]]))
    return best[rows], rows


def force_align(log_probability: np.ndarray, phones: Sequence[int]) -> np.ndarray | None:
    """The likeliest way that `phones` fill the rows of `log_probability` [rows, PHONES].

    Gives [rows]: the index into `phones` of each row, or -1 for a blank. None if they cannot fit.
    Time and memory grow as rows times phones, so align an utterance at a time.
    """
    if len(phones) > len(log_probability):
        return None
    states = np.full(2 * len(phones) + 1, BLANK)
    states[1::2] = phones
    emitted = log_probability[:, states].astype(np.float32)
    # A blank may be jumped, unless it is all that parts a phone from its own repeat.
    jump_cost = np.where(states == np.r_[BLANK, BLANK, states][: len(states)], -np.inf, 0)
    ways = np.full((3, len(states)), -np.inf, np.float32)
    ways[0, 0] = 0
    steps = np.empty(emitted.shape, np.int8)
    for row, emission in enumerate(emitted):
        ways[1, 1:] = ways[0, :-1]
        ways[2, 2:] = ways[0, :-2] + jump_cost[2:]
        steps[row] = ways.argmax(axis=0)
        ways[0] = ways.max(axis=0) + emission
    state = len(states) - 1 - int(ways[0, ::-1][:2].argmax())
    if ways[0, state] == -np.inf:
        return None
    path = np.empty(len(emitted), int)
    for row in reversed(range(len(emitted))):
        path[row] = state
        state -= int(steps[row, state])
    return np.where(path % 2, path // 2, -1)


def path_log_probability(
    log_probability: np.ndarray, phones: Sequence[int], path: np.ndarray
) -> np.ndarray:
    """[rows]: how likely each row of a `force_align` path is."""
    said = np.array([*phones, BLANK])[path]
    return np.asarray(log_probability[np.arange(len(path)), said], np.float32)
