"""Posture and the face's signs, from constructed tracks where the truth is known exactly."""

import numpy as np
import pytest
import torch

from oracy_inference.emotion.networks.pose import PoseNetwork, PostureCue, normalised_adjacency
from oracy_inference.emotion.posture import NOSE_REACH, follow_stance, posture_input
from oracy_inference.schema.picture_tracks import (
    SHOULDERS,
    BystanderTrack,
    Feature,
    Joint,
    PictureTracks,
    SceneTrack,
)
from oracy_inference.schema.report import Evidence
from oracy_inference.scoring.picture.learner import follow_learner
from oracy_inference.training.data import read_clips
from oracy_inference.training.footage import watch_frames
from oracy_inference.training.pose.blinks import CODING, with_blink_held
from oracy_inference.training.pose.evaluation import TROUBLES, all_signs
from oracy_inference.training.pose.takes import make_takes
from oracy_inference.training.serving import Ears
from tests.inference.test_picture_findings import SECONDS, TIME, between, filled, person

SIZE = 0.15


@pytest.fixture
def sitter():
    """As a webcam shows them: no hips."""
    someone = person(size=SIZE)
    someone.body.points[:, Joint.NOSE] = 0.5, 0.4 - SIZE
    someone.body.visibility[:, Joint.NOSE] = 1
    someone.face.features[:, Feature.MOUTH_WIDTH] = 0.54
    return someone


def learner_of(someone):
    scene = filled(SceneTrack, brightness=0.7, extent=(1, 0.5625))
    segment = PictureTracks(0, SECONDS, scene, [someone], BystanderTrack.from_rows([]), {})
    return follow_learner([segment], SECONDS)


def seconds_with(someone, sign):
    return np.flatnonzero(all_signs(learner_of(someone))[sign] >= 0.5) / 2


def troubles(someone):
    return [sign for sign in TROUBLES if seconds_with(someone, sign).size]


def move_head(someone, across=0, down=0):
    someone.body.points[:, Joint.NOSE, 0] += across * SIZE
    someone.body.points[:, Joint.NOSE, 1] += down * SIZE


def bow_head(someone, degrees):
    someone.face.head[:, 1] -= degrees
    someone.eyes.gaze[:, 1] -= degrees
    move_head(someone, down=NOSE_REACH * np.sin(np.radians(degrees)))


def test_a_still_speaker_shows_only_a_steady_gaze(sitter):
    assert troubles(sitter) == []
    assert len(seconds_with(sitter, Evidence.GAZE)) == 2 * SECONDS


def test_a_head_that_sinks_and_stays_is_a_slump(sitter):
    move_head(sitter, down=0.3 * between(12, 24))

    assert troubles(sitter) == [Evidence.SLUMP]
    assert seconds_with(sitter, Evidence.SLUMP)[[0, -1]] == pytest.approx([12, 23.5], abs=1)


def test_restless_swaying_is_fidgeting(sitter):
    move_head(sitter, across=0.3 * np.sin(4.5 * TIME) * between(10, 20))

    assert troubles(sitter) == [Evidence.FIDGETING]
    assert seconds_with(sitter, Evidence.FIDGETING)[[0, -1]] == pytest.approx([10, 19.5], abs=1.5)


def test_nodding_a_shrug_and_a_change_of_seat_are_no_trouble(sitter):
    bow_head(sitter, 15 * np.sin(7 * TIME) * between(0, 12))
    move_head(sitter, across=0.5 * between(22, 30), down=0.3 * between(16, 17))

    assert troubles(sitter) == []


def test_reading_from_the_desk_is_focus_and_not_fatigue(sitter):
    reading = between(8, 20)
    bow_head(sitter, 25 * reading)
    move_head(sitter, down=0.2 * reading)
    sitter.eyes.opening[reading] = 0.08

    assert troubles(sitter) == []
    assert set(np.arange(9, 19)) <= set(seconds_with(sitter, Evidence.GAZE))


