"""Fits the judge: scores with their deviations for each passage, and a doubt for each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import nn

from oracy_inference.export import export_onnx
from oracy_inference.schema.report import Skill
from oracy_inference.scoring.skills.evidence import Evidence
from oracy_inference.training.fitting import Standardise, minimise
from oracy_inference.training.speech.takes import Take

WIDTH = 48
STEPS = 1200
BATCH = 1024
# Least squares pulls every score towards the mean, and so marks down whichever group is stronger.
FAIRNESS = 1.0


@dataclass(frozen=True)
class Example:
    take: Take
    evidence: Evidence
    is_faulty: np.ndarray | None  # for each placed word, if they are the text's


class Head(nn.Module):
    """The straight path keeps it sensible for speech better or worse than any it has met."""

    def __init__(self, sample: torch.Tensor, outputs: int) -> None:
        super().__init__()
        self.standardise = Standardise(sample)
        self.straight = nn.Linear(sample.shape[1], outputs)
        self.bent = nn.Sequential(
            nn.Linear(sample.shape[1], WIDTH), nn.Tanh(), nn.Dropout(0.2), nn.Linear(WIDTH, outputs)
        )

    def forward(self, facts: torch.Tensor) -> torch.Tensor:
        facts = self.standardise(facts)
        return self.straight(facts) + self.bent(facts)


class JudgeNetwork(nn.Module):
    def __init__(self, passages: torch.Tensor, words: torch.Tensor, usual: torch.Tensor) -> None:
        super().__init__()
        self.reading, self.free_speech = Head(passages, len(Skill)), Head(passages, len(Skill))
        self.deviations = Head(passages, len(Skill))
        self.doubts = Head(words, 1)
        self.usual = nn.Buffer(usual)

    def forward(self, passages: torch.Tensor, words: torch.Tensor) -> tuple[torch.Tensor, ...]:
        is_reading = passages[..., -1:] > 0
        scores = torch.where(is_reading, self.reading(passages), self.free_speech(passages))
        return (
            (self.usual + scores).clamp(0, 10),
            0.2 + 2 * self.deviations(passages).sigmoid(),
            self.doubts(words)[:, 0].sigmoid(),
        )


def fit_judge(examples: Sequence[Example], target: Path, random: np.random.Generator) -> None:
    passages = _joined([example.evidence.passages for example in examples])
    counts = [len(example.evidence.rows) for example in examples]
    # [examples, most passages]: which passages each has, and their shares of its length.
    owned = nn.utils.rnn.pad_sequence(torch.arange(len(passages)).split(counts), batch_first=True)
    shares = _joined([e.evidence.rows / e.evidence.rows.sum() for e in examples]).split(counts)
    share = nn.utils.rnn.pad_sequence(shares, batch_first=True)[..., None]
    wanted = _joined([example.take.scores[None] for example in examples])
    left = _joined([example.take.left_by_pauses[None] for example in examples])
    read = [(e.evidence.words, e.is_faulty) for e in examples if e.is_faulty is not None]
    words, is_faulty = (_joined(part) for part in zip(*read, strict=True))
    contrasts = _contrasts(examples)
    network = JudgeNetwork(passages, words, wanted.mean(0))

    def loss() -> torch.Tensor:
        takes, some_words = (random.integers(len(pool), size=BATCH) for pool in (wanted, words))
        scores, deviations, doubts = network(passages[owned[takes]], words[some_words])
        error = (share[takes] * scores).sum(1) * left[takes] - wanted[takes]
        variance = (share[takes] * deviations).sum(1) ** 2
        return (
            error.square().mean()
            + FAIRNESS * (contrasts[:, takes] @ error / BATCH).square().mean(1).sum() / 2
            + (error.detach().square() / variance + variance.log()).mean()
            + nn.functional.binary_cross_entropy(doubts, is_faulty[some_words])
        )

    minimise(network, loss, STEPS, learning_rate=1e-2, decay=0.3)
    export_onnx(network, target, {"passages": (passages[:2], 0), "words": (words[:3], 0)})


def _contrasts(examples: Sequence[Example]) -> torch.Tensor:
    """[4, examples]: weights that give the gaps in error by age and sex, in each kind of task."""
    clips = [example.take.sentences[0].clip for example in examples]
    is_reading = np.array([example.is_faulty is not None for example in examples])
    groups = np.array([(clip.is_child, clip.is_female) for clip in clips]).T
    return _joined(
        [
            [one / one.mean() - other / other.mean() if one.any() and other.any() else 0.0 * one]
            for task in (is_reading, ~is_reading)
            for one, other in zip(task & groups, task & ~groups, strict=True)
        ]
    )


def _joined(arrays: Sequence[ArrayLike]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(arrays)).float()
