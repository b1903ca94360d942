import os
import struct
import wave

import av
import cv2
import numpy as np
import pytest

from oracy_inference.media.opening import open_media
from oracy_inference.media.probe import probe
from oracy_inference.schema.media import MAX_BYTES, MAX_SECONDS, MediaRefusedError, Refusal
from tests.inference import clips
from tests.inference.clips import write_clip, write_kind


def refusal_of(path):
    with pytest.raises(MediaRefusedError) as refused:
        probe(path)
    return refused.value.reason


def upload(folder, data, name="upload"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize("kind", clips.KINDS)
def test_whole_files_are_accepted_and_cut_ones_are_not(tmp_path, kind):
    data = write_kind(tmp_path, kind).read_bytes()

    for whole in (data, data + b"sent from my phone" * 9, data + bytes(3000)):
        info = probe(upload(tmp_path, whole))
        assert info.duration == pytest.approx(2, abs=0.1)
        assert (info.picture is not None) == (kind in clips.VIDEO_KINDS)
        assert info.sound is not None
    if kind != "streamed.wav":  # nothing in it tells its length
        for share in (0.45, 0.8):
            assert refusal_of(upload(tmp_path, data[: int(len(data) * share) | 1])) == "cut_off"


def test_the_name_is_ignored(tmp_path):
    data = write_kind(tmp_path, "browser.webm").read_bytes()
    for name in ("a.m3u8", "concat:a|b", "%d.png", "é ü.txt"):
        assert probe(upload(tmp_path, data, name)).picture.codec == "vp8"


def test_a_copy_that_stopped_early_but_has_its_full_length_is_cut_off(tmp_path):
    for kind in ("index-first.mp4", "screen.mkv"):
        data = write_kind(tmp_path, kind, 8).read_bytes()
        padded = data[: len(data) // 2].ljust(len(data), b"\0")
        assert refusal_of(upload(tmp_path, padded)) == Refusal.CUT_OFF


def test_empty_files(tmp_path):
    assert refusal_of(upload(tmp_path, b"")) == Refusal.EMPTY
    with wave.open(str(tmp_path / "nothing.wav"), "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
    assert refusal_of(tmp_path / "nothing.wav") == Refusal.EMPTY


def test_documents_noise_and_still_images_are_not_recordings(tmp_path):
    picture = clips.numbered_picture(1)
    files = [
        b"x",
        b"My homework is about my family.\n" * 400,
        "Good morning".encode("utf-16") * 400,
        b"%PDF-1.7\n" + bytes(range(256)) * 40,
        b"<!doctype html><html><body>Not found</body></html>",
        bytes(50_000),
        *(np.random.default_rng(seed).bytes(200_000) for seed in range(5)),
        *(cv2.imencode(kind, picture)[1].tobytes() for kind in (".png", ".jpg", ".webp", ".gif")),
        write_clip(tmp_path / "one.mp4", 1 / 30, audio=None).read_bytes(),
    ]
    for data in files:
        assert refusal_of(upload(tmp_path, data, "talk.mp4")) == Refusal.NOT_MEDIA, data[:20]


def test_a_recording_full_of_noise_is_unreadable(tmp_path):
    data = write_kind(tmp_path, "index-first.mp4").read_bytes()
    start = data.index(b"mdat") + 4
    damaged = data[:start] + np.random.default_rng(0).bytes(len(data) - start)
    assert refusal_of(upload(tmp_path, damaged)) == Refusal.UNREADABLE


def test_damage_that_hides_most_of_a_recording_is_not_passed_off_as_a_short_one(tmp_path):
    data = write_kind(tmp_path, "vp9.webm", 6).read_bytes()
    start, end = len(data) // 4, len(data) - 200
    assert refusal_of(upload(tmp_path, data[:start] + b"\1" * (end - start) + data[end:])) in (
        Refusal.UNREADABLE,
        Refusal.CUT_OFF,
    )


def test_a_stream_that_appears_in_mid_file_does_no_harm(tmp_path):
    first = write_clip(tmp_path / "first.ts", 12, fps=10, audio=None).read_bytes()
    second = write_clip(tmp_path / "second.ts", 2, fps=10).read_bytes()
    assert probe(upload(tmp_path, first + second)).duration == pytest.approx(14, abs=0.2)


PLAYLISTS = {
    "hls": "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n",
    "concat": "ffconcat version 1.0\nfile {}\n",
    "dash": '<?xml version="1.0"?>\n<MPD><Period><BaseURL>{}</BaseURL></Period></MPD>',
    "sdp": "v=0\r\ns={}\r\n",
}


@pytest.mark.parametrize("kind", PLAYLISTS)
def test_playlists_are_never_followed(tmp_path, kind, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = write_kind(tmp_path, "broadcast.ts")
    playlist = upload(tmp_path, PLAYLISTS[kind].format(other.name).encode(), "talk.mp4")

    assert refusal_of(playlist) == Refusal.POINTS_ELSEWHERE
    with pytest.raises(av.FFmpegError), open_media(playlist):
        pass  # the opener holds even for a playlist that the message does not recognise


def test_a_quicktime_reference_is_not_followed(tmp_path):
    data = write_clip(tmp_path / "other.mov", audio=None).read_bytes()
    header, index = data[: struct.unpack_from(">I", data)[0]], data[data.index(b"moov") - 4 :]
    elsewhere = index.replace(b"url \0\0\0\1", b"url \0\0\0\0")
    assert refusal_of(upload(tmp_path, header + elsewhere)) == Refusal.POINTS_ELSEWHERE


def test_limits(tmp_path):
    big = write_clip(tmp_path / "big.mp4")
    os.truncate(big, MAX_BYTES + 1)
    assert refusal_of(big) == Refusal.TOO_BIG

    for name, video in (("long.mp4", "libx264"), ("long.webm", "libvpx")):
        for seconds in (MAX_SECONDS, MAX_SECONDS + 60):
            times = np.arange(0, seconds, 30)
            path = write_clip(tmp_path / name, times=times, video=video, audio=None)
            if seconds == MAX_SECONDS:
                assert probe(path).duration == pytest.approx(MAX_SECONDS, abs=30)
        assert refusal_of(path) == Refusal.TOO_LONG

    assert probe(write_clip(tmp_path / "wide.mp4", 0.1, size=(4096, 16))).picture.width == 4096
    assert refusal_of(write_clip(tmp_path / "tall.mp4", 0.1, size=(16, 4098))) == "too_many_pixels"


def test_tags_in_another_encoding_do_no_harm(tmp_path):
    data = write_clip(tmp_path / "a.mkv", tags={"title": "cafe talk"}).read_bytes()
    assert probe(upload(tmp_path, data.replace(b"cafe talk", b"caf\xe9 t\xe4lk"))).sound


def with_extra_stream(source, target, add_stream):
    """Copies a sound file, after whatever `add_stream` adds and returns the packets of."""
    with av.open(str(source)) as sound, av.open(str(target), "w") as output:
        packets = add_stream(output)
        copy = output.add_stream_from_template(sound.streams[0])
        for packet in sound.demux():
            if packet.size:
                packet.stream = copy
                packets.append(packet)
        output.mux(packets)
    return target


def test_cover_art_is_not_a_picture(tmp_path):
    def add_cover(output):
        stream = output.add_stream("png", width=192, height=96, pix_fmt="rgb24")
        stream.disposition = av.stream.Disposition.attached_pic
        return (
            stream.encode(av.VideoFrame.from_ndarray(clips.numbered_picture(0))) + stream.encode()
        )

    info = probe(with_extra_stream(write_kind(tmp_path, "memo.mp3"), tmp_path / "a.mp3", add_cover))
    assert info.picture is None


def test_a_sound_track_that_cannot_be_decoded_is_passed_over(tmp_path):
    def add_track(output):
        stream = output.add_stream("ac3", rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(clips.tone(2)[None], "flt", "mono")
        frame.sample_rate, frame.pts = 48_000, 0
        return stream.encode(frame)

    both = with_extra_stream(write_kind(tmp_path, "memo.m4a"), tmp_path / "a.mka", add_track)
    info = probe(upload(tmp_path, both.read_bytes().replace(b"A_AC3", b"A_NEW")))
    assert (info.sound.codec, info.sound.stream) == ("aac", 1)


def test_a_video_whose_only_sound_cannot_be_decoded_is_not_passed_off_as_silent(tmp_path):
    data = write_clip(tmp_path / "a.mkv").read_bytes().replace(b"A_AAC", b"A_NEW")
    assert refusal_of(upload(tmp_path, data)) == Refusal.UNREADABLE


def test_real_recordings_have_their_labelled_duration_and_streams(data_folder):
    for path, labels in clips.labelled_recordings(data_folder):
        info = probe(path)
        assert info.duration == pytest.approx(float(labels["seconds"]), abs=0.07), path.name
        assert bool(info.sound) == bool(labels["audio_codec"]), path.name
        assert bool(info.picture) == (labels["video_codec"] not in ("", "mjpeg")), path.name
        if info.picture:
            height = info.picture.width if int(labels["rotation"]) else info.picture.height
            assert height == int(labels["height"]), path.name


def test_real_recordings_are_refused_when_cut(data_folder, tmp_path):
    for path, _ in clips.labelled_recordings(data_folder):
        data = path.read_bytes()
        if path.suffix not in (".amr", ".mp3"):  # nothing in these two tells their length
            cut_short = upload(tmp_path, data[: len(data) * 2 // 3 | 101])
            assert refusal_of(cut_short) == Refusal.CUT_OFF, path.name
