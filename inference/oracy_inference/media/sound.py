"""Decode sound into an unbroken run of samples that keeps to the recording's clock."""

from collections.abc import Iterable, Iterator

import av
import numpy as np

from oracy_inference.media.packets import TimedPacket

# Browsers stamp packets as they arrive, so smaller differences are jitter, not gaps.
MAX_SLIP_SECONDS = 0.08


def heard_at(timed: TimedPacket, frame: av.AudioFrame) -> float:
    """Later than its packet, where the decoder dropped the encoder's warm-up samples."""
    packet = timed.packet
    if frame.pts is None or packet.pts is None or frame.pts == packet.pts:
        return timed.time
    return timed.time + float((frame.pts - packet.pts) * packet.time_base)


def _decoded(packets: Iterable[TimedPacket]) -> Iterator[tuple[float | None, av.AudioFrame]]:
    """Only the first frame of a packet has a time."""
    for timed in packets:
        try:
            frames = timed.packet.decode()
        except av.FFmpegError:
            continue  # becomes a gap
        for number, frame in enumerate(frames):
            yield (None if number else heard_at(timed, frame)), frame


class _Converter:
    """A resampler that survives a change of rate or channels in mid-stream."""

    def __init__(self, rate: int, layout: av.AudioLayout) -> None:
        self._rate, self._layout = rate, layout
        self.channels = layout.nb_channels
        self._resampler: av.AudioResampler | None = None
        self._source: tuple[int, str, str] | None = None

    def convert(self, frame: av.AudioFrame) -> Iterator[np.ndarray]:
        source = (frame.sample_rate, frame.format.name, frame.layout.name)
        if self._resampler is None or source != self._source:
            yield from self.flush()
            self._source = source
            self._resampler = av.AudioResampler("s16", self._layout, self._rate, self._rate // 2)
        frame.pts = None
        yield from self._arrays(self._resampler.resample(frame))

    def flush(self) -> Iterator[np.ndarray]:
        if self._resampler:
            yield from self._arrays(self._resampler.resample(None))
        self._resampler = None

    def silence(self, seconds: float) -> Iterator[np.ndarray]:
        yield from self.flush()
        for left in range(round(seconds * self._rate), 0, -self._rate):
            yield np.zeros((min(left, self._rate), self.channels), np.int16)

    def _arrays(self, frames: list[av.AudioFrame]) -> Iterator[np.ndarray]:
        return (frame.to_ndarray().reshape(-1, self.channels) for frame in frames)


def _in_step(packets: Iterable[TimedPacket], rate: int, start: float) -> Iterator[np.ndarray]:
    converter, position = None, start
    for time, frame in _decoded(packets):
        late = 0.0 if time is None else time - position
        if late < -max(MAX_SLIP_SECONDS, frame.samples / frame.sample_rate):
            continue
        if converter is None or late > MAX_SLIP_SECONDS:
            converter = converter or _Converter(rate, frame.layout)
            yield from converter.silence(late)
            position += max(late, 0)
        yield from converter.convert(frame)
        position += frame.samples / frame.sample_rate
    if converter:
        yield from converter.flush()


def samples_between(
    packets: Iterable[TimedPacket], rate: int, start: float, end: float
) -> Iterator[np.ndarray]:
    """Blocks of int16 [n, channels]. Gaps become silence, and sound that runs ahead is dropped."""
    left = round((end - start) * rate)
    for block in _in_step(packets, rate, start):
        if left <= 0:
            return
        yield block[:left]
        left -= len(block)


class Downmix:
    """Averages channels, leaving out dead ones and righting any that would cancel the voice."""

    DEAD_POWER_RATIO = 1e-3
    INVERTED_CORRELATION = -0.3

    def __init__(self) -> None:
        # Summed over all that was heard, so that the level does not jump between calls.
        self._products: np.ndarray | float = 0.0

    def __call__(self, samples: np.ndarray) -> np.ndarray:
        """int16 [n, channels] -> int16 [n]"""
        if samples.shape[1] == 1:
            return samples[:, 0]
        values = samples.astype(np.float32)
        products = self._products + np.einsum("ni,nj->ij", values[::7], values[::7], dtype=float)
        self._products = products
        power = np.diag(products)
        loudest = power.argmax()
        live = power >= power[loudest] * self.DEAD_POWER_RATIO
        inverted = products[loudest] < self.INVERTED_CORRELATION * np.sqrt(power * power[loudest])
        weights = (np.where(inverted, -1, 1) * live / live.sum()).astype(np.float32)
        mono: np.ndarray = np.einsum("ni,i->n", values, weights).round().clip(-32768, 32767)
        return mono.astype(np.int16)
