"""What else changes the skin's colour over one window: movement, shade and light."""

import numpy as np

RIDGE = 0.001  # of green's power, so that a faint trace of the pulse elsewhere cannot cancel it
DRIFT_SECONDS = 3.0
LIKENESS_REACH = 0.4  # of the median squared distance between two poses
LIKENESS_WEIGHT = 300.0

MOVING_IN_TIME = 5.0  # times more movement at that rate than just beside it
STEADY_SHARE = 0.7  # of all movement, at a single rate
FLICKER_SHARE = 0.4  # of the changes beside the head, at a single rate
FLICKER_SHARE_OF_SKIN = 0.1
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


def moves_in_time(waves: np.ndarray, movement: np.ndarray, best: int, reach: int) -> bool:
    """As in steady nodding or rocking, or a video that loops."""
    taper = np.hanning(len(movement)) ** 0.5
    power = np.sum(((waves * taper) @ movement) ** 2, axis=(1, 2))
    shares = 2 * power / (taper.sum() * np.sum(taper @ movement**2) + 1e-9)
    beside = shares.take([best - reach // 2, best + reach // 2], mode="clip").mean()
    return bool(shares[best] > MOVING_IN_TIME * beside or shares.max() > STEADY_SHARE)


def fit_waves(
    waves: np.ndarray, columns: np.ndarray, unexplained: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The share [rates, columns] that each rate explains, and its swing [rates, 2, columns].

    `unexplained` is the inverse of a kernel, which leaves what its causes do not foretell.
    """
    left = (waves.reshape(-1, len(columns)) @ unexplained).reshape(waves.shape)
    matches = left @ columns
    swings = np.linalg.solve(left @ waves.transpose(0, 2, 1), matches)
    power = np.maximum((columns * (unexplained @ columns)).sum(axis=0), 1e-9)
    return (swings * matches).sum(axis=1) / power, swings


def flickers(
    waves: np.ndarray, green: np.ndarray, beside: np.ndarray, beat: np.ndarray, moving: np.ndarray
) -> bool:
    """Whether, once movement is allowed for, the skin shares a rhythm with what is beside it."""
    if not beside.size:
        return False
    unmoved = np.linalg.inv(moving)
    if np.min(beat @ unmoved @ beside) > FLICKER_OF_SKIN * beat @ unmoved @ beat:
        return True
    # A steady flicker at another rate counts too, because compression echoes it.
    shares, swings = fit_waves(waves, np.column_stack([green, beside]), unmoved)
    sizes = np.linalg.norm(swings, axis=1)
    steady = (shares[:, 1:] > FLICKER_SHARE) & (sizes[:, 1:] > FLICKER_OF_SKIN * sizes[:, :1])
    return bool(np.any(steady & (shares[:, :1] > FLICKER_SHARE_OF_SKIN)))
