"""`oracy evaluate voice`.

Only the `dev` rows of RAVDESS must be there. A figure that needs other rows is absent without them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from oracy_inference.emotion.networks.voice import VoiceNetwork, served_voice_network
from oracy_inference.schema.emotions import VOICE_EMOTIONS, Emotion
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import NoRowsError, Split
from oracy_inference.training.statistics import rounded
from oracy_inference.training.voice.corpora import (
    EMODB,
    LEARNERS,
    RAVDESS,
    Spoken,
    read_acted,
    read_learners,
)
from oracy_inference.training.voice.head import (
    Examples,
    Strangers,
    fit_head,
    has_enough_actors,
)
from oracy_inference.training.voice.readings import (
    NetworkFor,
    balanced_accuracy,
    read_takes,
    recalls,
    share_of_time,
)
from oracy_inference.training.voice.takes import Setting, Take, make_takes

ASKED_FOR: dict[str, list[Emotion]] = {
    RAVDESS: [each for each in VOICE_EMOTIONS if each != Emotion.BORED],
    EMODB: [each for each in VOICE_EMOTIONS if each not in (Emotion.CALM, Emotion.SURPRISED)],
}
IN_BOTH = [each for each in ASKED_FOR[RAVDESS] if each in ASKED_FOR[EMODB]]
TROUBLED = [Emotion.FEARFUL, Emotion.SAD, Emotion.BORED]
GROUPS: dict[str, Callable[[Spoken], bool]] = {
    "girls": lambda spoken: spoken.clip.is_child and spoken.clip.is_female,
    "boys": lambda spoken: spoken.clip.is_child and not spoken.clip.is_female,
    "women": lambda spoken: not spoken.clip.is_child and spoken.clip.is_female,
    "men": lambda spoken: not spoken.clip.is_child and not spoken.clip.is_female,
}


def evaluate(data: Path, seed: int) -> Figures:
    actors = make_takes(read_acted(data, RAVDESS, "dev"), Setting.AS_RECORDED, seed)
    dev = {RAVDESS: actors} | {name: _hear(data, name, "dev", seed) for name in (EMODB, LEARNERS)}
    figures = _accuracy(actors, _served, ASKED_FOR[RAVDESS])
    if dev[EMODB]:
        figures["emodb"] = _accuracy(dev[EMODB], _served, ASKED_FOR[EMODB])
    if fear := _afraid(actors + dev[EMODB]):
        childlike = make_takes([take.spoken for take in fear], Setting.CHILDLIKE, seed)
        figures["fear_alone"] = _fear_heard(fear, _served)
        figures["fear_alone_childlike"] = _fear_heard(childlike, _served)
    if dev[LEARNERS]:
        figures["learners_troubled"] = _troubled(dev[LEARNERS], _served)
    return figures | _refits({name: _hear(data, name, "train", seed) for name in dev}, dev, seed)


def _refits(train: dict[str, list[Take]], dev: dict[str, list[Take]], seed: int) -> Figures:
    """On the clips as recorded: hearing their augmented copies would take three times as long."""
    figures: Figures = {}
    everyone = Examples.of([take for takes in train.values() for take in takes])
    if train[RAVDESS] and has_enough_actors(everyone):
        heads = Strangers.fit(everyone, seed).heads
        heard = [take for take in train[RAVDESS] if take.spoken.speaker in heads]
        figures["leave_one_actor_out"] = _accuracy(heard, heads.__getitem__, ASKED_FOR[RAVDESS])
        if dev[LEARNERS]:
            unaided = partial(_same, fit_head(everyone, learners_weight=0))
            figures["learners_troubled_if_unheard"] = _troubled(dev[LEARNERS], unaided, False)
    across = {}
    for source, target in ((RAVDESS, EMODB), (EMODB, RAVDESS)):
        examples, unknown = everyone[everyone.corpus != target], train[target] + dev[target]
        if unknown and has_enough_actors(examples):
            network = partial(_same, Strangers.fit(examples, seed).final_network(seed))
            fear = {"fear_alone": _fear_heard(_afraid(unknown), network)}
            across[f"{source} to {target}"] = _accuracy(unknown, network, IN_BOTH) | fear
    return figures | ({"cross_corpus": across} if across else {})


def _hear(data: Path, corpus: str, split: Split, seed: int) -> list[Take]:
    if not (data / corpus).is_dir():
        return []
    try:
        is_acted = corpus in ASKED_FOR
        clips = read_acted(data, corpus, split) if is_acted else read_learners(data, split)
    except NoRowsError:
        return []
    return make_takes(clips, Setting.AS_RECORDED, seed)


def _served(_speaker: str) -> VoiceNetwork:
    return served_voice_network()


def _same(network: VoiceNetwork, _speaker: str) -> VoiceNetwork:
    return network


def _accuracy(takes: Sequence[Take], network_for: NetworkFor, among: list[Emotion]) -> Figures:
    served, plain = (read_takes(takes, network_for, normalise=on) for on in (True, False))
    return {
        "balanced_accuracy": rounded(balanced_accuracy(served, among)),
        "without_normalisation": rounded(balanced_accuracy(plain, among)),
        "actors": len({take.spoken.speaker for take in takes}),
        "clips": len(takes),
        "clips_not_heard": sum(not take.passages for take in takes),
        "recall": {name.value: rounded(found) for name, found in recalls(served, among).items()},
    }


def _afraid(takes: Sequence[Take]) -> list[Take]:
    return [take for take in takes if take.spoken.emotion == Emotion.FEARFUL]


def _fear_heard(takes: Sequence[Take], network_for: NetworkFor) -> float | None:
    """In recordings that hold nothing else, so that normalising could wipe it out."""
    return rounded(share_of_time(read_takes(takes, network_for, normalise=True), [Emotion.FEARFUL]))


def _troubled(takes: Sequence[Take], network_for: NetworkFor, normalise: bool = True) -> Figures:
    readings = read_takes(takes, network_for, normalise=normalise)
    return {
        name: rounded(share_of_time([r for r in readings if belongs(r.spoken)], TROUBLED))
        for name, belongs in GROUPS.items()
    }
