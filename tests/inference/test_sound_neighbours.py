import numpy as np
import pytest
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.perception.sound.voice import as_rows, track_any_voice, track_voice
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.training.sounds import babble, gain, mixed, noise, silence

LEARNER = (
    Line("My brother plays football every day after school.", pause_after=3),
    Line("He wants to play for the city when he is older.", pause_after=1),
    Line("I like to watch him with my friends.", pause_after=2),
)
CHATTER = (
    Line("Yesterday we cooked purple noodles in the kitchen.", pause_after=0.2),
    Line("Nobody remembered to bring an umbrella.", pause_after=0.2),
)


def voice_of(lines, pitch=1.0):
    return resample_poly(speak(lines), round(SAMPLE_RATE / pitch, -2), VOICE_RATE)


@pytest.fixture(scope="module")
def talk():
    return np.r_[silence(2), voice_of(LEARNER)]


@pytest.fixture(scope="module")
def truth(talk):
    return track_any_voice(as_rows(talk), 0).speaking


@pytest.fixture(scope="module")
def crowd():
    return [voice_of(CHATTER, pitch) for pitch in (0.8, 1.25, 0.9, 1.1)]


def tracked(sound):
    return track_voice(as_rows(sound.astype(np.float32)), 0)


@pytest.mark.parametrize("quieter_db", [10, 15, 20])
@pytest.mark.parametrize("people", [1, 2, 4])
def test_neighbours_do_not_fill_the_learners_pauses(talk, truth, crowd, people, quieter_db):
    chatter = babble(crowd[:people], len(talk), np.random.default_rng(0))
    speaking = tracked(mixed(talk, chatter, quieter_db)).speaking
    assert speaking[truth].mean() > 0.93
    assert speaking[~truth].mean() < 0.1


@pytest.mark.parametrize("drop_db", [0, 15, 20])
@pytest.mark.parametrize("seconds", [(0, 7), (7, 12), (9.5, 20), (7, 20)])
def test_a_learner_who_drops_their_voice_is_no_neighbour(talk, truth, seconds, drop_db):
    sound = talk.copy()
    sound[slice(*(round(time * SAMPLE_RATE) for time in seconds))] *= gain(-drop_db)
    assert tracked(sound).others[truth].mean() < 0.02


def test_a_shout_or_a_bump_does_not_turn_the_rest_into_background(talk, truth):
    shout, bump = talk * 0.1, talk * 0.1
    shout[3 * SAMPLE_RATE : round(3.5 * SAMPLE_RATE)] *= gain(18)
    bump[SAMPLE_RATE : SAMPLE_RATE + 4000] += 0.3 * noise(4000, np.random.default_rng(0))
    for sound in (shout, bump):
        assert tracked(sound).others[truth].mean() < 0.02
