"""A folder of videos labelled with the five states. `docs/emotion.md` has the layout."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from oracy_inference.emotion.evidence import STATES
from oracy_inference.emotion.streams import step_times
from oracy_inference.media.probe import probe
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, StateName
from oracy_inference.training.data import Clip, DataError, Split, explained_refusal, read_clips
from oracy_inference.training.fusion.fitting import UNLABELLED


@dataclass(frozen=True, eq=False)
class Video:
    path: Path
    speaker: str
    labels: np.ndarray  # for each step, an index into STATES or UNLABELLED


def read_videos(folder: Path, split: Split) -> list[Video]:
    """Every row and file is checked here, before the long work starts."""
    if not (folder / "labels.csv").exists():
        raise DataError(
            f"{folder} needs a labels.csv with the columns file, speaker, state and split. "
            "For the public data sets, name a part: face, voice, pose or fusion."
        )
    rows_of: dict[Path, list[Clip]] = {}
    for row in read_clips(folder, split, ["state"]):
        rows_of.setdefault(row.path, []).append(row)
    return [Video(path, rows[0].speaker, _labels(path, rows)) for path, rows in rows_of.items()]


def _labels(path: Path, rows: list[Clip]) -> np.ndarray:
    with explained_refusal(path):
        duration = probe(path).duration
    middles = step_times(duration) + TIMELINE_STEP_SECONDS / 2
    labels = np.full(len(middles), UNLABELLED)
    for row in rows:
        start, end = _time(row, "start", 0), _time(row, "end", math.inf)
        if not 0 <= start < min(end, duration):
            raise DataError(
                f"A stretch of {path} runs from {start:g} to {end:g} s, "
                f"which is not a part of its {duration:.1f} s."
            )
        inside, state = (middles >= start) & (middles < end), _state(row)
        if not np.isin(labels[inside], (UNLABELLED, state)).all():
            raise DataError(f"{path} has two states for the stretch that starts at {start:g} s.")
        labels[inside] = state
    return labels


def _time(row: Clip, column: str, when_blank: float) -> float:
    return row.number(column) if row.labels.get(column) else when_blank


def _state(row: Clip) -> int:
    name = row.labels["state"].lower()
    if name not in STATES:
        raise DataError(f"The state of {row.path} is {name!r}. Use one of: {', '.join(STATES)}.")
    return STATES.index(StateName(name))
