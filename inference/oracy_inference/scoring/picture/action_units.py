"""Estimates of facial action units: how far the face is from its owner's resting face."""

from enum import IntEnum

import numpy as np

from oracy_inference.schema.picture_tracks import FaceTrack, Feature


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
RESTING_PERCENTILE = {Feature.MOUTH_OPENING: 10, Feature.JAW_DROP: 10, Feature.EYE_OPENING: 70}
# The mesh never closes the lids fully: shut eyes keep this share of their resting opening.
SHUT_EYE_SHARE = 0.3


def resting_face(face: FaceTrack) -> np.ndarray:
    """[len(Feature)]. The face must have been found at least once."""
    features = face.features[face.quality > 0]
    return np.array(
        [np.percentile(features[:, each], RESTING_PERCENTILE.get(each, 50)) for each in Feature]
    )


def action_units(face: FaceTrack) -> dict[ActionUnit, np.ndarray]:
    """Strengths [n] from 0 to 1, NaN where there is no face. Their quality is the face's."""
    resting = resting_face(face)
    change = face.features - resting
    # Against the person's own opening, so that narrow eyes are not taken for closed ones.
    closing = {Feature.EYE_OPENING: -(1 - SHUT_EYE_SHARE) * max(resting[Feature.EYE_OPENING], 1e-3)}
    return {
        unit: np.mean([change[:, each] / full for each, full in features.items()], 0).clip(0, 1)
        for unit, features in (FULL_STRENGTH | {ActionUnit.EYES_CLOSED: closing}).items()
    }
