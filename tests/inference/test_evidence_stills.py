"""Stills of a filmed portrait, through the command's own pipeline."""

from functools import partial

import cv2
import numpy as np
import pytest
import torch
from msgspec.structs import replace

from benchmarks.masking import face_figures, keypoint_figures, served_maps
from benchmarks.stills import Recorder, moment_at
from oracy_inference.emotion import explanation, reading
from oracy_inference.emotion.attribution import grad_cam, towards
from oracy_inference.emotion.evidence import STATES
from oracy_inference.emotion.model import EmotionModel
from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.emotion.networks.fusion import FusionNetwork, Layout
from oracy_inference.emotion.networks.pose import PostureCue
from oracy_inference.emotion.posture import follow_stance
from oracy_inference.evidence.canvas import SUN
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.schema.estimate import EmotionRequest, Estimate
from oracy_inference.schema.picture_tracks import Joint
from oracy_inference.schema.report import Attribution, Channel, Landmarks, State
from oracy_inference.training.footage import Coding, learner_in, write_frames
from oracy_inference.training.pose.takes import make_takes
from oracy_inference.training.serving import Ears
from tests.inference.test_picture_perception import room, stand

RATE, PRESENT_SECONDS = 6, 8


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """She stands on the left with a smaller likeness on the right, and then only that is left."""
    path, empty = tmp_path_factory.mktemp("stills") / "a.mp4", stand(room(), 540, 90, 0.45)
    frames = [stand(empty.copy(), x=200)] * PRESENT_SECONDS * RATE + [empty] * 3 * RATE
    write_frames(path, frames, Coding(RATE))
    return path


@pytest.fixture(scope="module")
def tracks(clip):
    return Ears(with_cues=True).see_file(clip)


@pytest.fixture(scope="module")
def add_stills(clip):
    return partial(Recorder().add_stills, clip)


@pytest.fixture
def observed(add_stills, tracks):
    def still_of(*moment):
        report, _ = add_stills(EmotionRequest(tracks), [moment_at(*moment)], Estimate())
        return report.speakers[0].feedback[0].still

    return still_of


@pytest.fixture
def inferred(add_stills, tracks):
    def still_of(state, evidence=(), weights=None, tracks=tracks):
        stretch = State(4, 7, state, 0.8, weights or {}, list(evidence))
        estimate = Estimate([stretch], feedback=[moment_at(4, 7, state=state)])
        report, estimate = add_stills(EmotionRequest(tracks), [moment_at(0, 2)], estimate)
        assert report.speakers[0].feedback[0].still.attribution is None
        return estimate.feedback[0].still

    return still_of


@pytest.fixture
def slumped(tracks):
    """The same tracks, in which the head sinks halfway through."""

    def sunk(person):
        points = person.body.points.copy()
        points[person.body.time > 4, Joint.NOSE, 1] += 0.35 * np.nanmedian(person.face.size)
        return replace(person, body=replace(person.body, points=points))

    picture = [replace(part, people=list(map(sunk, part.people))) for part in tracks.picture]
    return replace(tracks, picture=picture)


def pixels_of(still):
    return cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB).astype(int)


def yellow_in(still):
    """[n, 2]: x and y."""
    return np.argwhere(np.abs(pixels_of(still) - SUN).max(axis=2) < 25)[:, ::-1]


@pytest.mark.parametrize("landmarks", [each for each in Landmarks if each != Landmarks.HANDS])
def test_each_kind_of_landmark_is_drawn_on_a_small_picture(observed, landmarks):
    still = observed(1, 5, landmarks)
    assert (still.landmarks, still.attribution) == (landmarks, None)
    assert 1 <= still.time <= 5
    assert pixels_of(still).shape == (still.height, still.width, 3) == (270, 360, 3)
    assert len(still.jpeg) < 15_000


def test_the_marks_are_on_the_learner_and_on_the_right_part(observed):
    box, eyes, mouth = (yellow_in(observed(1, 5, each)) for each in ("framing", "eyes", "mouth"))
    assert np.median(box[:, 0]) < 180
    assert box[:, 0].max() < 180
    assert eyes[:, 1].mean() + 30 < mouth[:, 1].mean()


