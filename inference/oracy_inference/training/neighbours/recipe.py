"""Fits the network that tells other people's speech from the learner's, on made-up classrooms."""

from pathlib import Path

import numpy as np
import torch
from torch import nn

from oracy_inference.export import export_onnx
from oracy_inference.perception.sound.neighbours import NEIGHBOURS_FILE, cues
from oracy_inference.perception.sound.voice import as_rows, track_any_voice
from oracy_inference.training.data import Clip, by_speaker, read_clips
from oracy_inference.training.neighbours.rooms import Rooms, Spoken
from oracy_inference.training.work import with_progress

DATA_SETS = ("speechocean762", "emodb")
HELD_OUT_EVERY = 5  # these train speakers are left for checking the network
ROOMS = 7000
EPOCHS = 12
BATCH = 16
WIDTH = 32
DILATIONS = (1, 2, 4, 8, 16, 32, 1)
LEARNING_RATE = 6e-3

# The cues [cues, n], the rows with speech [n], and those of them that are only other people's [n].
Example = tuple[np.ndarray, np.ndarray, np.ndarray]


class Block(nn.Module):
    """Looks at the rows nearby, and at the whole segment for signs of a second voice."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.nearby = nn.Conv1d(WIDTH, WIDTH, 3, padding=dilation, dilation=dilation)
        self.whole = nn.Conv1d(WIDTH, WIDTH, 1)
        self.norm = nn.BatchNorm1d(WIDTH)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        seen = self.nearby(rows) + self.whole(rows.mean(dim=2, keepdim=True))
        return rows + torch.relu(self.norm(seen))


def train(data: Path, out: Path, seed: int) -> None:
    people = [
        _spoken(person)
        for name in DATA_SETS
        for number, person in enumerate(by_speaker(read_clips(data / name, "train")))
        if number % HELD_OUT_EVERY
    ]
    examples = _examples(people, seed)
    network = nn.Sequential(_fitted(examples, seed), nn.Sigmoid())
    example = torch.from_numpy(examples[0][0][np.newaxis])
    export_onnx(network, out / NEIGHBOURS_FILE, {"cues": (example, 2)})


def _spoken(clips: list[Clip]) -> list[Spoken]:
    sounds = [as_rows(clip.sound()) for clip in clips]
    spoken = [Spoken(rows, track_any_voice(rows, 0).speaking) for rows in sounds]
    return [clip for clip in spoken if clip.speaking.any()]


def _examples(people: list[list[Spoken]], seed: int) -> list[Example]:
    rooms, examples = Rooms(people, seed), []
    for _ in with_progress("Making classrooms", range(ROOMS), ROOMS):
        room = rooms.make()
        heard = track_any_voice(room.rows, 0)
        if heard.speaking.any():
            examples.append((cues(room.rows, heard), heard.speaking, ~room.speaking))
    return examples


def _fitted(examples: list[Example], seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = nn.Sequential(
        nn.Conv1d(len(examples[0][0]), WIDTH, 3, padding=1),
        nn.ReLU(),
        *map(Block, DILATIONS),
        nn.Conv1d(WIDTH, 1, 1),
        nn.Flatten(),
    )
    lengths = np.array([len(heard) for _, heard, _ in examples])
    batches = len(examples) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, EPOCHS * batches)
    for epoch in with_progress("Fitting", range(EPOCHS), EPOCHS):
        # A batch holds rooms of like length, so its statistics must not be leant on to the end.
        network.train(epoch < EPOCHS * 2 // 3)
        alike = np.array_split(np.argsort(lengths * random.uniform(1, 1.05, len(lengths))), batches)
        for number in random.permutation(batches):
            rows = lengths[alike[number]].min()
            given, heard, others = (
                torch.from_numpy(np.stack([part[..., :rows] for part in parts])).float()
                for parts in zip(*(examples[i] for i in alike[number]), strict=True)
            )
            loss = nn.functional.binary_cross_entropy_with_logits(network(given), others, heard)
            optimiser.zero_grad()
            torch.autograd.backward(loss * rows**0.5)
            nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()
            schedule.step()
    return network
