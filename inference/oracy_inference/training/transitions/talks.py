"""Joins one person's clips into talks in which every change of emotion is known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from oracy_inference.perception.sound.voice import as_rows, track_any_voice
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES
from oracy_inference.training.data import Clip

SHORTEST_RUN_SECONDS = 8.0
MARGIN_ROWS = 2


@dataclass(frozen=True)
class Piece:
    clip: Clip
    sound: np.ndarray

    @property
    def emotion(self) -> str:
        return self.clip.labels["emotion"]


@dataclass(frozen=True)
class Talk:
    runs: list[list[Piece]]  # each differs in emotion from the one before

    @property
    def speaker(self) -> str:
        return self.runs[0][0].clip.speaker

    @property
    def seconds(self) -> float:
        return sum(map(seconds_of, self.runs))

    @property
    def changes(self) -> list[float]:
        return list(accumulate(map(seconds_of, self.runs[:-1])))

    def sound(self) -> np.ndarray:
        return np.concatenate([piece.sound for run in self.runs for piece in run])


def seconds_of(pieces: Sequence[Piece]) -> float:
    return sum(len(piece.sound) for piece in pieces) / SAMPLE_RATE


def trimmed(piece: Piece) -> Piece:
    """Without the silence before and after the sentence."""
    spoken = np.flatnonzero(track_any_voice(as_rows(piece.sound), 0).speaking)
    if not spoken.size:
        return piece
    first, after = max(spoken[0] - MARGIN_ROWS, 0), spoken[-1] + 1 + MARGIN_ROWS
    return Piece(piece.clip, piece.sound[first * VOICE_ROW_SAMPLES : after * VOICE_ROW_SAMPLES])


def changing_talk(pieces: Sequence[Piece], random: np.random.Generator) -> Talk:
    """Uses no clip twice. Runs are as short as they may be, which is the hardest case."""
    left = [run for group in _by_emotion(pieces, random) for run in _runs(group)]
    runs: list[list[Piece]] = []
    while choices := [
        index for index, run in enumerate(left) if not runs or run[0].emotion != runs[-1][0].emotion
    ]:
        runs.append(left.pop(random.choice(choices)))
    return Talk(runs)


def steady_talks(pieces: Sequence[Piece], random: np.random.Generator) -> list[Talk]:
    """One for each emotion, if it is long enough to have held a change."""
    talks = [Talk([group]) for group in _by_emotion(pieces, random)]
    return [talk for talk in talks if talk.seconds >= 2 * SHORTEST_RUN_SECONDS]


def _by_emotion(pieces: Sequence[Piece], random: np.random.Generator) -> list[list[Piece]]:
    """Each in a random order."""
    groups: dict[str, list[Piece]] = {}
    for index in random.permutation(len(pieces)):
        groups.setdefault(pieces[index].emotion, []).append(pieces[index])
    return list(groups.values())


def _runs(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    run = []
    for piece in pieces:
        run.append(piece)
        if seconds_of(run) >= SHORTEST_RUN_SECONDS:
            yield run
            run = []
