import numpy as np
import pytest

from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.schema.media import SAMPLE_RATE, SoundSegment
from tests.inference import clips
from tests.inference.clips import tone, write_clip, write_kind

TONE_LEVEL = 0.3 / 2**0.5


def segments_of(path):
    return [segment for segment in cut(path, probe(path)) if isinstance(segment, SoundSegment)]


def level(path, start, end):
    segments = segments_of(path)
    samples = np.concatenate([segment.samples for segment in segments]) / 32768
    first, last = (round((time - segments[0].start) * SAMPLE_RATE) for time in (start, end))
    return samples[first:last].std()


def write_wave(folder, samples):
    return write_clip(folder / "a.wav", video=None, audio="pcm_s16le", rate=16_000, samples=samples)


@pytest.mark.parametrize("kind", clips.KINDS)
def test_sound_is_where_it_was_recorded(tmp_path, kind):
    rate = clips.KINDS[kind].get("rate", clips.RATE)
    path = write_kind(tmp_path, kind, samples=tone(2, rate, quiet=[(1, 1.4)]))
    assert level(path, 0.8, 0.92) == pytest.approx(TONE_LEVEL, rel=0.1)
    assert level(path, 1.08, 1.32) < 0.01
    assert level(path, 1.48, 1.6) == pytest.approx(TONE_LEVEL, rel=0.1)


def test_segments_tile_the_sound_and_end_in_pauses(tmp_path):
    pauses = [(10, 12), (23, 23.1), (26, 26.6), (52, 52.5), (70, 71)]
    samples = tone(80, 16_000, pauses)
    segments = segments_of(write_wave(tmp_path, samples))

    first, second, last = segments
    assert (first.start, first.end, second.end, last.end) == (0, second.start, last.start, 80)
    assert 26.1 < first.end < 26.5
    assert 52.1 < second.end < 52.4
    joined = np.concatenate([segment.samples for segment in segments])
    assert joined.dtype == np.int16
    assert np.abs(joined - samples * 32768).max() <= 1


@pytest.mark.parametrize(("seconds", "count"), [(0.05, 1), (30, 1), (30.2, 2), (59, 2), (61, 3)])
def test_segments_are_few_and_none_is_tiny(tmp_path, seconds, count):
    lengths = [s.end - s.start for s in segments_of(write_wave(tmp_path, tone(seconds, 16_000)))]
    assert len(lengths) == count
    assert min(seconds, 5) <= min(lengths) <= max(lengths) <= 30


def test_a_pause_that_saves_a_segment_is_preferred(tmp_path):
    samples = tone(57, 16_000, [(23, 24), (28, 28.4)])
    assert [round(s.end) for s in segments_of(write_wave(tmp_path, samples))] == [28, 57]


def test_sound_that_starts_late_keeps_its_place(tmp_path):
    path = write_clip(tmp_path / "a.mp4", 3, samples=tone(1), sound_time=lambda time: time + 1.5)
    (segment,) = segments_of(path)
    assert (segment.start, segment.end) == pytest.approx((1.5, 2.5), abs=0.03)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_gap_becomes_silence(tmp_path, name):
    path = write_clip(tmp_path / name, 4, sound_time=lambda time: None if 1 < time < 3 else time)
    assert not probe(path).sound.steady
    assert level(path, 1.1, 2.9) == 0
    assert level(path, 3.1, 3.9) == pytest.approx(TONE_LEVEL, rel=0.1)


@pytest.mark.parametrize("drift", [0.97, 1.03])
def test_a_drifting_microphone_is_kept_in_step(tmp_path, drift):
    samples = tone(20, quiet=[(18, 19)])
    path = write_clip(
        tmp_path / "a.mka", video=None, samples=samples, sound_time=lambda t: t * drift
    )
    assert level(path, 18.15 * drift, 18.85 * drift) < 0.01


@pytest.mark.parametrize(
    "gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0), (0, 0, 0, 0, 0, 0, 0, 1)]
)
def test_no_arrangement_of_channels_loses_the_voice(tmp_path, gains):
    path = write_wave(tmp_path, np.outer(gains, tone(1, 16_000)).astype(np.float32))
    assert level(path, 0, 1) == pytest.approx(TONE_LEVEL, rel=0.01)


def test_a_change_of_sample_rate_keeps_the_pitch(tmp_path):
    (segment,) = segments_of(clips.write_joined_clip(tmp_path))
    second = segment.samples[4 * SAMPLE_RATE : 5 * SAMPLE_RATE]
    assert np.abs(np.fft.rfft(second)).argmax() == 440


def test_a_picture_comes_first_and_last_so_that_sound_never_holds_up_the_end(tmp_path):
    path = write_clip(tmp_path / "a.mp4", 50, fps=5, video_options={"g": "10"}, rate=16_000)
    order = "".join("s" if isinstance(s, SoundSegment) else "p" for s in cut(path, probe(path)))
    assert order == "pssppppp"


def test_real_recordings_give_all_their_sound(data_folder):
    for path, _ in clips.labelled_recordings(data_folder):
        if sound := probe(path).sound:
            seconds = sum(len(segment.samples) for segment in segments_of(path)) / SAMPLE_RATE
            assert seconds == pytest.approx(sound.end - sound.start, abs=0.05), path.name
