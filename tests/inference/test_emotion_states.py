"""The table from evidence to states, and the endpoint on tracks whose cues are set by hand."""

import cv2
import numpy as np
import pytest
from skimage import data

from oracy_inference.emotion.endpoint import NOTHING_TO_READ, UNSURE, read_emotion
from oracy_inference.emotion.evidence import support_from_table
from oracy_inference.emotion.networks.voice import served_voice_network
from oracy_inference.emotion.smile import smiling
from oracy_inference.emotion.states import find_states
from oracy_inference.emotion.streams import Stream
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS, Emotion
from oracy_inference.schema.estimate import Baseline, EmotionRequest, Neutral
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo
from oracy_inference.schema.report import Channel, Evidence, Topic
from oracy_inference.schema.sound_tracks import SoundCues, SoundTracks, Tone
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.training.footage import Coding, film
from oracy_inference.training.serving import Ears

STEPS = 10


def from_table(emotions, **signs):
    """Five seconds, in which the gate gives the face three quarters."""
    support = support_from_table(
        {each: np.full(STEPS, emotions.get(each, 0.0)) for each in Emotion},
        {Channel.FACE: np.full(STEPS, 0.75), Channel.VOICE: np.full(STEPS, 0.25)},
        {each: np.resize(signs.get(each, 0.0), STEPS) for each in Evidence},
    )
    return find_states(support, np.ones(STEPS, bool), 4.8)


@pytest.mark.parametrize(
    ("emotions", "signs", "state", "strongest"),
    [
        ({"neutral": 0.9}, {}, "neutral", "expression"),
        ({"neutral": 0.9}, {"gaze": 1}, "focus", "gaze"),
        ({"neutral": 0.9}, {"gaze": 1, "expression": 1}, "confidence", "expression"),
        ({"happy": 0.9}, {"gaze": 1}, "confidence", "expression"),
        ({"fearful": 0.6, "neutral": 0.4}, {}, "nervousness", "expression"),
        ({"fearful": 0.4, "sad": 0.6}, {"fidgeting": 1}, "nervousness", "fidgeting"),
        ({"bored": 0.4, "sad": 0.6}, {"slump": 1}, "fatigue", "slump"),
        ({"happy": 1}, {"eye_closure": 1}, "fatigue", "eye_closure"),
        ({"surprised": 1}, {"yawns": 1}, "fatigue", "yawns"),
        ({"neutral": 1}, {"fidgeting": 1, "pulse": 1, "slump": 1}, "neutral", "expression"),
    ],
)
def test_evidence_leads_to_a_state_and_is_named(emotions, signs, state, strongest):
    (found,) = from_table(emotions, **signs)
    assert (found.start, found.end, found.state, found.evidence[0]) == (0, 4.8, state, strongest)
    assert sum(found.weights.values()) == pytest.approx(1, abs=0.005)


def test_the_channels_weights_are_the_gates():
    (found,) = from_table({"happy": 0.8})
    assert (found.probability, found.weights) == (0.8, {"face": 0.75, "voice": 0.25})


@pytest.mark.parametrize("emotions", [{"angry": 1}, {"sad": 1}, {"fearful": 0.45, "sad": 0.55}])
def test_other_and_doubtful_emotions_are_left_blank(emotions):
    assert from_table(emotions) == []


def test_a_flicker_neither_makes_nor_breaks_a_stretch():
    (found,) = from_table({"neutral": 1}, eye_closure=np.isin(range(STEPS), [3, 5, 6]))
    assert (found.state, found.seconds) == ("neutral", 4.8)


def tones(emotion, start, end, quality=1.0):
    logits = np.where([each == emotion for each in VOICE_EMOTIONS], 6, 0).astype(np.float32)
    return [Tone(time, time + 2, logits, quality) for time in np.arange(start, end, 3.0)]


def heard(all_tones, duration, earlier=()):
    cues = SoundCues(all_tones, *(np.zeros(0) for _ in SoundCues.__struct_fields__[1:]))
    sound = SoundTracks(0, duration, None, None, [], [], {}, cues=cues)
    media = MediaInfo(duration=duration, picture=None, sound=SoundInfo("opus", SAMPLE_RATE))
    return read_emotion(EmotionRequest(RecordingTracks(media, [], [sound]), list(earlier)))


def test_a_voice_alone_gives_states_over_breaths_but_not_over_long_silence():
    answer = heard(tones("fearful", 0, 12) + tones("happy", 21, 30), 30.001)
    first, second = answer.estimate.states
    assert (first.state, first.start, first.end) == ("nervousness", 0, 11)
    assert (second.state, second.start, second.end) == ("confidence", 21, 29)
    assert (first.weights, first.evidence) == ({"voice": 1}, ["voice"])
    assert np.isnan(answer.curve.probabilities[24:40]).all()
    assert answer.estimate.pulse_bpm is None
    assert list(answer.estimate.not_measured) == [Topic.PULSE]


@pytest.mark.parametrize(
    ("all_tones", "reason"),
    [
        ([], NOTHING_TO_READ),
        (tones("fearful", 0, 12, quality=0.1), NOTHING_TO_READ),
        (tones("angry", 0, 12), UNSURE),
    ],
)
def test_with_no_state_the_reason_is_given(all_tones, reason):
    estimate = heard(all_tones, 12).estimate
    assert (estimate.states, estimate.not_measured[Topic.EMOTION]) == ([], reason)


def test_earlier_recordings_set_the_baseline_unless_another_model_read_them():
    usual = served_voice_network().neutral.mean(0).cpu().numpy()
    usual[VOICE_EMOTIONS.index(Emotion.FEARFUL)] += 3
    talk = tones("fearful", 0, 12)
    alone = heard(talk, 12)

    def fear(answer):
        voice = answer.curve.voice[0]
        return voice[VOICE_EMOTIONS.index(Emotion.FEARFUL)] - voice[0]

    def after(model):
        return heard(talk, 12, [Baseline(model, {Channel.VOICE: Neutral(usual.tolist(), 60)})])

    assert fear(after(alone.baseline.model)) < fear(alone) - 1
    assert fear(after("another")) == fear(alone)


def test_a_slight_smile_counts_only_if_it_lasts():
    happy = np.array([-7, -7, -1, -7, -7, -7, -2, -2, -2, -2, -2, -2])
    logits = np.outer(happy, [each == Emotion.HAPPY for each in FACE_EMOTIONS])
    found = smiling(Stream(logits, np.arange(12) < 11))
    assert np.flatnonzero(found).tolist() == [6, 7, 8, 9, 10]


def test_the_voice_is_held_through_a_breath_but_not_through_a_silence():
    quality = np.array([0, 1, 0, 0, 0.5, *[0] * 7, 1, 0])
    held = Stream(np.arange(14)[:, np.newaxis] * (quality > 0)[:, np.newaxis], quality).held()
    assert held.values[:, 0].tolist() == [0, 1, 1, 1, 4, *[0] * 7, 12, 0]
    assert held.quality.tolist() == [0, 1, 1, 1, 0.5, *[0] * 7, 1, 0]


@pytest.mark.parametrize(
    ("spoil", "is_read"),
    [
        (lambda picture: picture, True),
        (lambda picture: picture // 10, False),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), False),
    ],
    ids=["clear", "dark", "blurred"],
)
def test_a_face_that_cannot_be_seen_well_gets_no_state(spoil, is_read):
    tracks = film(Ears(with_cues=True), [spoil(data.astronaut())] * 24, Coding(rate=12))
    assert any(person.face.quality.any() for person in tracks.picture[0].people)
    assert bool(read_emotion(EmotionRequest(tracks)).estimate.states) == is_read
