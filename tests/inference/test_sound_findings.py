import numpy as np
import pytest
from msgspec.structs import replace

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo
from oracy_inference.schema.report import EventKind, Lane, Measure, Span, Topic, Word
from oracy_inference.schema.sound_tracks import (
    VOICE_ROW_SECONDS,
    PitchTrack,
    SoundTracks,
    VoiceTrack,
)
from oracy_inference.scoring.sound.findings import NO_SOUND, sound_findings


def segment(*stretches, start=0.0, semitones=5, probability=0.9, other_language=False):
    """Each stretch is (words, words a minute), or the seconds of a pause."""
    words, now = [], start
    for stretch in stretches:
        if isinstance(stretch, tuple):
            for _ in range(stretch[0]):
                words.append(Word(round(now, 2), now + 60 / stretch[1], "word", probability))
                now = words[-1].end
        else:
            now += stretch
    time = np.arange(start, now, VOICE_ROW_SECONDS)
    speaking = np.array([any(w.start - 0.04 <= t < w.end for w in words) for t in time])
    hertz = np.where(speaking, 200 * 2 ** (semitones / 2 * np.sin(3 * time) / 12), np.nan)
    ones = np.ones(len(time))
    voice = VoiceTrack(time, ones, speaking, np.where(speaking, -20.0, -60.0), ones, ones == 0)
    heard, foreign = ([], [Span(start, now)]) if other_language else (words, [])
    return SoundTracks(start, now, voice, PitchTrack(time, hertz, ones), heard, foreign, {})


def findings(*segments):
    media = MediaInfo(segments[-1].end, None, SoundInfo("aac", SAMPLE_RATE))
    return sound_findings(list(segments), media, Brief())


def events(found, kind):
    return [event for event in found.events if event.kind == kind]


def test_even_speech_flows_and_has_no_faults():
    found = findings(segment((30, 130), 0.5, (30, 130)))
    assert {event.kind for event in found.events} == {EventKind.TALK, EventKind.FLOWING_SPEECH}
    assert found.measures[Measure.WORDS_PER_MINUTE] == pytest.approx(128, abs=1)
    assert [pause.seconds for pause in found.pauses] == pytest.approx([0.5], abs=0.1)


@pytest.mark.parametrize(("pace", "kind"), [(270, "fast_speech"), (50, "slow_speech")])
def test_uneven_pace_leaves_out_the_ordinary_words_around_it(pace, kind):
    (event,) = events(findings(segment((20, 120), (24, pace), (20, 120))), kind)
    assert (event.start, event.seconds) == pytest.approx((10, 24 * 60 / pace), abs=0.1)
    assert event.values["pace"] == pytest.approx(pace, abs=1)


def test_a_slow_speaker_rushes_at_a_pace_that_is_ordinary_for_a_quick_one():
    assert events(findings(segment((30, 80), (20, 190), (30, 80))), EventKind.FAST_SPEECH)
    assert not events(findings(segment((30, 160), (20, 190), (30, 160))), EventKind.FAST_SPEECH)


@pytest.mark.parametrize(("pace", "rushes"), [(225, 0), (240, 1)])
def test_short_words_must_come_faster_to_be_a_rush(pace, rushes):
    assert len(events(findings(segment((30, pace))), EventKind.FAST_SPEECH)) == rushes


def test_a_short_rush_stands_out_against_the_speakers_own_speed():
    found = findings(segment((12, 100), (10, 200), (12, 100)))
    (rush,) = events(found, EventKind.FAST_SPEECH)
    assert (rush.start, rush.end) == pytest.approx((7.2, 10.2), abs=1.3)
    assert not events(findings(segment((12, 60), (10, 130), (12, 60))), EventKind.FAST_SPEECH)


def test_a_soft_stretch_is_no_short_rush():
    tracks = segment((12, 100), (10, 200), (12, 100))
    is_soft = (tracks.voice.time > 5.5) & (tracks.voice.time < 12)
    assert not events(findings(quieter(tracks, 15 * is_soft)), EventKind.FAST_SPEECH)


def test_a_long_pause_is_not_also_slow_speech():
    found = findings(segment((12, 120), 20.0, (12, 120)))
    assert [event.kind for event in found.events] == [EventKind.TALK, EventKind.LONG_PAUSE]
    assert found.timeline[Lane.PACE][30] is None


