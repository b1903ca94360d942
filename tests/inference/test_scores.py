import numpy as np
import pytest
from msgspec.structs import replace
from scipy.signal import resample_poly

from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import EventKind, Mark, Skill, Span, Topic
from oracy_inference.scoring import assessment
from oracy_inference.scoring.endpoint import score
from oracy_inference.scoring.skills.pauses import left_by_pauses
from oracy_inference.scoring.sound.findings import NO_SPEECH, NOT_ENGLISH
from oracy_inference.training import sounds
from oracy_inference.training.serving import Ears

LINES = (
    "My brother plays football every day after school.",
    "He wants to play for the city when he is older.",
    "Our mother comes to watch him on Saturday mornings.",
)
TEXT = " ".join(LINES)


def spoken(*texts, pause=0.5):
    sound = speak([Line(text, pause_after=pause) for text in texts])
    return resample_poly(sound, SAMPLE_RATE, VOICE_RATE).astype(np.float32)


def scores_of(found):
    return np.array([found.scores[skill] for skill in Skill])


@pytest.fixture(scope="module")
def ears():
    return Ears()


@pytest.fixture(scope="module")
def talk(ears):
    return ears.hear(spoken(*LINES))


@pytest.mark.parametrize("text", [TEXT, None])
def test_clear_speech_scores_well_inside_its_ranges(talk, text):
    found = score(talk, Brief(text))
    assert list(found.scores) == list(Skill)
    assert Topic.SCORES not in found.not_measured
    for skill, (low, high) in found.score_ranges.items():
        assert 6 < low < found.scores[skill] <= high <= 10
    assert all(word.mark is Mark.READ and not word.unclear for word in found.reading)


def test_more_speech_gives_a_narrower_range_and_much_the_same_score(ears, talk):
    short, long = score(talk, Brief()), score(ears.hear(spoken(*LINES * 4)), Brief())
    assert np.abs(scores_of(long) - scores_of(short)).max() <= 0.4
    low, longer_low = (found.score_ranges[Skill.OVERALL][0] for found in (short, long))
    assert long.scores[Skill.OVERALL] - longer_low <= short.scores[Skill.OVERALL] - low + 0.05


def test_pauses_between_sentences_lower_fluency_but_not_pronunciation(ears, talk):
    change = scores_of(score(ears.hear(spoken(*LINES, pause=4)), Brief(TEXT)))
    change = dict(zip(Skill, change - scores_of(score(talk, Brief(TEXT))), strict=True))
    assert change[Skill.FLUENCY] < -2 < change[Skill.OVERALL] < -0.4
    assert abs(change[Skill.PRONUNCIATION]) <= 0.3


def test_a_pause_costs_more_inside_a_clause_and_an_interruption_is_bounded():
    def fluency_left(seconds, between):
        return left_by_pauses(10, np.array([seconds]), between)[0]

    assert fluency_left(1.4, False) < fluency_left(1.4, True) == 1
    assert fluency_left(600, True) == fluency_left(8, True) < fluency_left(4, True)


def test_level_codec_and_leading_silence_barely_matter(ears, talk):
    changed = np.r_[sounds.silence(2), spoken(*LINES) * sounds.gain(-12)]
    found = score(ears.hear(sounds.reencoded(changed, "libopus", 24_000)), Brief(TEXT))
    assert np.abs(scores_of(found) - scores_of(score(talk, Brief(TEXT)))).max() <= 0.3


def test_mispronounced_words_lower_pronunciation(ears, talk):
    garbled = spoken(
        "My blozzer prays footabore every day after sacoor.",
        "He vants to pray for ze seedy ven he is order.",
        "Our mozzer comes to votch him on Sattaday monnings.",
    )
    found, clear = score(ears.hear(garbled), Brief(TEXT)), score(talk, Brief(TEXT))
    assert found.scores[Skill.PRONUNCIATION] < clear.scores[Skill.PRONUNCIATION] - 0.3


