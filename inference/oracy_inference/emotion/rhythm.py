"""The strongest rhythm in the skin's colour over one window, and whether it can be a pulse."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.schema.picture_tracks import SKIN_PATCHES, TICKS_PER_SECOND, SkinTrack

RATES = np.arange(45.0, 181.0)  # beats a minute
BAND_SECONDS = (0.04, 0.2)  # the band-pass is the difference of two Gaussians of these widths
# Green, less this much red. More red cancels more shading, but compression spares only brightness.
RED_SHARES = np.array([0.0, 0.5, 1.0])
RIDGE = 0.005  # of green's power, so that a faint trace of the pulse elsewhere cannot cancel it

# The share of the colour's unexplained changes that one rate must account for in a full window.
WINDOW_SECONDS = 20.0
LEAST_SHARE = 0.18
LEAST_SHARE_IF_MOVING_IN_TIME = 0.3
MOVING_IN_TIME = 5.0  # times more movement at that rate than just beside it
STEADY_SHARE = 0.7  # of all movement, or of all changes of light, at a single rate
FLICKER_SHARE = 0.3
FLICKER_OF_SKIN = 0.4  # the least change beside the head that is no mere trace of the skin's
LEAD_OVER_OTHER_RATES = 1.4
SAME_RATE_BPM = 6
SWING_PERCENT = (0.06, 3.0)
MOST_RED = 0.72  # blood darkens green far more than red, and light or shade changes both alike

_RED, _GREEN = 0, 1


@dataclass(frozen=True)
class Rhythm:
    bpm: float
    share: float


def pulse_rhythm(skin: SkinTrack) -> Rhythm | None:
    """None unless the rhythm passes every test."""
    time, rows = skin.time - skin.time[0], len(skin.time)
    band = _smoothing(time, BAND_SECONDS[0]) - _smoothing(time, BAND_SECONDS[1])
    face, beside = (_percent_changes(band, each) for each in (skin.colour, skin.surroundings))
    colour = face[:, :SKIN_PATCHES].mean(axis=1)
    if colour[:, _GREEN].std() < SWING_PERCENT[0] / 10:
        return None
    width = max(float(np.ptp(skin.anchors[0], axis=0).max()), 1e-3)
    movement = band @ skin.anchors.reshape(rows, -1) * 100 / width
    # A pulse is alike all over the face, and nowhere else. Whatever these foretell is not one.
    others = np.hstack(
        [movement, beside.reshape(rows, -1), (face - colour[:, np.newaxis]).reshape(rows, -1)]
    )
    ridge = RIDGE * np.sum(colour[:, _GREEN] ** 2) * np.eye(others.shape[1])
    unexplained = np.eye(rows) - others @ np.linalg.solve(others.T @ others + ridge, others.T)

    phase = 2 * np.pi / 60 * RATES[:, np.newaxis] * time
    waves = np.stack([np.cos(phase), np.sin(phase)], axis=1)
    shares, swings = _fit_waves(waves, colour, unexplained)
    best, reach = int(shares.argmax()), round(SAME_RATE_BPM * WINDOW_SECONDS / time[-1])
    bpm, share = float(RATES[best]), float(shares[best])
    red, green = swings[best, :, _RED], swings[best, :, _GREEN]
    low, high = np.exp(-2 * (np.pi * bpm / 60 * np.array(BAND_SECONDS)) ** 2)
    swing = np.hypot(*green)
    in_time = _moves_in_time(_rate_shares(waves, movement), best, reach)
    least = LEAST_SHARE_IF_MOVING_IN_TIME if in_time else LEAST_SHARE
    is_pulse = (
        0 < best < len(RATES) - 1
        # Chance explains more of fewer rows.
        and 1 - share < (1 - least) ** (WINDOW_SECONDS * TICKS_PER_SECOND / rows)
        and share > LEAD_OVER_OTHER_RATES * shares[np.abs(RATES - bpm) > reach].max()
        and SWING_PERCENT[0] < swing / (low - high) < SWING_PERCENT[1]
        and red @ green < MOST_RED * swing**2
        and not _flickers(waves, beside[..., _GREEN], colour[:, _GREEN], best)
    )
    return Rhythm(bpm, share) if is_pulse else None


def _smoothing(time: np.ndarray, seconds: float) -> np.ndarray:
    """[rows, rows]. It uses each frame's own time, since frames do not come evenly."""
    weights = np.exp(-0.5 * np.minimum(((time[:, np.newaxis] - time) / seconds) ** 2, 100))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _percent_changes(band: np.ndarray, colours: np.ndarray) -> np.ndarray:
    return np.tensordot(band, 100 * np.log1p(colours, dtype=float), 1)


def _fit_waves(
    waves: np.ndarray, colour: np.ndarray, unexplained: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each rate: the share that it explains, and its cosine and sine in each colour."""
    left = (waves.reshape(-1, len(colour)) @ unexplained).reshape(waves.shape)
    matches = left @ colour
    swings = np.linalg.solve(left @ waves.transpose(0, 2, 1), matches)
    mixes = np.outer([0, 1, 0], np.ones_like(RED_SHARES)) - np.outer([1, 0, 0], RED_SHARES)
    mixed = colour @ mixes
    power = np.maximum((mixed * (unexplained @ mixed)).sum(axis=0), 1e-9)
    return (((swings @ mixes) * (matches @ mixes)).sum(axis=1) / power).max(axis=1), swings


def _rate_shares(waves: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """[rates]: how much of the power of all the columns each rate holds."""
    taper = np.hanning(len(columns)) ** 0.5
    power = np.sum(((waves * taper) @ columns) ** 2, axis=(1, 2))
    return np.asarray(2 * power / (taper.sum() * np.sum(taper @ columns**2) + 1e-9))


def _moves_in_time(movement: np.ndarray, best: int, reach: int) -> bool:
    """As in steady nodding or rocking, or a video that loops. `movement` is its rate shares."""
    beside = movement.take([best - reach // 2, best + reach // 2], mode="clip").mean()
    return bool(movement[best] > MOVING_IN_TIME * beside or movement.max() > STEADY_SHARE)


def _flickers(waves: np.ndarray, beside: np.ndarray, skin: np.ndarray, best: int) -> bool:
    """A steady flicker at any rate counts, because compression echoes it at other rates."""
    if beside.std(axis=0).min() < FLICKER_OF_SKIN * skin.std():
        return False
    shared = np.minimum(_rate_shares(waves, beside), _rate_shares(waves, skin[:, np.newaxis]))
    return bool(shared[best] > FLICKER_SHARE or shared.max() > STEADY_SHARE)
