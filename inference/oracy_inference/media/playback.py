"""The copy of a recording that browsers play: on the report's clock, seekable, with no tags.

Each stream is copied if Chromium, Firefox and Safari all play it, and encoded again if not.
"""

import heapq
from collections.abc import Iterator
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import Any, cast

import av
from av.audio.stream import AudioStream
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from oracy_inference.media import encoding
from oracy_inference.media.decoding import decode_pictures, read_picture
from oracy_inference.media.opening import open_media
from oracy_inference.media.packets import TimedPacket, stream_packets
from oracy_inference.media.sound import Downmix, samples_between
from oracy_inference.schema.media import MediaInfo, Orientation, PictureInfo, SoundInfo

MIME_TYPES = {".mp4": "video/mp4", ".webm": "video/webm", ".m4a": "audio/mp4"}
SHORT_SIDE_PIXELS = 720
SOUND_RATE = 48_000
SOUND_BITS_PER_SECOND = 80_000
# Sound that starts later gets real silence before it, because players differ on late starts.
MAX_LATE_SECONDS = 0.1
_X264 = {"preset": "superfast", "crf": "25", "maxrate": "3M", "bufsize": "6M"}
_PLAIN_PIXELS = ("yuv420p", "yuvj420p")
_PLAIN_H264 = ("Constrained Baseline", "Baseline", "Main", "High")
_PLAIN_AAC = ("LC", "HE-AAC", "HE-AACv2")

Packets = Iterator["av.Packet[Any]"]


def playable_suffix(path: Path, info: MediaInfo) -> str:
    picture = info.picture
    if picture is None:
        return ".m4a"
    is_webm = picture.codec in ("vp8", "vp9") and picture.orientation == Orientation()
    return ".webm" if is_webm and _is_plain(picture) else ".mp4"


def make_playable(path: Path, info: MediaInfo, target: Path) -> str:
    """Writes `target`, whatever its name, and returns its MIME type."""
    suffix = playable_suffix(path, info)
    kind, options = ("webm", {}) if suffix == ".webm" else ("mp4", {"movflags": "+faststart"})
    with ExitStack() as stack:
        output = stack.enter_context(
            av.open(f"file:{target}", mode="w", format=kind, container_options=options)
        )
        # Each stream reads the file by itself, so a badly interleaved one needs no buffer.
        tracks = []
        if info.picture:
            source = stack.enter_context(open_media(path))
            tracks.append(_picture_track(source, output, info, info.picture))
        if info.sound:
            source = stack.enter_context(open_media(path))
            tracks.append(_sound_track(source, output, info, info.sound))
        for packet in heapq.merge(*tracks, key=_decode_time):
            output.mux(packet)
    return MIME_TYPES[suffix]


def _decode_time(packet: "av.Packet[Any]") -> float:
    return (packet.dts or 0) * float(packet.time_base)


def _is_plain(picture: PictureInfo) -> bool:
    """Browsers honour a rotation flag, but not all of them honour the other two."""
    shape = picture.orientation
    is_plain_shape = shape.pixel_aspect == 1 and not shape.mirrored
    return picture.steady and picture.pixel_format in _PLAIN_PIXELS and is_plain_shape


def _picture_track(
    source: InputContainer, output: OutputContainer, info: MediaInfo, picture: PictureInfo
) -> Packets:
    original = source.streams[picture.stream]
    is_h264 = picture.codec == "h264" and original.profile in _PLAIN_H264
    if output.format.name == "webm" or (is_h264 and _is_plain(picture)):
        copy = output.add_stream_from_template(original, opaque=True)
        copy.time_base = encoding.TIME_BASE
        packets = stream_packets(source, info, picture.stream)
        return _ending_at(picture.end, _copied(packets, copy, encoding.TIME_BASE))
    stream = output.add_stream("libx264")
    encoding.configure(stream.codec_context, picture, SHORT_SIDE_PIXELS, dict(_X264))
    decoded = decode_pictures(*read_picture(source, info, picture))
    return _ending_at(picture.end, encoding.encode_pictures(stream, picture, decoded))


def _sound_track(
    source: InputContainer, output: OutputContainer, info: MediaInfo, sound: SoundInfo
) -> Packets:
    original = cast(AudioStream, source.streams[sound.stream])
    packets = stream_packets(source, info, sound.stream)
    if output.format.name == "webm":
        fits, encoder = sound.codec == "opus", "libopus"
    else:
        fits, encoder = sound.codec == "aac" and original.profile in _PLAIN_AAC, "aac"
    is_plain = original.codec_context.extradata and original.channels <= 2
    if fits and is_plain and sound.steady and sound.start <= MAX_LATE_SECONDS:
        copy = output.add_stream_from_template(original, opaque=True)
        return _copied(packets, copy, Fraction(1, sound.sample_rate))
    stream = cast(AudioStream, output.add_stream(encoder, rate=SOUND_RATE, layout="mono"))
    stream.bit_rate = SOUND_BITS_PER_SECOND
    if encoder == "aac":
        stream.codec_context.options = {"aac_coder": "fast"}
    return _encoded_sound(packets, stream, sound.end)


def _copied(packets: Iterator[TimedPacket], stream: Stream, unit: Fraction) -> Packets:
    per_second = float(1 / unit)
    last_dts: int | None = None
    edited_out: list[av.Packet[Any]] = []
    for packet, time, duration, _ in packets:
        pts = round(time * per_second)
        if packet.dts is None or packet.pts is None:
            # Matroska gives no decode times to the first few frames, which come before all others.
            dts = pts - round(per_second / 100) if last_dts is None else last_dts
        else:
            dts = pts - round((packet.pts - packet.dts) * float(packet.time_base) * per_second)
        last_dts = dts = dts if last_dts is None else max(dts, last_dts + 1)
        packet.stream, packet.time_base = stream, unit
        packet.pts, packet.dts, packet.duration = max(pts, dts), dts, round(duration * per_second)
        # What an edit hides at the end is dropped, unless a later frame turns out to need it.
        edited_out.append(packet)
        if not packet.is_discard or time < 0:
            yield from edited_out
            edited_out = []


def _ending_at(end: float, packets: Packets) -> Packets:
    """The picture ends where the report says that it does."""
    held = next(packets, None)
    if held is None:
        return
    last_pts = round(end / held.time_base)
    last_dts = last_pts - ((held.pts or 0) - (held.dts or 0))
    for packet in packets:
        held.duration = max(1, min(held.duration or 1, last_pts - (held.pts or 0)))
        yield held
        held = packet
    # An MP4 track lasts as long as its decode times, which lag far behind where frames are sparse.
    held.dts = max(held.dts or 0, min(held.pts or 0, last_dts - (held.duration or 1)))
    held.duration = max(1, last_dts - held.dts)
    yield held


def _encoded_sound(packets: Iterator[TimedPacket], stream: AudioStream, end: float) -> Packets:
    downmix, position = Downmix(), 0
    for block in samples_between(packets, SOUND_RATE, 0.0, end):
        frame = av.AudioFrame.from_ndarray(downmix(block)[None], format="s16", layout="mono")
        frame.sample_rate, frame.time_base = SOUND_RATE, Fraction(1, SOUND_RATE)
        frame.pts = position
        position += len(block)
        yield from stream.encode(frame)
    yield from stream.encode(None)
