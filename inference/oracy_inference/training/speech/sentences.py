"""Sentences that experts scored, and what the recogniser makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.perception.sound.transcript import transcribe
from oracy_inference.perception.sound.voice import as_rows, track_any_voice
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Skill
from oracy_inference.scoring.phones import spoken_words
from oracy_inference.training.data import Clip, DataError, Split, by_speaker, read_clips
from oracy_inference.training.work import THREADS, in_parallel

DATA_SET = "speechocean762"
COLUMNS = {
    Skill.FLUENCY: "fluency",
    Skill.PROSODY: "prosodic",
    Skill.PRONUNCIATION: "accuracy",
    Skill.OVERALL: "total",
}
FAULTY_UP_TO = 7.0
WINDOW_SECONDS = 29.0


@dataclass(frozen=True, eq=False)
class Sentence:
    clip: Clip
    sound: np.ndarray
    scores: np.ndarray  # [skills]
    words: list[str]
    is_faulty: list[bool]  # for each word


def read_sentences(data: Path, split: Split) -> list[Sentence]:
    needed = [*COLUMNS.values(), "text", "word_accuracy", "age", "sex"]
    return in_parallel("Reading the clips", _read, read_clips(data / DATA_SET, split, needed))


def _read(clip: Clip) -> Sentence:
    words, word_scores = spoken_words(clip.labels["text"]), clip.numbers("word_accuracy")
    if len(words) != len(word_scores):
        raise DataError(f"{clip.path} has {len(words)} words, but {len(word_scores)} word scores.")
    clip.number("age")  # so that a bad one stops the run now, not at its end
    scores = np.array([clip.number(COLUMNS[skill]) for skill in Skill], np.float32)
    return Sentence(clip, clip.sound(), scores, words, [s <= FAULTY_UP_TO for s in word_scores])


def people_of(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    of_clip = {sentence.clip: sentence for sentence in sentences}
    return [[of_clip[clip] for clip in person] for person in by_speaker(of_clip)]


def talks_of(person: Sequence[Sentence], seconds: float) -> Iterator[list[Sentence]]:
    """The person's sentences in order, as many to a talk as fit."""
    talk: list[Sentence] = []
    for sentence in person:
        if talk and sum(len(s.sound) for s in (*talk, sentence)) > seconds * SAMPLE_RATE:
            yield talk
            talk = []
        talk.append(sentence)
    yield talk


def recognise(sentences: Sequence[Sentence]) -> dict[Sentence, list[str]]:
    """Several to a window, since a window costs the same however short it is."""
    recogniser = Recogniser(THREADS)

    def hear(talk: list[Sentence]) -> dict[Sentence, list[str]]:
        rows = as_rows(np.concatenate([sentence.sound for sentence in talk]))
        ends = np.cumsum([len(sentence.sound) for sentence in talk[:-1]]) / SAMPLE_RATE
        heard: dict[Sentence, list[str]] = {sentence: [] for sentence in talk}
        for word in transcribe(rows, track_any_voice(rows, 0), recogniser).words:
            heard[talk[np.searchsorted(ends, word.start)]] += spoken_words(word.text)
        return heard

    talks = [talk for person in people_of(sentences) for talk in talks_of(person, WINDOW_SECONDS)]
    parts = in_parallel("Recognising the words", hear, talks)
    return dict(chain(*(part.items() for part in parts)))
