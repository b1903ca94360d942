"""Clips as they were recorded and as they might have been, heard by the serving code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache

import numpy as np

from oracy_inference.perception.sound.listener import Listener
from oracy_inference.perception.sound.pitch import track_pitch
from oracy_inference.perception.sound.tones import Passage, passages_of
from oracy_inference.perception.sound.voice import as_rows, track_voice
from oracy_inference.schema.emotions import Emotion
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.training import sounds
from oracy_inference.training.voice.corpora import Spoken
from oracy_inference.training.work import in_parallel

DROWNED_DB = (-5.0, 8.0)
BACKGROUND_VOICES = 6
SILENT_BELOW_DB = -35.0
MARGIN_ROWS = 4


class Setting(IntEnum):
    AS_RECORDED = auto()
    AUGMENTED = auto()
    RUN_TOGETHER = auto()  # a passage of a real talk is cut from a longer utterance
    DROWNED = auto()
    CHILDLIKE = auto()


@dataclass(frozen=True)
class Take:
    spoken: Spoken  # the first, where several run together
    setting: Setting
    seconds: float
    passages: list[Passage]


def make_takes(clips: Sequence[Spoken], setting: Setting, seed: int) -> list[Take]:
    """Each clip once."""
    listener, sound_of = Listener(), cache(lambda spoken: spoken.clip.sound())
    random = np.random.default_rng([seed, setting])
    run_together = setting is Setting.RUN_TOGETHER
    groups = list(_runs(clips, random)) if run_together else [[spoken] for spoken in clips]
    crowd = [sound_of(clips[index]) for index in random.integers(len(clips), size=40)]

    def make(number: int) -> Take:
        own = np.random.default_rng([seed, setting, number])  # so that threads cannot change it
        voices = [crowd[index] for index in own.integers(len(crowd), size=BACKGROUND_VOICES)]
        sound = _record([sound_of(spoken) for spoken in groups[number]], setting, voices, own)
        return Take(groups[number][0], setting, len(sound) / SAMPLE_RATE, hear(sound, listener))

    title = f"Hearing {len(clips)} clips, {setting.name.lower().replace('_', ' ')}"
    return in_parallel(title, make, range(len(groups)))


def hear(sound: np.ndarray, listener: Listener) -> list[Passage]:
    """What perception gives the voice network, without the cost of recognising the words."""
    rows = as_rows(sound.clip(-1, 1).astype(np.float32))
    voice = track_voice(rows, 0)
    pitch = track_pitch(rows, voice)
    return [p for heard in listener.listen(rows, voice) for p in passages_of(heard, voice, pitch)]


def _runs(clips: Sequence[Spoken], random: np.random.Generator) -> Iterator[list[Spoken]]:
    alike: dict[tuple[str, Emotion | None], list[Spoken]] = {}
    for index in random.permutation(len(clips)):
        alike.setdefault((clips[index].speaker, clips[index].emotion), []).append(clips[index])
    for waiting in alike.values():
        while waiting:
            count = random.integers(2, 5)
            yield waiting[:count]
            del waiting[:count]


def _record(
    pieces: list[np.ndarray],
    setting: Setting,
    voices: list[np.ndarray],
    random: np.random.Generator,
) -> np.ndarray:
    match setting:
        case Setting.AS_RECORDED:
            return pieces[0]
        case Setting.AUGMENTED:
            return sounds.augmented(pieces[0], random, voices)
        case Setting.RUN_TOGETHER:
            sound = np.concatenate([_trimmed(piece) for piece in pieces])
            return sounds.augmented(sound, random, voices) if random.random() < 0.6 else sound
        case Setting.DROWNED:
            # The level is that of the speech, not of the silence around it.
            speech_db = 20 * np.log10(sounds.rms(_trimmed(pieces[0])) / sounds.rms(pieces[0]))
            quieter_db = random.uniform(*DROWNED_DB) - speech_db
            sound = sounds.with_background(pieces[0], quieter_db, random, voices)
            return np.asarray(sound / max(abs(sound).max(), 1))
        case Setting.CHILDLIKE:
            return sounds.rerecorded(sounds.shifted(pieces[0], 1.25), random)


def _trimmed(sound: np.ndarray) -> np.ndarray:
    rows = as_rows(sound)
    level = rows.std(axis=1)
    loud = np.flatnonzero(level >= level.max() * sounds.gain(SILENT_BELOW_DB))
    return rows[max(loud[0] - MARGIN_ROWS, 0) : loud[-1] + 1 + MARGIN_ROWS].ravel()
