"""`oracy evaluate neighbours`: how near the learner's speech and pauses stay to the clean ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from oracy_inference.perception.sound.voice import as_rows, track_any_voice, track_voice
from oracy_inference.rows import runs
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.scoring.sound.speech import SHORTEST_PAUSE_SECONDS
from oracy_inference.training import sounds
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, by_speaker, read_clips
from oracy_inference.training.neighbours.rooms import LONGEST_ROWS
from oracy_inference.training.statistics import rounded
from oracy_inference.training.work import with_progress

SENTENCES_EACH = 8
PAUSES_SECONDS = (0, 0, 1, 3)
QUIETER_DB = (10, 15, 20)
GROUPED_DB = 15


def evaluate(data: Path, seed: int) -> Figures:
    return measure(by_speaker(read_clips(data / "speechocean762", "dev", ["age", "sex"])), seed)


def measure(people: list[list[Clip]], seed: int) -> Figures:
    random = np.random.default_rng(seed)
    voices = [[clip.sound() for clip in person[:SENTENCES_EACH]] for person in people]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for who, (clip, *_) in with_progress("Mixing", enumerate(people), len(people)):
        others = [np.concatenate(said) for said in voices[:who] + voices[who + 1 :] or voices]
        groups = (
            "children" if clip.is_child else "adults",
            "female" if clip.is_female else "male",
        )
        takes = [("sentences", sentence) for sentence in voices[who]]
        for kind, clean in [*takes, ("talks", _talk(voices[who], random))]:
            truth = track_any_voice(as_rows(clean), 0).speaking
            for condition, sound in _conditions(clean, others, random):
                found = _counts(truth, sound)
                counts[f"{kind}_{condition}"] += found
                for group in groups if condition == _with_neighbours(GROUPED_DB) else ():
                    counts[f"{kind}_{condition}_{group}"] += found
    return {name: _shares(counts[name]) for name in sorted(counts)}


def _talk(sentences: list[np.ndarray], random: np.random.Generator) -> np.ndarray:
    parts = [np.r_[sounds.silence(random.choice(PAUSES_SECONDS)), said] for said in sentences]
    return as_rows(np.concatenate(parts))[:LONGEST_ROWS].ravel()


def _conditions(
    clean: np.ndarray, others: list[np.ndarray], random: np.random.Generator
) -> Iterator[tuple[str, np.ndarray]]:
    yield "clean", clean
    thirds = np.array_split(clean.copy(), 3)
    thirds[random.integers(3)] *= sounds.gain(-random.uniform(15, 20))
    yield "with_a_quiet_third", np.concatenate(thirds)
    crowd = [others[who] for who in random.permutation(len(others))[: random.integers(1, 5)]]
    chatter = sounds.babble(crowd, len(clean), random)
    for quieter_db in QUIETER_DB:
        yield _with_neighbours(quieter_db), sounds.mixed(clean, chatter, quieter_db)


def _with_neighbours(quieter_db: int) -> str:
    return f"with_neighbours_{quieter_db}_db_quieter"


def _counts(truth: np.ndarray, sound: np.ndarray) -> Counter[str]:
    voice = track_voice(as_rows(sound), 0)
    any_voice = voice.speaking | voice.others
    true_pauses, pauses = _pauses(truth), _pauses(voice.speaking)
    return Counter(
        recordings=1,
        speech=int(truth.sum()),
        lost=int((truth & voice.others).sum()),
        added=int((voice.speaking & ~truth).sum()),
        added_unaided=int((any_voice & ~truth).sum()),
        true_pauses=len(true_pauses),
        pauses=len(pauses),
        found=_matched(true_pauses, pauses),
        found_unaided=_matched(true_pauses, _pauses(any_voice)),
        right=_matched(pauses, true_pauses),
    )


def _pauses(speaking: np.ndarray) -> np.ndarray:
    gaps = runs(speaking).ravel()[1:-1].reshape(-1, 2)
    return np.asarray(gaps[(gaps[:, 1] - gaps[:, 0]) * VOICE_ROW_SECONDS >= SHORTEST_PAUSE_SECONDS])


def _matched(pauses: np.ndarray, among: np.ndarray) -> int:
    """How many have at least half their length inside one of `among`."""
    starts, ends = pauses[:, :1], pauses[:, 1:]
    overlap = np.minimum(ends, among[:, 1]) - np.maximum(starts, among[:, 0])
    return int((2 * overlap >= ends - starts).any(axis=1).sum())


def _shares(count: Counter[str]) -> Figures:
    def share(part: str, whole: str) -> float | None:
        return rounded(count[part] / count[whole]) if count[whole] else None

    return {
        "recordings": count["recordings"],
        "speech_lost": share("lost", "speech"),
        "speech_added": share("added", "speech"),
        "speech_added_without_network": share("added_unaided", "speech"),
        "pause_recall": share("found", "true_pauses"),
        "pause_recall_without_network": share("found_unaided", "true_pauses"),
        "pause_precision": share("right", "pauses"),
    }
