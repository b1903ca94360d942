"""`oracy train speech`."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from oracy_inference.perception.sound.listener import heard_by
from oracy_inference.runtime import one_thread_session
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.skills.evidence import gather_evidence
from oracy_inference.training.data import DataError
from oracy_inference.training.speech.judge import Example, fit_judge
from oracy_inference.training.speech.listener import GOOD_PRONUNCIATION, PRONUNCIATION, fit_listener
from oracy_inference.training.speech.sentences import Sentence, read_sentences, recognise
from oracy_inference.training.speech.takes import Take, make_takes
from oracy_inference.training.work import THREADS, with_progress
from oracy_inference.weights import JUDGE_FILE, LISTENER_FILE

FOLDS = 4
FEWEST_GOOD_SPEAKERS = 2 * FOLDS


def train(data: Path, out: Path, seed: int) -> None:
    sentences = read_sentences(data, "train")
    good = {s.clip.speaker for s in sentences if s.scores[PRONUNCIATION] >= GOOD_PRONUNCIATION}
    if len(good) < FEWEST_GOOD_SPEAKERS:
        raise DataError(
            f"Training needs at least {FEWEST_GOOD_SPEAKERS} speakers with a sentence whose"
            f" accuracy is {GOOD_PRONUNCIATION} or more, and there are {len(good)}."
        )
    fold_of = _folds(sentences, good)
    recognised, takes = recognise(sentences), make_takes(sentences, seed)
    torch.manual_seed(seed)
    torch.set_num_threads(THREADS)
    random = np.random.default_rng(seed)
    examples = [
        example
        for take, track in heard_by_strangers(takes, fold_of, random)
        for example in examples_from(take, track, recognised)
    ]
    last_fits = (
        partial(fit_listener, takes, out / LISTENER_FILE),
        partial(fit_judge, examples, out / JUDGE_FILE),
    )
    for fit in with_progress("Fitting the networks", last_fits, len(last_fits)):
        fit(random)


def _folds(sentences: Sequence[Sentence], good: set[str]) -> dict[str, int]:
    """Good speakers are dealt first, so that every fold has some."""
    speakers = sorted({s.clip.speaker for s in sentences}, key=lambda who: (who not in good, who))
    return {speaker: place % FOLDS for place, speaker in enumerate(speakers)}


def heard_by_strangers(
    takes: Sequence[Take], fold_of: Mapping[str, int], random: np.random.Generator
) -> Iterator[tuple[Take, PhoneTrack]]:
    """By listeners that never met the speaker, or the judge would trust the listener too far."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, LISTENER_FILE)
        for fold in with_progress("Listening to unseen speakers", range(FOLDS), FOLDS):
            fit_listener([take for take in takes if fold_of[take.speaker] != fold], file, random)
            network = one_thread_session(file)
            for take in takes:
                if fold_of[take.speaker] == fold:
                    yield take, PhoneTrack([heard_by(network, part) for part in take.utterances])


def examples_from(
    take: Take, track: PhoneTrack, recognised: Mapping[Sentence, list[str]]
) -> Iterator[Example]:
    """Once as a reading, and once as free speech, where only the recogniser's words are known."""
    if not take.is_scorable:
        return
    heard = [word for sentence in take.sentences for word in recognised[sentence]]
    is_faulty = np.concatenate([sentence.is_faulty for sentence in take.sentences])
    for words, reading in ((take.words, True), (heard, False)):
        placed = place_words(track, words)
        if found := [word for word in placed if word]:
            labels = is_faulty[[word is not None for word in placed]] if reading else None
            yield Example(take, gather_evidence(track, found, reading=reading), labels)
