import av
import numpy as np
import pytest
from msgspec.structs import replace

from oracy_inference.media import picture_cutting, survey
from oracy_inference.media.cutting import cut
from oracy_inference.media.frames import decode_frames
from oracy_inference.media.painting import Painter
from oracy_inference.media.probe import probe
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.media import PictureSegment, Segment
from tests.inference import clips
from tests.inference.clips import number_in, write_clip, write_kind


def segments_of(path):
    """As they arrive after the wire."""
    segments = (decode(encode(segment), Segment) for segment in cut(path, probe(path)))
    return [segment for segment in segments if isinstance(segment, PictureSegment)]


def frames_of(path, per_second=10):
    return [frame for part in segments_of(path) for frame in decode_frames(part, per_second)]


def numbers_of(path, per_second=10):
    return {frame.tick: number_in(frame.rgb(192)) for frame in frames_of(path, per_second)}


@pytest.fixture
def cut_often(monkeypatch):
    monkeypatch.setattr(picture_cutting, "ENOUGH_SECONDS", 1)


@pytest.mark.parametrize("kind", clips.VIDEO_KINDS)
def test_every_tick_gets_the_right_frame_wherever_the_cuts_fall(tmp_path, kind, cut_often):
    path = write_kind(tmp_path, kind, 5)
    segments = segments_of(path)
    assert len(segments) > 2
    assert [a.end for a in segments[:-1]] == [b.start for b in segments[1:]]

    start = probe(path).picture.start
    for per_second in (30, 12):
        due = np.floor((np.arange(7 * per_second) / per_second - start + 0.002) * 30).astype(int)
        expected = {tick: number for tick, number in enumerate(due) if 0 <= number < 150}
        assert numbers_of(path, per_second) == expected


def test_segments_last_about_ten_seconds(tmp_path):
    path = write_clip(tmp_path / "a.mp4", 30, fps=10, video_options={"g": "20"}, audio=None)
    assert [round(part.end - part.start) for part in segments_of(path)] == [8, 8, 8, 6]


def test_a_held_frame_covers_its_ticks(tmp_path):
    path = write_clip(tmp_path / "a.mp4", times=[0, 0.05, 0.15, 0.62, 0.7, 0.95], audio=None)
    assert list(numbers_of(path).values()) == [0, 1, 2, 2, 2, 2, 2, 4, 4, 4, 5, 5]
    assert len({frame.captured for frame in frames_of(path)[2:7]}) == 1


def test_a_long_freeze_is_shared_between_segments(tmp_path):
    path = write_clip(tmp_path / "a.mkv", times=[0, 1, *range(300, 320)], audio=None)
    assert max(part.end - part.start for part in segments_of(path)) <= 120
    numbers = numbers_of(path, 1)
    assert [numbers[tick] for tick in range(302)] == [0, *[1] * 299, 2, 3]


def test_the_clock_starts_at_the_first_frame(tmp_path):
    path = write_clip(tmp_path / "a.mp4", times=10 + np.arange(20) / 10, audio=None)
    assert numbers_of(path) == {tick: tick for tick in range(20)}


def test_frames_that_an_edit_hides_are_left_out(tmp_path):
    path = write_clip(tmp_path / "a.mp4", times=np.arange(30) / 10 - 1, audio=None)
    assert numbers_of(path) == {tick: tick + 10 for tick in range(20)}


def test_joined_broadcast_recordings_of_two_sizes_play_one_after_the_other(tmp_path):
    path = clips.write_joined_clip(tmp_path)
    assert probe(path).duration == pytest.approx(6, abs=0.15)
    frames = frames_of(path)
    assert (frames[5].rgb(640).shape, frames[-5].rgb(640).shape) == ((96, 192, 3), (192, 144, 3))
    assert number_in(frames[45].rgb(640)) == pytest.approx(45, abs=4)


def test_rare_keyframes_are_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MAX_RUN_FRAMES", 100)
    options = {"x264-params": "keyint=infinite:scenecut=0"}
    path = write_clip(tmp_path / "a.mp4", 20, fps=10, video_options=options, audio=None)
    assert len(segments_of(path)) == 3
    assert numbers_of(path) == {tick: tick for tick in range(200)}


def test_damage_costs_only_the_ticks_near_it(tmp_path):
    (segment,) = segments_of(write_kind(tmp_path, "browser.webm", 6))
    for number in range(60, 90):
        segment.frames[number] = replace(segment.frames[number], data=b"\x00" * 5)
    numbers = {frame.tick: number_in(frame.rgb(192)) for frame in decode_frames(segment, 10)}

    assert all(numbers[tick] == 3 * tick for tick in [*range(20), *range(30, 60)])
    assert not numbers.keys() & set(range(25, 30))


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_pictures_come_upright(tmp_path, turns, mirrored):
    path = write_clip(
        tmp_path / "a.mp4",
        0.2,
        prepare_video=lambda stream: stream.set_display_rotation(90 * turns, hflip=mirrored),
    )
    expected = np.rot90(clips.numbered_picture(3), turns)[:, :: -1 if mirrored else 1]
    picture = probe(path).picture

    assert (picture.height, picture.width) == expected.shape[:2]
    assert np.abs(frames_of(path)[1].rgb(1000).astype(int) - expected).mean() < 4


def test_pixels_come_square_and_sizes_are_bounded(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = 2

    frame = frames_of(write_clip(tmp_path / "a.mp4", 0.2, prepare_video=widen))[1]
    assert (frame.width, frame.height) == (384, 96)
    assert frame.rgb(100).shape == (25, 100, 3)
    assert number_in(frame.rgb(100)) == 3


@pytest.mark.parametrize(
    ("pixel_format", "transfer", "signal", "expected"),
    [
        ("yuv420p", 1, 0, 0),
        ("yuv420p", 1, 255, 255),
        ("yuvj420p", 1, 20, 20),
        ("yuv420p10le", 1, 128, 128),
        ("yuv420p10le", 16, 97, 100),  # an 18% grey card in PQ, then in HLG (BT.2408)
        ("yuv420p10le", 18, 97, 100),
        ("yuv420p10le", 16, 148, 241),  # white paper
        ("yuv420p10le", 18, 191, 241),
    ],
)
def test_brightness_is_standard(tmp_path, pixel_format, transfer, signal, expected):
    def tag(stream):
        stream.codec_context.color_trc = transfer

    def grey(_number, width, height):
        return np.full((height, width, 3), signal, np.uint8)

    path = write_clip(
        tmp_path / "a.mp4", 0.2, pixel_format=pixel_format, prepare_video=tag, draw=grey
    )
    assert frames_of(path)[0].rgb(64).mean() == pytest.approx(expected, abs=5)


def test_real_recordings_give_the_pictures_of_a_plain_decode(data_folder, cut_often):
    """Neither cutting nor skipping frames changes a pixel."""
    for path, labels in clips.labelled_recordings(data_folder):
        info = probe(path)
        if not info.picture or float(labels["seconds"]) > 10:
            continue
        segments = segments_of(path)[:2]
        frames = [frame for part in segments for frame in decode_frames(part, 4)]
        assert len(frames) == pytest.approx(4 * (segments[-1].end - segments[0].start), abs=1)
        with av.open(str(path)) as container:
            painter = Painter(info.picture.orientation)
            pictures = container.decode(video=0)
            for frame in {frame.captured: frame for frame in frames}.values():
                rgb = frame.rgb(64)
                plain = (painter.paint(picture, *rgb.shape[1::-1]) for picture in pictures)
                assert any(np.array_equal(rgb, other) for other in plain), path.name
