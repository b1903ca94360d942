"""The pulse, from constructed colours and from video of a portrait."""

import cv2
import numpy as np
import pytest
from skimage import data

from oracy_inference.emotion.pulse import NO_COLOUR, NOT_CLEAR, NOT_SEEN, TOO_DARK, find_pulse
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, SkinTrack
from oracy_inference.training.data import read_clips
from oracy_inference.training.footage import Coding, watch_frames, with_noise
from oracy_inference.training.pulse.evaluation import REFERENCE_COLUMN, patch_pulse, pulse_of
from oracy_inference.training.pulse.planting import (
    BLOOD,
    GREEN,
    WHITE,
    Planting,
    face_boxes,
    with_pulse,
)
from oracy_inference.training.serving import Ears


def frame_times(seconds=30, rate=30):
    """Of the frames that are on show at the ticks."""
    return np.unique(np.arange(seconds * TICKS_PER_SECOND) * rate // TICKS_PER_SECOND) / rate


def skin_at(time, seed=0):
    random = np.random.default_rng(seed)
    skin = SkinTrack.blank(time)
    skin.quality[:] = 1
    skin.colour[:] = random.normal((170, 125, 105), 0.2, skin.colour.shape)
    skin.surroundings[:] = random.normal(140, 0.2, skin.surroundings.shape)
    places = random.uniform(0.4, 0.6, skin.anchors.shape[1:])
    skin.anchors[:] = random.normal(places, 2e-4, skin.anchors.shape)
    return skin


def wave(skin, bpm):
    return np.sin(2 * np.pi * np.cumsum(np.diff(skin.time, prepend=0) * bpm / 60))[:, None, None]


def beating(skin, bpm, colour=BLOOD, strength=0.005):
    skin.colour *= 1 + strength * wave(skin, bpm) * colour
    return skin


def bpm_of(skin):
    return find_pulse(skin, skin.time[-1]).bpm


@pytest.mark.parametrize("rate", [10, 15, 24, 25, 30, 60])
@pytest.mark.parametrize("bpm", [52, 93, 165])
def test_a_pulse_is_found_at_any_frame_rate(rate, bpm):
    assert bpm_of(beating(skin_at(frame_times(rate=rate)), bpm)) == pytest.approx(bpm, abs=1)


def test_frames_may_come_unevenly_or_twice():
    time = np.cumsum(np.random.default_rng(0).uniform(0.05, 0.16, 250))
    skin = beating(skin_at(time), 120, GREEN)

    assert bpm_of(SkinTrack.join([skin, skin.take(np.array([80, 160]))])) == 120


def test_a_change_of_pulse_is_followed_and_an_absence_left_blank():
    skin = skin_at(frame_times(90))
    beating(skin, np.where(skin.time < 45, 70, 100))

    pulse = find_pulse(skin, 120)

    assert pulse.by_step[[10, 60, 120, 170]] == pytest.approx([70, 70, 100, 100], abs=1)
    assert np.isnan(pulse.by_step[181:]).all()
    assert list(pulse.quality > 0) == list(~np.isnan(pulse.by_step))


def test_a_pulse_is_found_under_stronger_shading_from_movement():
    skin = beating(skin_at(frame_times()), 88)
    turning = np.convolve(np.random.default_rng(1).normal(size=len(skin.time)), np.ones(5), "same")
    skin.anchors[..., 0] += 0.004 * turning[:, None]
    skin.colour *= 1 + 0.01 * turning[:, None, None]

    assert bpm_of(skin) == 88


@pytest.mark.parametrize("seconds", [8, 12, 30])
def test_noise_is_never_a_pulse(seconds):
    assert {bpm_of(skin_at(frame_times(seconds), seed)) for seed in range(30)} == {None}


@pytest.mark.parametrize("bpm", [75, 600])  # mains light at 30 frames a second looks like 600
@pytest.mark.parametrize("colour", [WHITE, GREEN])
def test_a_flickering_room_is_not_a_pulse(bpm, colour):
    skin = beating(skin_at(frame_times()), bpm, colour, 0.02)
    skin.surroundings *= 1 + 0.02 * wave(skin, bpm) * colour

    assert find_pulse(skin, 30).reason == NOT_CLEAR


@pytest.mark.parametrize("dark_sides", [0, 1])
def test_a_faint_flicker_is_seen_beside_the_head_among_stronger_changes(dark_sides):
    skin = beating(skin_at(frame_times()), 75, WHITE, 0.003)
    turning = np.random.default_rng(1).normal(size=(len(skin.time), 1, 1))
    skin.anchors += 0.004 * turning
    skin.surroundings *= 1 + 0.003 * wave(skin, 75) + 0.03 * turning
    skin.surroundings[:, :dark_sides] = 0

    assert bpm_of(skin) is None


@pytest.mark.parametrize(
    ("strength", "beside", "bpm"), [(0.003, 140, 75), (0.02, 140, None), (0.003, 60, None)]
)
def test_a_beat_with_little_hue_counts_only_if_faint_and_the_room_is_seen_to_be_steady(
    strength, beside, bpm
):
    skin = beating(skin_at(frame_times()), 75, (0.85, 1, 1), strength)
    skin.surroundings *= beside / 140

    assert bpm_of(skin) == bpm


def test_nothing_is_answered_while_the_room_flickers_at_another_rate():
    skin = beating(beating(skin_at(frame_times()), 110), 75, WHITE)
    skin.surroundings[:, :1] *= 1 + 0.005 * wave(skin, 75)

    assert bpm_of(skin) is None


def test_a_pulse_on_part_of_the_face_does_not_cancel_itself():
    skin = skin_at(frame_times())
    skin.colour[:, :8] *= 1 + 0.01 * wave(skin, 78) * BLOOD

    assert bpm_of(skin) == 78


def test_a_beat_is_not_taken_for_its_overtone():
    skin = beating(beating(skin_at(frame_times()), 55), 165, strength=0.0055)

    assert bpm_of(skin) in (55, None)


def test_a_clip_that_loops_has_no_pulse():
    skin, random = skin_at(frame_times()), np.random.default_rng(1)
    place = np.arange(len(skin.time)) % (3 * TICKS_PER_SECOND)
    beating(skin, 80, strength=0.001)
    skin.anchors += random.normal(0, 0.004, skin.anchors.shape)[place]
    skin.colour *= random.normal(1, 0.002, (len(place), 1, 1))[place]

    assert bpm_of(skin) is None


def test_nodding_is_not_a_pulse():
    skin = beating(skin_at(frame_times()), 90)
    skin.anchors += 0.01 * wave(skin, 90)

    assert bpm_of(skin) is None


def test_a_clear_moment_does_not_speak_for_a_long_recording():
    skin = skin_at(frame_times(120))
    beating(skin, np.where(skin.time < 20, 80, 0))

    assert bpm_of(skin) is None


@pytest.mark.filterwarnings("error")
def test_declining_says_why():
    dark, grey, frozen = (beating(skin_at(frame_times()), 80) for _ in range(3))
    dark.colour /= 12
    grey.colour[:] = grey.colour[..., [1]]
    frozen.colour[:], frozen.anchors[:] = frozen.colour[0], frozen.anchors[0]
    brief, jerky = (beating(skin_at(time), 80) for time in (frame_times(5), frame_times(rate=5)))
    cases = [SkinTrack.join([]), brief, jerky, dark, grey, frozen]

    pulses = [find_pulse(skin, 30) for skin in cases]

    assert [each.reason for each in pulses] == [*[NOT_SEEN] * 3, TOO_DARK, NO_COLOUR, NOT_CLEAR]
    assert all(each.bpm is None and not each.quality.any() for each in pulses)


def test_a_portrait_has_a_pulse_only_when_one_is_added():
    ears, coding = Ears(with_cues=True), Coding(rate=15, crf=18, keyframe_seconds=1)
    time = np.arange(12 * coding.rate) / coding.rate
    portrait = cv2.resize(data.astronaut()[20:240, 115:335], (320, 320))
    frames = list(with_noise([portrait] * len(time)))
    still = watch_frames(ears, frames, coding)

    planted = with_pulse(frames, face_boxes(still, frames, coding.rate), time, Planting(83, BLOOD))

    assert pulse_of(still) is None
    assert pulse_of(watch_frames(ears, planted, coding)) == pytest.approx(83, abs=2)


def test_real_foreheads_are_right_or_declined(data_folder):
    for clip in read_clips(data_folder / "rppg-forehead", "dev"):
        assert patch_pulse(clip.path) in (None, pytest.approx(clip.number(REFERENCE_COLUMN), abs=5))
