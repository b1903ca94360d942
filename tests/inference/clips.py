"""Generated recordings whose every frame shows its own number, and whose sound is known."""

import csv
import io
from fractions import Fraction

import av
import numpy as np

BITS = 12
RATE = 48_000


def numbered_picture(number, width=192, height=96):
    """Stripes that spell `number` in binary, under a band that is red at the left, then blue."""
    bits = (number >> np.arange(BITS)) & 1
    picture = np.empty((height, width, 3), np.uint8)
    picture[:] = (40 + 170 * bits[np.arange(width) * BITS // width])[None, :, None]
    picture[: height // 3] = (30, 30, 200)
    picture[: height // 3, : width // 2] = (200, 30, 30)
    return picture


def number_in(picture):
    height, width, _ = picture.shape
    stripes = picture[height * 3 // 4, (np.arange(BITS) * 2 + 1) * width // (2 * BITS), 1]
    return int(((stripes > 125) << np.arange(BITS)).sum())


def tone(seconds, rate=RATE, quiet=()):
    """float32 [n]: 440 Hz, except in the `quiet` (start, end) spans."""
    times = np.arange(round(seconds * rate)) / rate
    samples = 0.3 * np.sin(2 * np.pi * 440 * times)
    for start, end in quiet:
        samples[(start <= times) & (times < end)] = 0
    return samples.astype(np.float32)


class Unseekable(io.RawIOBase):
    """Makes a muxer leave sizes blank, as a browser or a pipe does."""

    def __init__(self, file):
        self.write = file.write

    def writable(self):
        return True


def write_clip(
    path,
    seconds=2,
    *,
    container=None,
    container_options=None,
    streamed=False,
    tags=None,
    video="libx264",
    video_options=None,
    fps=30,
    times=None,
    size=(192, 96),
    pixel_format="yuv420p",
    draw=numbered_picture,
    prepare_video=None,
    audio="aac",
    rate=RATE,
    samples=None,
    sound_time=lambda time: time,
):
    """`times`: when each frame is shown. `samples`: float32 [n] or [channels, n].

    `sound_time` maps a sound packet's time to the one that is written, or to None to drop it.
    """
    with (
        path.open("w+b") as file,
        av.open(
            Unseekable(file) if streamed else str(path),
            "w",
            format=container,
            container_options=container_options or {},
        ) as output,
    ):
        output.metadata.update(tags or {})
        tracks = []
        if video:
            stream = output.add_stream(video, rate=fps, options=video_options or {})
            stream.width, stream.height, stream.pix_fmt = *size, pixel_format
            stream.thread_count = 1
            if times is not None:
                stream.codec_context.time_base = Fraction(1, 1000)
            if prepare_video:
                prepare_video(stream)
            shown = np.arange(round(seconds * fps)) / fps if times is None else times
            unit = Fraction(1, fps if times is None else 1000)
            tracks.append(_picture_packets(stream, shown, unit, draw))
        if audio:
            channels = np.atleast_2d(tone(seconds, rate) if samples is None else samples)
            layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[len(channels)]
            stream = output.add_stream(audio, rate=rate, layout=layout)
            stream.bit_rate = 64_000 * len(channels)
            tracks.append(_sound_packets(stream, channels, sound_time))
        packets = [packet for track in tracks for packet in track]
        output.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return path


def _picture_packets(stream, times, unit, draw):
    for number, time in enumerate(times):
        frame = av.VideoFrame.from_ndarray(draw(number, stream.width, stream.height), "rgb24")
        frame = frame.reformat(format=stream.pix_fmt, threads=1)
        frame.pts, frame.time_base = round(time / unit), unit
        frame.pict_type = 0
        yield from stream.encode(frame)
    yield from stream.encode(None)


def _sound_packets(stream, channels, sound_time):
    packets = []
    for at in range(0, channels.shape[1], 1024):
        block = np.ascontiguousarray(channels[:, at : at + 1024].T).reshape(1, -1)
        frame = av.AudioFrame.from_ndarray(block, "flt", stream.layout.name)
        frame.sample_rate, frame.time_base, frame.pts = stream.rate, Fraction(1, stream.rate), at
        packets += stream.encode(frame)
    for packet in packets + stream.encode(None):
        time = sound_time(float((packet.pts or 0) * packet.time_base))
        if time is not None:
            packet.pts = packet.dts = round(time / packet.time_base)
            yield packet


_OPEN_GOP = {"x264-params": "open-gop=1:keyint=46:bframes=3:b-adapt=0:scenecut=0"}
_SHORT_GOP = {"g": "30"}
_FAST_VPX = {"g": "30", "deadline": "realtime", "cpu-used": "8"}
_B_FRAMES = {"g": "15", "bf": "2"}
_X265 = {
    "x265-params": "log-level=none:keyint=45:pools=none:frame-threads=1",
    "preset": "ultrafast",
}

# Arguments of `write_clip` for each kind of file, by the name to give it.
VIDEO_KINDS = {
    "index-last.mp4": {"video_options": _SHORT_GOP},
    "index-first.mp4": {
        "video_options": _SHORT_GOP,
        "container_options": {"movflags": "faststart"},
    },
    "fragmented.mp4": {
        "video_options": _SHORT_GOP,
        "container_options": {"movflags": "frag_keyframe+delay_moov"},
    },
    "open-gop.mp4": {"video_options": _OPEN_GOP},
    "hevc.mov": {"video": "libx265", "video_options": _X265},
    "ten-bit.mp4": {"pixel_format": "yuv420p10le", "video_options": _SHORT_GOP},
    "prores.mov": {"video": "prores", "pixel_format": "yuv422p10le", "audio": "pcm_s16le"},
    "screen.mkv": {"video_options": _SHORT_GOP, "audio": "flac"},
    "browser.webm": {
        "video": "libvpx",
        "video_options": _FAST_VPX,
        "audio": "libopus",
        "container": "webm",
        "streamed": True,
    },
    "browser-h264.webm": {
        "video_options": {"g": "30", "profile": "baseline"},
        "audio": "libopus",
        "container": "matroska",
        "streamed": True,
    },
    "vp9.webm": {"video": "libvpx-vp9", "video_options": _FAST_VPX, "audio": "libopus"},
    "b-frames.avi": {"video_options": _OPEN_GOP, "audio": "pcm_s16le"},
    "xvid.avi": {"video": "mpeg4", "video_options": _B_FRAMES, "audio": "libmp3lame"},
    "camera.avi": {"video": "mjpeg", "pixel_format": "yuvj422p", "audio": "pcm_s16le"},
    "raw.avi": {"video": "rawvideo", "pixel_format": "bgr24", "audio": "pcm_s16le"},
    "windows.wmv": {"video": "wmv2", "audio": "wmav2"},
    "flash.flv": {"video": "flv", "audio": "libmp3lame", "rate": 44_100},
    "stream.flv": {"video_options": _SHORT_GOP},
    "broadcast.ts": {"video_options": _OPEN_GOP},
    "camcorder.m2ts": {"video_options": _SHORT_GOP, "audio": "ac3"},
    "disc.vob": {"video": "mpeg2video", "video_options": _B_FRAMES, "audio": "mp2"},
}
SOUND_KINDS = {
    name: {"video": None, **arguments}
    for name, arguments in {
        "memo.m4a": {},
        "memo.aac": {},
        "memo.mp3": {"audio": "libmp3lame"},
        "memo.opus": {"audio": "libopus"},
        "memo.flac": {"audio": "flac"},
        "memo.wav": {"audio": "pcm_s24le"},
        "streamed.wav": {"audio": "pcm_s16le", "container": "wav", "streamed": True},
        "large.wav": {"audio": "pcm_s16le", "container_options": {"rf64": "always"}},
        "memo.caf": {"audio": "alac"},
        "memo.aiff": {"audio": "pcm_s16be"},
        "memo.wma": {"audio": "wmav2"},
    }.items()
}
KINDS = VIDEO_KINDS | SOUND_KINDS


def write_kind(folder, name, seconds=2, **changes):
    return write_clip(folder / name, seconds, **KINDS[name] | changes)


def write_joined_clip(folder):
    """Two broadcast recordings of 3 s, end to end: the clock restarts and the picture turns."""
    first = write_clip(folder / "first.ts", 3)
    second = write_clip(folder / "second.ts", 3, size=(144, 192), rate=44_100)
    (folder / "joined.ts").write_bytes(first.read_bytes() + second.read_bytes())
    return folder / "joined.ts"


def labelled_recordings(data_folder):
    """(path, labels) for each real recording that the media tests use."""
    for name in ("media-formats", "people-video"):
        with (data_folder / name / "labels.csv").open(newline="") as file:
            yield from ((data_folder / name / row["file"], row) for row in csv.DictReader(file))
