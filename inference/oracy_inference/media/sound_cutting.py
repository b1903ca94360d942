"""Cut sound into segments, in pauses."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from oracy_inference.media.opening import open_media
from oracy_inference.media.packets import stream_packets
from oracy_inference.media.sound import Downmix, samples_between
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo, SoundSegment

# Recognition costs the same for any length up to 30 s, so segments are kept nearly full.
LONGEST_SECONDS = 30
EARLIEST_CUT_SECONDS = 22
SHORTEST_LAST_SECONDS = 5
STEPS_PER_SECOND = 100
PAUSE_STEPS = 30
# A cut that makes one more segment must be this much quieter. Speech against a pause is more.
EXTRA_SEGMENT_DB = 10
EARLINESS_DB_PER_SECOND = 0.4


def sound_segments(path: Path, info: MediaInfo, sound: SoundInfo) -> Iterator[SoundSegment]:
    longest = LONGEST_SECONDS * SAMPLE_RATE
    downmix = Downmix()
    done, waiting, blocks = 0, 0, []

    def segment(samples: np.ndarray) -> SoundSegment:
        start, end = (sound.start + at / SAMPLE_RATE for at in (done, done + len(samples)))
        return SoundSegment(start, end, samples)

    with open_media(path) as container:
        packets = stream_packets(container, info, sound.stream)
        for block in samples_between(packets, SAMPLE_RATE, sound.start, sound.end):
            blocks.append(block)
            waiting += len(block)
            if waiting > longest:
                channels = np.concatenate(blocks)
                mono = downmix(channels)
                cut = _best_cut(mono, sound.end - sound.start - done / SAMPLE_RATE)
                yield segment(mono[:cut])
                done, waiting, blocks = done + cut, waiting - cut, [channels[cut:]]
    if waiting:
        yield segment(downmix(np.concatenate(blocks)))


def _best_cut(samples: np.ndarray, seconds_left: float) -> int:
    """The sample at which to cut a little over 30 s of sound."""
    step = SAMPLE_RATE // STEPS_PER_SECOND
    steps = samples[: len(samples) // step * step].astype(np.float32).reshape(-1, step)
    power = np.pad(steps.var(axis=1), PAUSE_STEPS // 2, mode="edge")
    around = np.convolve(power, np.hanning(PAUSE_STEPS + 1) / (PAUSE_STEPS / 2), mode="valid")

    latest = min(LONGEST_SECONDS, seconds_left - SHORTEST_LAST_SECONDS)
    earliest = latest - (LONGEST_SECONDS - EARLIEST_CUT_SECONDS)
    cuts = np.arange(int(earliest * STEPS_PER_SECOND), int(latest * STEPS_PER_SECOND))
    times = cuts / STEPS_PER_SECOND
    fewest = math.ceil(seconds_left / LONGEST_SECONDS)
    adds_segment = 1 + np.ceil((seconds_left - times) / LONGEST_SECONDS) > fewest
    cost = 10 * np.log10(around[cuts] + 1) - EARLINESS_DB_PER_SECOND * times
    return int(cuts[np.argmin(cost + EXTRA_SEGMENT_DB * adds_segment)]) * step
