"""Estimates of facial action units: how far the face is from its owner's resting face."""

from enum import IntEnum

import numpy as np

from oracy_inference.schema.picture_tracks import EyeTrack, FaceTrack, Feature


class ActionUnit(IntEnum):
    """Numbered as in the Facial Action Coding System."""

    INNER_BROW_RAISER = 1
    OUTER_BROW_RAISER = 2
    BROW_LOWERER = 4
    UPPER_LID_RAISER = 5
    LIP_CORNER_PULLER = 12
    LIP_CORNER_DEPRESSOR = 15
    LIP_PUCKER = 18
    LIPS_PART = 25
    JAW_DROP = 26
    EYES_CLOSED = 43


# The change in each feature that counts as full strength.
FULL_STRENGTH = {
    ActionUnit.INNER_BROW_RAISER: {Feature.INNER_BROW_HEIGHT: 0.06},
    ActionUnit.OUTER_BROW_RAISER: {Feature.OUTER_BROW_HEIGHT: 0.06},
    ActionUnit.BROW_LOWERER: {Feature.INNER_BROW_HEIGHT: -0.05, Feature.BROW_GAP: -0.03},
    ActionUnit.UPPER_LID_RAISER: {Feature.EYE_OPENING: 0.04},
    ActionUnit.LIP_CORNER_PULLER: {Feature.MOUTH_WIDTH: 0.16, Feature.MOUTH_CORNER_HEIGHT: 0.1},
    ActionUnit.LIP_CORNER_DEPRESSOR: {Feature.MOUTH_CORNER_HEIGHT: -0.08},
    ActionUnit.LIP_PUCKER: {Feature.MOUTH_WIDTH: -0.12},
    ActionUnit.LIPS_PART: {Feature.MOUTH_OPENING: 0.15},
    ActionUnit.JAW_DROP: {Feature.JAW_DROP: 0.2},
}
# A speaker's mouth is open half of the time, so it rests at its low end, not at its median.
RESTING_PERCENTILE = {Feature.MOUTH_OPENING: 10, Feature.JAW_DROP: 10}
OPEN_EYES_PERCENTILE = 70
NARROWEST_OPEN_EYES = 0.12  # eye widths; less than this all the time is eyes kept shut


def resting_face(face: FaceTrack) -> np.ndarray:
    """[len(Feature)]. The face must have been found at least once."""
    features = face.features[face.quality > 0]
    return np.array(
        [np.percentile(features[:, each], RESTING_PERCENTILE.get(each, 50)) for each in Feature]
    )


def _eye_closure(opening: np.ndarray) -> np.ndarray:
    """Against the person's own opening, so that narrow eyes are not taken for closed ones."""
    if np.isnan(opening).all():
        return opening
    resting = max(float(np.nanpercentile(opening, OPEN_EYES_PERCENTILE)), NARROWEST_OPEN_EYES)
    return np.asarray(1 - opening / resting)


def action_units(face: FaceTrack, eyes: EyeTrack) -> dict[ActionUnit, np.ndarray]:
    """Strengths [n] from 0 to 1, NaN where they cannot be seen. Their quality is the face's."""
    change = face.features - resting_face(face)
    strengths = {
        unit: np.mean([change[:, each] / full for each, full in features.items()], axis=0)
        for unit, features in FULL_STRENGTH.items()
    }
    strengths[ActionUnit.EYES_CLOSED] = _eye_closure(eyes.opening)
    return {unit: strength.clip(0, 1) for unit, strength in strengths.items()}
