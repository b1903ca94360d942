import numpy as np
import pytest
from msgspec.structs import replace
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.perception.sound.cepstrum import cepstrum, crossings
from oracy_inference.perception.sound.voice import as_rows
from oracy_inference.schema.emotions import FACE_EMOTIONS, VOICE_EMOTIONS, Emotion
from oracy_inference.schema.estimate import Curve, EmotionRequest, TransitionsRequest
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo
from oracy_inference.schema.report import Evidence, State, StateName, Transition
from oracy_inference.schema.sound_tracks import VoiceTrack
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.training.data import Clip, by_speaker, read_clips
from oracy_inference.training.serving import Ears
from oracy_inference.training.sounds import silence, tilted
from oracy_inference.training.transitions.evaluation import matched
from oracy_inference.training.transitions.talks import Piece, Talk, changing_talk, seconds_of
from oracy_inference.transitions.endpoint import find_transitions, sound_points
from oracy_inference.transitions.neutral import inside_neutral, mixture_by_aic
from oracy_inference.transitions.spoken import endpoints

NEUTRAL, HAPPY, SAD, ANGRY, FEARFUL = list(Emotion)[:5]
LINES = (
    Line("My brother plays football every day after school.", pause_after=0.3),
    Line("He wants to play for the city when he is older.", pause_after=0.3),
    Line("I like to watch him with my friends on Saturdays.", pause_after=0.3),
)


def logits(emotions, stretches):
    """From pairs of an emotion (None for unknown) and its seconds, with some jitter."""
    rows = [
        np.full(len(emotions), np.nan) if name is None else 6.0 * (np.array(emotions) == name)
        for name, seconds in stretches
        for _ in range(round(2 * seconds))
    ]
    shape = (len(rows), len(emotions))
    return np.reshape(rows, shape) + np.random.default_rng(0).normal(0, 0.3, shape)


def curve_of(fused, *, face=None, voice=None):
    missing = [(None, sum(seconds for _, seconds in fused))]
    odds = np.exp(logits(FACE_EMOTIONS, fused))
    return Curve(
        odds / odds.sum(axis=1, keepdims=True),
        logits(FACE_EMOTIONS, face or missing),
        logits(VOICE_EMOTIONS, voice or missing),
    )


def seen(*stretches):
    return curve_of(stretches, face=stretches)


def heard(*stretches):
    return curve_of(stretches, voice=stretches)


def transitions(curve, states=()):
    tracks = RecordingTracks(MediaInfo(len(curve.face) / 2, None, None), [], [])
    return find_transitions(TransitionsRequest(tracks, curve, list(states)))


def times(curve, states=()):
    return [each.time for each in transitions(curve, states)]


def request_for(tracks):
    answer = read_emotion(EmotionRequest(tracks))
    return TransitionsRequest(tracks, answer.curve, answer.estimate.states)


@pytest.fixture(scope="module")
def ears():
    return Ears(with_cues=True)


@pytest.fixture(scope="module")
def speech():
    return resample_poly(speak(LINES), SAMPLE_RATE, VOICE_RATE).astype(np.float32)


@pytest.mark.parametrize("channel", [seen, heard])
def test_a_change_has_the_states_before_and_after(channel):
    states = [State(0, 9.5, StateName.NEUTRAL, 0.8), State(11, 20, StateName.NERVOUSNESS, 0.7)]
    assert transitions(channel((NEUTRAL, 10), (FEARFUL, 10), (SAD, 8), (ANGRY, 8)), states) == [
        Transition(10, StateName.NEUTRAL, StateName.NERVOUSNESS),
        Transition(20, StateName.NERVOUSNESS, None),
        Transition(28, None, None),
    ]


@pytest.mark.parametrize("channel", [seen, heard])
@pytest.mark.parametrize("seconds", [0.5, 2, 4])
def test_a_passing_smile_is_no_transition(channel, seconds):
    assert times(channel((NEUTRAL, 20), (HAPPY, seconds), (NEUTRAL, 20))) == []


