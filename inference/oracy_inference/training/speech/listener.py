"""Fits the listener: phones from the encoder's rows, and impressions from its summary."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from oracy_inference.export import export_onnx
from oracy_inference.schema.report import Skill
from oracy_inference.scoring.phones import PHONES, pronounce
from oracy_inference.training.fitting import Standardise, minimise
from oracy_inference.training.speech.takes import Take

# Phones are learnt from good readers alone, so that a poor sound does not pass for the right one.
GOOD_PRONUNCIATION = 8.25
PRONUNCIATION = list(Skill).index(Skill.PRONUNCIATION)
WIDTH = 192
EPOCHS = 6
BATCH = 8
FEWEST_STEPS = 50
SUMMARY_STEPS = 3000
SUMMARY_BATCH = 64


class Phones(nn.Module):
    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.narrow = nn.Sequential(Standardise(sample), nn.Linear(sample.shape[1], WIDTH))
        self.hear = nn.Sequential(
            nn.Dropout(0.15),
            nn.Conv1d(WIDTH, WIDTH, 5, padding=2),
            nn.GELU(),
            nn.Dropout(0.15),
            nn.Conv1d(WIDTH, len(PHONES), 1),
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return self.hear(self.narrow(rows).T[None])[0].T.log_softmax(1)


class FromSummary(nn.Module):
    """The summary has more numbers than there are takes, so training hides most at each step."""

    def __init__(
        self, given: torch.Tensor, wanted: torch.Tensor, width: int, hidden: float
    ) -> None:
        super().__init__()
        self.standardise, self.hidden = Standardise(given), hidden
        self.narrow = nn.Linear(given.shape[1], width)
        self.answer = nn.Sequential(nn.GELU(), nn.Dropout(0.2), nn.Linear(width, wanted.shape[1]))
        self.mean, self.deviation = nn.Buffer(wanted.mean(0)), nn.Buffer(wanted.std(0))

    def forward(self, summary: torch.Tensor) -> torch.Tensor:
        shown = nn.functional.dropout(torch.ones(summary.shape[-1]), self.hidden, self.training)
        # Scaled down, so that so wide a layer learns no faster than the next.
        narrowed = self.narrow(self.standardise(summary) * shown / 30)
        return self.mean + self.deviation * self.answer(narrowed)


class ListenerNetwork(nn.Module):
    def __init__(self, takes: Sequence[Take], random: np.random.Generator) -> None:
        super().__init__()
        self.phones = _fit_phones(takes, random)
        scorable = [take for take in takes if take.is_scorable]
        scores = [take.scores / take.left_by_pauses for take in scorable]
        self.impression = _fit_from_summary(scorable, scores, random, width=48, hidden=0.85)
        decibels = [np.array([take.above_noise_db]) for take in takes]
        self.above_noise = _fit_from_summary(takes, decibels, random, width=12, hidden=0.4)

    def forward(self, rows: torch.Tensor, summary: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return self.phones(rows), self.impression(summary), self.above_noise(summary)


def fit_listener(takes: Sequence[Take], target: Path, random: np.random.Generator) -> None:
    example = takes[0].utterances[0]
    rows, summary = torch.tensor(example.rows).float(), torch.tensor(example.summary)
    inputs = {"rows": (rows, 0), "summary": (summary, None)}
    export_onnx(ListenerNetwork(takes, random), target, inputs)


def _rows(takes: Sequence[Take]) -> torch.Tensor:
    parts = [torch.from_numpy(utterance.rows) for take in takes for utterance in take.utterances]
    return torch.cat(parts).float()


def _fit_phones(takes: Sequence[Take], random: np.random.Generator) -> Phones:
    good = [
        take
        for take in takes
        if take.is_scorable
        and all(s.scores[PRONUNCIATION] >= GOOD_PRONUNCIATION for s in take.sentences)
    ]
    network = Phones(_rows(good[:: len(good) // 200 + 1]))

    def loss() -> torch.Tensor:
        batch = [good[index] for index in random.integers(len(good), size=BATCH)]
        lengths = [sum(len(utterance.rows) for utterance in take.utterances) for take in batch]
        said = [[phone for word in take.words for phone in pronounce(word)] for take in batch]
        return nn.functional.ctc_loss(
            nn.utils.rnn.pad_sequence(network(_rows(batch)).split(lengths)),
            torch.tensor([phone for phones in said for phone in phones]),
            lengths,
            [len(phones) for phones in said],
            zero_infinity=True,
        )

    minimise(network, loss, max(EPOCHS * len(good) // BATCH, FEWEST_STEPS), learning_rate=2e-3)
    return network


def _fit_from_summary(
    takes: Sequence[Take],
    by_take: Sequence[np.ndarray],
    random: np.random.Generator,
    *,
    width: int,
    hidden: float,
) -> FromSummary:
    """Each utterance has its take's label, and its own share of the take's weight."""
    given = torch.from_numpy(np.stack([part.summary for take in takes for part in take.utterances]))
    lengths = [np.array([len(part.rows) for part in take.utterances]) for take in takes]
    wanted = torch.tensor(np.repeat(by_take, list(map(len, lengths)), axis=0)).float()
    chances = np.concatenate([own / own.sum() for own in lengths]) / len(takes)
    network = FromSummary(given, wanted, width, hidden)

    def loss() -> torch.Tensor:
        batch = random.choice(len(given), SUMMARY_BATCH, p=chances)
        return ((network(given[batch]) - wanted[batch]) / network.deviation).square().mean()

    steps = min(SUMMARY_STEPS, len(takes))
    minimise(network, loss, steps, learning_rate=3e-3, decay=0.6)
    return network