def test_what_is_not_there_is_not_drawn(observed):
    empty, no_hands = observed(8.5, 11, Landmarks.FRAMING), observed(1, 5, Landmarks.HANDS)
    assert (empty.landmarks, no_hands.landmarks, len(yellow_in(empty))) == (None, None, 0)


def test_a_smile_gets_a_map_that_is_drawn_on_the_lower_face(inferred, observed):
    still = inferred("confidence", ["expression"])
    cells = np.array(still.attribution.face)
    assert (cells.shape, cells.max(), still.attribution.keypoints) == ((6, 6), 1, {})
    assert cells[3:].sum() > 2 * cells[:3].sum()
    bluer = (pixels_of(still) - pixels_of(observed(4, 7))) @ [-1, 0, 1] > 30
    assert np.abs(np.argwhere(bluer).mean(axis=0) - (180, 180)).max() < 25


@pytest.mark.parametrize(
    ("state", "evidence", "landmarks"),
    [
        ("nervousness", ["voice"], "mouth"),
        ("fatigue", ["eye_closure"], "eyes"),
        ("nervousness", ["voice", "expression"], "mouth"),  # the gate's credit, for a happy face
    ],
)
def test_a_network_that_played_no_part_has_no_map(inferred, state, evidence, landmarks):
    still = inferred(state, evidence)
    assert (still.attribution, still.landmarks) == (Attribution(), landmarks)


def test_a_slump_is_put_down_to_the_head(inferred, slumped):
    still = inferred("fatigue", ["eye_closure", "slump"], tracks=slumped)
    shares = still.attribution.keypoints
    assert (still.landmarks, still.attribution.face, shares.pop("head")) == ("shoulders", [], 1)
    assert max(shares.values()) < 0.3


def test_a_fitted_model_is_explained_by_its_own_gradients(inferred, slumped, monkeypatch):
    """This one takes a happy face for focus, and a slump for fatigue."""
    fusion = FusionNetwork(Layout({Channel.FACE: 11, Channel.POSE: 2}, STATES)).eval()
    with torch.no_grad():
        for weights in fusion.parameters():
            weights.zero_()
        fusion.classify.weight.fill_diagonal_(4)
        fusion.encoders[0].weight[STATES.index("focus"), FACE_EMOTIONS.index(Emotion.HAPPY)] = 1
        fusion.encoders[1].weight[STATES.index("fatigue"), PostureCue.SLUMP] = 1
    for module in explanation, reading:
        monkeypatch.setattr(module, "served_model", partial(EmotionModel, fusion))
    weights = {Channel.FACE: 0.5, Channel.POSE: 0.5}

    focus = inferred("focus", weights=weights, tracks=slumped).attribution
    assert (np.argmax(focus.face) >= 18, focus.keypoints) == (True, {})
    fatigue = inferred("fatigue", weights=weights, tracks=slumped).attribution
    assert (fatigue.face, fatigue.keypoints["head"]) == ([], 1)
    assert inferred("focus", weights={Channel.VOICE: 1}).attribution == Attribution()


@pytest.fixture(scope="module")
def marked(clip, tracks):
    return list(served_maps(clip, EmotionRequest(tracks), "portrait"))


def test_masking_the_marked_area_lowers_the_prediction_most(marked, monkeypatch):
    monkeypatch.setattr("benchmarks.masking.LEAST_DRAWS", 24)
    fall = face_figures(marked)["fall"]
    assert fall["marked"]["value"] > fall["random"]["value"] + 0.1


def test_a_mirrored_face_has_the_mirrored_map(marked):
    crops = np.stack([marked[0].crop, marked[0].crop[:, ::-1]])
    weights = np.stack([towards(Emotion.HAPPY)] * 2)
    own, other = grad_cam(served_face_network(), crops, np.zeros((2, 6, 3)), weights)
    assert own == pytest.approx(other[:, ::-1], abs=1e-4)
    assert own != pytest.approx(other, abs=1e-4)


@pytest.mark.parametrize("cue", PostureCue)
def test_holding_the_marked_keypoint_still_lowers_the_prediction_most(tracks, cue):
    stance, quality = follow_stance(learner_in(tracks))
    seen = type(stance)(stance.points[quality > 0], stance.pitch[quality > 0])
    fall = keypoint_figures(make_takes([seen], 30, seed=0)[0], cue)["fall"]
    assert fall["marked"]["value"] > fall["random"]["value"] + 0.2
