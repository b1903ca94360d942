import json
from itertools import pairwise

import numpy as np
import parselmouth
import pytest
import torch
from scipy.io import wavfile
from scipy.signal import resample_poly

from oracy_cli.sample_clip import SAMPLE_TALK, VOICE_RATE, speak
from oracy_inference.emotion.networks.voice import served_voice_network
from oracy_inference.perception.endpoint import Perception
from oracy_inference.perception.readers import Readers
from oracy_inference.perception.sound.listener import Listener
from oracy_inference.perception.sound.prosody import PROSODY_FEATURES
from oracy_inference.perception.sound.tones import VOICE_FEATURES, read_tones
from oracy_inference.schema.codec import encode
from oracy_inference.schema.emotions import VOICE_EMOTIONS, Emotion
from oracy_inference.schema.media import SAMPLE_RATE, SoundSegment
from oracy_inference.training import sounds
from oracy_inference.training.catalogue import evaluate
from oracy_inference.training.data import DataError
from oracy_inference.training.voice.corpora import EMODB, RAVDESS, read_acted
from oracy_inference.training.voice.head import UNLABELLED, Examples, Strangers
from oracy_inference.training.voice.readings import read_takes, share_of_time
from oracy_inference.training.voice.takes import Setting, hear, make_takes

NEUTRAL, FEARFUL, CALM, BORED = (
    VOICE_EMOTIONS.index(Emotion(name)) for name in ("neutral", "fearful", "calm", "bored")
)


@pytest.fixture(scope="module")
def talk():
    return resample_poly(speak(SAMPLE_TALK[:2]), SAMPLE_RATE, VOICE_RATE).astype(np.float32)


@pytest.fixture(scope="module")
def sentence(talk):
    return talk[: round(2.6 * SAMPLE_RATE)]


@pytest.fixture(scope="module")
def listener():
    return Listener()


@pytest.fixture(scope="module")
def tracks(talk):
    """Without cues and with them, of a segment that starts a minute in."""
    segment = SoundSegment(60, 60 + len(talk) / SAMPLE_RATE, (talk * 32767).astype(np.int16))
    perception = Perception(readers=Readers(None, served_voice_network().read))
    return [perception.perceive(segment, with_cues=wanted) for wanted in (False, True)]


def test_cues_change_nothing_that_is_observed(tracks):
    plain, cued = tracks
    assert plain.cues is None
    assert encode(cued.without_cues()) == encode(plain)
    assert len(cued.cues.cepstrum) == len(cued.voice.time)


def test_short_tones_cover_all_speech(tracks):
    voice, tones = tracks[1].voice, tracks[1].cues.tones
    assert len(tones) > len(tracks[1].utterances)
    assert max(tone.seconds for tone in tones) < 3.6
    assert all(first.end <= second.start + 1e-6 for first, second in pairwise(tones))
    assert all(any(t.start <= time < t.end for t in tones) for time in voice.time[voice.speaking])


def test_plain_speech_sounds_neutral(tracks):
    assert {tone.logits.argmax() for tone in tracks[1].cues.tones} == {NEUTRAL}


def test_silence_has_no_tones(listener):
    assert read_tones(hear(sounds.silence(2), listener), served_voice_network().read) == []


def test_the_microphones_gain_does_not_matter(sentence, listener):
    (loud,), (quiet,) = hear(sentence, listener), hear(sentence / 8, listener)
    prosody = slice(-PROSODY_FEATURES, None)
    assert quiet.features[prosody] == pytest.approx(loud.features[prosody], abs=0.02)
    logits = served_voice_network().read(np.stack([loud.features, quiet.features]))
    assert logits[0] == pytest.approx(logits[1], abs=0.3)


def test_quality_falls_with_noise_and_shortness(talk, listener):
    sound = talk[: 5 * SAMPLE_RATE]
    noisy = sounds.mixed(sound, sounds.noise(len(sound), np.random.default_rng(0)), 2)
    clean, drowned, short = (
        max(passage.quality for passage in hear(each, listener))
        for each in (sound, noisy, sound[: round(1.2 * SAMPLE_RATE)])
    )
    assert clean == 1
    assert drowned < 0.6
    assert short < 0.4


