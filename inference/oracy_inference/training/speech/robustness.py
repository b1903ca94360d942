"""`oracy evaluate robustness`: what moves the speech scores, and what must not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from oracy_inference.perception.sound.voice import as_rows, track_any_voice
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Skill, Speaker, Topic
from oracy_inference.schema.sound_tracks import VOICE_ROW_SAMPLES
from oracy_inference.scoring.endpoint import score
from oracy_inference.scoring.phones import transcribed_words
from oracy_inference.training import sounds
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.serving import Ears
from oracy_inference.training.speech.sentences import Sentence, people_of, read_sentences, talks_of
from oracy_inference.training.speech.transcripts import word_error_rate
from oracy_inference.training.statistics import mean, rounded
from oracy_inference.training.work import in_parallel

SAMPLED_EVERY = 3
TALK_SECONDS = 60
LONG_PAUSE_SECONDS = 2.0
MUCH_LOWER = 1.5
FOREIGN_CLIP = "people-video/camera/portrait_standing.mp4"


@dataclass(frozen=True)
class Scored:
    read: Speaker
    free: Speaker


class Trial:
    def __init__(self, sentences: list[Sentence], seed: int) -> None:
        self.ears, self._random = Ears(), np.random.default_rng(seed)
        self._sentences = sentences
        self.talks = [next(talks_of(person, TALK_SECONDS)) for person in people_of(sentences)]
        # Those of the talks, whose scores are needed anyway.
        self._alone = [sentence for talk in self.talks for sentence in talk]
        clean = self._score("Clean", [[s] for s in self._alone], [s.sound for s in self._alone])
        self._clean = dict(zip(self._alone, clean, strict=True))
        self._sample = self._alone[::SAMPLED_EVERY]

    def _score(
        self, title: str, said: Sequence[list[Sentence]], recordings: Sequence[np.ndarray]
    ) -> list[Scored]:
        texts = (" ".join(sentence.clip.labels["text"] for sentence in group) for group in said)
        return [
            Scored(score(tracks, Brief(text)), score(tracks, Brief()))
            for tracks, text in zip(
                in_parallel(title, self.ears.hear, recordings), texts, strict=True
            )
        ]

    def _changed(self, title: str, recordings: list[np.ndarray]) -> tuple[list[Scored], Figures]:
        changed = self._score(title, [[sentence] for sentence in self._sample], recordings)
        return changed, _shifts([[self._clean[sentence]] for sentence in self._sample], changed)

    def with_change(self, title: str, change: Callable[[np.ndarray], np.ndarray]) -> Figures:
        return self._changed(title, [change(sentence.sound) for sentence in self._sample])[1]

    def with_steady_noise(self, quieter_db: int) -> Figures:
        return self.with_change(
            f"Steady noise {quieter_db} dB quieter",
            lambda sound: sounds.mixed(sound, sounds.noise(len(sound), self._random), quieter_db),
        )

    def with_neighbours(self, quieter_db: int) -> Figures:
        """One to four other speakers, by the RMS of the whole clip."""
        crowds, recordings = [], []
        for own in self._sample:
            others = [s for s in self._sentences if s.clip.speaker != own.clip.speaker] or [own]
            drawn = self._random.integers(len(others), size=self._random.integers(1, 5))
            crowds.append([others[index] for index in drawn])
            voices = sounds.babble([s.sound for s in crowds[-1]], len(own.sound), self._random)
            recordings.append(sounds.mixed(own.sound, voices, quieter_db))
        loud, figures = self._changed(f"Neighbours {quieter_db} dB quieter", recordings)
        clean = [self._clean[sentence] for sentence in self._sample]
        for name, results in (("clean", clean), ("mixed", loud)):
            cases = list(zip(self._sample, crowds, results, strict=True))
            figures[f"transcript_{name}"] = {
                "word_error_rate": rounded(
                    word_error_rate([(s.words, r.free) for s, _, r in cases])
                ),
                # Common words match by chance, which the clean figure shows.
                "neighbours_words_per_100": rounded(
                    100
                    * sum(_overheard(*case) for case in cases)
                    / sum(len(s.words) for s in self._sample)
                ),
            }
        return figures

    def joined(self, extra_pause: float) -> Figures:
        """Against the mean of the talk's own sentences."""
        pause = sounds.silence(extra_pause)
        recordings = [np.concatenate([np.r_[s.sound, pause] for s in talk]) for talk in self.talks]
        joined = self._score(f"Joined, with {extra_pause:g} s more", self.talks, recordings)
        return _shifts(
            [[self._clean[sentence] for sentence in talk] for talk in self.talks], joined
        )


