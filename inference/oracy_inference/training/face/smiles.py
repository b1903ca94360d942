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
    return learner.expression.found()


def shares(readings: Iterable[str]) -> dict[str, float | None]:
    counts = Counter(readings)
    return {str(name): rounded(count / counts.total()) for name, count in counts.most_common()}


def smile_figures(data: Path, split: Split, seed: int) -> Figures:
    """Two measures. In both, a face that was not seen counts as wrong.

    `told_apart` is the share of people whose smile reads happier than their own resting face, as
    a learner is compared with their own baseline. `right_alone` judges each photo with no baseline:
    happy must lead all eight emotions for a smile, and for no other face.
    """
    photos = read_clips(data / "london-faces", split, ["expression", *GROUPS])
    watched = in_parallel("Filming photographs", partial(_watch, Ears(with_cues=True)), photos)
    read_as, happiness, quality = map(np.array, zip(*watched, strict=True))
    smiling, people = _column(photos, "expression") == "smiling", _column(photos, "speaker")
    right = ((read_as == Emotion.HAPPY) == smiling) & (read_as != NOT_SEEN)
    pairs = (people[:, np.newaxis] == people) & smiling[:, np.newaxis] & ~smiling
    smiles, rests = np.nonzero(pairs)
    told_apart = happiness[smiles] > happiness[rests]

    def of_group(members: np.ndarray) -> Figures:
        resting = read_as[members & ~smiling]
        return {
            "people": len(set(people[members])),
            "told_apart": rounded(mean(told_apart[members[smiles]])),
            "right_alone": rounded(mean(right[members])),
            "resting_read_as_neutral": rounded(mean(resting == Emotion.NEUTRAL)),
            "quality": rounded(mean(quality[members])),
        }

    columns = {group: _column(photos, group) for group in GROUPS}
    alone = with_interval(lambda rows: mean(right[rows]), people.tolist(), seed)
    return {
        **of_group(np.ones(len(photos), bool)),
        "right_alone_interval": alone["interval"],
        "smiling_read_as": shares(read_as[smiling]),
        "resting_read_as": shares(read_as[~smiling]),
        **{
            f"by_{group}": {str(name): of_group(column == name) for name in np.unique(column)}
            for group, column in columns.items()
        },
    }


def _column(photos: list[Clip], name: str) -> np.ndarray:
    return np.array([photo.labels[name].lower() or "not given" for photo in photos])


def _watch(ears: Ears, photo: Clip) -> tuple[str, float, float]:
    """The leading emotion, the log odds of happy against neutral, and the quality."""
    picture = cv2.imread(str(photo.path), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        raise DataError(f"{photo.path} is not a picture.")
    track = expression_of(watch_frames(ears, [picture] * SECONDS * CODING.rate, CODING))
    if not track.time.size:
        return NOT_SEEN, np.nan, 0.0
    logits = dict(zip(FACE_EMOTIONS, track.logits.mean(axis=0), strict=True))
    leading = max(logits, key=logits.__getitem__)
    return leading.value, logits[Emotion.HAPPY] - logits[Emotion.NEUTRAL], mean(track.quality)