def test_another_text_gets_no_score(talk):
    other = "Penguins cannot fly, but they swim very fast and catch small fish in the cold ocean."
    found = score(talk, Brief(other))
    assert not found.scores
    assert found.not_measured[Topic.SCORES] == assessment.OTHER_TEXT


def test_stopping_halfway_lowers_only_the_overall_score(talk):
    rest = " Penguins cannot fly, but they swim very fast and catch small fish in the ocean." * 2
    half, whole = score(talk, Brief(TEXT + rest)), score(talk, Brief(TEXT))
    assert half.scores[Skill.OVERALL] < 0.6 * whole.scores[Skill.OVERALL]
    assert scores_of(half)[:3] == pytest.approx(scores_of(whole)[:3], abs=0.2)


def test_a_name_first_and_a_word_after_do_not_change_a_reading(ears, talk):
    parts = spoken("Hello teacher, this is my homework.", pause=4), spoken(*LINES)
    sound = np.concatenate([*parts, sounds.silence(4), spoken("Finished.")])
    found, plain = score(ears.hear(sound), Brief(TEXT)), score(talk, Brief(TEXT))
    assert scores_of(found) == pytest.approx(scores_of(plain), abs=0.3)


def test_a_title_and_speakers_names_need_not_be_read(talk):
    text = f"My Family Loves Sport\n\na) {LINES[0]}\nAnna: {LINES[1]}\nTom: {LINES[2]}"
    found, plain = score(talk, Brief(text)), score(talk, Brief(TEXT))
    assert found.scores == plain.scores
    assert [word.mark for word in found.reading] == [Mark.READ] * len(TEXT.split())


def test_a_text_in_another_script_is_scored_as_free_speech(talk):
    found = score(talk, Brief("你好 世界"))
    assert found.scores == score(talk, Brief()).scores
    assert found.not_measured[Topic.READING] == assessment.TEXT_NOT_ENGLISH


def test_the_text_vouches_for_a_sentence_that_was_taken_for_another_language(talk):
    (sound,) = talk.sound
    first, last = sound.words[8], sound.words[18]
    misheard = replace(
        sound,
        words=sound.words[:8] + sound.words[19:],
        other_language=[Span(first.start, last.end)],
    )
    tracks = replace(talk, sound=[misheard])
    read, without_it = (score(tracks, Brief(text)) for text in (TEXT, f"{LINES[0]} {LINES[2]}"))
    assert {word.mark for word in read.reading} == {Mark.READ}
    assert EventKind.OTHER_LANGUAGE not in {event.kind for event in read.events}
    assert EventKind.OTHER_LANGUAGE in {event.kind for event in without_it.events}
    assert not without_it.practice_words


def test_loud_noise_gets_a_notice_and_neither_scores_nor_corrections(ears):
    sound = spoken(*LINES)
    noisy = sounds.mixed(sound, sounds.noise(len(sound), np.random.default_rng(3)), 0)
    found = score(ears.hear(noisy), Brief(TEXT))
    assert (found.scores, found.reading, found.practice_words) == ({}, [], [])
    assert found.not_measured[Topic.SCORES] == assessment.TOO_NOISY
    assert EventKind.TOO_NOISY_TO_SCORE in {event.kind for event in found.events}


def test_silence_and_one_word_get_no_score_and_a_reason(ears):
    silent, word = (score(ears.hear(s), Brief(TEXT)) for s in (sounds.silence(3), spoken("Hello.")))
    assert silent.scores == word.scores == {}
    assert silent.not_measured[Topic.SCORES] == NO_SPEECH
    assert word.not_measured[Topic.SCORES] == assessment.TOO_LITTLE_SPEECH


def test_real_portuguese_is_refused_and_real_english_is_scored(ears, data_folder):
    standing, seated = (
        score(ears.hear_file(data_folder / f"people-video/camera/portrait_{name}.mp4"), Brief())
        for name in ("standing", "seated")
    )
    assert not standing.scores
    assert standing.not_measured[Topic.SCORES] == NOT_ENGLISH
    assert seated.scores[Skill.OVERALL] >= 7.5
