"""Labelled tones, from which the fusion's training sequences are composed."""

from dataclasses import dataclass
from pathlib import Path

from oracy_inference.emotion.networks.voice import served_voice_network
from oracy_inference.perception.sound.tones import read_tones
from oracy_inference.schema.emotions import Emotion
from oracy_inference.schema.sound_tracks import Tone
from oracy_inference.training.data import Split
from oracy_inference.training.voice.corpora import read_spoken
from oracy_inference.training.voice.head import Examples, Strangers
from oracy_inference.training.voice.recipe import training_takes
from oracy_inference.training.voice.takes import Setting, make_takes


@dataclass(frozen=True)
class ClipTones:
    speaker: str
    corpus: str
    emotion: Emotion | None  # None for a learner's ordinary speech
    seconds: float
    clean: list[Tone]
    drowned: list[Tone]  # the same clip under heavy noise or other voices; may be empty


def tones_for_fusion(data: Path, split: Split, seed: int) -> list[ClipTones]:
    """Always by a network that has not met the speaker. Clips with no speech found are left out."""
    clips = read_spoken(data, split)
    if split == "train":
        takes = training_takes(data, seed)
        networks = Strangers.fit(Examples.of(takes), seed).heads
        recorded = [take for take in takes if take.setting is Setting.AS_RECORDED]
    else:
        networks = {spoken.speaker: served_voice_network() for spoken in clips}
        recorded = make_takes(clips, Setting.AS_RECORDED, seed)
    drowned = make_takes(clips, Setting.DROWNED, seed)
    return [
        ClipTones(
            spoken.speaker,
            spoken.corpus,
            spoken.emotion,
            clean.seconds,
            read_tones(clean.passages, networks[spoken.speaker].read),
            read_tones(noisy.passages, networks[spoken.speaker].read),
        )
        for spoken, clean, noisy in zip(clips, recorded, drowned, strict=True)
        if clean.passages
    ]
