"""Made-up classrooms: one person's clips as the learner, and other people's mixed in under them."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.perception.sound.voice import as_rows
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES
from oracy_inference.training.sounds import from_afar, gain, noise, rms, tilted

LONGEST_ROWS = 930  # a segment
SHARE_WITH_NEIGHBOURS = 0.55
PAUSE_ROWS = (*[0] * 14, 8, 8, 15, 15, 30, 30, 60, 60, 100, 100, 200, 500)


@dataclass(frozen=True)
class Spoken:
    rows: np.ndarray  # [n, VOICE_ROW_SAMPLES]
    speaking: np.ndarray  # bool [n]


def _sped_up(clip: Spoken, speed: float) -> Spoken:
    source = (np.arange(int(len(clip.rows) / speed)) * speed).astype(int)
    times = np.arange(len(source) * VOICE_ROW_SAMPLES) * speed
    sound = np.interp(times, np.arange(clip.rows.size), clip.rows.ravel()).astype(np.float32)
    return Spoken(as_rows(sound), clip.speaking[source])


class Rooms:
    def __init__(self, people: list[list[Spoken]], seed: int) -> None:
        self._people = people
        self._random = np.random.default_rng(seed)

    def make(self) -> Spoken:
        """A recording, and the rows in which any speech that is heard counts as the learner's."""
        who, *others = self._random.permutation(len(self._people))[:5]
        has_neighbours = self._chance(SHARE_WITH_NEIGHBOURS)
        talk = self._talk(self._people[who], moody=self._chance(0.04 if has_neighbours else 0.4))
        level = rms(talk.rows if self._chance(0.5) else talk.rows[talk.speaking])
        sound = self._swelling(talk, 0.1 if has_neighbours else 0.5).ravel()
        sound = from_afar(sound, self._random) if self._chance(0.15) else sound
        if has_neighbours:
            count = self._random.choice([1, 1, 1, 2, 2, 3, 4])
            bed = np.sum([self._chatter(self._people[i], len(sound)) for i in others[:count]], 0)
            bed = from_afar(bed, self._random) if self._chance(0.3) else bed
            sound = sound + bed * (level / rms(bed) * gain(-self._random.triangular(6, 15, 25)))
        if self._chance(0.3):
            sound = sound + self._noise(len(sound)) * (level * gain(-self._between(8, 45)))
        if self._chance(0.15):
            bump = self._noise(min(len(sound), round(self._between(0.05, 0.5) * SAMPLE_RATE)))
            at = self._random.integers(len(sound) - len(bump) + 1)
            fading = np.geomspace(1, 0.05, len(bump)) * level * gain(self._between(0, 24))
            sound[at : at + len(bump)] += bump * fading
        rows = as_rows((sound * gain(self._between(-15, 3))).clip(-1, 1).astype(np.float32))
        return Spoken(rows, talk.speaking | (not has_neighbours))

    def _talk(self, clips: list[Spoken], *, moody: bool) -> Spoken:
        """One sentence or several, with pauses, at a changed speed to stand for more voices."""
        count = 1 if self._chance(0.5) else self._random.integers(2, 9)
        speed = self._between(0.85, 1.15) if self._chance(0.5) else 1.0
        gated = self._chance(0.3)
        parts = []
        for number in self._random.permutation(len(clips))[:count]:
            clip = clips[number]
            # A calm sentence is lower, duller and quieter than an excited one.
            calm = self._between(0, 1) if moody and count > 1 else 0.0
            said = _sped_up(clip, speed * (1 - calm * self._between(0, 0.3)))
            spoken = np.flatnonzero(said.speaking)
            kept = slice(spoken[0], spoken[-1] + 1) if self._chance(0.15) else slice(None)
            sound = tilted(said.rows[kept].ravel(), calm * self._between(0, 0.8)) * gain(-24 * calm)
            hiss = 0.0 if gated else float(np.percentile(clip.rows.std(axis=1), 10))
            pause = self._random.choice(PAUSE_ROWS)
            parts += [
                Spoken(as_rows(sound), said.speaking[kept]),
                Spoken(
                    as_rows(self._noise(pause * VOICE_ROW_SAMPLES) * hiss), np.zeros(pause, bool)
                ),
            ]
        parts = parts[::-1] if self._chance(0.5) else parts
        return Spoken(
            np.concatenate([part.rows for part in parts])[:LONGEST_ROWS],
            np.concatenate([part.speaking for part in parts])[:LONGEST_ROWS],
        )

    def _swelling(self, talk: Spoken, chance: float) -> np.ndarray:
        """The learner may drop their voice, trail off, or shout a word."""
        rows, count = talk.rows.copy(), len(talk.rows)
        if self._chance(chance if count > 200 else chance / 4):
            for _ in range(self._random.choice([1, 1, 1, 2])):
                length = round(self._between(0.15, 0.7) * count)
                first = self._random.integers(-length // 2, count - length // 2)
                part = rows[max(first, 0) : first + length]
                ramp = np.arange(1, len(part) + 1) / self._random.choice([1, 1, 10, len(part)])
                drop = gain(-self._between(8, 25)) ** ramp.clip(0, 1)
                duller = tilted(part.ravel(), self._between(0, 0.8) * self._chance(0.4))
                part[:] = as_rows(duller) * drop[:, np.newaxis]
        if self._chance(chance / 4):
            first = self._random.choice(np.flatnonzero(talk.speaking))
            rows[first : first + self._random.integers(8, 25)] *= gain(self._between(8, 20))
        return rows

    def _chatter(self, clips: list[Spoken], samples: int) -> np.ndarray:
        skipped = 0 if self._chance(0.25) else self._random.integers(3 * SAMPLE_RATE)
        pieces: list[np.ndarray] = []
        rests = self._chance(0.2)
        while sum(map(len, pieces)) < skipped + samples:
            rows = clips[self._random.integers(len(clips))].rows
            pieces.append(rows.ravel() / rms(rows))
            if rests and samples > 8 * SAMPLE_RATE:
                pieces.append(np.zeros(self._random.integers(4 * SAMPLE_RATE), np.float32))
        return np.concatenate(pieces)[skipped : skipped + samples]

    def _noise(self, samples: int) -> np.ndarray:
        return noise(samples, self._random)

    def _between(self, low: float, high: float) -> float:
        return float(self._random.uniform(low, high))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
