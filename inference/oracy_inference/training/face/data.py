"""FER+: small grey faces, each with ten people's votes on its expression."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from oracy_inference.perception.picture.face_view import CROP_PIXELS
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.data import Clip, DataError, Split, read_rows

HELD_OUT_EVERY = 14
_COLUMN_OF = {
    Emotion.NEUTRAL: "neutral",
    Emotion.HAPPY: "happiness",
    Emotion.SAD: "sadness",
    Emotion.ANGRY: "anger",
    Emotion.FEARFUL: "fear",
    Emotion.DISGUSTED: "disgust",
    Emotion.SURPRISED: "surprise",
    Emotion.CONTEMPTUOUS: "contempt",
}
VOTE_COLUMNS = [*(_COLUMN_OF[emotion] for emotion in FACE_EMOTIONS), "unknown", "not_a_face"]


@dataclass(frozen=True)
class Faces:
    crops: np.ndarray  # uint8 [n, CROP_PIXELS, CROP_PIXELS]
    votes: np.ndarray  # float32 [n, FACE_EMOTIONS]: shares that add up to 1
    labels: np.ndarray  # the plurality vote, as an index into FACE_EMOTIONS
    held_out: np.ndarray  # of `train`, the faces that the network is not fitted on


def read_faces(data: Path, split: Split) -> Faces:
    """Faces where `unknown` or `not_a_face` wins the vote are left out."""
    folder = data / "ferplus"
    rows = read_rows(folder, split, ["file", *VOTE_COLUMNS])
    names = np.array([row["file"] for row in rows])
    clips = [Clip(folder / row["file"], row) for row in rows]
    counts = np.array([list(map(clip.number, VOTE_COLUMNS)) for clip in clips], np.float32)
    lots = np.array([zlib.crc32(name.encode()) for name in names])
    labels = np.array(list(map(_winner, counts, lots // HELD_OUT_EVERY)))
    kept = (labels < len(FACE_EMOTIONS)) & counts.any(axis=1)
    if not kept.any():
        raise DataError(f"No {split} face in {folder} was voted to show an expression.")
    votes = counts[kept, : len(FACE_EMOTIONS)]
    return Faces(
        _read_crops(folder / "images.zip", names[kept]),
        votes / votes.sum(axis=1, keepdims=True),
        labels[kept],
        lots[kept] % HELD_OUT_EVERY == 0,
    )


def _winner(counts: np.ndarray, lot: int) -> int:
    """A tie goes by lot. Taking the first would favour neutral, which a network guesses most."""
    tied = np.flatnonzero(counts == counts.max())
    return int(tied[lot % len(tied)])


def _read_crops(path: Path, names: np.ndarray) -> np.ndarray:
    crops = np.empty((len(names), CROP_PIXELS, CROP_PIXELS), np.uint8)
    try:
        with zipfile.ZipFile(path) as archive:
            for crop, name in zip(crops, names, strict=True):
                content = np.frombuffer(archive.read(name), np.uint8)
                picture = cv2.imdecode(content, cv2.IMREAD_GRAYSCALE) if content.size else None
                if picture is None:
                    raise DataError(f"{name} in {path} is not a picture.")
                crop[:] = cv2.resize(picture, crop.shape, interpolation=cv2.INTER_AREA)
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise DataError(f"Cannot read {path}: {error}") from error
    return crops
