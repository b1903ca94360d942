"""What a voice network makes of each speaker's clips, played as one recording, and how it does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oracy_inference.emotion.baseline import find_neutral, normalised
from oracy_inference.emotion.networks.voice import VoiceNetwork
from oracy_inference.perception.sound.tones import read_tones
from oracy_inference.schema.emotions import VOICE_EMOTIONS, Emotion
from oracy_inference.training.statistics import mean
from oracy_inference.training.voice.corpora import COLUMN, Spoken
from oracy_inference.training.voice.takes import Take

NetworkFor = Callable[[str], VoiceNetwork]  # by speaker


@dataclass(frozen=True)
class Reading:
    spoken: Spoken
    logits: np.ndarray  # [tones, VOICE_EMOTIONS]
    seconds: np.ndarray  # [tones], times their quality

    def likeliest(self, among: Sequence[Emotion]) -> Emotion | None:
        """Over the whole clip. None where no speech could be read, which counts as wrong."""
        if not self.seconds.any():
            return None
        columns = [COLUMN[emotion] for emotion in among]
        return among[int((self.seconds @ self.logits[:, columns]).argmax())]


def read_takes(takes: Sequence[Take], network_for: NetworkFor, *, normalise: bool) -> list[Reading]:
    """No label is looked at: the baseline is found among all of a speaker's takes."""
    people: dict[str, list[Take]] = {}
    for take in takes:
        people.setdefault(take.spoken.speaker, []).append(take)
    return [
        reading
        for speaker, own in people.items()
        for reading in _read_person(own, network_for(speaker), normalise)
    ]


def _read_person(takes: list[Take], network: VoiceNetwork, normalise: bool) -> Iterator[Reading]:
    tones = read_tones([passage for take in takes for passage in take.passages], network.read)
    logits = np.reshape([tone.logits for tone in tones], (-1, len(VOICE_EMOTIONS)))
    seconds = np.array([tone.seconds * tone.quality for tone in tones])
    population = network.neutral.cpu().numpy()
    displacements = network.displacements.cpu().numpy()
    if normalise and (neutral := find_neutral(logits, seconds, population, [], displacements)):
        logits = normalised(logits, population, [neutral])
    after = 0
    for take in takes:
        first, after = after, after + len(take.passages)
        yield Reading(take.spoken, logits[first:after], seconds[first:after])


def recalls(readings: Sequence[Reading], among: Sequence[Emotion]) -> dict[Emotion, float]:
    """Of each of `among` that was acted."""
    hits = {
        emotion: [r.likeliest(among) == emotion for r in readings if r.spoken.emotion == emotion]
        for emotion in among
    }
    return {emotion: mean(found) for emotion, found in hits.items() if found}


def balanced_accuracy(readings: Sequence[Reading], among: Sequence[Emotion]) -> float:
    return mean(list(recalls(readings, among).values()))


def share_of_time(readings: Sequence[Reading], emotions: Sequence[Emotion]) -> float:
    """For which one of `emotions` is the likeliest of all nine."""
    columns = [COLUMN[emotion] for emotion in emotions]
    total = sum(reading.seconds.sum() for reading in readings)
    found = sum(r.seconds[np.isin(r.logits.argmax(axis=1), columns)].sum() for r in readings)
    return float(found / total) if total else np.nan
