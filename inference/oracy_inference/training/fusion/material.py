"""Labelled faces and voices, clean and spoilt, as read by networks that were not fitted on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.emotion.streams import step_times, voice_stream
from oracy_inference.perception.picture.face_view import crop_quality
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.data import Split
from oracy_inference.training.face.bodies import upright_bodies
from oracy_inference.training.face.data import read_faces
from oracy_inference.training.fusion.sequences import CLASSES, Fault, Piece
from oracy_inference.training.voice.material import ClipTones, tones_for_fusion
from oracy_inference.training.work import with_progress

MOST_FACES_OF_A_CLASS = 300
LOOKS = 2  # of each face under each fault, as from frame to frame
DARKENING = (0.02, 0.12)
SENSOR_NOISE = (1.5, 4.0)  # grey levels
HIDDEN_SHARE = (0.5, 0.9)


@dataclass(frozen=True)
class Material:
    faces: list[Piece]
    voices: list[Piece]


def gather_material(data: Path, split: Split, seed: int) -> Material:
    faces = face_pieces(data, split, np.random.default_rng(seed))
    return Material(faces, voice_pieces(tones_for_fusion(data, split, seed)))


def face_pieces(data: Path, split: Split, random: np.random.Generator) -> list[Piece]:
    faces = read_faces(data, split)
    unseen = faces.held_out | (split == "dev")
    chosen = [
        (emotion, faces.crops[index])
        for label, emotion in enumerate(FACE_EMOTIONS)
        if emotion in CLASSES
        for index in np.flatnonzero(unseen & (faces.labels == label))[:MOST_FACES_OF_A_CLASS]
    ]
    return [
        Piece(emotion, "", _read_face(crop, random))
        for emotion, crop in with_progress("Reading faces", chosen, len(chosen))
    ]


def _read_face(crop: np.ndarray, random: np.random.Generator) -> dict[Fault, np.ndarray]:
    moved = [np.roll(crop, random.integers(-1, 2, size=2), (0, 1)) for _ in range(LOOKS)]
    looks = np.array(moved, np.float32)
    noise = random.normal(0, random.uniform(*SENSOR_NOISE), looks.shape)
    versions = {
        Fault.NONE: looks,
        Fault.FACE_DARKENED: looks * random.uniform(*DARKENING) + noise,
        Fault.FACE_HIDDEN: _hidden(looks, random),
    }
    crops = np.concatenate(list(versions.values())).round().clip(0, 255).astype(np.uint8)
    logits = served_face_network().read(crops, upright_bodies(len(crops)).numpy())
    readings = np.column_stack([logits, crop_quality(crops)])
    return dict(zip(versions, np.split(readings, len(versions)), strict=True))


def _hidden(looks: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """By something plain, such as a hand or a book, that comes in from one side."""
    side = looks.shape[-1]
    from_below = np.arange(side)[:, np.newaxis] >= (1 - random.uniform(*HIDDEN_SHARE)) * side
    covered = np.rot90(np.tile(from_below, side), random.choice([0, 0, 1, 3]))
    return np.where(covered, random.normal(random.uniform(30, 230), 3, looks.shape), looks)


def voice_pieces(clips: Sequence[ClipTones]) -> list[Piece]:
    pieces = []
    for clip in clips:
        times = step_times(clip.seconds)
        clean, drowned = (voice_stream(tones, times) for tones in (clip.clean, clip.drowned))
        if (spoken := clean.quality > 0).any():
            readings = {
                fault: np.column_stack([stream.values, stream.quality])[spoken]
                for fault, stream in ((Fault.NONE, clean), (Fault.VOICE_DROWNED, drowned))
            }
            # A learner's ordinary reading is taken to be neutral, and so is an actor's calm.
            emotion = clip.emotion if clip.emotion in CLASSES else Emotion.NEUTRAL
            pieces.append(Piece(Emotion(emotion), clip.speaker, readings, clip.emotion is not None))
    return pieces