def test_a_moving_camera_changes_nothing(sitter):
    steady, _ = posture_input(learner_of(sitter))
    turn = np.exp(0.1j * np.sin(5 * TIME))[:, None]
    shift = (0.03 * np.sin(6 * TIME) + 0.1j * between(15, 30))[:, None]
    moved = (sitter.body.points @ [1, 1j]) * turn + shift
    sitter.body.points[:] = np.stack([moved.real, moved.imag], axis=-1)

    assert posture_input(learner_of(sitter))[0] == pytest.approx(steady, abs=1e-4)


def test_without_shoulders_the_pose_is_unseen(sitter):
    sitter.body.visibility[between(10, 20), SHOULDERS[0]] = 0.1

    sequence, quality = posture_input(learner_of(sitter))

    assert np.isfinite(sequence).all()
    assert list(np.flatnonzero(quality == 0)) == list(range(20, 40))
    assert troubles(sitter) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("duration", "steps"), [(0, 1), (3.2, 7)])
def test_with_no_picture_every_sign_is_unseen(duration, steps):
    signs = np.stack(list(all_signs(follow_learner([], duration)).values()))

    assert signs.shape == (5, steps)
    assert np.isnan(signs).all()


def test_a_long_closure_is_marked_from_end_to_end(sitter):
    sitter.eyes.opening[between(10, 12)] = 0.13

    assert list(seconds_with(sitter, Evidence.EYE_CLOSURE)) == [10, 10.5, 11, 11.5]
    assert 11 not in seconds_with(sitter, Evidence.GAZE)


def test_eyes_shut_from_first_to_last_count(sitter):
    sitter.eyes.opening[:] = 0.09

    assert len(seconds_with(sitter, Evidence.EYE_CLOSURE)) == 2 * SECONDS


def test_many_slow_closures_count_but_many_blinks_do_not(sitter):
    sitter.eyes.opening[TIME % 1.5 < 0.3] = 0.03
    assert troubles(sitter) == []

    sitter.eyes.opening[TIME % 3 < 1] = 0.03
    assert len(seconds_with(sitter, Evidence.EYE_CLOSURE)) > 1.5 * SECONDS


def test_narrow_or_smiling_eyes_are_not_closed(sitter):
    sitter.eyes.opening[:] = np.where(between(20, 25), 0.11, 0.15)
    smiling = between(10, 16)
    sitter.eyes.opening[smiling] = 0.07
    sitter.face.features[smiling, Feature.MOUTH_WIDTH] += 0.14
    sitter.face.features[smiling, Feature.MOUTH_CORNER_HEIGHT] += 0.06

    assert troubles(sitter) == []


def test_a_yawn_is_neither_a_shout_nor_a_laugh(sitter):
    yawn, shout, laugh = between(4, 7), between(12, 13), between(20, 24)
    sitter.face.features[yawn | shout | laugh, Feature.MOUTH_OPENING] = 0.25
    sitter.face.features[laugh, Feature.MOUTH_WIDTH] = 0.72

    assert list(seconds_with(sitter, Evidence.YAWNS)) == list(np.arange(4, 7, 0.5))


def test_a_gaze_that_wanders_or_rests_elsewhere_is_not_steady(sitter):
    sitter.eyes.gaze[:, 0] = 30 * np.sin(2.5 * TIME) * between(0, 8) + 35 * between(8, 14)

    assert seconds_with(sitter, Evidence.GAZE).min() >= 14


def test_the_network_learns_from_programmatic_labels(sitter):
    sequences, labels = make_takes([follow_stance(learner_of(sitter))[0]], 40, seed=0)
    network = PoseNetwork()

    logits = network(torch.from_numpy(sequences))
    logits.sum().backward()

    assert logits.shape == labels.shape == (40, 48, len(PostureCue))
    assert all(0.02 < share < 0.4 for share in labels.mean(axis=(0, 1)))
    assert all(parameter.grad.any() for parameter in network.parameters())
    assert torch.linalg.eigvalsh(normalised_adjacency()).max() == pytest.approx(1)


def test_a_real_blink_counts_only_when_it_is_held(data_folder):
    ears = Ears()
    clips = read_clips(data_folder / "people-video", "train")
    held = next(frames for clip in clips if (frames := with_blink_held(ears, clip)))

    closure = all_signs(watch_frames(ears, held, CODING))[Evidence.EYE_CLOSURE]

    assert list(np.flatnonzero(closure >= 0.5)) == list(range(6, 12))
