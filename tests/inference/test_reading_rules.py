"""Reading marks when both witnesses are given exactly, so that any text and length can be tried."""
# ruff: noqa: RUF001

import random

import numpy as np
import pytest

from oracy_inference.schema.report import EventKind, Mark, Measure, Span, Topic, Word
from oracy_inference.schema.sound_tracks import PHONE_ROW_SECONDS, Utterance
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import BLANK, PHONES, pronounce, spoken_words
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.reading.findings import reading_findings
from oracy_inference.scoring.reading.follow import follow_reading
from oracy_inference.scoring.skills.judge import JudgedWord
from oracy_inference.scoring.sound.speech import Speech

FIRST = "the farmer walked slowly across his field"
SECOND = "seven black horses followed him to the river"
THIRD = "everyone was thirsty after such a long morning"
STORY = f"{FIRST} {SECOND} {THIRD}"
CHAT = "my sister keeps goldfish in her bedroom and gives them biscuits"


def hear(said, transcript=None):
    phones = [phone for word in spoken_words(said) for phone in pronounce(word)]
    rows = [row for phone in phones for row in (BLANK, phone, BLANK, BLANK)]
    track = np.full((len(rows), len(PHONES)), -9.0, np.float32)
    track[np.arange(len(rows)), rows] = 0
    utterances = [Utterance(0.0, track, np.zeros(4), 25.0)]
    words = [Word(0.0, 0.0, text, 0.9) for text in (transcript or said).split()]
    talk = Span(0.0, len(rows) * PHONE_ROW_SECONDS)
    return Speech(None, None, words, [talk], [], utterances), PhoneTrack(utterances)


def read(text, said, transcript=None, doubted=()):
    speech, track = hear(said, transcript)
    reading = follow_reading(speech, track, text)
    judged = [
        placed and JudgedWord(placed.span, 0.95 if word in doubted else 0.05)
        for word, placed in zip(reading.said, place_words(track, reading.said), strict=True)
    ]
    return reading_findings(speech, reading, judged)


def marked(found, mark):
    return " ".join(word.text for word in found.reading if word.mark is mark)


def faults(found):
    return {
        mark: words for mark in Mark if mark is not Mark.READ and (words := marked(found, mark))
    }


def events(found, kind):
    return [event for event in found.events if event.kind is kind]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (STORY.replace("black ", ""), {Mark.SKIPPED: "black"}),
        (STORY.replace("black", "black little"), {Mark.ADDED: "little"}),
        (STORY.replace("horses", "children"), {Mark.REPLACED: "horses"}),
        (f"{FIRST} {THIRD}", {Mark.SKIPPED: SECOND}),
        (f"{FIRST} {SECOND}", {Mark.SKIPPED: THIRD}),
        (f"{SECOND} {THIRD}", {Mark.SKIPPED: FIRST}),
        (f"hello my name is Kim {STORY} finished", {Mark.ADDED: "hello my name is Kim finished"}),
        (f"{FIRST} {SECOND} {CHAT}", {Mark.SKIPPED: THIRD, Mark.ADDED: CHAT}),
    ],
)
def test_miscues_are_marked(said, expected):
    found = read(STORY, said)
    assert faults(found) == expected
    assert [word.text for word in found.reading if word.mark is not Mark.ADDED] == STORY.split()
    skipped = len(expected.get(Mark.SKIPPED, "").split())
    assert found.measures[Measure.TEXT_READ_SHARE] == round(1 - skipped / len(STORY.split()), 3)
    assert sum(e.values["count"] for e in events(found, EventKind.SKIPPED_WORDS)) == skipped


@pytest.mark.parametrize(
    "said",
    [
        STORY.replace("black", "black black"),
        STORY.replace("black", "um black"),
        STORY.replace("horses", "houses horses"),
        STORY.replace("horses", "cows sorry horses"),
        STORY.replace("black horses", "black children seven black horses"),
        f"{FIRST} {SECOND} {SECOND} {THIRD}",
        f"{FIRST} {THIRD} {SECOND} {THIRD}",
        f"{STORY} {STORY}",
    ],
)
def test_repeats_and_self_corrections_are_no_fault(said):
    assert faults(read(STORY, said)) == {}


