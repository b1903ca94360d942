"""Packets with usable times. Probing, cutting and playback all read through here, so they agree."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import av
from av.container import InputContainer
from av.stream import Stream

from oracy_inference.schema.media import MediaInfo

MAX_READ_ERRORS_IN_A_ROW = 50
MAX_STEP_BACK_SECONDS = 1.0
# Broadcast formats restart their clock where recordings were joined. In any other format a step
# forward is a real gap.
RESTARTING_FORMATS = {"mpeg", "mpegts"}
MAX_STEP_FORWARD_SECONDS = 10.0
DECODE_ORDER_FORMATS = {"asf", "avi"}


class TimedPacket(NamedTuple):
    """`repaired`: the file gave no time, or one that had to be moved."""

    packet: "av.Packet[Any]"
    time: float
    duration: float
    repaired: bool


class _StreamClock:
    def __init__(self, stream: Stream, format_name: str, latest_shift: list[float]) -> None:
        self._unit = float(stream.time_base or 0)
        self._by_decode_time = format_name in DECODE_ORDER_FORMATS
        restarts = format_name in RESTARTING_FORMATS
        self._max_step = MAX_STEP_FORWARD_SECONDS if restarts else float("inf")
        self._latest_shift = latest_shift
        self._shift = 0.0
        self._last_decoded: float | None = None
        self._end = 0.0

    def time(self, packet: "av.Packet[Any]") -> TimedPacket:
        pts, dts = packet.pts, packet.dts
        duration = max(packet.duration or 0, 0) * self._unit
        stamp = dts if pts is None or (self._by_decode_time and dts is not None) else pts
        if stamp is None:
            time = self._end
        else:
            if dts is not None and not packet.is_discard:
                self._follow(dts * self._unit, stamp * self._unit)
            time = stamp * self._unit + self._shift
        if time + duration > self._end or self._end == 0:
            self._end = time + duration
        return TimedPacket(packet, time, duration, pts is None or self._shift != 0)

    def _follow(self, decoded: float, shown: float) -> None:
        if self._last_decoded is not None and not (
            -MAX_STEP_BACK_SECONDS <= decoded - self._last_decoded <= self._max_step
        ):
            # Take the shift that the other stream took at this join, so that they stay in step.
            shift = self._end - shown
            if abs(shift - self._latest_shift[0]) > MAX_STEP_BACK_SECONDS:
                self._latest_shift[0] = shift
            self._shift = self._latest_shift[0]
        self._last_decoded = decoded


def timed_packets(
    container: InputContainer, streams: Sequence[Stream], origin: float = 0.0
) -> Iterator[TimedPacket]:
    """Packets in file order, timed from `origin`. Steps over what the demuxer cannot read."""
    latest_shift = [0.0]
    clocks = {s.index: _StreamClock(s, container.format.name, latest_shift) for s in streams}
    errors = 0
    while errors < MAX_READ_ERRORS_IN_A_ROW:
        try:
            for packet in container.demux(*streams):
                if not packet.size and packet.dts is None:
                    # The end. Asked for more, PyAV fails on streams that appeared in mid-file.
                    return
                if packet.size:
                    errors = 0
                    _, time, duration, repaired = clocks[packet.stream_index].time(packet)
                    yield TimedPacket(packet, time - origin, duration, repaired)
        except av.FFmpegError:
            errors += 1
        else:
            return


def stream_packets(container: InputContainer, info: MediaInfo, index: int) -> Iterator[TimedPacket]:
    """One stream's packets, on the recording's clock."""
    streams = [container.streams[part.stream] for part in (info.picture, info.sound) if part]
    for timed in timed_packets(container, streams, info.origin):
        if timed.packet.stream_index == index:
            yield timed
