"""How often the pulse is right, wrong or declined, through encoding and the serving code."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from oracy_inference.emotion.pulse import find_pulse
from oracy_inference.media.frames import decode_frames
from oracy_inference.media.picture_cutting import picture_segments
from oracy_inference.media.probe import probe
from oracy_inference.perception.picture.skin import pooled_colour
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, Row, SkinTrack
from oracy_inference.scoring.picture.learner import Learner
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, explained_refusal, read_clips
from oracy_inference.training.footage import (
    Coding,
    back_and_forth,
    read_frames,
    read_photo,
    spread_over,
    watch_frames,
    watch_learner,
    with_noise,
)
from oracy_inference.training.pulse.planting import BLOOD, GREEN, Planting, face_boxes, with_pulse
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import mean, rounded
from oracy_inference.training.work import in_parallel, with_progress

SECONDS = 20
RATE = Coding().rate
TIME = np.arange(SECONDS * RATE) / RATE
PLANTED_BPM = (55, 150)
PLANTED_TOLERANCE, REFERENCE_TOLERANCE = 3, 5
REFERENCE_COLUMN = "mean_heart_rate_bpm"
MOST_CLIPS, MOST_PHOTOS = 10, 4
# The colour of the pulse, whether it goes on by skin colour, and the compression.
WAYS = {
    "green_on_ellipse": (GREEN, False, 18),
    "blood_on_skin_mask": (BLOOD, True, 18),
    "blood_on_ellipse_compressed": (BLOOD, False, 23),
}

Answer = tuple[float | None, float]  # what was found, and the truth


def evaluate(data: Path, seed: int) -> Figures:
    ears, random = Ears(with_cues=True), np.random.default_rng(seed)
    videos = spread_over(read_clips(data / "people-video", "dev"), MOST_CLIPS)
    foreheads = read_clips(data / "rppg-forehead", "dev", [REFERENCE_COLUMN])
    photos = spread_over(read_clips(data / "london-faces", "dev"), MOST_PHOTOS)
    return {
        **_planted(ears, videos, random),
        "forehead": _foreheads(ears, foreheads),
        "still_photograph": _photographs(ears, photos),
    }


def pulse_of(learner: Learner) -> float | None:
    return find_pulse(SkinTrack.join([cues.skin for cues in learner.cues]), learner.end).bpm


def _filmed_pulse(ears: Ears, take: tuple[Iterable[np.ndarray], Coding]) -> float | None:
    return pulse_of(watch_frames(ears, *take))


def _tally(answers: Sequence[Answer], tolerance: float) -> Figures:
    errors = np.array([abs(found - truth) for found, truth in answers if found is not None])
    right = int((errors <= tolerance).sum())
    return {
        "clips": len(answers),
        "right": right,
        "wrong": len(errors) - right,
        "declined": len(answers) - len(errors),
        "share_right": rounded(right / len(answers)) if answers else None,
        "mean_error_bpm": rounded(mean(errors)),
    }


def _answered(found: Sequence[float | None]) -> Figures:
    return {"clips": len(found), "answered": sum(bpm is not None for bpm in found)}


def _planted(ears: Ears, videos: Sequence[Clip], random: np.random.Generator) -> Figures:
    answers: dict[str, list[Answer]] = {way: [] for way in WAYS}
    controls = []
    for clip in with_progress("Adding a pulse to real video", videos, len(videos)):
        frames = read_frames(clip.path, RATE, SECONDS)
        learner = watch_frames(ears, frames, Coding())
        if not learner.face.quality.any():
            continue
        boxes = face_boxes(learner, frames, RATE)
        truths = random.uniform(*PLANTED_BPM, len(WAYS))
        takes: list[tuple[Iterable[np.ndarray], Coding]] = [
            (with_pulse(frames, boxes, TIME, Planting(bpm, colour, by_colour)), Coding(crf=crf))
            for bpm, (colour, by_colour, crf) in zip(truths, WAYS.values(), strict=True)
        ]
        untouched = [frames[at] for at in back_and_forth(np.arange(len(TIME)), len(frames))]
        takes.append((untouched, Coding(crf=18)))
        *found, control = in_parallel(clip.path.name, partial(_filmed_pulse, ears), takes)
        controls.append(control)
        for way, bpm, truth in zip(WAYS, found, truths, strict=True):
            answers[way].append((bpm, truth))
    every = [answer for each in answers.values() for answer in each]
    by_way = {way: _tally(each, PLANTED_TOLERANCE) for way, each in answers.items()}
    return {
        "added_pulse": _tally(every, PLANTED_TOLERANCE) | by_way,
        "nothing_added": _answered(controls),
    }


def _foreheads(ears: Ears, clips: Sequence[Clip]) -> Figures:
    truths = [clip.number(REFERENCE_COLUMN) for clip in clips]
    served = in_parallel("Foreheads", lambda clip: pulse_of(watch_learner(ears, clip.path)), clips)
    direct = in_parallel("Foreheads as skin", lambda clip: patch_pulse(clip.path), clips)
    return {
        name: _tally(list(zip(found, truths, strict=True)), REFERENCE_TOLERANCE)
        for name, found in (("as_a_recording", served), ("as_a_patch_of_skin", direct))
    }


def patch_pulse(path: Path) -> float | None:
    """Of a video that is all skin, and so has no face to find."""
    with explained_refusal(path):
        info = probe(path)
        segments = picture_segments(path, info, info.picture) if info.picture else ()
        frames = (frame for each in segments for frame in decode_frames(each, TICKS_PER_SECOND))
        rows = [_patch_row(frame.captured, frame.rgb(frame.width)) for frame in frames]
    return find_pulse(SkinTrack.from_rows(rows), info.duration).bpm


def _patch_row(time: float, image: np.ndarray) -> Row:
    # Nine patches, each half of the picture wide and high: the middle, the corners, the sides.
    places = np.array([[1, 1], [0, 0], [2, 0], [0, 2], [2, 2], [1, 0], [0, 1], [2, 1], [1, 2]]) / 4
    corners = places[:, np.newaxis] + np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) / 2
    colour = pooled_colour(image, corners * image.shape[1::-1])
    return {"time": time, "quality": 1, "colour": colour, "surroundings": 0, "anchors": 0}


def _photographs(ears: Ears, photos: Sequence[Clip]) -> Figures:
    def flickering(frames: Iterable[np.ndarray], hertz: float) -> Iterator[np.ndarray]:
        for frame, light in zip(frames, 1 + 0.02 * np.sin(2 * np.pi * hertz * TIME), strict=True):
            yield cv2.convertScaleAbs(frame, alpha=light)

    stills = [[read_photo(photo.path)] * len(TIME) for photo in photos]
    # A keyframe each second is a rhythm of 60 a minute, and light at 10.5 Hz is seen as one of 90.
    coding = Coding(keyframe_seconds=1)
    kinds: dict[str, Sequence[Iterable[np.ndarray]]] = {
        "clean": stills,
        "sensor_noise": [with_noise(frames) for frames in stills],
        "flickering_light": [
            with_noise(flickering(frames, (1.3, 10.5)[at % 2])) for at, frames in enumerate(stills)
        ],
    }
    watch = partial(_filmed_pulse, ears)
    return {
        kind: _answered(in_parallel(f"Photographs: {kind}", watch, [(f, coding) for f in takes]))
        for kind, takes in kinds.items()
    }
