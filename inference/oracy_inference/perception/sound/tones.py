"""Cuts utterances into passages of a few seconds, and has the voice network read each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oracy_inference.perception.sound.listener import Heard
from oracy_inference.perception.sound.prosody import PROSODY_FEATURES, prosody
from oracy_inference.perception.sound.utterances import cut_in_pauses
from oracy_inference.schema.sound_tracks import (
    FEWEST_SPOKEN_ROWS,
    VOICE_ROW_SECONDS,
    PitchTrack,
    Tone,
    VoiceTrack,
)

LONGEST_PASSAGE_ROWS = 110  # 3.5 s, so that a change of tone can be placed within 2 s
SHORTEST_PASSAGE_ROWS = 44  # of those that are cut
# The middle layers hold how a thing is said; the last ones hold little but the words.
MEAN_LAYERS, DEVIATION_LAYER, LAYER_WIDTH = [3, 5, 7], 4, 768
VOICE_FEATURES = (len(MEAN_LAYERS) + 1) * LAYER_WIDTH + PROSODY_FEATURES
# Errors on unseen actors grow steeply below about 9 dB, and below a second of speech.
QUALITY_BY_NOISE = ([-2.0, 15.0], [0.0, 1.0])
QUALITY_BY_SECONDS = ([0.3, 1.5], [0.0, 1.0])


@dataclass(frozen=True)
class Passage:
    start: float
    end: float
    features: np.ndarray  # [VOICE_FEATURES]
    spoken_seconds: float
    above_noise_db: float

    @property
    def quality(self) -> float:
        by_noise = np.interp(self.above_noise_db, *QUALITY_BY_NOISE)
        return float(by_noise * np.interp(self.spoken_seconds, *QUALITY_BY_SECONDS))


def passages_of(heard: Heard, voice: VoiceTrack, pitch: PitchTrack) -> Iterator[Passage]:
    for part in cut_in_pauses(voice, heard.part, LONGEST_PASSAGE_ROWS, SHORTEST_PASSAGE_ROWS):
        shares = np.interp([part.start, part.stop], [heard.part.start, heard.part.stop], [0, 1])
        layers = heard.layers[:, slice(*np.rint(shares * heard.layers.shape[1]).astype(int))]
        if (spoken := int(voice.speaking[part].sum())) >= FEWEST_SPOKEN_ROWS:
            yield Passage(
                float(voice.time[part.start]),
                float(voice.time[part.stop - 1]) + VOICE_ROW_SECONDS,
                np.concatenate([_statistics(layers), prosody(voice, pitch, part)]),
                spoken * VOICE_ROW_SECONDS,
                heard.utterance.above_noise_db,
            )


def read_tones(passages: Sequence[Passage], read: Callable[[np.ndarray], np.ndarray]) -> list[Tone]:
    if not passages:
        return []
    logits = read(np.stack([passage.features for passage in passages]))
    return [
        Tone(start=passage.start, end=passage.end, logits=row, quality=passage.quality)
        for passage, row in zip(passages, logits, strict=True)
    ]


def _statistics(layers: np.ndarray) -> np.ndarray:
    return np.append(layers[MEAN_LAYERS].mean(axis=1), layers[DEVIATION_LAYER].std(axis=0))
