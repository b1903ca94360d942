"""Phrasing, intonation and overused words, on constructed tracks."""

from unittest.mock import ANY

import numpy as np
import pytest

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Span, Word
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, PitchTrack, VoiceTrack
from oracy_inference.scoring.language.findings import language_findings
from oracy_inference.scoring.sound.speech import Speech

LAKE = "We swim in the cold lake every summer."
NOT_READING = Brief()


def speech(text, *, tune=None, louder=None, silence=1.0, room_db=-60, probability=0.9):
    """A word takes half a second, and a pause (/) one.

    `tune` gives words a line of semitones, and `louder` gives them decibels.
    """
    words, bursts, now = [], [], 1.0
    for run in map(str.split, text.split("/")):
        words += [
            Word(now + at / 2, now + at / 2 + 0.5, word, probability) for at, word in enumerate(run)
        ]
        bursts.append(Span(now, words[-1].end))
        now = words[-1].end + 1
    time = np.arange(0, words[-1].end + silence, VOICE_ROW_SECONDS)
    semitones, loudness = np.full(len(time), np.nan), np.full(len(time), float(room_db))
    for word in words:
        rows, line = (time >= word.start) & (time < word.end), (tune or {}).get(word.text, [0])
        semitones[rows] = np.interp(time[rows], np.linspace(word.start, word.end, len(line)), line)
        loudness[rows] = -20 + (louder or {}).get(word.text, 0)
    speaking, ones = ~np.isnan(semitones), np.ones(len(time))
    voice = VoiceTrack(time, ones, speaking, loudness, ones, ones == 0)
    return Speech(voice, PitchTrack(time, 200 * 2 ** (semitones / 12), ones), words, bursts, [], [])


def found(said, brief=NOT_READING):
    events = language_findings(said, brief).events
    return [
        (event.kind, " ".join(word.text for word in said.words_in(event)), event.values)
        for event in events
        if event.kind != "target_word"
    ]


def test_plain_sentences_show_nothing():
    assert found(speech(f"{LAKE} / {LAKE}")) == []


def test_a_pause_inside_a_clause():
    broken = "We swim in the cold lake / every summer."
    assert found(speech(broken)) == [("pause_in_clause", "", {})]
    assert found(speech(broken, probability=0.5)) == []
    assert found(speech(broken.rstrip("."))) == []  # Whisper marked no sentences
    assert found(speech(broken), Brief("We swim in the cold lake\nevery summer.")) == []


def test_speech_in_short_runs_is_choppy():
    choppy = "Apples, / red pears, / plums, / big melons, / limes."
    assert found(speech(choppy)) == [
        ("choppy_speech", choppy.replace("/ ", ""), {"run_words": 1.4})
    ]
    assert found(speech("Apples, / red pears, / plums and big melons, / figs, / limes.")) == []


def test_a_long_run_is_breathless_unless_the_sound_dips_or_noise_hides_the_pauses():
    long = f"{LAKE} {LAKE} {LAKE}"
    assert found(speech(long)) == [("breathless", ANY, {})]
    assert found(speech(long, louder={"lake": -25})) == []
    assert found(speech(long, room_db=-30)) == []


def test_cut_off_needs_both_an_open_sentence_and_a_voice_at_the_very_end():
    unfinished = f"{LAKE} / Then we eat our"
    assert found(speech(unfinished, silence=0)) == [("cut_off", "we eat our", {})]
    assert found(speech(unfinished)) == []
    assert found(speech(f"{unfinished} lunch.", silence=0)) == []


@pytest.mark.parametrize(
    ("word", "semitones", "decibels", "is_stressed"),
    [("cold", 5, 5, True), ("cold", 5, 0, False), ("cold", 12, 5, False), ("in", 5, 5, False)],
    ids=["higher and louder", "only higher", "an octave's jump", "a small word"],
)
def test_a_stressed_word(word, semitones, decibels, is_stressed):
    said = speech(LAKE, tune={word: [semitones]}, louder={word: decibels})
    assert found(said) == [("stressed_word", word, {"semitones": 5})] * is_stressed


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ([0, 6], ["rising_end"]),
        ([0, -6], ["falling_end"]),
        ([0, 4, -5], ["falling_end"]),
        ([0, -2], []),
        ([0, 0, -12, -12], []),
    ],
)
def test_the_tune_of_an_ending(line, kinds):
    events = found(speech(LAKE, tune={"summer.": line}))
    assert [event[:2] for event in events] == [(kind, "summer.") for kind in kinds]
    assert found(speech(LAKE, tune={"summer.": line}, room_db=-30)) == []


def test_an_ending_fades_only_beyond_the_usual_decline():
    faint, softer = (dict.fromkeys(("every", "summer."), decibels) for decibels in (-15, -7))
    assert found(speech(LAKE, louder=faint)) == [("fading_end", "every summer.", {"drop": 15})]
    assert found(speech(LAKE, louder=softer)) == []


def test_an_overused_word_is_not_one_that_the_task_asked_for():
    said = speech(" / ".join(["My dog is very old."] * 5))
    assert found(said) == [("overused_word", "very", {"times": 5})]
    assert found(said, Brief(target_words=("Very",))) == []
    assert found(said, Brief(read_aloud_text="My dog is very old.")) == []
