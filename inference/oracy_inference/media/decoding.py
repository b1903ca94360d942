"""Take compressed frames out of their container, and decode them without it."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import cast

import av
from av.container import InputContainer
from av.video.codeccontext import VideoCodecContext
from av.video.stream import VideoStream

from oracy_inference.media.packets import DECODE_ORDER_FORMATS, stream_packets
from oracy_inference.schema.media import (
    MAX_SIDE_PIXELS,
    CodedFrame,
    MediaInfo,
    PictureCoding,
    PictureInfo,
)

# Holds even where a stream grows after the frames that probing saw. Decoders pad each row.
MAX_PIXELS = (MAX_SIDE_PIXELS + 64) ** 2
# More than any decoder holds back.
REMEMBERED_FRAMES = 64
_PROGRESSIVE = 1  # FFmpeg's field orders above this are all interlaced


def coding_of(context: VideoCodecContext, times_in_decode_order: bool = False) -> PictureCoding:
    try:
        tag = context.codec_tag
    except UnicodeDecodeError:  # a number, not a name
        tag = ""
    return PictureCoding(
        decoder=av.Codec(context.codec.canonical_name, "r").name
        if context.is_encoder
        else context.name,
        tag=tag,
        extradata=context.extradata,
        width=context.width,
        height=context.height,
        pixel_format=context.pix_fmt,
        bits_per_pixel=context.bits_per_coded_sample,
        colour=(context.color_range, context.colorspace, context.color_trc),
        interlaced=context.field_order > _PROGRESSIVE,
        reorder_depth=context.reorder_depth,
        times_in_decode_order=times_in_decode_order,
    )


def read_picture(
    container: InputContainer, info: MediaInfo, picture: PictureInfo
) -> tuple[PictureCoding, Iterator[CodedFrame]]:
    stream = cast(VideoStream, container.streams[picture.stream])
    frames = (
        CodedFrame(
            bytes(packet),
            time,
            packet.is_keyframe,
            shown=not packet.is_discard,
            extradata=bytes(packet.get_sidedata("new_extradata"))
            if packet.has_sidedata("new_extradata")
            else None,
        )
        for packet, time, _, _ in stream_packets(container, info, picture.stream)
    )
    return coding_of(stream.codec_context, container.format.name in DECODE_ORDER_FORMATS), frames


def _new_decoder(coding: PictureCoding, extradata: bytes | None) -> VideoCodecContext:
    decoder = cast(VideoCodecContext, av.CodecContext.create(coding.decoder, "r"))
    decoder.options = {"max_pixels": str(MAX_PIXELS)}
    decoder.thread_count = 1
    decoder.extradata = extradata
    decoder.width, decoder.height = coding.width, coding.height
    decoder.bits_per_coded_sample = coding.bits_per_pixel
    decoder.color_range, decoder.colorspace, decoder.color_trc = coding.colour
    decoder.reorder_depth = coding.reorder_depth
    if len(coding.tag) == 4:
        decoder.codec_tag = coding.tag
    if coding.pixel_format:
        decoder.pix_fmt = coding.pixel_format
    return decoder


def _can_skip_frames(coding: PictureCoding) -> bool:
    if coding.times_in_decode_order or coding.interlaced:  # a packet may be half a picture
        return False
    if coding.decoder == "hevc":
        # With several temporal layers, a "non-reference" frame may serve a higher layer.
        record = coding.extradata or b""
        return len(record) > 21 and record[0] == 1 and (record[21] >> 3) & 7 <= 1
    return coding.decoder == "h264"


def _decode(
    decoder: VideoCodecContext, coded: CodedFrame | None, number: int
) -> list[av.VideoFrame]:
    packet = None
    if coded:
        # Not Packet(data): decoders read past the end, and only this form is padded.
        packet = av.Packet(len(coded.data))
        packet.update(coded.data)
        packet.pts, packet.is_keyframe = number, coded.keyframe
    with suppress(av.FFmpegError):  # a damaged frame is left out
        return decoder.decode(packet)
    return []


def decode_pictures(
    coding: PictureCoding, frames: Iterable[CodedFrame], unwanted: Container[int] = ()
) -> Iterator[tuple[float, av.VideoFrame]]:
    """Pictures with their times, in showing order.

    Frames whose numbers are `unwanted` are skipped where no other frame depends on them.
    """
    decoder = _new_decoder(coding, coding.extradata)
    can_skip = _can_skip_frames(coding)
    times: dict[int, float | None] = {}

    def timed(pictures: list[av.VideoFrame], sent: int) -> Iterator[tuple[float, av.VideoFrame]]:
        for position, picture in enumerate(pictures):
            # With no showing times, a picture takes the slot that the decoder's delay points to.
            slot = max(0, sent + position - decoder.reorder_depth)
            time = times.get(slot if coding.times_in_decode_order else picture.pts or 0)
            if time is not None:
                yield time, picture

    number = -1
    for number, coded in enumerate(frames):
        if coded.extradata:
            yield from timed(_decode(decoder, None, number), number)
            decoder = _new_decoder(coding, coded.extradata)
        times[number] = coded.time if coded.shown else None
        times.pop(number - REMEMBERED_FRAMES, None)
        if can_skip:
            decoder.skip_frame = "NONREF" if number in unwanted else "DEFAULT"
        yield from timed(_decode(decoder, coded, number), number)
    yield from timed(_decode(decoder, None, number + 1), number + 1)
