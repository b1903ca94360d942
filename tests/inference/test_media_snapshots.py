from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from oracy_inference.evidence.sighting import open_snapshot
from oracy_inference.media import frames, picture_cutting, snapshots, survey
from oracy_inference.media.frames import decode_frames
from oracy_inference.media.probe import probe
from tests.inference import clips
from tests.inference.clips import number_in, write_clip, write_kind


def pictures_at(path, times, side=192):
    with ThreadPoolExecutor(1) as pool:
        taken = snapshots.take_snapshots(path, probe(path), dict.fromkeys(times, side), pool)
    return {time: open_snapshot(snapshot) for time, snapshot in taken.items()}


def numbers_at(path, times):
    return {time: number_in(picture) for time, picture in pictures_at(path, times).items()}


def perceived(path, side=192):
    info = probe(path)
    segments = picture_cutting.picture_segments(path, info, info.picture)
    return {each.time: each.rgb(side) for part in segments for each in decode_frames(part, 12)}


@pytest.fixture
def seek_often(monkeypatch):
    monkeypatch.setattr(picture_cutting, "ENOUGH_SECONDS", 1)
    monkeypatch.setattr(snapshots, "WORTH_SEEKING_SECONDS", 0.2)


@pytest.mark.parametrize("kind", clips.VIDEO_KINDS)
def test_a_snapshot_is_the_frame_that_was_perceived(tmp_path, kind, seek_often):
    path = write_kind(tmp_path, kind, 5)
    seen = perceived(path)
    for ticks in (1, 17, 18, 19, 47), (35, 59):
        expected = {tick / 12: number_in(seen[tick / 12]) for tick in ticks}
        assert numbers_at(path, [*expected, 99.0]) == expected


@pytest.mark.parametrize("rare_keyframes", [False, True])
def test_a_held_frame_is_on_show_until_the_next(tmp_path, monkeypatch, rare_keyframes):
    monkeypatch.setattr(survey, "MAX_RUN_FRAMES", 3 if rare_keyframes else 99)
    path = write_clip(tmp_path / "a.mp4", times=[0, 0.05, 0.15, 0.62, 0.7, 0.95], audio=None)
    assert probe(path).picture.rare_keyframes == rare_keyframes
    expected = {0.0: 0, 0.5: 2, 0.6: 2, 0.7: 4, 1.0: 5}
    assert numbers_at(path, expected) == expected


@pytest.mark.parametrize("kind", ["index-last.mp4", "browser.webm"])
def test_little_of_a_long_recording_is_read_or_decoded(tmp_path, kind, monkeypatch):
    path = write_kind(tmp_path, kind, 600, fps=1, audio=None)
    read, decoded = [], []
    bring, decode = picture_cutting._brought_forward, frames.decode_pictures

    def counting_read(all_frames):
        return bring(read.append(each) or each for each in all_frames)

    def counting_decode(coding, given, unwanted):
        decoded.extend(given)
        return decode(coding, given, unwanted)

    monkeypatch.setattr(picture_cutting, "_brought_forward", counting_read)
    monkeypatch.setattr(frames, "decode_pictures", counting_decode)
    assert numbers_at(path, [310.0, 590.0]) == {310.0: 310, 590.0: 590}
    assert len(read) < 150
    assert len(decoded) < 70


@pytest.mark.parametrize(
    "name",
    ["chrome57.webm", "dolbyVision-hdr.MOV", "sample_rotate_and_reflect.mp4", "sample_av1.mp4"],
)
def test_real_files_look_as_they_did_to_perception(data_folder, name, seek_often):
    path = data_folder / "media-formats" / name
    *_, (time, expected) = perceived(path).items()
    assert np.abs(pictures_at(path, [time])[time] - expected.astype(int)).mean() < 4
