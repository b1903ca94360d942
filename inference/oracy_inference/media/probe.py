"""Accept or refuse a file, and say what it holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from oracy_inference.media import boxes, signatures, truncation
from oracy_inference.media.file_bytes import FileBytes
from oracy_inference.media.opening import open_media
from oracy_inference.media.packets import timed_packets
from oracy_inference.media.survey import PictureSurvey, SoundSurvey, Survey
from oracy_inference.schema.media import (
    MAX_BYTES,
    MAX_SECONDS,
    MediaInfo,
    MediaRefusedError,
    Refusal,
)

# Encoders pad, so a recording of exactly the limit measures a little more.
LONGEST_SECONDS = MAX_SECONDS + 1
_NOT_MOVING = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
_STATE_THEIR_LENGTH = ("asf", "avi", "matroska,webm", "ogg")

S = TypeVar("S", PictureSurvey, SoundSurvey)


def probe(path: Path) -> MediaInfo:
    """Reads every packet once, since headers often lack the duration or have it wrong."""
    size = path.stat().st_size
    if size == 0:
        raise MediaRefusedError(Refusal.EMPTY)
    if size > MAX_BYTES:
        raise MediaRefusedError(Refusal.TOO_BIG)
    with path.open("rb") as file:
        data = FileBytes(file)
        head = data.read(0, signatures.HEAD_BYTES)
        if reason := signatures.refusal_by_signature(head):
            raise MediaRefusedError(reason)
        if truncation.is_cut_off(data):
            raise MediaRefusedError(Refusal.CUT_OFF)
        if boxes.points_elsewhere(data):
            raise MediaRefusedError(Refusal.POINTS_ELSEWHERE)
    try:
        with open_media(path) as container:
            return _describe(container, size)
    except (av.FFmpegError, _UndecodableError) as error:
        is_recording = signatures.claims_to_be_recording(head)
        reason = Refusal.UNREADABLE if is_recording else Refusal.NOT_MEDIA
        raise MediaRefusedError(reason) from error


class _UndecodableError(Exception):
    pass


def _describe(container: InputContainer, size: int) -> MediaInfo:
    videos = [s for s in container.streams.video if not s.disposition & _NOT_MOVING]
    audios = container.streams.audio
    pictures = [PictureSurvey(s) for s in videos if s.codec_context]
    sounds = [SoundSurvey(s) for s in audios if s.codec_context]
    if (videos and not pictures) or (audios and not sounds) or not (pictures or sounds):
        raise _UndecodableError
    _survey(container, [*pictures, *sounds], size)

    picture, sound = _choose(pictures), _choose(sounds)
    chosen = [survey for survey in (picture, sound) if survey]
    if not chosen:
        raise MediaRefusedError(Refusal.EMPTY)
    if picture and picture.shown == 1 and not sound:
        raise MediaRefusedError(Refusal.NOT_MEDIA)
    origin = min(survey.start for survey in chosen)
    duration = max(survey.end for survey in chosen) - origin
    if duration > LONGEST_SECONDS:
        raise MediaRefusedError(Refusal.TOO_LONG)
    if duration <= 0:
        raise MediaRefusedError(Refusal.EMPTY)
    return MediaInfo(
        duration=duration,
        picture=picture.describe(origin) if picture else None,
        sound=sound.describe(origin) if sound else None,
        origin=origin,
    )


def _survey(container: InputContainer, surveys: Sequence[Survey], size: int) -> None:
    for survey in surveys:
        _check_index(survey.stream, size)
    by_index = {survey.stream.index: survey for survey in surveys}
    for timed in timed_packets(container, [survey.stream for survey in surveys]):
        survey = by_index[timed.packet.stream_index]
        survey.add(timed)
        if timed.time - survey.start > LONGEST_SECONDS and not timed.packet.is_discard:
            raise MediaRefusedError(Refusal.TOO_LONG)
    if any(_stops_early(container, survey) for survey in surveys):
        raise MediaRefusedError(Refusal.CUT_OFF)
    if _lost_its_way(container, surveys, size):
        raise MediaRefusedError(Refusal.UNREADABLE)


def _check_index(stream: Stream, size: int) -> None:
    """Where a file has an index, it gives these two answers without any reading."""
    index = stream.index_entries
    if not len(index) or not stream.time_base:
        return
    first, last = index[0], index[len(index) - 1]
    if stream.container.format.name.startswith("mov") and last.pos + last.size > size:
        raise MediaRefusedError(Refusal.CUT_OFF)
    span = (last.timestamp - first.timestamp) * stream.time_base
    if span > LONGEST_SECONDS and not (first.is_discard or last.is_discard):
        raise MediaRefusedError(Refusal.TOO_LONG)


def _choose(surveys: list[S]) -> S | None:
    """The stream that a player would play, among those that decode."""
    usable = [survey for survey in surveys if survey.finish()]
    if not usable and any(survey.count for survey in surveys):
        raise _UndecodableError
    return max(
        usable,
        key=lambda survey: (survey.count > 1, Disposition.default in survey.stream.disposition),
        default=None,
    )


def _stops_early(container: InputContainer, survey: Survey) -> bool:
    """Signs of a missing end that show only in the packets."""
    if container.format.name == "flac" and container.duration:
        return survey.end < container.duration / av.time_base - 0.05
    return survey.ends_in_zeros


def _lost_its_way(container: InputContainer, surveys: Sequence[Survey], size: int) -> bool:
    """Whether damage ended the reading well short of both the stated length and the last byte."""
    lasts = [survey.last for survey in surveys if survey.last]
    if container.format.name not in _STATE_THEIR_LENGTH or not container.duration or not lasts:
        return False
    seconds = max(survey.end for survey in surveys)
    position = max((last.packet.pos or 0) + last.packet.size for last in lasts)
    return seconds + 0.5 < 0.8 * container.duration / av.time_base and position < 0.8 * size
