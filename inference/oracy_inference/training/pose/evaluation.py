"""Checks the pose network and the face's signs, on tracks and on real pixels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from oracy_inference.emotion.networks.files import DEVICE
from oracy_inference.emotion.networks.pose import PostureCue, served_pose_network
from oracy_inference.emotion.posture import posture_input
from oracy_inference.emotion.signs import face_signs
from oracy_inference.emotion.streams import step_times
from oracy_inference.emotion.strength import ramp
from oracy_inference.schema.report import Evidence
from oracy_inference.scoring.picture.learner import Learner
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, by_speaker, read_clips
from oracy_inference.training.footage import (
    back_and_forth,
    read_frames,
    read_photo,
    spread_over,
    watch_frames,
)
from oracy_inference.training.pose.blinks import CODING, HOLD_SECONDS, with_blink_held
from oracy_inference.training.pose.scenes import with_moved_head, with_shaky_camera
from oracy_inference.training.pose.takes import DATA_SET, make_takes, real_stances
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import mean, rounded
from oracy_inference.training.work import in_parallel

TAKES = 1000
MOST_CLIPS = 12
SECONDS = 20
TIME = np.arange(SECONDS * CODING.rate) / CODING.rate
ACTED_FROM = 10  # seconds
SLUMP_DEPTH, FIDGET_REACH, FIDGET_HERTZ = 0.35, 0.3, 0.7
TROUBLES = (Evidence.SLUMP, Evidence.FIDGETING, Evidence.EYE_CLOSURE, Evidence.YAWNS)

Signs = dict[Evidence, np.ndarray]  # [steps], NaN where unseen


def evaluate(data: Path, seed: int) -> Figures:
    ears = Ears()
    videos = spread_over(read_clips(data / DATA_SET, "dev"), MOST_CLIPS)
    people = by_speaker(read_clips(data / "london-faces", "dev", ["ethnicity", "gender"]))
    return {
        "programmatic_labels": _agreement(data, seed),
        "video": video_figures(ears, videos),
        "photographs": photograph_figures(ears, people),
    }


def _posture(sequences: np.ndarray) -> np.ndarray:
    with torch.no_grad():
        logits = served_pose_network()(torch.from_numpy(sequences).to(DEVICE))
    return np.asarray(logits.sigmoid().cpu().numpy())


def all_signs(learner: Learner) -> Signs:
    sequence, quality = posture_input(learner)
    slump, fidgeting = np.where(quality > 0, _posture(sequence[np.newaxis])[0].T, np.nan)
    return {Evidence.SLUMP: slump, Evidence.FIDGETING: fidgeting, **face_signs(learner)}


def _agreement(data: Path, seed: int) -> Figures:
    sequences, labels = make_takes(real_stances(data, "dev"), TAKES, seed)
    found, wanted = _posture(sequences) >= 0.5, labels >= 0.5
    return {
        cue.name.lower(): {
            "recall": rounded(mean(found[..., cue][wanted[..., cue]])),
            "precision": rounded(mean(wanted[..., cue][found[..., cue]])),
        }
        for cue in PostureCue
    }


def _shares(takes: Sequence[Signs], names: Iterable[Evidence]) -> Figures:
    """For each sign, the share of the time, where it could be seen, that it was half or more."""
    figures: Figures = {"clips": len(takes)}
    for name in names:
        strengths = np.concatenate([[], *(signs[name] for signs in takes)])
        figures[name.value] = rounded(mean(strengths[~np.isnan(strengths)] >= 0.5))
    return figures


def video_figures(ears: Ears, videos: Sequence[Clip]) -> Figures:
    takes = in_parallel("Altering real video", partial(_scenes, ears), videos)
    scenes = "as_recorded", "shaky_camera", "head_sunk", "head_swaying", "blink_held"
    return {
        scene: _shares([each[scene] for each in takes if scene in each], TROUBLES)
        for scene in scenes
    }


def _scenes(ears: Ears, clip: Clip) -> dict[str, Signs]:
    def watch(frames: Iterable[np.ndarray], start: float = 0, end: float = SECONDS) -> Signs:
        learner = watch_frames(ears, frames, CODING)
        steps = slice(*np.searchsorted(step_times(learner.end), [start, end]))
        return {name: strength[steps] for name, strength in all_signs(learner).items()}

    real = read_frames(clip.path, CODING.rate, SECONDS)
    frames = [real[at] for at in back_and_forth(np.arange(len(TIME)), len(real))]
    learner = watch_frames(ears, frames, CODING)
    scenes = {
        "as_recorded": all_signs(learner),
        "shaky_camera": watch(with_shaky_camera(frames, TIME)),
    }
    if posture_input(learner)[1].mean() > 0.5:
        acting = ramp(TIME, ACTED_FROM - 1, ACTED_FROM)
        sway = FIDGET_REACH * np.sin(2 * np.pi * FIDGET_HERTZ * TIME)
        for scene, shifts in (
            ("head_sunk", np.outer(acting, [0, SLUMP_DEPTH])),
            ("head_swaying", np.outer(acting * sway, [1, 0])),
        ):
            scenes[scene] = watch(with_moved_head(frames, learner, shifts), ACTED_FROM)
    if held := with_blink_held(ears, clip):
        scenes["blink_held"] = watch(held, HOLD_SECONDS, 2 * HOLD_SECONDS)
    return scenes


def photograph_figures(ears: Ears, people: Sequence[Sequence[Clip]]) -> Figures:
    """Each photograph alone, and each person's photographs one after the other."""

    def watch(photos: Sequence[Clip]) -> Signs:
        held = [read_photo(photo.path) for photo in photos]
        frames = (frame for frame in held for _ in range(HOLD_SECONDS * CODING.rate))
        return all_signs(watch_frames(ears, frames, CODING))

    takes = [take for person in people for take in (*([photo] for photo in person), person)]
    groups = defaultdict(list)
    for take, signs in zip(takes, in_parallel("Photographs", watch, takes), strict=True):
        for group in "all", take[0].labels["gender"], take[0].labels["ethnicity"]:
            groups[group].append(signs)
    return {group: _shares(groups[group], TROUBLES) for group in sorted(groups)}
