import numpy as np
import pytest

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import EventKind, Measure, Span, Topic, Word
from oracy_inference.schema.sound_tracks import PitchTrack, VoiceTrack
from oracy_inference.scoring.language.findings import language_findings
from oracy_inference.scoring.sound.speech import Speech

MATCH = """I play football every Tuesday and Thursday. / I am the goalkeeper. / Last week my team
won the match and the coach was very happy with us."""
PLANET = Brief(topic="What can we do to protect the environment?", target_words=("win", "recycle"))


def speech(text, probability=0.9):
    """A word takes half a second, a pause (/) one, and another language (#) five."""
    words, bursts, foreign, now = [], [], [], 0.0
    for run in text.split("/"):
        start = now
        for word in run.split():
            if word == "#":
                foreign.append(Span(now, now := now + 5))
            else:
                words.append(Word(now, now := now + 0.5, word, probability))
        bursts.append(Span(start, now))
        now += 1
    voice, pitch = (
        kind(*[np.empty(0)] * len(kind.__struct_fields__)) for kind in (VoiceTrack, PitchTrack)
    )
    return Speech(voice, pitch, words, bursts, foreign, [])


def test_rates_count_syllables_with_and_without_pauses():
    found = language_findings(speech("My beautiful sister / um / likes little elephants."), Brief())
    assert found.measures[Measure.SYLLABLES_PER_SECOND] == round(12 / 5.5, 1)
    assert found.measures[Measure.ARTICULATION_SYLLABLES_PER_SECOND] == 4
    assert found.measures[Measure.MEAN_RUN_WORDS] == 3


@pytest.mark.parametrize(
    ("text", "inside", "between"),
    [
        ("I like it. / It is big / because it is new", 0, 2),
        ("we went / to the, / big shop in / London", 3, 0),
        ("we went home / Then we saw... / a very old film", 1, 1),
        ("we like to go / # / to the big park", 0, 0),
    ],
)
def test_pauses_fall_inside_or_between_clauses(text, inside, between):
    measures = language_findings(speech(text), Brief()).measures
    assert measures[Measure.PAUSES_INSIDE_CLAUSES] == inside
    assert measures[Measure.PAUSES_BETWEEN_CLAUSES] == between


def test_another_language_does_not_slow_the_rates():
    plain = language_findings(speech("we like to go / / to the big park"), Brief())
    mixed = language_findings(speech("we like to go / # / to the big park"), Brief())
    for rate in (Measure.SYLLABLES_PER_SECOND, Measure.ARTICULATION_SYLLABLES_PER_SECOND):
        assert mixed.measures[rate] == plain.measures[rate]


def test_free_speech_has_targets_and_a_verdict():
    found = language_findings(speech(MATCH), PLANET)
    assert [len(target.uses) for target in found.target_words] == [1, 0]
    assert found.on_topic is False
    assert [event.kind for event in found.events] == [EventKind.OFF_TOPIC, EventKind.TARGET_WORD]
    assert language_findings(speech(MATCH + " / #"), PLANET).on_topic is None


def test_a_reading_has_no_vocabulary_or_topic():
    found = language_findings(speech(MATCH), Brief(MATCH, PLANET.topic, PLANET.target_words))
    assert Measure.DIFFERENT_WORDS not in found.measures
    assert (found.target_words, found.on_topic) == ([], None)
    assert not {Topic.VOCABULARY, Topic.RELEVANCE} & set(found.not_measured)


def test_a_task_without_a_topic_needs_no_apology():
    found = language_findings(speech(MATCH), Brief(topic="Week 3 homework"))
    assert found.on_topic is None
    assert Topic.RELEVANCE not in found.not_measured


@pytest.mark.parametrize(
    "said", [speech("we won"), speech(MATCH, 0.3), speech("um uh um um uh um")]
)
def test_too_few_or_unsure_words_give_only_reasons(said):
    found = language_findings(said, PLANET)
    assert (found.measures, found.on_topic) == ({}, None)
    assert {Topic.FILLERS, Topic.VOCABULARY, Topic.RELEVANCE} <= set(found.not_measured)
