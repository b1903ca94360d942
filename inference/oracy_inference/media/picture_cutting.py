"""Cut a picture into segments, at keyframes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import av
from av.container import InputContainer
from msgspec.structs import replace

from oracy_inference.media import encoding
from oracy_inference.media.decoding import coding_of, decode_pictures, read_picture
from oracy_inference.media.opening import open_media
from oracy_inference.schema.media import (
    CodedFrame,
    MediaInfo,
    Orientation,
    PictureCoding,
    PictureInfo,
    PictureSegment,
)

# A segment ends at the first keyframe after either of these.
ENOUGH_SECONDS = 7.5
ENOUGH_BYTES = 10_000_000
# A longer stretch with no keyframe is shared out as several segments of the same frames.
LONGEST_SECONDS = 120
# Frames that follow a keyframe in the file but are shown before it are within this many of it.
LOOK_AHEAD = 20
# Containers round times to 1 ms, which must not make a frame late for the tick that it was on.
EARLY_SECONDS = 0.002


def picture_segments(path: Path, info: MediaInfo, picture: PictureInfo) -> Iterator[PictureSegment]:
    with open_media(path) as container:
        yield from segments_ahead(container, info, picture)


def segments_ahead(
    container: InputContainer, info: MediaInfo, picture: PictureInfo
) -> Iterator[PictureSegment]:
    """From wherever the container stands. After a seek, the first segment is empty until then."""
    coding, frames = read_picture(container, info, picture)
    orientation = picture.orientation
    if picture.rare_keyframes:
        coding, frames = _with_keyframes(picture, coding, frames)
        orientation = Orientation()
    start = max(0.0, picture.start - EARLY_SECONDS)
    for run, border in _runs(_brought_forward(frames), coding, start):
        end = picture.end - EARLY_SECONDS if border is None else border
        while start < end:
            stop = min(end, start + LONGEST_SECONDS)
            yield PictureSegment(start, stop, coding, orientation, needed(run, stop, coding))
            start = stop
        for coded in run:
            if coded.extradata and coded.time < end:
                coding = replace(coding, extradata=coded.extradata)


def _brought_forward(frames: Iterable[CodedFrame]) -> Iterator[CodedFrame]:
    for coded in frames:
        coded.time -= EARLY_SECONDS
        yield coded


def _runs(
    frames: Iterable[CodedFrame], coding: PictureCoding, start: float
) -> Iterator[tuple[list[CodedFrame], float | None]]:
    """Frames from one keyframe to a little past another, and the time where the next run starts."""
    look_ahead = LOOK_AHEAD if coding.reorder_depth else 0
    # With no showing times, nobody knows which frames lead a keyframe: hand over after them all.
    hand_over = look_ahead // 2 if coding.times_in_decode_order else 0
    run: list[CodedFrame] = []
    size, keyframe = 0, None
    for coded in frames:
        enough = coded.time - start >= ENOUGH_SECONDS or (
            size >= ENOUGH_BYTES and coded.time > start
        )
        if keyframe is None and run and enough and coded.keyframe and coded.shown:
            keyframe = len(run)
        run.append(coded)
        size += len(coded.data)
        if keyframe is not None and len(run) > keyframe + look_ahead:
            start = run[keyframe + hand_over].time
            yield run, start
            run, keyframe = run[keyframe:], None
            size = sum(len(coded.data) for coded in run)
    yield run, None


def needed(run: list[CodedFrame], end: float, coding: PictureCoding) -> list[CodedFrame]:
    """Everything up to the last frame that is shown before `end`."""
    last = max((at for at, coded in enumerate(run) if coded.shown and coded.time < end), default=0)
    delay = coding.reorder_depth if coding.times_in_decode_order else 0
    return run[: last + 1 + delay]


def _with_keyframes(
    picture: PictureInfo, coding: PictureCoding, frames: Iterable[CodedFrame]
) -> tuple[PictureCoding, Iterator[CodedFrame]]:
    encoder = av.CodecContext.create("libx264", "w")
    options = {"preset": "ultrafast", "crf": "18", "maxrate": "20M", "bufsize": "20M"}
    encoding.configure(encoder, picture, 1080, options)
    packets = encoding.encode_pictures(encoder, picture, decode_pictures(coding, frames))
    return coding_of(encoder), (
        CodedFrame(bytes(packet), float((packet.pts or 0) * encoding.TIME_BASE), packet.is_keyframe)
        for packet in packets
    )
