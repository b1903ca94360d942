"""Whether smiling is told from neutral when a photograph is filmed and played to perception."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.schema.picture_tracks import ExpressionTrack
from oracy_inference.scoring.picture.learner import Learner
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, DataError, Split, read_clips
from oracy_inference.training.footage import Coding, watch_frames
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import mean, rounded, with_interval
from oracy_inference.training.work import in_parallel

CODING = Coding(rate=12)
SECONDS = 2
GROUPS = ("gender", "ethnicity")
NOT_SEEN = "not_seen"


def expression_of(learner: Learner) -> ExpressionTrack:
    return ExpressionTrack.join([cues.expression for cues in learner.cues]).found()


def shares(readings: Iterable[str]) -> dict[str, float | None]:
    counts = Counter(readings)
    return {str(name): rounded(count / counts.total()) for name, count in counts.most_common()}


def smile_figures(data: Path, split: Split, seed: int) -> Figures:
    """Right is happy, of all eight, for a smile and for no other face. One not seen is wrong."""
    photos = read_clips(data / "london-faces", split, ["expression", *GROUPS])
    watched = in_parallel("Filming photographs", partial(_watch, Ears(with_cues=True)), photos)
    read_as, quality = map(np.array, zip(*watched, strict=True))
    smiling = _column(photos, "expression") == "smiling"
    right = ((read_as == Emotion.HAPPY) == smiling) & (read_as != NOT_SEEN)

    def of_group(members: np.ndarray) -> Figures:
        return {
            "photos": int(members.sum()),
            "accuracy": rounded(mean(right[members])),
            "resting_read_as_neutral": rounded(
                mean(read_as[members & ~smiling] == Emotion.NEUTRAL)
            ),
            "quality": rounded(mean(quality[members])),
        }

    people = [photo.speaker for photo in photos]
    columns = {group: _column(photos, group) for group in GROUPS}
    return {
        **of_group(np.ones(len(photos), bool)),
        "interval": with_interval(lambda rows: mean(right[rows]), people, seed)["interval"],
        "smiling_read_as": shares(read_as[smiling]),
        "resting_read_as": shares(read_as[~smiling]),
        **{
            f"by_{group}": {str(name): of_group(column == name) for name in np.unique(column)}
            for group, column in columns.items()
        },
    }


def _column(photos: list[Clip], name: str) -> np.ndarray:
    return np.array([photo.labels[name].strip().lower() or "not given" for photo in photos])


def _watch(ears: Ears, photo: Clip) -> tuple[str, float]:
    picture = cv2.imread(str(photo.path), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        raise DataError(f"{photo.path} is not a picture.")
    track = expression_of(watch_frames(ears, [picture] * SECONDS * CODING.rate, CODING))
    if not track.time.size:
        return NOT_SEEN, 0.0
    return FACE_EMOTIONS[track.logits.mean(axis=0).argmax()].value, mean(track.quality)
