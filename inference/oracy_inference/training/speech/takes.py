"""The sentences as a classroom would record them: run together, echoing, noisy and compressed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from oracy_inference.perception.sound.listener import Encoded, Listener
from oracy_inference.perception.sound.voice import as_rows, track_any_voice, track_voice
from oracy_inference.rows import runs
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.scoring.skills.pauses import left_by_pauses
from oracy_inference.training import sounds
from oracy_inference.training.speech.sentences import Sentence, people_of
from oracy_inference.training.work import in_parallel

CLEAN_DB = 25.0  # the clips have some noise of their own, so none counts as cleaner than this
SCORABLE_FROM_DB = 8.0


class Setting(Enum):
    AS_RECORDED = auto()
    RUN_TOGETHER = auto()  # or long utterances would all be those of slow readers
    LOUD_ROOM = auto()


@dataclass(frozen=True)
class Take:
    sentences: list[Sentence]
    utterances: list[Encoded]
    above_noise_db: float
    left_by_pauses: np.ndarray  # [skills]

    @property
    def speaker(self) -> str:
        return self.sentences[0].clip.speaker

    @property
    def is_scorable(self) -> bool:
        return self.above_noise_db >= SCORABLE_FROM_DB

    @property
    def scores(self) -> np.ndarray:
        return np.asarray(np.mean([sentence.scores for sentence in self.sentences], axis=0))

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]


def make_takes(sentences: Sequence[Sentence], seed: int) -> list[Take]:
    """Each sentence once in each setting."""
    listener, random = Listener(), np.random.default_rng(seed)
    plans = [
        (setting, group)
        for setting in Setting
        for person in people_of(sentences)
        for group in _groups(person, setting, random)
    ]

    def make(number: int) -> Take:
        own_random = np.random.default_rng([seed, number])  # so that threads cannot change it
        setting, group = plans[number]
        sound, above_noise_db = _record(group, setting, sentences, own_random)
        rows = as_rows(sound.clip(-1, 1).astype(np.float32))
        voice = track_voice(rows, 0)
        bursts = runs(voice.speaking) * VOICE_ROW_SECONDS
        pauses = bursts[1:, 0] - bursts[:-1, 1]
        encoded = [
            Encoded(found.start, found.rows.astype(np.float16), found.summary)
            for found in listener.encode(rows, voice)
        ]
        spoken = max(voice.speaking.sum(), 1) * VOICE_ROW_SECONDS
        left = left_by_pauses(spoken, pauses, between_clauses=False)
        return Take(group, encoded, min(above_noise_db, CLEAN_DB), left)

    takes = in_parallel("Encoding the speech", make, range(len(plans)))
    return [take for take in takes if take.utterances]


def _groups(
    person: list[Sentence], setting: Setting, random: np.random.Generator
) -> Iterator[list[Sentence]]:
    waiting = [person[index] for index in random.permutation(len(person))]
    while waiting:
        count = random.choice([1, 2, 2, 3]) if setting is Setting.RUN_TOGETHER else 1
        yield waiting[:count]
        del waiting[:count]


def _record(
    group: list[Sentence], setting: Setting, others: Sequence[Sentence], random: np.random.Generator
) -> tuple[np.ndarray, float]:
    """The sound, and how far its speech is above what was added."""
    if setting is Setting.AS_RECORDED:
        return group[0].sound, CLEAN_DB
    is_loud = setting is Setting.LOUD_ROOM
    pieces = [_spoken_part(sentence.sound, 99 if is_loud else 5, random) for sentence in group]
    sound = np.concatenate([piece / sounds.rms(speech) for piece, speech in pieces])
    if random.random() < 0.3:
        sound = _at_level_of(sound, sounds.from_afar(sound, random))
    if random.random() < 0.4:
        sound = _at_level_of(sound, sounds.tilted(sound, random.uniform(-0.7, 0.7)))
    if random.random() < (0.7 if is_loud else 0.4):
        chosen = random.choice(len(others), random.choice([1, 1, 2, 3, 4, 8]))
        background = sounds.babble([others[i].sound for i in chosen], len(sound), random)
    else:
        background = sounds.noise(len(sound), random)
    above_noise_db = random.triangular(-3, 15, 23) if is_loud else random.uniform(12, 45)
    sound = sound + background * (sounds.gain(-above_noise_db) / sounds.rms(background))
    sound = (sound * sounds.gain(random.uniform(-45, -18))).astype(np.float32)
    if random.random() < 0.25:
        sound = sounds.reencoded(sound, *sounds.CODECS[random.integers(len(sounds.CODECS))])
    return sound, above_noise_db


def _spoken_part(
    sound: np.ndarray, most_margin_rows: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The sound with less silence around it, and its speech alone."""
    rows = as_rows(sound)
    if not (spoken := np.flatnonzero(track_any_voice(rows, 0).speaking)).size:
        return sound, sound
    before, after = random.integers(1, most_margin_rows + 1, 2)
    return rows[max(spoken[0] - before, 0) : spoken[-1] + 1 + after].ravel(), rows[spoken]


def _at_level_of(original: np.ndarray, changed: np.ndarray) -> np.ndarray:
    return np.asarray(changed * (sounds.rms(original) / sounds.rms(changed)))
