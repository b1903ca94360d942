"""The strongest rhythm in the skin's colour over one window, and whether it can be a pulse."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.emotion.disturbance import (
    fit_waves,
    flickers,
    in_step,
    moves_in_time,
    pose_likeness,
    smoothing,
)
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, SkinTrack

RATES = np.arange(45.0, 181.0)  # beats a minute
BAND_SECONDS = (0.05, 0.2)  # the band-pass is the difference of two Gaussians of these widths
# Green, less this much red. More red cancels more shading, but compression spares only brightness.
RED_SHARES = np.array([0.0, 0.5, 1.0])

WINDOW_SECONDS = 20.0
# The weight of the differences between patches, and the share of the colour's unexplained changes
# that one rate must then account for in a full window. They reveal shade, but in very clean video
# they also hold the pulse and cancel it. So a second fit does without them, and must be clearer.
FITS = (0.2, 0.16), (0.0, 0.35)
MORE_SHARE_IF_MOVING_IN_TIME = 0.1
LEAST_KEPT = 0.3  # of the wave, against other rates; with less left, the movement foretells it
CHANCE_GROWTH = 1.25  # chance explains more of fewer rows, and faster than in plain noise
LEAD_OVER_OTHER_RATES = 1.5
LEAD_OVER_UNDERTONES = 3.0  # a beat that is no sine wave also shows at two and three times its rate
SAME_RATE_BPM = 6
SWING_PERCENT = (0.06, 3.0)
# Blood darkens green far more than red, and light or shade changes both alike. But so does a faint
# pulse once compression has dropped its hue.
MOST_RED, MOST_RED_IF_FAINT, FAINT_PERCENT = 0.72, 1.0, 0.6
LIT_LEVELS = (20, 245)  # what is darker or brighter cannot show a flicker
BRIGHT_LEVEL = 100  # below this, a faint flicker is rounded away

_RED, _GREEN = 0, 1


@dataclass(frozen=True)
class Rhythm:
    bpm: float
    share: float


@dataclass(frozen=True)
class _Window:
    """Band-passed changes in percent, with a row for each frame."""

    seconds: float
    colour: np.ndarray  # of the whole face
    movement: np.ndarray
    beside: np.ndarray  # green, of each patch beside the head that is lit
    bright_room: bool
    waves: np.ndarray  # [rates, 2, rows]: cosine and sine
    moving: np.ndarray  # the kernel of the changes that movement makes


def pulse_rhythm(skin: SkinTrack) -> Rhythm | None:
    """None unless the rhythm passes every test."""
    time, rows = skin.time - skin.time[0], len(skin.time)
    band = smoothing(time, BAND_SECONDS[0]) - smoothing(time, BAND_SECONDS[1])
    face, beside = (_percent_changes(band, each) for each in (skin.colour, skin.surroundings))
    colour = face.mean(axis=1)
    green = colour[:, _GREEN]
    if green.std() < SWING_PERCENT[0] / 10:
        return None
    width = max(float(np.ptp(skin.anchors[0], axis=0).max()), 1e-3)
    pose = skin.anchors.reshape(rows, -1) * 100 / width
    levels = skin.surroundings[..., _GREEN].mean(axis=0)
    lit = (LIT_LEVELS[0] < levels) & (levels < LIT_LEVELS[1])
    phase = 2 * np.pi / 60 * RATES[:, np.newaxis] * time
    waves = np.stack([np.cos(phase), np.sin(phase)], axis=1)
    movement = band @ pose

    # A pulse is alike all over the face, and nowhere else. Whatever these foretell is not one.
    moving = np.eye(rows) + band @ pose_likeness(time, pose) @ band.T + in_step(movement, green)
    bright = bool(np.any(levels[lit] > BRIGHT_LEVEL))
    window = _Window(time[-1], colour, movement, beside[:, lit, _GREEN], bright, waves, moving)
    kernel = moving + in_step(beside.reshape(rows, -1), green)
    differences = in_step((face - colour[:, np.newaxis]).reshape(rows, -1), green)
    for weight, least in FITS:
        if rhythm := _clear_rhythm(window, np.linalg.inv(kernel + weight**2 * differences), least):
            return rhythm
    return None


def _clear_rhythm(window: _Window, unexplained: np.ndarray, least: float) -> Rhythm | None:
    waves, rows = window.waves, len(window.colour)
    reds, greens = window.colour[:, [_RED]], window.colour[:, [_GREEN]]
    shares, swings = fit_waves(waves, np.hstack([reds, greens - RED_SHARES * reds]), unexplained)
    shares = shares[:, 1:].max(axis=1)
    best, reach = int(shares.argmax()), round(SAME_RATE_BPM * WINDOW_SECONDS / window.seconds)
    bpm, share = float(RATES[best]), float(shares[best])
    red, green = swings[best, :, :2].T
    beat, power = green @ waves[best], green @ green
    low, high = np.exp(-2 * (np.pi * bpm / 60 * np.array(BAND_SECONDS)) ** 2)
    swing = power**0.5 / (low - high)

    near = np.abs(RATES - bpm) <= 2 * reach
    usually_kept = np.median(np.sum((waves[near] @ unexplained) * waves[near], axis=2))
    foretold = beat @ unexplained @ beat < LEAST_KEPT * usually_kept * power
    if foretold or moves_in_time(waves, window.movement, best, reach):
        least += MORE_SHARE_IF_MOVING_IN_TIME
    may_be_pale = swing < FAINT_PERCENT and window.bright_room
    is_pulse = (
        0 < best < len(RATES) - 1
        and 1 - share < (1 - least) ** ((WINDOW_SECONDS * TICKS_PER_SECOND / rows) ** CHANCE_GROWTH)
        and _leads(shares, best, reach)
        and SWING_PERCENT[0] < swing < SWING_PERCENT[1]
        and red @ green < (MOST_RED_IF_FAINT if may_be_pale else MOST_RED) * power
        and not flickers(waves, greens, window.beside, beat, window.moving)
    )
    return Rhythm(bpm, share) if is_pulse else None


def _leads(shares: np.ndarray, best: int, reach: int) -> bool:
    rivals = np.abs(RATES - RATES[best]) > reach
    undertones = np.abs(RATES - RATES[best] / np.array([[2], [3]])).min(axis=0) <= 1
    leads = np.where(undertones, LEAD_OVER_UNDERTONES, LEAD_OVER_OTHER_RATES)
    return bool(shares[best] > (leads * shares)[rivals].max())


def _percent_changes(band: np.ndarray, colours: np.ndarray) -> np.ndarray:
    return np.tensordot(band, 100 * np.log1p(colours, dtype=float), 1)
