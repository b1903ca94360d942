"""How often the pulse is right, wrong or declined, through encoding and the serving code."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from oracy_inference.emotion.pulse import find_pulse
from oracy_inference.media.frames import decode_frames
from oracy_inference.media.picture_cutting import picture_segments
from oracy_inference.media.probe import probe
from oracy_inference.perception.picture.skin import LATTICE, pooled_colour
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
from oracy_inference.training.pulse.planting import (
    BLOOD,
    GREEN,
    STRENGTH,
    WHITE,
    Planting,
    face_boxes,
    with_flicker,
    with_pulse,
)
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
SHORT_SECONDS = 10
# How the pulse goes on, given its rate, and the compression.
Ways = dict[str, tuple[Callable[[float], Planting], int]]
WAYS: Ways = {
    "green_on_ellipse": (partial(Planting, colour=GREEN), 18),
    "blood_on_skin_mask": (partial(Planting, colour=BLOOD, on="skin_colour"), 18),
    "blood_on_ellipse_compressed": (partial(Planting, colour=BLOOD), 23),
}
CRUDE_WAYS: Ways = {
    "green_on_box": (partial(Planting, colour=GREEN, on="box", dither=False), 23),
    "white_on_ellipse": (partial(Planting, colour=WHITE, dither=False), 23),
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


def pulse_of(learner: Learner, until: float = np.inf) -> float | None:
    skin = learner.skin
    return find_pulse(skin.take(skin.time < until), learner.end).bpm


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
    ways, (crude,) = WAYS | CRUDE_WAYS, random.spawn(1)
    answers: dict[str, list[Answer]] = {way: [] for way in ways}
    short: dict[str, list[Answer]] = {way: [] for way in ways}
    untouched, flickering = [], []
    for clip in with_progress("Adding a pulse to real video", videos, len(videos)):
        frames = read_frames(clip.path, RATE, SECONDS)
        learner = watch_frames(ears, frames, Coding())
        if not learner.face.quality.any():
            continue
        boxes = face_boxes(learner, frames, RATE)
        truths = [
            *random.uniform(*PLANTED_BPM, len(WAYS)),
            *crude.uniform(*PLANTED_BPM, len(CRUDE_WAYS)),
        ]
        takes: list[tuple[Iterable[np.ndarray], Coding]] = [
            (with_pulse(frames, boxes, TIME, planting(bpm)), Coding(crf=crf))
            for bpm, (planting, crf) in zip(truths, ways.values(), strict=True)
        ]
        looped = [frames[at] for at in back_and_forth(np.arange(len(TIME)), len(frames))]
        takes.append((looped, Coding(crf=18)))
        takes.append((with_flicker(looped, TIME, truths[-1] / 60, STRENGTH), Coding()))
        *learners, plain, lit = in_parallel(
            clip.path.name, lambda take: watch_frames(ears, *take), takes
        )
        untouched.append(pulse_of(plain))
        flickering.append(pulse_of(lit))
        for way, each, truth in zip(ways, learners, truths, strict=True):
            answers[way].append((pulse_of(each), truth))
            short[way].append((pulse_of(each, SHORT_SECONDS), truth))
    return {
        "added_pulse": _tally_ways(answers, WAYS),
        "added_without_dither": _tally_ways(answers, CRUDE_WAYS),
        "first_ten_seconds": _tally_ways(short, ways),
        "nothing_added": _answered(untouched),
        "flicker_added": _answered(flickering),
    }


def _tally_ways(answers: dict[str, list[Answer]], ways: Ways) -> Figures:
    every = [answer for way in ways for answer in answers[way]]
    by_way = {way: _tally(answers[way], PLANTED_TOLERANCE) for way in ways}
    return _tally(every, PLANTED_TOLERANCE) | by_way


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
    lines = np.linspace(0, 1, len(LATTICE))
    colour = pooled_colour(image, np.dstack(np.meshgrid(lines, lines)) * image.shape[1::-1])
    return {"time": time, "quality": 1, "colour": colour, "surroundings": 0, "anchors": 0}


def _photographs(ears: Ears, photos: Sequence[Clip]) -> Figures:
    stills = [[read_photo(photo.path)] * len(TIME) for photo in photos]
    # A keyframe each second is a rhythm of 60 a minute, and light at 10.5 Hz is seen as one of 90.
    coding = Coding(keyframe_seconds=1)
    kinds: dict[str, Sequence[Iterable[np.ndarray]]] = {
        "clean": stills,
        "sensor_noise": [with_noise(frames) for frames in stills],
        "flickering_light": [
            with_noise(with_flicker(frames, TIME, (1.3, 10.5)[at % 2], 0.02))
            for at, frames in enumerate(stills)
        ],
    }

    def watch(frames: Iterable[np.ndarray]) -> float | None:
        return pulse_of(watch_frames(ears, frames, coding))

    return {
        kind: _answered(in_parallel(f"Photographs: {kind}", watch, takes))
        for kind, takes in kinds.items()
    }
