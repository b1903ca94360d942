"""What else changes the skin's colour over one window: movement, shade and light."""

import numpy as np

RIDGE = 0.001  # of green's power, so that a faint trace of the pulse elsewhere cannot cancel it
DRIFT_SECONDS = 3.0
LIKENESS_REACH = 0.4  # of the median squared distance between two poses
LIKENESS_WEIGHT = 300.0

MOVING_IN_TIME = 5.0  # times more movement at that rate than just beside it
STEADY_SHARE = 0.7  # of all movement, at a single rate
FLICKER_SHARE = 0.3  # of all changes, both in the skin and beside it, at a single rate
FLICKER_OF_SKIN = 0.4  # the least change beside the head that is no mere trace of the skin's


def smoothing(time: np.ndarray, seconds: float) -> np.ndarray:
    """[rows, rows]. It uses each frame's own time, since frames do not come evenly."""
    weights = np.exp(-0.5 * np.minimum(((time[:, np.newaxis] - time) / seconds) ** 2, 100))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def in_step(causes: np.ndarray, green: np.ndarray) -> np.ndarray:
    """The kernel [rows, rows] of changes in proportion to the columns of `causes`."""
    return np.asarray(causes @ causes.T / (RIDGE * np.sum(green**2)))


def pose_likeness(time: np.ndarray, pose: np.ndarray) -> np.ndarray:
    """A kernel [rows, rows]. A face that returns to a pose has the same shade, but another beat."""
    pose = pose - smoothing(time, DRIFT_SECONDS) @ pose
    pose = pose / np.maximum(pose.std(axis=0), 1e-6)
    lengths = np.sum(pose**2, axis=1)
    distances = np.maximum(lengths[:, np.newaxis] + lengths - 2 * pose @ pose.T, 0)
    reach = LIKENESS_REACH * np.median(distances) + 1e-9
    return np.asarray(LIKENESS_WEIGHT * np.exp(-distances / reach))


def rate_shares(waves: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """[rates]: how much of the power of all the columns each rate holds."""
    taper = np.hanning(len(columns)) ** 0.5
    power = np.sum(((waves * taper) @ columns) ** 2, axis=(1, 2))
    return np.asarray(2 * power / (taper.sum() * np.sum(taper @ columns**2) + 1e-9))


def moves_in_time(movement: np.ndarray, best: int, reach: int) -> bool:
    """As in steady nodding or rocking, or a video that loops. `movement` is its rate shares."""
    beside = movement.take([best - reach // 2, best + reach // 2], mode="clip").mean()
    return bool(movement[best] > MOVING_IN_TIME * beside or movement.max() > STEADY_SHARE)


def flickers(waves: np.ndarray, beside: np.ndarray, green: np.ndarray) -> bool:
    """A flicker at any rate counts, because compression echoes it at other rates."""
    if not beside.size or beside.std(axis=0).min() < FLICKER_OF_SKIN * green.std():
        return False
    shared = np.minimum(rate_shares(waves, beside), rate_shares(waves, green[:, np.newaxis]))
    return bool(shared.max() > FLICKER_SHARE)


def shows_beside(beat: np.ndarray, beside: np.ndarray, moving: np.ndarray) -> bool:
    """Whether every column of `beside` has the skin's `beat`, once movement is allowed for."""
    left = np.linalg.solve(moving, beat)
    return bool(beside.size and np.min(left @ beside) > FLICKER_OF_SKIN * left @ beat)