def test_a_gradual_change_is_one_transition():
    curve = seen((NEUTRAL, 20), (HAPPY, 20))
    first, last = curve.probabilities[0], curve.probabilities[-1]
    curve.probabilities[34:46] = np.linspace(first, last, 12)
    assert times(curve) == [pytest.approx(20, abs=2)]


def test_a_change_in_a_pause_is_placed_by_the_new_speech():
    assert times(heard((NEUTRAL, 10), (None, 2), (ANGRY, 10))) == [11]
    assert times(heard((NEUTRAL, 10), (None, 6), (ANGRY, 10))) == [15]


@pytest.mark.parametrize(
    "stretches",
    [
        [(None, 15), (ANGRY, 15), (None, 15)],
        [(SAD, 15), (None, 8), (SAD, 15)],
        [(SAD, 15), (None, 60), (ANGRY, 15)],
        [(NEUTRAL, 15), (None, 3), (ANGRY, 1), (None, 8)],
        [(None, 30)],
        [(HAPPY, 0.5)],
    ],
)
def test_silence_and_single_words_make_no_transition(stretches):
    assert times(heard(*stretches)) == []


def test_a_channel_that_comes_or_goes_is_no_transition():
    fused = [(NEUTRAL, 15), (ANGRY, 15), (NEUTRAL, 15)]
    speaks = curve_of(fused, face=[(NEUTRAL, 45)], voice=[(None, 15), (ANGRY, 15), (None, 15)])
    hides = curve_of(fused, face=[(NEUTRAL, 15), (None, 15), (NEUTRAL, 15)], voice=[(ANGRY, 45)])
    assert times(speaks) == times(hides) == []


def test_a_still_face_does_not_hide_a_change_of_voice():
    still = [(NEUTRAL, 24)]
    assert times(curve_of(still, face=still, voice=[(NEUTRAL, 12), (ANGRY, 12)])) == [12]


def test_a_model_of_the_five_states_needs_no_change_of_emotion():
    curve = seen((NEUTRAL, 24))
    states = np.eye(len(StateName))[[0] * 24 + [3] * 24]
    assert times(replace(curve, probabilities=states)) == [12]


@pytest.mark.parametrize(("seconds", "expected"), [(10, [15, 25]), (2, [])])
@pytest.mark.parametrize(
    ("name", "evidence"),
    [(StateName.FATIGUE, Evidence.EYE_CLOSURE), (StateName.FOCUS, Evidence.GAZE)],
)
def test_a_state_from_a_sign_counts_if_it_lasts(name, evidence, seconds, expected):
    states = [
        State(0, 15, StateName.NEUTRAL, 0.8, evidence=[Evidence.EXPRESSION]),
        State(15, 15 + seconds, name, 0.8, evidence=[evidence]),
        State(15 + seconds, 40, StateName.NEUTRAL, 0.8, evidence=[Evidence.EXPRESSION]),
    ]
    assert times(seen((NEUTRAL, 40)), states) == expected


def test_a_change_shown_in_two_ways_is_listed_once():
    tired = State(16, 30, StateName.FATIGUE, 0.9, evidence=[Evidence.EYE_CLOSURE])
    found = transitions(seen((HAPPY, 15), (NEUTRAL, 15)), [tired])
    assert found == [Transition(15, None, StateName.FATIGUE)]


def test_a_long_talk_has_every_change_and_no_other():
    assert (
        times(seen(*[(NEUTRAL, 100), (HAPPY, 20)] * 5))
        == [time for start in range(0, 600, 120) for time in (start + 100, start + 120)][:-1]
    )


def test_the_mixture_has_as_many_components_as_the_data():
    random = np.random.default_rng(0)
    clusters = [random.normal(centre, 0.5, (100, 8)) for centre in (-4, 0, 4)]
    assert mixture_by_aic(clusters[0]).n_components == 1
    assert mixture_by_aic(np.vstack(clusters)).n_components == 3