@pytest.mark.parametrize(("higher", "longer"), [(1.0, 1.2), (1.25, 1.0), (0.9, 0.9)])
def test_pitch_and_length_are_changed_apart(sentence, higher, longer):
    def hertz(sound):
        pitch = parselmouth.Sound(sound.astype(float), SAMPLE_RATE).to_pitch()
        return np.median([value for value in pitch.selected_array["frequency"] if value])

    changed = sounds.shifted(sentence, higher, longer)
    assert len(changed) / len(sentence) == pytest.approx(longer, abs=0.001)
    assert hertz(changed) / hertz(sentence) == pytest.approx(higher, abs=0.03)


def test_augmenting_keeps_any_sound_playable(sentence):
    for seed, sound in enumerate([sentence, sounds.silence(1), sentence[10_000:10_800]] * 6):
        changed = sounds.augmented(sound, np.random.default_rng(seed))
        assert changed.dtype == np.float32
        assert abs(changed).max() <= 1


def made_up_examples(actors=4):
    """Two studios, each with an emotion of its own, and learners who sound partly afraid."""
    random = np.random.default_rng(0)
    emotions = random.normal(0, 0.3, (len(VOICE_EMOTIONS), VOICE_FEATURES))
    studios = dict(zip("ab", random.normal(0, 0.5, (2, VOICE_FEATURES)), strict=True))
    rows = [
        (emotions[label] + studios[studio], label, f"actor {actor}", studio)
        for actor in range(actors)
        for studio, own in [("a", CALM) if actor % 2 else ("b", BORED)]
        for label in [NEUTRAL, FEARFUL, own] * 15
    ]
    accent = 0.4 * emotions[NEUTRAL] + 0.6 * emotions[FEARFUL] + random.normal(0, 1, VOICE_FEATURES)
    rows += [(accent, UNLABELLED, f"learner {number % 8}", "c") for number in range(40)]
    features, *rest = map(np.array, zip(*rows, strict=True))
    features += random.normal(0, 1, features.shape)
    return Examples(features.astype(np.float32), *rest)


def test_fitting_learns_emotions_and_not_studios_or_accents():
    examples = made_up_examples()
    strangers = Strangers.fit(examples, seed=0)
    read = strangers.scores.argmax(axis=1)
    acted = examples.label != UNLABELLED
    assert np.mean(read[acted] == examples.label[acted]) > 0.95
    assert np.mean(read[~acted] == FEARFUL) < 0.1
    network = strangers.final_network(seed=0)
    assert (network.neutral.argmax(dim=1) == NEUTRAL).float().mean() > 0.9
    network(torch.from_numpy(examples.features[:4]))[:, 0].sum().backward()
    assert network.head.weight.grad.any()


def test_fitting_refuses_too_few_actors():
    with pytest.raises(DataError, match="at least 4 actors"):
        Strangers.fit(made_up_examples(actors=3), seed=0)


def write_corpus(data, sound, emotions):
    folder = data / RAVDESS
    folder.mkdir()
    wavfile.write(folder / "speech.wav", SAMPLE_RATE, sound)
    wavfile.write(folder / "silence.wav", SAMPLE_RATE, sounds.silence(2))
    rows = [f"{file},sample,{emotion},dev" for file, emotion in emotions]
    (folder / "labels.csv").write_text("\n".join(["file,speaker,emotion,split", *rows]))


def test_evaluation_needs_only_dev_rows_and_counts_an_unheard_clip_as_wrong(tmp_path, talk):
    write_corpus(tmp_path, talk, [("speech.wav", " Neutral"), ("silence.wav", "anxious_fearful")])
    figures = json.loads(json.dumps(evaluate("voice", tmp_path, 0), allow_nan=False))
    assert figures["recall"] == {"neutral": 1, "fearful": 0}
    assert figures["balanced_accuracy"] == 0.5
    assert figures["clips_not_heard"] == 1
    assert not {"leave_one_actor_out", "cross_corpus"} & set(figures)


def test_an_unknown_label_is_named(tmp_path, sentence):
    write_corpus(tmp_path, sentence, [("speech.wav", "smug")])
    with pytest.raises(DataError, match="'smug', which is not one of"):
        evaluate("voice", tmp_path, 0)


@pytest.mark.parametrize("corpus", [RAVDESS, EMODB])
def test_a_strangers_fear_is_heard_with_nothing_to_compare_it_to(data_folder, corpus):
    fear = [s for s in read_acted(data_folder, corpus, "dev") if s.emotion == Emotion.FEARFUL]
    takes = make_takes(fear, Setting.AS_RECORDED, 0)
    readings = read_takes(takes, lambda _: served_voice_network(), normalise=True)
    assert share_of_time(readings, [Emotion.FEARFUL]) >= 0.5
