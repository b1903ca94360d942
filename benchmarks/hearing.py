"""Plays labelled clips to the serving code, with whichever model `ORACY_RECOGNISER` names."""

import multiprocessing
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import click
import numpy as np

from oracy_inference import ONE_THREAD_EACH
from oracy_inference.perception.sound.recogniser import Heard, Recogniser
from oracy_inference.perception.sound.transcript import transcribe
from oracy_inference.perception.sound.voice import as_rows, track_voice
from oracy_inference.pretrained.cache import FetchError
from oracy_inference.pretrained.recogniser import recognisers
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.settings import SettingError
from oracy_inference.training.data import Clip
from oracy_inference.training.sounds import babble, mixed

TALK_SECONDS = 29.9  # one segment
NEIGHBOURS_QUIETER_DB = 15
Item = TypeVar("Item")


@dataclass(frozen=True)
class Take:
    """Clips one after another, perhaps with other people's clips beneath them."""

    clips: list[Clip]
    neighbours: tuple[Clip, ...] = ()

    def waveform(self) -> np.ndarray:
        own = np.concatenate([clip.sound() for clip in self.clips])
        if not self.neighbours:
            return own
        voices = [clip.sound() for clip in self.neighbours]
        background = babble(voices, len(own), np.random.default_rng(len(own)))
        return mixed(own, background, NEIGHBOURS_QUIETER_DB).clip(-1, 1)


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
        click.option("--processes", type=click.IntRange(1), default=1, help="Takes heard at once."),
        click.option("--sentences", type=click.IntRange(0), help="The most to use. Default: all."),
        click.option("--talks", type=click.IntRange(0), help="The most to use. Default: all."),
        click.option("--split", type=click.Choice(["dev", "train"]), default="dev"),
        click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path)),
    ):
        command = option(command)
    return click.command()(command)


def spread(whole: list[Item], most: int | None) -> list[Item]:
    """A sample at even steps, so the same for every model."""
    count = len(whole) if most is None else min(most, len(whole))
    return [whole[index * len(whole) // count] for index in range(count)]


def joined(clips: list[Clip]) -> list[Take]:
    """A talk for each speaker: as many of their clips as fit in a segment."""
    by_speaker: dict[str, list[Clip]] = defaultdict(list)
    for clip in clips:
        talk = by_speaker[clip.speaker]
        if sum(each.number("seconds") for each in (*talk, clip)) < TALK_SECONDS:
            talk.append(clip)
    return [Take(talk) for talk in by_speaker.values()]


def hear_all(sets: dict[str, list[Take]], processes: int) -> Iterator[tuple[str, list[Result]]]:
    try:
        for model in recognisers().values():
            model.fetch()
    except (FetchError, SettingError) as error:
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
    rows = as_rows(waveform)
    heard = transcribe(rows, track_voice(rows, 0.0), recogniser)
    words = [word.text for word in heard.words]
    heard_by = f"{recogniser.version} on {recogniser.device}"
    return Result(take, words, bool(heard.other_language), seconds, recogniser.spent, heard_by)
