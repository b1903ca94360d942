"""Plays labelled clips to the serving code, with whichever model `ORACY_RECOGNISER` names."""

import csv
import multiprocessing
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import numpy as np
from faster_whisper import decode_audio

from oracy_inference import ONE_THREAD_EACH
from oracy_inference.perception.sound.perceiver import perceive_sound
from oracy_inference.perception.sound.recogniser import Heard, Recogniser
from oracy_inference.pretrained.cache import FetchError
from oracy_inference.pretrained.recogniser import recognisers
from oracy_inference.schema.media import SAMPLE_RATE, SoundSegment

TALK_SECONDS = 29.9  # one segment
NEIGHBOURS_DB = -15


@dataclass(frozen=True)
class Clip:
    path: Path
    labels: dict[str, str]


@dataclass(frozen=True)
class Take:
    """Clips one after another, perhaps with other people's clips beneath them."""

    clips: list[Clip]
    neighbours: tuple[Clip, ...] = ()

    @property
    def is_child(self) -> bool:
        return int(self.clips[0].labels["age"]) < 18

    def waveform(self) -> np.ndarray:
        own = np.concatenate([decode_audio(str(clip.path)) for clip in self.clips])
        if self.neighbours:
            voices = [decode_audio(str(clip.path)) for clip in self.neighbours]
            babble = np.sum([np.resize(voice / voice.std(), len(own)) for voice in voices], axis=0)
            own += babble * own.std() / babble.std() * 10 ** (NEIGHBOURS_DB / 20)
        return own.clip(-1, 1)


@dataclass(frozen=True)
class Result:
    take: Take
    words: list[str]
    has_other_language: bool
    seconds: float
    recognising_seconds: float  # CPU time on the CPU, and wall time on a card
    heard_by: str


def options(command: Callable[..., None]) -> click.Command:
    for option in (
        click.option("--processes", default=1, help="Takes heard at once."),
        click.option("--every", default=1, help="Use only every Nth single clip."),
        click.option("--split", type=click.Choice(["dev", "train"]), default="dev"),
        click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path)),
    ):
        command = option(command)
    return click.command()(command)


def read_clips(folder: Path, split: str) -> list[Clip]:
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        rows = [row for row in csv.DictReader(labels) if row["split"] == split]
    return [Clip(folder / row["file"], row) for row in rows]


def talks(clips: list[Clip]) -> list[Take]:
    """One for each speaker: as many of their clips as fit in a segment."""
    by_speaker: dict[str, list[Clip]] = defaultdict(list)
    for clip in clips:
        talk = by_speaker[clip.labels["speaker"]]
        if sum(float(each.labels["seconds"]) for each in (*talk, clip)) < TALK_SECONDS:
            talk.append(clip)
    return [Take(talk) for talk in by_speaker.values()]


def hear_all(sets: dict[str, list[Take]], processes: int) -> Iterator[tuple[str, list[Result]]]:
    try:
        for model in recognisers().values():
            model.fetch()
    except FetchError as error:
        raise click.ClickException(str(error)) from error
    os.environ.update(ONE_THREAD_EACH)
    with multiprocessing.get_context("spawn").Pool(processes) as pool:  # CUDA survives no fork
        for name, takes in sets.items():
            if results := pool.map(_hear, takes, chunksize=1):
                yield f"{name}, {results[0].heard_by}", results


class _TimedRecogniser(Recogniser):
    spent = 0.0

    def hear(self, waveform: np.ndarray) -> Heard:
        with self._timed():
            return super().hear(waveform)

    def is_other_language(self, waveform: np.ndarray) -> bool:
        with self._timed():
            return super().is_other_language(waveform)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        clock = time.process_time if self.device == "cpu" else time.perf_counter
        start, before = clock(), self.spent
        yield
        self.spent = before + clock() - start


_recogniser = cache(_TimedRecogniser)


def _hear(take: Take) -> Result:
    recogniser, waveform = _recogniser(), take.waveform()
    recogniser.spent, seconds = 0.0, len(waveform) / SAMPLE_RATE
    segment = SoundSegment(0.0, seconds, (waveform * 32767).astype(np.int16))
    tracks = perceive_sound(segment, recogniser)
    words = [word.text for word in tracks.words]
    heard_by = f"{recogniser.version} on {recogniser.device}"
    return Result(take, words, bool(tracks.other_language), seconds, recogniser.spent, heard_by)
