"""Cut a recording into segments that can be analysed in any order, on any machine."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from oracy_inference.media.picture_cutting import picture_segments
from oracy_inference.media.sound_cutting import sound_segments
from oracy_inference.schema.media import MediaInfo, Segment, SoundSegment

# Sound segments take longest to analyse. Sent early, they leave the short jobs for the end, when
# those can fill whichever core is free.
SOUND_LEAD_SECONDS = 60


def cut(path: Path, info: MediaInfo) -> Iterator[Segment]:
    """Streams: only about one segment of each kind is in memory. Each kind is in time order."""
    picture: Iterable[Segment] = picture_segments(path, info, info.picture) if info.picture else ()
    sound: Iterable[Segment] = sound_segments(path, info, info.sound) if info.sound else ()
    yield from islice(picture, 1)  # needs no decoding, so work can start at once
    rest: Iterable[Segment] = heapq.merge(sound, picture, key=_turn)
    yield from rest


def _turn(segment: Segment) -> float:
    return segment.start - (SOUND_LEAD_SECONDS if isinstance(segment, SoundSegment) else 0)
