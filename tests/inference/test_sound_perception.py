import itertools

import numpy as np
import pytest
from faster_whisper import decode_audio
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo, SoundSegment
from oracy_inference.schema.report import EventKind, Measure, Topic
from oracy_inference.schema.tracks import gather_tracks
from oracy_inference.scoring.endpoint import score
from oracy_inference.scoring.sound.findings import NO_SPEECH, NOT_ENGLISH
from oracy_inference.training.sounds import mixed

FIRST = "My brother plays football every day after school."
SECOND = "He wants to play for the city when he is older."


@pytest.fixture(scope="module")
def analyse():
    perception = Perception()

    def findings(waveform, cuts=()):
        samples = (np.clip(waveform, -1, 1) * 32767).astype(np.int16)
        edges = [0, *(round(cut * SAMPLE_RATE) for cut in cuts), len(samples)]
        segments = [
            SoundSegment(first / SAMPLE_RATE, after / SAMPLE_RATE, samples[first:after])
            for first, after in itertools.pairwise(edges)
        ]
        media = MediaInfo(len(samples) / SAMPLE_RATE, None, SoundInfo("pcm_s16le", SAMPLE_RATE))
        return score(gather_tracks(media, map(perception.perceive, reversed(segments))), Brief())

    return findings


def spoken(*lines):
    return resample_poly(speak(lines), SAMPLE_RATE, VOICE_RATE)


@pytest.fixture(scope="module")
def halves():
    return spoken(Line(FIRST, pause_after=2.4)), spoken(Line(SECOND))


@pytest.fixture(scope="module")
def talk(halves):
    return np.concatenate(halves)


def text_of(findings):
    return " ".join(word.text for word in findings.words)


def kinds_of(findings):
    return {event.kind for event in findings.events}


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * SAMPLE_RATE))


def test_words_are_timed_around_a_long_pause(analyse, halves, talk):
    found = analyse(talk)
    resumes = len(halves[0]) / SAMPLE_RATE + 0.6
    assert text_of(found) == f"{FIRST} {SECOND}"
    (pause,) = [event for event in found.events if event.kind == EventKind.LONG_PAUSE]
    assert (pause.start, pause.end) == pytest.approx((resumes - 3, resumes), abs=0.25)
    assert found.words[len(FIRST.split())].start == pytest.approx(resumes, abs=0.2)
    assert not any(word.overlaps(pause) for word in found.words for pause in found.pauses)
    assert not kinds_of(found) & {EventKind.QUIET_VOICE, EventKind.NOISY_SOUND}


def test_a_segment_border_inside_a_pause_does_not_show(analyse, halves, talk):
    whole, cut = analyse(talk), analyse(talk, cuts=[len(halves[0]) / SAMPLE_RATE - 1])
    assert text_of(cut) == text_of(whole)
    for measure in (Measure.WORDS_PER_MINUTE, Measure.LONGEST_PAUSE_SECONDS):
        assert cut.measures[measure] == pytest.approx(whole.measures[measure], rel=0.04)


@pytest.mark.parametrize(
    "waveform",
    [
        np.zeros(5 * SAMPLE_RATE),
        np.zeros(10),
        noise(5, 0.1),
        0.3 * np.sin(np.arange(5 * SAMPLE_RATE) * 2 * np.pi * 220 / SAMPLE_RATE),
    ],
    ids=["silence", "a few samples", "noise", "a tone"],
)
def test_sound_with_no_speech_gives_no_words_and_no_numbers(analyse, waveform):
    found = analyse(waveform)
    assert (found.words, found.pauses, found.measures) == ([], [], {})
    assert found.not_measured[Topic.PACE] == NO_SPEECH


def test_numbers_count_as_the_words_that_were_said(analyse):
    found = analyse(spoken(Line("There are two hundred and fifty pupils in my school.")))
    assert found.measures[Measure.WORD_COUNT] == 10


def test_a_sentence_said_five_times_is_written_five_times(analyse):
    assert text_of(analyse(spoken(*[Line(FIRST)] * 5))) == " ".join([FIRST] * 5)


def test_a_microphone_that_dies_is_noticed(analyse, talk):
    found = analyse(np.concatenate([talk, np.zeros(6 * SAMPLE_RATE)]))
    (lost,) = [event for event in found.events if event.kind == EventKind.SOUND_LOST]
    assert lost.start == pytest.approx(found.words[-1].end, abs=0.6)


def test_a_quiet_recording_is_still_heard(analyse, talk):
    found = analyse(talk * 0.02)
    assert text_of(found) == f"{FIRST} {SECOND}"
    assert EventKind.QUIET_VOICE in kinds_of(found)


def test_a_voice_that_fades_is_found_where_it_fades(analyse, halves):
    found = analyse(np.concatenate([halves[0], halves[1] * 0.08]))
    (quiet,) = [event for event in found.events if event.kind == EventKind.QUIET_VOICE]
    assert quiet.start == pytest.approx(len(halves[0]) / SAMPLE_RATE + 0.6, abs=0.7)


def test_a_neighbours_words_stay_out_even_where_the_learner_has_stopped(analyse, talk):
    neighbour = resample_poly(spoken(Line("Nobody remembered to bring an umbrella.")), 5, 4)
    ends = len(talk) / SAMPLE_RATE
    sound = np.r_[talk, np.zeros(8 * SAMPLE_RATE)]
    found = analyse(mixed(sound, np.resize(neighbour, len(sound)), 12), cuts=[ends])
    assert text_of(found) == f"{FIRST} {SECOND}"
    assert found.measures[Measure.LONGEST_PAUSE_SECONDS] == pytest.approx(3, abs=0.4)
    assert EventKind.OTHER_VOICES in kinds_of(found)


def test_noise_and_clipping_are_noticed(analyse, talk):
    assert EventKind.NOISY_SOUND in kinds_of(analyse(talk + noise(len(talk) / SAMPLE_RATE, 0.04)))
    assert EventKind.CLIPPED_SOUND in kinds_of(analyse(talk * 12))


def test_another_language_is_not_translated_into_a_transcript(analyse, data_folder):
    found = analyse(decode_audio(str(data_folder / "people-video/camera/portrait_standing.mp4")))
    assert found.words == []
    assert found.not_measured[Topic.SPEECH] == NOT_ENGLISH


@pytest.mark.parametrize("english_first", [True, False])
def test_another_language_beside_english_is_left_out(analyse, data_folder, english_first):
    path = data_folder / "people-video/camera/portrait_standing.mp4"
    parts = [decode_audio(str(path))[: 15 * SAMPLE_RATE], spoken(Line(FIRST), Line(SECOND))]
    found = analyse(np.concatenate(parts[::-1] if english_first else parts))
    assert text_of(found) == f"{FIRST} {SECOND}"
    (foreign,) = [event for event in found.events if event.kind == EventKind.OTHER_LANGUAGE]
    assert foreign.seconds == pytest.approx(15, abs=1.5)