def test_silence_before_and_after_is_no_pause():
    found = findings(segment(8.0, (20, 120), 9.0))
    assert found.pauses == []
    assert found.measures[Measure.WORDS_PER_MINUTE] == pytest.approx(120, abs=1)
    assert events(found, EventKind.LATE_START)[0].end == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize(("semitones", "kind"), [(1, "flat_voice"), (10, "lively_voice")])
def test_the_tune_of_the_voice(semitones, kind):
    found = findings(segment((30, 130), semitones=semitones))
    assert events(found, kind)
    assert found.measures[Measure.PITCH_RANGE_SEMITONES] == pytest.approx(semitones, rel=0.15)


@pytest.mark.parametrize(
    "speech", [segment((3, 120)), segment((30, 120), probability=0.3)], ids=["short", "unsure"]
)
def test_no_pace_from_too_few_or_unsure_words(speech):
    found = findings(speech)
    assert Measure.WORDS_PER_MINUTE not in found.measures
    assert Topic.PACE in found.not_measured


def test_a_stretch_in_another_language_does_not_slow_the_pace():
    found = findings(segment((40, 120)), segment((40, 120), start=20.0, other_language=True))
    assert found.measures[Measure.WORDS_PER_MINUTE] == pytest.approx(120, abs=2)
    assert events(found, EventKind.OTHER_LANGUAGE)[0].start == 20


def quieter(tracks, decibels):
    voice = replace(tracks.voice, loudness_db=tracks.voice.loudness_db - decibels)
    return replace(tracks, voice=voice)


@pytest.mark.parametrize(
    ("soft", "decibels", "is_quiet"),
    [((6, 9), 12, True), ((6, 9), 6, False), ((10.2, 12), 20, True), ((8.5, 10.2), 20, False)],
    ids=["clearly softer", "a little softer", "a faint phrase", "a phrase's faint end"],
)
def test_a_soft_stretch(soft, decibels, is_quiet):
    tracks = segment((20, 120), 0.5, (3, 120), 0.5, (20, 120))
    is_soft = (tracks.voice.time >= soft[0]) & (tracks.voice.time < soft[1])
    found = events(findings(quieter(tracks, decibels * is_soft)), EventKind.QUIET_VOICE)
    expected = [(pytest.approx(soft[0], abs=0.5), {"drop": decibels})]
    assert [(event.start, event.values) for event in found] == expected * is_quiet


def with_neighbours(tracks, quieter_db):
    others = ~tracks.voice.speaking
    loudness = np.where(others, -20.0 - quieter_db, -20.0)
    return replace(tracks, voice=replace(tracks.voice, loudness_db=loudness, others=others))


@pytest.mark.parametrize("other_language", [False, True])
def test_a_segment_in_which_only_neighbours_talk_is_left_out(other_language):
    learner = with_neighbours(segment((20, 120), 3.0, (20, 120)), 15)
    chatter = quieter(segment((60, 120), start=23.0, other_language=other_language), 15)
    found = findings(learner, chatter)
    assert len(found.words) == 40
    assert not events(found, EventKind.OTHER_LANGUAGE)
    spans = [(event.start, event.end) for event in events(found, EventKind.OTHER_VOICES)]
    assert np.ravel(spans) == pytest.approx([10, 13, 23, 53], abs=0.1)
    assert set(found.timeline[Lane.PITCH][48:]) == {None}


def test_a_quiet_segment_is_the_learners_unless_neighbours_are_as_loud():
    learner, faded = segment((20, 120), 3.0, (20, 120)), quieter(segment((60, 120), start=23.0), 16)
    for first in (learner, with_neighbours(learner, 30)):
        found = findings(first, faded)
        assert len(found.words) == 100
        assert events(found, EventKind.QUIET_VOICE)[0].start == pytest.approx(23, abs=1)


def test_no_sound_track():
    found = sound_findings([], MediaInfo(3.0, None, None), Brief())
    assert found.measures == {}
    assert found.not_measured[Topic.SPEECH] == NO_SOUND
    assert [event.kind for event in found.events] == [EventKind.NO_SOUND]
