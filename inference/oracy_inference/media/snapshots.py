"""The pictures on show at a few chosen times, with as little reading and decoding as can be."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from itertools import chain
from pathlib import Path

import cv2
from msgspec.structs import replace

from oracy_inference.media.decoding import decode_pictures, read_picture
from oracy_inference.media.frames import Picture, pictures_on_show
from oracy_inference.media.opening import open_media
from oracy_inference.media.painting import Painter
from oracy_inference.media.picture_cutting import EARLY_SECONDS, needed, segments_ahead
from oracy_inference.schema.evidence import Snapshot
from oracy_inference.schema.media import MediaInfo, PictureInfo, PictureSegment

JPEG_QUALITY = 95  # they travel to TorchServe, where plain pixels would cost 50 ms a picture
# These demuxers land on a keyframe before the time that they are asked for.
SEEKING_FORMATS = ("mov", "matroska")
WORTH_SEEKING_SECONDS = 30.0
SEEK_MARGIN_SECONDS = 1.0  # they go by decode times, which run ahead

Excerpt = tuple[PictureSegment, list[float]]


def take_snapshots(
    path: Path, info: MediaInfo, longest_sides: Mapping[float, int], pool: Executor
) -> dict[float, Snapshot]:
    """`longest_sides` is by time. A time at which no picture can be decoded is left out."""
    assert info.picture

    def snapshot(time: float, picture: Picture) -> Snapshot:
        pixels = cv2.cvtColor(picture.rgb(longest_sides[time]), cv2.COLOR_RGB2BGR)
        _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
        return Snapshot(time, jpeg.tobytes())

    def decode(excerpt: Excerpt) -> list[Snapshot]:
        segment, times = excerpt
        return [snapshot(times[at], picture) for at, picture in pictures_on_show(segment, times)]

    wanted = path, info, info.picture, deque(sorted(longest_sides))
    if info.picture.rare_keyframes:
        return {time: snapshot(time, picture) for time, picture in _played_through(*wanted)}
    return {each.time: each for each in chain(*pool.map(decode, _excerpts(*wanted)))}


def _excerpts(
    path: Path, info: MediaInfo, picture: PictureInfo, times: deque[float]
) -> Iterator[Excerpt]:
    with open_media(path) as container:
        stream = container.streams[picture.stream]
        # Times that needed repair can be had only by reading from the start.
        can_seek = picture.steady and container.format.name.startswith(SEEKING_FORMATS)
        segments, reached = segments_ahead(container, info, picture), 0.0
        while times:
            if can_seek and stream.time_base and times[0] - reached > WORTH_SEEKING_SECONDS:
                target = info.origin + times[0] - SEEK_MARGIN_SECONDS
                container.seek(int(target / stream.time_base), stream=stream)
                segments = segments_ahead(container, info, picture)
            segment = next((each for each in segments if each.end > times[0]), None)
            if segment is None:
                return
            reached = segment.end
            yield from _by_keyframe(segment, _taken_before(reached, times))


def _taken_before(end: float, times: deque[float]) -> list[float]:
    taken = []
    while times and times[0] < end:
        taken.append(times.popleft())
    return taken


def _by_keyframe(segment: PictureSegment, times: list[float]) -> Iterator[Excerpt]:
    """Times that follow the same keyframe share the frames from there to the last of them."""
    frames, coding = segment.frames, segment.coding
    must_begin_at_start = coding.times_in_decode_order or any(each.extradata for each in frames)
    keyframes = [] if must_begin_at_start else [at for at, f in enumerate(frames) if f.keyframe]
    groups = defaultdict(list)
    for time in times:
        groups[max((at for at in keyframes if frames[at].time <= time), default=0)].append(time)
    for first, own in groups.items():
        run = needed(frames[first:], math.nextafter(own[-1], math.inf), coding)
        yield replace(segment, frames=run), own


def _played_through(
    path: Path, info: MediaInfo, picture: PictureInfo, times: deque[float]
) -> Iterator[tuple[float, Picture]]:
    """Where the way from a keyframe is too long to hold in memory."""
    painter, held = Painter(picture.orientation), None
    with open_media(path) as container:
        for shown, decoded in decode_pictures(*read_picture(container, info, picture)):
            due = _taken_before(shown - EARLY_SECONDS, times)
            if held:
                yield from ((time, held) for time in due)
            if not times:
                return
            held = Picture(shown, decoded, painter)
    if held:
        yield from ((time, held) for time in times)
