"""A pulse from the colour of the skin. It declines far more readily than it guesses."""

import math
from dataclasses import dataclass

import numpy as np

from oracy_inference.emotion.rhythm import WINDOW_SECONDS, pulse_rhythm
from oracy_inference.emotion.streams import step_times
from oracy_inference.emotion.strength import ramp
from oracy_inference.schema.picture_tracks import SkinTrack
from oracy_inference.schema.translation import gettext_noop

HOP_SECONDS = 5.0
SHORTEST_SECONDS = 7.5
FEWEST_ROWS_A_SECOND = 7  # below this, a quick pulse cannot be told from a slow one
LEAST_CLEAR_WINDOWS = 0.5
SURE_SHARE = 0.5
DARKEST_SKIN = 20
LEAST_COLOUR = 1.0  # levels between the skin's strongest and weakest colour

NOT_SEEN = gettext_noop("We could not see your face for long enough to find a pulse.")
TOO_DARK = gettext_noop("The picture is too dark to find a pulse.")
NO_COLOUR = gettext_noop("We need a picture in colour to find a pulse.")
NOT_CLEAR = gettext_noop("We could not see a clear pulse. That is usual with most cameras.")


@dataclass(frozen=True)
class Pulse:
    bpm: float | None
    reason: str | None  # why there is no `bpm`
    by_step: np.ndarray  # beats a minute; NaN where declined
    quality: np.ndarray  # 0 where declined


def find_pulse(skin: SkinTrack, duration: float) -> Pulse:
    times = step_times(duration)
    by_step, quality = np.full(len(times), np.nan, np.float32), np.zeros(len(times), np.float32)
    skin = skin.found()
    # A frame that is on show across a segment's border comes twice.
    skin = skin.take(np.diff(skin.time, prepend=-np.inf) > 0)
    windows = _windows(skin.time)
    if reason := _fault(skin) if windows else NOT_SEEN:
        return Pulse(None, reason, by_step, quality)
    clear = [(rows, beat) for rows in windows if (beat := pulse_rhythm(skin.take(np.r_[rows])))]
    if len(clear) < LEAST_CLEAR_WINDOWS * len(windows):
        return Pulse(None, NOT_CLEAR, by_step, quality)
    for rows, beat in sorted(clear, key=lambda each: each[1].share):
        steps = slice(*np.searchsorted(times, skin.time[rows][[0, -1]] - 0.1))
        by_step[steps], quality[steps] = beat.bpm, ramp(np.array(beat.share), 0, SURE_SHARE)
    return Pulse(float(round(np.median([beat.bpm for _, beat in clear]))), None, by_step, quality)


def _windows(time: np.ndarray) -> list[slice]:
    """The rows of each window in which the face is seen long and often enough."""
    if not time.size:
        return []
    last = max(time[-1] - WINDOW_SECONDS, time[0])
    starts = np.linspace(time[0], last, 1 + math.ceil((last - time[0]) / HOP_SECONDS))
    windows = map(slice, *np.searchsorted(time, [starts, starts + WINDOW_SECONDS]))
    return [rows for rows in windows if _seconds_seen(time[rows]) >= SHORTEST_SECONDS]


def _seconds_seen(time: np.ndarray) -> float:
    gaps = np.diff(time)
    if not gaps.size or gaps.mean() > 1 / FEWEST_ROWS_A_SECOND:
        return 0.0
    return float(np.minimum(gaps, 1 / FEWEST_ROWS_A_SECOND).sum())


def _fault(skin: SkinTrack) -> str | None:
    colour = skin.colour.mean(axis=(0, 1))
    if colour.max() < DARKEST_SKIN:
        return TOO_DARK
    return NO_COLOUR if np.ptp(colour) < LEAST_COLOUR else None
