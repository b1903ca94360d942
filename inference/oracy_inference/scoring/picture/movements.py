"""Smiles, brows and nods. These are movements that anyone can see, and say nothing of feelings."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracy_inference.schema.picture_tracks import Feature
from oracy_inference.schema.report import Event, EventKind, Speaker
from oracy_inference.scoring.picture.action_units import ActionUnit, action_units, resting_face
from oracy_inference.scoring.picture.clarity import blurred, too_dark
from oracy_inference.scoring.picture.gaze import CLOSED_STRENGTH, FRONTAL_DEGREES
from oracy_inference.scoring.picture.learner import TICK_SECONDS, Learner, running_median

RESTING_SECONDS = 5.0  # of a clear face, to know how it rests
USUAL_PITCH_DEGREES = 15.0  # further up or down, the mesh misplaces the brows
STEADY_TICKS = 5
GAP_SECONDS = 0.2

# Speech spreads the lips too, but less, and only for a syllable.
SMILE_STRENGTH, SMILE_SECONDS = 0.5, 1.0
RAISED_STRENGTH, RAISED_SECONDS = 0.6, 0.5
LOWERED_STRENGTH, LOWERED_SECONDS = 0.45, 1.0
DROOPING_STRENGTH = 0.3

NOD_DEGREES = 8.0
NOD_TICKS = 6  # each way
LEVEL_TICKS = 37


def movement_findings(learner: Learner) -> Speaker:
    # The eyes have an opening only where the face has enough pixels.
    clear = ~np.isnan(learner.eyes.opening) & ~too_dark(learner) & ~blurred(learner)
    clear &= (np.abs(learner.face.head[:, :2]) < FRONTAL_DEGREES).all(axis=1)
    if clear.sum() * TICK_SECONDS < RESTING_SECONDS:
        return Speaker()
    return Speaker(events=[*_expressions(learner, clear), *_nods(learner, clear)])


def _expressions(learner: Learner, clear: np.ndarray) -> list[Event]:
    units = {
        unit: running_median(strength, STEADY_TICKS)
        for unit, strength in action_units(learner.face, learner.eyes).items()
    }
    pitch = learner.face.head[:, 1]
    level = np.abs(pitch - np.median(pitch[clear])) < USUAL_PITCH_DEGREES
    change = learner.face.features - resting_face(learner.face)
    smiling = units[ActionUnit.LIP_CORNER_PULLER] > SMILE_STRENGTH
    smiling &= (change[:, [Feature.MOUTH_WIDTH, Feature.MOUTH_CORNER_HEIGHT]] > 0).all(axis=1)
    # Brows are measured from the eyes' corners, which drooping lids and a broad smile also move.
    closure = units[ActionUnit.EYES_CLOSED]
    lift = (units[ActionUnit.INNER_BROW_RAISER] + units[ActionUnit.OUTER_BROW_RAISER]) / 2
    raised = (lift > RAISED_STRENGTH) & (closure < DROOPING_STRENGTH)
    lowered = (units[ActionUnit.BROW_LOWERER] > LOWERED_STRENGTH) & ~smiling
    lowered &= (change[:, Feature.BROW_GAP] < 0) & (closure < CLOSED_STRENGTH)
    return [
        event
        for kind, holds, seconds in (
            (EventKind.SMILE, smiling, SMILE_SECONDS),
            (EventKind.BROWS_RAISED, level & raised, RAISED_SECONDS),
            (EventKind.BROWS_LOWERED, level & lowered, LOWERED_SECONDS),
        )
        for event in learner.events(kind, holds & clear, shortest=seconds, bridge=GAP_SECONDS)
    ]


def _nods(learner: Learner, clear: np.ndarray) -> list[Event]:
    head = np.where(clear[:, np.newaxis], learner.face.head, np.nan)
    pitch = running_median(head[:, 1], 3)
    padded = np.pad(head, ((NOD_TICKS, NOD_TICKS), (0, 0)), constant_values=np.nan)
    yaws, pitches, rolls = sliding_window_view(padded, 2 * NOD_TICKS + 1, axis=0).swapaxes(0, 1)
    before, after = pitches[:, :NOD_TICKS].max(axis=1), pitches[:, -NOD_TICKS:].max(axis=1)
    # Under the head's level too, or the dip between two tosses of the head would count.
    depth = np.min([before, after, running_median(pitch, LEVEL_TICKS)], axis=0) - pitch
    is_straight = np.maximum(np.ptp(yaws, axis=1), np.ptp(rolls, axis=1)) < depth
    reach = NOD_TICKS * TICK_SECONDS
    return [
        Event(round(low.start - reach, 2), round(low.end + reach, 2), EventKind.NOD)
        for low in learner.spans((depth > NOD_DEGREES) & is_straight, shortest=0, bridge=2 * reach)
    ]
