"""Which frame shows a moment, on tracks that are set by hand."""

import numpy as np
import pytest

from oracy_inference.evidence.choice import choose_frames
from oracy_inference.schema.evidence import ChoiceRequest, Subject
from oracy_inference.schema.picture_tracks import BystanderTrack, PictureTracks, SceneTrack
from oracy_inference.schema.report import Landmarks
from tests.inference.test_picture_findings import SECONDS, between, filled, only, person, show_hand


def choose(people, start, end, landmarks=Landmarks.FACE, brightness=0.7):
    scene = filled(SceneTrack, brightness=brightness, extent=(1, 0.5625))
    keyframes = np.arange(0, SECONDS, 4.0).tolist()
    segment = PictureTracks(0, SECONDS, scene, people, BystanderTrack.from_rows([]), {}, keyframes)
    return choose_frames(ChoiceRequest([segment], SECONDS, [Subject(start, end, landmarks)]))[0]


def test_a_keyframe_is_taken_unless_it_is_a_blink():
    someone = person(talking=False)
    assert choose([someone], 6, 10).time == 8
    someone.eyes.opening[between(7.9, 8.2)] = 0.05
    assert 8.2 <= choose([someone], 6, 10).time < 8.4


def test_eyes_that_stay_shut_are_shown_shut():
    someone = person(talking=False)
    someone.eyes.opening[between(5, 7.9) | between(8.3, 11)] = 0.03
    assert not 7.9 <= choose([someone], 5, 11, Landmarks.EYES).time < 8.3


def test_a_gesture_is_shown_with_the_hand_up():
    someone = person()
    show_hand(someone, between(3, 9), (0.6, 0.55))
    show_hand(someone, between(6, 7), (0.6, 0.3))
    assert 6 <= choose([someone], 2, 10, Landmarks.HANDS).time < 7


def test_only_a_look_away_gets_an_arrow():
    someone = person()
    someone.eyes.gaze[between(10, 15)] = 40, 0
    assert choose([someone], 10, 15, Landmarks.EYES).gaze == (40, 0)
    assert choose([someone], 1, 9, Landmarks.EYES).gaze is None


def test_an_absence_is_shown_empty_but_a_speech_with_the_speaker():
    people = [only(person(), ~between(8.5, 15))]
    assert choose(people, 7.5, 15, Landmarks.FRAMING).face is None
    assert choose(people, 7.5, 15, Landmarks.MOUTH).face is not None


def test_darkness_is_shown_dark():
    brightness = np.where(between(8.5, 11.5), 0.05, 0.7)
    assert 8.5 <= choose([person()], 7.5, 12, Landmarks.FRAMING, brightness).time < 11.5


@pytest.mark.parametrize(("start", "end"), [(3.01, 3.02), (0, 0), (29.95, 30)])
def test_the_briefest_moment_has_the_frame_on_show(start, end):
    assert start - 1 / 12 < choose([person()], start, end).time <= end


def test_a_moment_after_the_picture_ends_has_no_frame():
    assert choose([person()], SECONDS + 1, SECONDS + 3) is None
