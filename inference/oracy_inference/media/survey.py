"""What one pass over a stream's packets reveals. Only the first few are decoded."""

import math
import struct

import av
from av.audio.stream import AudioStream
from av.sidedata.sidedata import Type as SideDataType
from av.stream import Stream
from av.video.stream import VideoStream

from oracy_inference.media import h264
from oracy_inference.media.packets import DECODE_ORDER_FORMATS, TimedPacket
from oracy_inference.media.sound import MAX_SLIP_SECONDS, heard_at
from oracy_inference.schema.media import (
    MAX_SIDE_PIXELS,
    MediaRefusedError,
    Orientation,
    PictureInfo,
    Refusal,
    SoundInfo,
)

# A recording that was started in mid-stream has nothing to show until its first keyframe.
PACKETS_TO_TRY = 600
SOUND_FRAMES_TO_TRUST = 8
# From one keyframe to the next. The pixels are about 20 s of decoding.
MAX_RUN_BYTES = 32_000_000
MAX_RUN_PIXELS = 10_000_000_000
MAX_RUN_FRAMES = 10_000


class Survey:
    """Times are the file's own."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.count = 0
        self.start = math.inf
        self.end = -math.inf
        self.steady = True
        self.last: TimedPacket | None = None

    def add(self, timed: TimedPacket) -> None:
        self.count += 1
        self.last = timed
        if timed.repaired:
            self.steady = False
        if not timed.packet.is_discard:
            self.start = min(self.start, timed.time)
            self.end = max(self.end, timed.time + timed.duration)

    @property
    def codec(self) -> str:
        return self.stream.codec_context.codec.canonical_name

    @property
    def ends_in_zeros(self) -> bool:
        """No packet of these codecs is blank, unless a copy stopped before it got there."""
        if self.last is None or self.codec not in ("aac", "h264", "hevc"):
            return False
        return self.last.packet.size > 16 and not any(bytes(self.last.packet))


class PictureSurvey(Survey):
    stream: VideoStream

    def __init__(self, stream: VideoStream) -> None:
        super().__init__(stream)
        check_size(stream.codec_context.width, stream.codec_context.height)
        stream.codec_context.thread_count = 1
        self.steady = stream.container.format.name not in DECODE_ORDER_FORMATS
        self.first_frame: av.VideoFrame | None = None
        self.shown = 0
        self._last_shown = -math.inf
        self._last_dts: int | None = None
        self._sequence_headers: set[bytes] = set()
        self._is_h264 = self.codec == "h264"
        self._run_bytes = self._run_frames = self._most_bytes = self._most_frames = 0

    def add(self, timed: TimedPacket) -> None:
        super().add(timed)
        packet = timed.packet
        if self.first_frame is None and (self.count <= PACKETS_TO_TRY or packet.is_keyframe):
            self._decode(timed)
        if not packet.is_discard:
            self.shown += 1
            self._last_shown = max(self._last_shown, timed.time)
        if packet.is_keyframe and not packet.is_discard:
            self._run_bytes = self._run_frames = 0
        self._run_bytes += packet.size
        self._run_frames += 1
        self._most_bytes = max(self._most_bytes, self._run_bytes)
        self._most_frames = max(self._most_frames, self._run_frames)
        if self.steady:
            self.steady = self._continues_steadily(timed)

    def _continues_steadily(self, timed: TimedPacket) -> bool:
        packet = timed.packet
        previous, self._last_dts = self._last_dts, packet.dts
        if previous is not None and (packet.dts is None or packet.dts < previous):
            return False
        if not packet.is_keyframe:
            return self.count > 1
        if packet.is_discard and self.shown and timed.time < self._last_shown:
            return False  # an edit in the middle
        if self._is_h264:
            units = h264.leading_units(bytes(packet))
            if h264.CLEAN_START not in units:
                return False  # an open group of pictures, which Chromium fails to seek to
            if h264.SEQUENCE_HEADER in units:
                self._sequence_headers.add(units[h264.SEQUENCE_HEADER])
        changed = self.count > 1 and packet.has_sidedata("new_extradata")
        return not changed and len(self._sequence_headers) <= 1

    def _decode(self, timed: TimedPacket | None) -> None:
        try:
            frames = self.stream.codec_context.decode(timed.packet if timed else None)
        except av.FFmpegError:
            return
        if frames:
            self.first_frame = frames[0]
            check_size(frames[0].width, frames[0].height)

    def finish(self) -> bool:
        """Whether the stream can be decoded."""
        if self.first_frame is None and self.count:
            self._decode(None)
        if self.shown > 1:
            # Stored lengths of last frames run from nothing to many frozen seconds.
            usual = (self._last_shown - self.start) / (self.shown - 1)
            self.end = self._last_shown + min(usual, max(self.end - self._last_shown, 0.1))
        return self.first_frame is not None and self.shown > 0

    def describe(self, origin: float) -> PictureInfo:
        frame = self.first_frame
        assert frame is not None
        orientation = _orientation(frame, float(self.stream.sample_aspect_ratio or 1))
        width, height = round(frame.width * orientation.pixel_aspect), frame.height
        if orientation.quarter_turns % 2:
            width, height = height, width
        return PictureInfo(
            codec=self.codec,
            width=width,
            height=height,
            stream=self.stream.index,
            start=self.start - origin,
            end=self.end - origin,
            orientation=orientation,
            pixel_format=frame.format.name,
            steady=self.steady,
            rare_keyframes=self._most_frames > 1
            and (
                self._most_bytes > MAX_RUN_BYTES
                or self._most_frames > MAX_RUN_FRAMES
                or self._most_frames * frame.width * frame.height > MAX_RUN_PIXELS
            ),
        )


class SoundSurvey(Survey):
    stream: AudioStream

    def __init__(self, stream: AudioStream) -> None:
        super().__init__(stream)
        self._first_heard: float | None = None
        self._rate = 0
        self._decoded_in_a_row = 0
        self._frame_seconds = 0.0
        self._expected: float | None = None

    def add(self, timed: TimedPacket) -> None:
        super().add(timed)
        if self._decoded_in_a_row < SOUND_FRAMES_TO_TRUST and self.count <= PACKETS_TO_TRY:
            self._decode(timed)
            self._expected = timed.time
        if self._expected is not None:
            if abs(timed.time - self._expected) > MAX_SLIP_SECONDS:
                self.steady = False
            # MP4 hides a gap by stretching the packet before it. Opus packets do vary in length.
            is_opus = self.stream.name == "opus"
            self._expected += timed.duration if is_opus else self._frame_seconds

    def _decode(self, timed: TimedPacket) -> None:
        try:
            frames = self.stream.codec_context.decode(timed.packet)
        except av.FFmpegError:
            self._decoded_in_a_row = 0
            return
        for frame in frames:
            self._decoded_in_a_row += 1
            self._rate = frame.sample_rate
            self._frame_seconds = frame.samples / frame.sample_rate
            if self._first_heard is None:
                self._first_heard = heard_at(timed, frame)

    def finish(self) -> bool:
        """Whether the stream can be decoded. A frame here and there may decode by chance."""
        if self._first_heard is None:
            return False
        self.start = self._first_heard
        if self.last and not self.last.duration:
            self.end += self._frame_seconds
        return self._decoded_in_a_row >= min(SOUND_FRAMES_TO_TRUST, max(1, self.count // 2))

    def describe(self, origin: float) -> SoundInfo:
        start, end = self.start - origin, self.end - origin
        return SoundInfo(self.codec, self._rate, self.stream.index, start, end, self.steady)


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE_PIXELS:
        raise MediaRefusedError(Refusal.TOO_MANY_PIXELS)


def _orientation(frame: av.VideoFrame, pixel_aspect: float) -> Orientation:
    if not 1 / 4 <= pixel_aspect <= 4:
        pixel_aspect = 1.0
    matrix = frame.side_data.get(SideDataType.DISPLAYMATRIX)
    if matrix is None:
        return Orientation(pixel_aspect)
    a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
    mirrored = a * d < b * c
    turn = math.atan2(-b, -a if mirrored else a)
    return Orientation(pixel_aspect, round(turn / (math.pi / 2)) % 4, mirrored)