def evaluate(data: Path, seed: int) -> Figures:
    trial = Trial(read_sentences(data, "dev"), seed)
    changes: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        "reencoded": partial(sounds.reencoded, codec="libmp3lame", bits_per_second=32_000),
        "12_db_quieter": lambda sound: sound * sounds.gain(-12),
        "2_s_of_leading_silence": lambda sound: np.r_[sounds.silence(2), sound],
        "long_pause_inside": _with_long_pause,
    }
    figures: Figures = {
        **{name: trial.with_change(name, change) for name, change in changes.items()},
        **{f"neighbours_{db}_db_quieter": trial.with_neighbours(db) for db in (15, 5)},
        "steady_noise_5_db_quieter": trial.with_steady_noise(5),
        "joined_minute": trial.joined(0),
        "joined_minute_with_long_pauses": trial.joined(LONG_PAUSE_SECONDS),
    }
    if (data / FOREIGN_CLIP).is_file():
        found = score(trial.ears.hear_file(data / FOREIGN_CLIP), Brief())
        figures["another_language"] = found.scores or found.not_measured[Topic.SCORES]
    return figures


def _with_long_pause(sound: np.ndarray) -> np.ndarray:
    """At the quietest moment in the middle third of the speech."""
    voice = track_any_voice(as_rows(sound), 0)
    middle = np.array_split(np.flatnonzero(voice.speaking), 3)[1]
    at = middle[voice.loudness_db[middle].argmin()] * VOICE_ROW_SAMPLES if middle.size else 0
    return np.concatenate([sound[:at], sounds.silence(LONG_PAUSE_SECONDS), sound[at:]])


def _overheard(own: Sentence, crowd: list[Sentence], result: Scored) -> int:
    theirs = {word for sentence in crowd for word in sentence.words} - set(own.words)
    return sum(word in theirs for word in transcribed_words(result.free.words))


def _shifts(before: Sequence[list[Scored]], after: Sequence[Scored]) -> Figures:
    cases = list(zip(before, after, strict=True))
    return {
        "recordings": len(cases),
        "with_text": _shift([([b.read for b in parts], whole.read) for parts, whole in cases]),
        "without_text": _shift([([b.free for b in parts], whole.free) for parts, whole in cases]),
    }


def _shift(cases: list[tuple[list[Speaker], Speaker]]) -> Figures:
    """Each of the scores, from the mean of those before."""
    moves = np.reshape(
        [
            _scores(after) - np.mean([_scores(part) for part in before if part.scores], axis=0)
            for before, after in cases
            if after.scores and any(part.scores for part in before)
        ],
        (-1, len(Skill)),
    )
    return {
        "scored": rounded(mean([bool(after.scores) for _, after in cases])),
        f"overall_over_{MUCH_LOWER}_lower": rounded(
            (moves[:, -1] < -MUCH_LOWER).sum() / len(cases)
        ),
        **{
            skill.value: {
                "mean_change": rounded(mean(move)),
                "mean_absolute_change": rounded(mean(np.abs(move))),
                "largest_change": rounded(max(move, key=abs, default=np.nan)),
                "share_lower": rounded(mean(move < 0)),
            }
            for skill, move in zip(Skill, moves.T, strict=True)
        },
    }


def _scores(found: Speaker) -> np.ndarray:
    return np.array([found.scores[skill] for skill in Skill])
