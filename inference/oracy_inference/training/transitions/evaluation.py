"""`oracy evaluate transitions`: changes found in joined clips, and false points without any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.schema.estimate import EmotionRequest, TransitionsRequest
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, by_speaker, read_clips
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import rounded, with_interval
from oracy_inference.training.transitions import talks
from oracy_inference.training.transitions.talks import Piece, Talk
from oracy_inference.training.voice.corpora import EMODB, LEARNERS, RAVDESS
from oracy_inference.training.work import in_parallel
from oracy_inference.transitions.divergence import Search
from oracy_inference.transitions.endpoint import find_transitions, sound_points
from oracy_inference.transitions.lasting import lasting_changes
from oracy_inference.transitions.turning import reading_of, turning_points

TOLERANCE_SECONDS = 2.0
# So that a larger folder takes no longer.
MOST_ACTORS = 5
MOST_LEARNERS = 30
SENTENCES_EACH = 12
PUBLISHED_SEARCH = Search(trough_seconds=2.0, window_seconds=0.7, threshold=0.55)


def _turning_points_alone(request: TransitionsRequest) -> list[int]:
    reading = reading_of(request.curve)
    return lasting_changes(reading, turning_points(reading))


ORACY = "oracy"
STAGES: dict[str, Callable[[TransitionsRequest], list[int]]] = {
    "turning_points_alone": _turning_points_alone,
    "paper_alone": sound_points,
    "paper_without_neutral_filter": partial(sound_points, filter_neutral=False),
    "paper_with_published_settings": partial(sound_points, search=PUBLISHED_SEARCH),
}
METHODS = (ORACY, *STAGES)


@dataclass(frozen=True)
class Outcome:
    talk: Talk
    found: dict[str, list[float]]  # times, by method
    own_rows: int
    rows_taken_for_others: int


def evaluate(data: Path, seed: int) -> Figures:
    random = np.random.default_rng(seed)
    people = {
        corpus: by_speaker(read_clips(data / corpus, "dev", ["emotion"]))[:MOST_ACTORS]
        for corpus in (RAVDESS, EMODB)
    }
    learners = by_speaker(read_clips(data / LEARNERS, "dev"))[:MOST_LEARNERS]
    actors = {corpus: list(map(_pieces, cast)) for corpus, cast in people.items()}
    outcome = partial(_outcome, Ears(with_cues=True))

    def heard(title: str, made: dict[str, list[Talk]]) -> dict[str, list[Outcome]]:
        every = [(corpus, talk) for corpus in made for talk in made[corpus] if talk.runs]
        found = in_parallel(title, outcome, [talk for _, talk in every])
        pairs = list(zip(every, found, strict=True))
        return {corpus: [each for (own, _), each in pairs if own == corpus] for corpus in made}

    def changing(title: str, prepare: Callable[[Piece], Piece]) -> Figures:
        made = {
            corpus: [talks.changing_talk(list(map(prepare, actor)), random) for actor in cast]
            for corpus, cast in actors.items()
        }
        return _with_parts(heard(title, made), partial(_changes_found, seed=seed))

    as_recorded = changing("Hearing joined clips", lambda piece: piece)
    trimmed = changing("Hearing them without silences", talks.trimmed)
    steady = {
        corpus: [talk for actor in cast for talk in talks.steady_talks(actor, random)]
        for corpus, cast in actors.items()
    }
    steady[LEARNERS] = [Talk([_pieces(person[:SENTENCES_EACH])]) for person in learners]
    false_points = _with_parts(heard("Hearing steady speech", steady), _false_points)
    return {
        "f1": as_recorded["f1"],
        "false_points_a_minute": false_points["false_points_a_minute"],
        "as_recorded": as_recorded,
        "trimmed": trimmed,
        "steady": false_points,
    }


def matched(found: Sequence[float], changes: Sequence[float]) -> int:
    """The most pairs within the tolerance, with no point in two. Both are in order."""
    pairs = waiting = 0
    for change in changes:
        while waiting < len(found) and found[waiting] < change - TOLERANCE_SECONDS:
            waiting += 1
        if waiting < len(found) and found[waiting] <= change + TOLERANCE_SECONDS:
            pairs, waiting = pairs + 1, waiting + 1
    return pairs


def _pieces(clips: Sequence[Clip]) -> list[Piece]:
    return [Piece(clip, clip.sound()) for clip in clips]


def _outcome(ears: Ears, talk: Talk) -> Outcome:
    tracks = ears.hear(talk.sound())
    answer = read_emotion(EmotionRequest(tracks))
    request = TransitionsRequest(tracks, answer.curve, answer.estimate.states)
    found = {ORACY: [transition.time for transition in find_transitions(request)]}
    for name, stage in STAGES.items():
        found[name] = [step * TIMELINE_STEP_SECONDS for step in stage(request)]
    return Outcome(
        talk,
        found,
        sum(int(segment.voice.speaking.sum()) for segment in tracks.sound),
        sum(int(segment.voice.others.sum()) for segment in tracks.sound),
    )


def _with_parts(
    by_corpus: dict[str, list[Outcome]], figures: Callable[[list[Outcome]], Figures]
) -> Figures:
    together = figures([each for outcomes in by_corpus.values() for each in outcomes])
    return together | {corpus: figures(outcomes) for corpus, outcomes in by_corpus.items()}


def _changes_found(outcomes: list[Outcome], seed: int) -> Figures:
    changes = np.array([len(each.talk.changes) for each in outcomes])
    found = {name: np.array([len(each.found[name]) for each in outcomes]) for name in METHODS}
    hits = {
        name: np.array([matched(each.found[name], each.talk.changes) for each in outcomes])
        for name in METHODS
    }

    def f1(name: str, chosen: np.ndarray | slice = slice(None)) -> float:
        return _ratio(2 * hits[name][chosen].sum(), (found[name] + changes)[chosen].sum())

    speakers = [each.talk.speaker for each in outcomes]
    lost = sum(each.rows_taken_for_others for each in outcomes)
    return {
        "f1": rounded(f1(ORACY)),
        "interval": with_interval(partial(f1, ORACY), speakers, seed)["interval"],
        "precision": rounded(_ratio(hits[ORACY].sum(), found[ORACY].sum())),
        "recall": rounded(_ratio(hits[ORACY].sum(), changes.sum())),
        **{name: rounded(f1(name)) for name in STAGES},
        "actors": len(outcomes),
        "changes": int(changes.sum()),
        "speech_taken_for_other_people": rounded(
            _ratio(lost, lost + sum(each.own_rows for each in outcomes))
        ),
    }


def _false_points(outcomes: list[Outcome]) -> Figures:
    minutes = sum(each.talk.seconds for each in outcomes) / 60

    def a_minute(name: str) -> float | None:
        return rounded(_ratio(sum(len(each.found[name]) for each in outcomes), minutes))

    return {
        "false_points_a_minute": a_minute(ORACY),
        **{name: a_minute(name) for name in STAGES},
        "minutes": round(minutes, 1),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan
