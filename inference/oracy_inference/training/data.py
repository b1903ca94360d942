"""Reads a folder of data sets, each a subfolder with a `labels.csv`."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Literal

import numpy as np

from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.schema.media import MediaInfo, MediaRefusedError, SoundSegment

Split = Literal["train", "dev"]
ADULT_AGE = 18


class DataError(Exception):
    """The data is missing, or is not laid out as a recipe needs."""


class NoRowsError(DataError):
    """A table has nothing of the split that was asked for."""


@dataclass(frozen=True, eq=False)
class Clip:
    path: Path
    labels: dict[str, str]

    @property
    def speaker(self) -> str:
        return self.labels["speaker"]

    @property
    def is_child(self) -> bool:
        return self.number("age") < ADULT_AGE

    @property
    def is_female(self) -> bool:
        return self.labels["sex"].lower().startswith("f")

    def number(self, column: str) -> float:
        return self.numbers(column)[0]

    def numbers(self, column: str) -> list[float]:
        """A cell may hold several, with `|` between them."""
        try:
            return [float(part) for part in self.labels[column].split("|")]
        except ValueError:
            raise DataError(
                f"The {column} of {self.path} is {self.labels[column]!r}, which is not a number."
            ) from None

    def sound(self) -> np.ndarray:
        return read_sound(self.path)


@contextmanager
def explained_refusal(path: Path) -> Iterator[None]:
    try:
        yield
    except MediaRefusedError as error:
        raise DataError(f"{path}: {error}") from error


def sound_segments(path: Path) -> tuple[MediaInfo, list[SoundSegment]]:
    with explained_refusal(path):
        info = probe(path)
        if info.sound is None:
            raise DataError(f"{path} has no sound.")
        return info, [segment for segment in cut(path, info) if isinstance(segment, SoundSegment)]


def read_sound(path: Path) -> np.ndarray:
    """float32 [n], mono, at 16 kHz, as an upload is decoded."""
    samples = np.concatenate([segment.samples for segment in sound_segments(path)[1]])
    return samples.astype(np.float32) / 32768


def read_rows(folder: Path, split: Split, columns: Iterable[str]) -> list[dict[str, str]]:
    """The rows of one split. `columns` must be there, besides `split`."""
    table = folder / "labels.csv"
    try:
        with table.open(encoding="utf-8-sig", newline="") as file:
            lines = [[cell.strip() for cell in line] for line in csv.reader(file)]
    except OSError as error:
        raise DataError(f"Cannot read {table}: {error.strerror}.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise DataError(f"{table} is not UTF-8 CSV. Save it again as that.") from error
    found = [name.lower() for name in next(iter(lines), [])]
    if missing := [name for name in (*columns, "split") if name not in found]:
        raise DataError(f"{table} needs these comma-separated columns: {', '.join(missing)}.")
    rows = []
    for number, cells in enumerate(lines[1:], start=2):
        row = dict(zip_longest(found, cells[: len(found)], fillvalue=""))
        if any(cells[len(found) :]):
            raise DataError(f"Row {number} of {table} has too many cells. Write 1.5, and not 1,5.")
        if any(cells) and not row["split"]:
            raise DataError(f"Row {number} of {table} needs a split: train or dev.")
        if row["split"].lower() == split:
            rows.append(row)
    if not rows:
        raise NoRowsError(f"{table} has no rows whose split is {split}.")
    return rows


def read_clips(folder: Path, split: Split, columns: Iterable[str] = ()) -> list[Clip]:
    """The rows of one split. `columns` must be there, besides `file`, `speaker` and `split`."""
    rows = read_rows(folder, split, ["file", "speaker", *columns])
    clips = [Clip(folder / row["file"], row) for row in rows]
    if absent := next((clip.path for clip in clips if not clip.path.is_file()), None):
        raise DataError(f"{folder / 'labels.csv'} lists {absent}, which is not there.")
    return clips


def by_speaker(clips: Iterable[Clip]) -> list[list[Clip]]:
    people: dict[str, list[Clip]] = {}
    for clip in clips:
        people.setdefault(clip.speaker, []).append(clip)
    return list(people.values())
