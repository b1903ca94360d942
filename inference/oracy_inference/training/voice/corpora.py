"""The three data sets of the voice network: two of acted emotion, one of ordinary learners."""

from dataclasses import dataclass
from pathlib import Path

from oracy_inference.schema.emotions import VOICE_EMOTIONS, Emotion
from oracy_inference.training.data import Clip, DataError, Split, by_speaker, read_clips

RAVDESS, EMODB, LEARNERS = "ravdess-speech", "emodb", "speechocean762"
COLUMN: dict[Emotion, int] = {emotion: place for place, emotion in enumerate(VOICE_EMOTIONS)}
CLIPS_OF_A_LEARNER = {"train": 4, "dev": 12}
EMOTIONS_BY_LABEL = {emotion.value: emotion for emotion in VOICE_EMOTIONS} | {
    "disgust": Emotion.DISGUSTED,
    "anxious_fearful": Emotion.FEARFUL,
}


@dataclass(frozen=True, eq=False)
class Spoken:
    clip: Clip
    corpus: str
    emotion: Emotion | None  # nobody labelled the learners

    @property
    def speaker(self) -> str:
        return self.clip.speaker


def read_acted(data: Path, corpus: str, split: Split) -> list[Spoken]:
    clips = read_clips(data / corpus, split, ["emotion"])
    return [Spoken(clip, corpus, _emotion(clip)) for clip in clips]


def read_learners(data: Path, split: Split) -> list[Spoken]:
    """A few clips of each: it is the number of different voices that counts."""
    most = CLIPS_OF_A_LEARNER[split]
    return [
        Spoken(clip, LEARNERS, None)
        for person in by_speaker(read_clips(data / LEARNERS, split, ["age", "sex"]))
        for clip in person[:: max(len(person) // most, 1)][:most]
    ]


def read_spoken(data: Path, split: Split) -> list[Spoken]:
    acted = [*read_acted(data, RAVDESS, split), *read_acted(data, EMODB, split)]
    return [*acted, *read_learners(data, split)]


def _emotion(clip: Clip) -> Emotion:
    label = clip.labels["emotion"].lower()
    if label not in EMOTIONS_BY_LABEL:
        known = ", ".join(EMOTIONS_BY_LABEL)
        raise DataError(f"The emotion of {clip.path} is {label!r}, which is not one of: {known}.")
    return EMOTIONS_BY_LABEL[label]