def test_only_long_neutral_stretches_are_filtered():
    inside = inside_neutral(seen((NEUTRAL, 15), (HAPPY, 10), (NEUTRAL, 2), (HAPPY, 10)))
    assert inside[:30].mean() > 0.5
    assert not inside[28:].any()


def test_endpoints_keep_a_hiss_only_beside_the_learners_voice():
    loudness, rate = np.full(100, -70.0), np.full(100, 0.1)
    loudness[20:40] = loudness[80:90] = -20  # the learner, then a slammed door
    loudness[16:20] = loudness[60:64] = -60
    rate[16:20] = rate[60:64] = 0.6
    speaking = np.isin(np.arange(100), range(20, 40))
    voice = VoiceTrack(np.arange(100), speaking, speaking, loudness, np.ones(100), speaking & False)
    assert list(np.flatnonzero(endpoints(voice, rate))) == list(range(16, 40))


def test_the_cepstrum_follows_the_shape_of_the_spectrum_and_not_its_level():
    hiss = np.random.default_rng(0).normal(0, 0.1, SAMPLE_RATE)
    loud, soft, dull = (as_rows(sound)[:-1] for sound in (hiss, hiss / 10, tilted(hiss, 0.9)))
    assert cepstrum(loud).shape == (len(loud), 13)
    np.testing.assert_allclose(cepstrum(loud)[:, 1:], cepstrum(soft)[:, 1:], atol=0.01)
    assert cepstrum(dull)[:, 1].mean() > cepstrum(loud)[:, 1].mean() + 3
    assert crossings(dull).mean() < 0.25 < crossings(loud).mean()
    assert np.isfinite(cepstrum(as_rows(silence(1)))).all()


def test_the_search_finds_where_the_sound_changes(ears, speech):
    higher = resample_poly(np.tile(speech, 2), 7, 10)[: len(speech)]
    request = request_for(ears.hear(np.r_[speech, higher]))
    found = np.array(sound_points(request, filter_neutral=False)) / 2
    assert list(found) == [pytest.approx(len(speech) / SAMPLE_RATE, abs=1)]


def test_the_start_of_speech_is_no_transition(ears, speech):
    assert find_transitions(request_for(ears.hear(np.r_[silence(7), speech]))) == []


def test_a_silent_recording_has_no_transition(ears):
    assert find_transitions(request_for(ears.hear(silence(12)))) == []


def test_a_point_matches_one_change_at_most():
    assert matched([9, 10, 11], [10]) == matched([10], [9, 11]) == 1
    assert matched([8, 11.5], [10, 13]) == 2
    assert matched([7.9, 12.1], [10]) == matched([], [10]) == 0


def test_joined_runs_are_long_enough_and_differ(tmp_path):
    pieces = [Piece(Clip(tmp_path, {"emotion": name}), silence(3)) for name in ["sad", "angry"] * 7]
    talk = changing_talk(pieces, np.random.default_rng(0))
    assert talk.changes == [9, 18, 27]
    assert [{piece.emotion for piece in run} for run in talk.runs[:2]] in (
        [{"sad"}, {"angry"}],
        [{"angry"}, {"sad"}],
    )


def test_an_actors_changes_of_emotion_are_found(ears, data_folder):
    actor = by_speaker(read_clips(data_folder / "emodb", "dev"))[0]
    runs = [
        [Piece(clip, clip.sound()) for clip in actor if clip.labels["emotion"] == name][:5]
        for name in ("neutral", "angry", "sad")
    ]
    assert min(map(seconds_of, runs)) >= 8
    talk = Talk(runs)
    found = [each.time for each in find_transitions(request_for(ears.hear(talk.sound())))]
    assert found == pytest.approx(talk.changes, abs=2)
