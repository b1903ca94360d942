"""Real tracks, made longer and given slumps, fidgeting and harmless movements at random."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oracy_inference.emotion.posture import ROW_SECONDS, Stance, as_sequence, follow_stance
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.emotion.strength import ramp
from oracy_inference.scoring.picture.learner import Learner
from oracy_inference.training.data import DataError, Split, read_clips
from oracy_inference.training.footage import back_and_forth, watch_learner
from oracy_inference.training.pose.labels import posture_labels
from oracy_inference.training.serving import Ears
from oracy_inference.training.work import in_parallel

DATA_SET = "people-video"
ROWS = 96
FEWEST_REAL_ROWS = 4
TIME = np.arange(ROWS) * ROW_SECONDS
HIPS = [Keypoint.LEFT_HIP, Keypoint.RIGHT_HIP]


def real_stances(data: Path, split: Split) -> list[Stance]:
    """The rows of each clip in which the shoulders are seen."""
    ears = Ears()
    clips = read_clips(data / DATA_SET, split)
    learners = in_parallel("Watching", lambda clip: watch_learner(ears, clip.path), clips)
    stances = [each for each in map(_seen_rows, learners) if len(each.pitch) >= FEWEST_REAL_ROWS]
    if not stances:
        raise DataError(f"No {split} clip in {data / DATA_SET} shows a face and both shoulders.")
    return stances


def _seen_rows(learner: Learner) -> Stance:
    stance, _ = follow_stance(learner)
    seen = ~np.isnan(stance.points[:, Keypoint.HEAD, 0])
    return Stance(stance.points[seen], stance.pitch[seen])


def make_takes(stances: Sequence[Stance], count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Sequences as a poor camera would give them, and the labels of their clean tracks."""
    random = np.random.default_rng(seed)
    chosen = random.integers(len(stances), size=count)
    takes = [_with_absence(_acted(stances[at], random), random) for at in chosen]
    seen = [_as_seen(take, random) for take in takes]
    return (
        np.stack([as_sequence(take) for take in seen]),
        np.stack([posture_labels(take) for take in takes]),
    )


def _acted(real: Stance, random: np.random.Generator) -> Stance:
    played = random.integers(2 * len(real.pitch)) + np.arange(ROWS) * random.uniform(0.5, 1.1)
    rows = back_and_forth(played.astype(int), len(real.pitch))
    points, pitch = real.points[rows], real.pitch[rows]
    if random.random() < 0.1:  # a photograph
        points[:], pitch[:] = points[0], pitch[0]
    head, left, right = (
        points[:, each] for each in (Keypoint.HEAD, Keypoint.LEFT_SHOULDER, Keypoint.RIGHT_SHOULDER)
    )

    def now_and_then(chance: float, longest: float = 20) -> np.ndarray:
        start, ease = random.uniform(-4, 22), random.uniform(0.3, 2)
        end = start + random.uniform(0.05, 1) * longest
        envelope = ramp(TIME, start, start + ease) * ramp(TIME, end + ease, end)
        return envelope if random.random() < chance else np.zeros(ROWS)

    def swing(slowest: float, fastest: float) -> np.ndarray:
        hertz = random.uniform(slowest, fastest) * random.uniform(0.6, 1.4, ROWS)
        return np.sin(2 * np.pi * (random.random() + np.cumsum(hertz) * ROW_SECONDS))

    slump = now_and_then(0.6) * random.uniform(0.05, 0.45)
    reading = now_and_then(0.4) * random.uniform(0.2, 1)
    nodding = now_and_then(0.4) * swing(0.4, 1.8) * random.uniform(0.2, 1)
    shrug = now_and_then(0.4, longest=1.5) * random.uniform(0.1, 0.4)
    head[:, 1] += slump + random.uniform(0, 0.5) * reading + 0.15 * nodding + shrug
    pitch -= random.uniform(-15, 25) * slump + 40 * reading + 12 * nodding

    restless = now_and_then(0.6)
    head[:, 0] += restless * swing(0.3, 1.5) * random.uniform(0, 0.45)
    head[:, 0] += now_and_then(0.4) * random.uniform(-0.6, 0.6)  # a lean that is held
    twist = restless * (1 + swing(0.3, 1.5)) * random.uniform(-0.1, 0.15)
    left[:, 0] -= twist
    right[:, 0] += twist
    points[:, HIPS, 0] += (restless * swing(0.3, 1.5) * random.uniform(0, 0.4))[:, np.newaxis]
    return Stance(points, pitch)


def _with_absence(take: Stance, random: np.random.Generator) -> Stance:
    if random.random() < 0.3:
        gone = slice(*np.sort(random.integers(-ROWS // 2, 3 * ROWS // 2, size=2)).clip(0))
        take.points[gone], take.pitch[gone] = np.nan, np.nan
    return take


def _as_seen(take: Stance, random: np.random.Generator) -> Stance:
    points = take.points + random.normal(0, random.uniform(0, 0.025), take.points.shape)
    jumps = random.random(ROWS) < random.uniform(-0.05, 0.05)
    points[jumps] += random.normal(0, 0.3, points[jumps].shape)
    points -= points[:, [Keypoint.NECK]]
    if random.random() < 0.7:
        points[:, HIPS] = np.nan
    lost = random.random(ROWS) < random.uniform(-0.4, 0.4)
    points[lost] = np.nan
    return Stance(points, np.where(lost, np.nan, take.pitch + random.normal(0, 1, ROWS)))