@pytest.mark.parametrize(
    "transcript",
    [
        STORY.replace("horses", "children"),
        STORY.replace("black ", ""),
        STORY.replace("black", "black little"),
        FIRST,
        f"{STORY} thank you for watching",
        f"{FIRST} {FIRST} {FIRST}",
    ],
)
def test_the_recognisers_own_mistakes_are_not_the_readers(transcript):
    assert faults(read(STORY, STORY, transcript)) == {}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("in 1984", "in nineteen eighty-four"),
        ("in 2015", "in two thousand and fifteen"),
        ("in the 1960s", "in the nineteen sixties"),
        ("with 1,250 sheep", "with one thousand two hundred and fifty sheep"),
        ("on the 3rd", "on the third"),
        ("at 7:30", "at half past seven"),
        ("at 6:05pm", "at six oh five p.m."),
        ("for $4.50", "for four dollars and fifty cents"),
        ("for 2.5km", "for two point five kilometres"),
        ("with Mr. & Mrs. Green", "with mister and missus Green"),
        ("with 50% of Dr. Green’s cows", "with fifty per cent of Doctor Green's cows"),
        ("but didn’t stop, and he’s tired", "but did not stop and he is tired"),
        ("and they are not well-known", "and they aren't well known"),
        ("to their grey neighbour’s mum", "two there gray neighbor's mom"),
        ("“with ice-cream”—and a café", "with icecream and a cafe"),
        ("where Siobhan had read", "where shivon had red"),
    ],
)
def test_other_ways_to_say_or_spell_are_no_fault(written, said):
    assert faults(read(f"{FIRST} {written} {SECOND}", f"{FIRST} {said} {SECOND}")) == {}


def test_words_are_shown_as_they_were_written():
    text = "\ufeff1. “The\u00a0far\u00admer — 农夫 walked…slowly\r\n\r\n• across his <field>!” *"
    assert [word.text for word in read(text, FIRST).reading] == [
        *("1. “The", "farmer — 农夫", "walked…", "slowly", "• across", "his", "<field>!” *")
    ]


@pytest.mark.parametrize("text", ["", " \n", "— … !", "你好，世界"])
def test_a_text_with_nothing_to_say_is_not_followed(text):
    assert follow_reading(*hear(FIRST), text) is None


def test_the_shortest_text_can_be_read():
    assert faults(read("I am.", "I am")) == {}


def test_a_greeting_does_not_pass_for_the_title():
    found = read(f"The Old Lighthouse\n{STORY}", f"hello my name is Sam {STORY}")
    assert faults(found) == {Mark.SKIPPED: "The Old Lighthouse", Mark.ADDED: "hello my name is Sam"}


def test_a_refrain_is_followed_each_time():
    song = f"{FIRST} {SECOND} {FIRST} {THIRD} {FIRST}"
    assert faults(read(song, song)) == {}
    assert faults(read(song, f"{FIRST} {SECOND} {FIRST} {THIRD}")) == {Mark.SKIPPED: FIRST}


@pytest.mark.parametrize("said", [CHAT, f"{CHAT} across his field {CHAT} {CHAT}"])
def test_talk_of_something_else_is_another_text(said):
    found = read(STORY, said)
    assert [event.kind for event in found.events] == [EventKind.OTHER_TEXT]
    assert found.measures == {Measure.TEXT_READ_SHARE: 0}
    assert Topic.READING in found.not_measured


def test_words_correct_leave_out_errors_and_the_time_of_a_greeting():
    def rate(*case, **options):
        return read(STORY, *case, **options).measures[Measure.WORDS_CORRECT_PER_MINUTE]

    words, seconds = len(STORY.split()), hear(STORY)[0].talk.seconds
    assert rate(STORY) == pytest.approx(60 * words / seconds, abs=2)
    assert rate(f"{CHAT} {STORY} finished") == pytest.approx(rate(STORY), abs=2)
    assert rate(STORY, doubted=["river", "long"]) == pytest.approx(
        60 * (words - 2) / seconds, abs=2
    )
    assert rate(f"{STORY} {STORY}") == pytest.approx(rate(STORY) / 2, abs=2)
    assert Topic.READING in read("black horses", "black horses").not_measured


def test_practice_words_are_few_different_and_useful():
    text = f"{FIRST}, where Anna has read of 12 rivers. {SECOND}: the river!"
    said = text.replace("12", "twelve")
    found = read(text, said, doubted=["the", "his", "anna", "read", "twelve", "river", "field"])
    assert [word.text for word in found.practice_words] == ["river", "field", "his"]
    assert not any(word.unclear for word in found.reading if word.text in ("Anna", "read", "12"))
    assert all(len(word.model_sound) > 1000 for word in found.practice_words)
    assert len(read(STORY, STORY, doubted=STORY.split()).practice_words) == 5


def test_a_long_reading_is_found_deep_in_a_much_longer_text():
    words = random.Random(0).choices(f"{STORY} {CHAT}".split(), k=20_000)
    said = words[9_000:9_400] + words[15_000:15_300]
    found = read(" ".join(words), " ".join(said))
    assert marked(found, Mark.READ) == " ".join(said)
    assert set(faults(found)) == {Mark.SKIPPED}
    assert len(events(found, EventKind.SKIPPED_WORDS)) == 3
