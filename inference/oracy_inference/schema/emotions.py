"""The emotions that people labelled in the training data, in the order of the networks' outputs."""

from enum import StrEnum, auto


class Emotion(StrEnum):
    NEUTRAL = auto()
    HAPPY = auto()
    SAD = auto()
    ANGRY = auto()
    FEARFUL = auto()
    DISGUSTED = auto()
    SURPRISED = auto()
    CONTEMPTUOUS = auto()
    CALM = auto()
    BORED = auto()


FACE_EMOTIONS = [each for each in Emotion if each not in (Emotion.CALM, Emotion.BORED)]
VOICE_EMOTIONS = [each for each in Emotion if each != Emotion.CONTEMPTUOUS]
