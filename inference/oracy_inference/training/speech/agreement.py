"""`oracy evaluate speech`: how well the scores and the flagged words agree with the experts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Mark, Skill, Speaker, Topic
from oracy_inference.scoring.endpoint import score
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.serving import Ears
from oracy_inference.training.speech.sentences import Sentence, read_sentences
from oracy_inference.training.speech.transcripts import word_error_rate
from oracy_inference.training.statistics import mean, pearson, rounded, with_interval
from oracy_inference.training.work import in_parallel, with_progress

GROUPS: dict[str, Callable[[Sentence], bool]] = {
    "children": lambda sentence: sentence.clip.is_child,
    "adults": lambda sentence: not sentence.clip.is_child,
    "female": lambda sentence: sentence.clip.is_female,
    "male": lambda sentence: not sentence.clip.is_female,
}
COMPARED = (("children", "adults"), ("female", "male"))
GOOD_FROM = 7.0


@dataclass(frozen=True)
class Result:
    sentence: Sentence
    found: Speaker


def evaluate(data: Path, seed: int) -> Figures:
    sentences, ears = read_sentences(data, "dev"), Ears()
    heard = in_parallel("Listening", lambda s: ears.hear_file(s.clip.path), sentences)

    def results(title: str, texts: Sequence[str | None]) -> list[Result]:
        cases = with_progress(title, zip(sentences, heard, texts, strict=True), len(texts))
        return [Result(sentence, score(tracks, Brief(text))) for sentence, tracks, text in cases]

    texts = [sentence.clip.labels["text"] for sentence in sentences]
    read = results("Scoring with the text", texts)
    free = results("Scoring without the text", [None] * len(texts))
    other = results("Scoring with another text", np.roll(texts, len(texts) // 2 + 1).tolist())
    return {
        "clips": len(sentences),
        "speakers": len({sentence.clip.speaker for sentence in sentences}),
        "with_text": _agreement(read, seed),
        "without_text": _agreement(free, seed),
        "with_another_text": {
            "scored": rounded(mean([bool(result.found.scores) for result in other])),
            f"overall_{GOOD_FROM:g}_or_more": rounded(
                mean([r.found.scores.get(Skill.OVERALL, 0) >= GOOD_FROM for r in other])
            ),
        },
        "flagged_words": {name: _flags(group, seed) for name, group in _by_group(read).items()},
        "word_error_rate": {
            name: rounded(word_error_rate([(r.sentence.words, r.found) for r in group]))
            for name, group in _by_group(free).items()
        },
    }


def _by_group(results: list[Result]) -> dict[str, list[Result]]:
    groups = {name: [r for r in results if has(r.sentence)] for name, has in GROUPS.items()}
    return {"all": results} | groups


def _agreement(results: list[Result], seed: int) -> Figures:
    scored = [result for result in results if result.found.scores]
    refusals = (r.found.not_measured[Topic.SCORES] for r in results if not r.found.scores)
    return {
        "scored": rounded(len(scored) / len(results)),
        "refusals": dict(Counter(refusals)),
        **{skill.value: _of_skill(scored, skill, seed) for skill in Skill},
    }


def _of_skill(scored: list[Result], skill: Skill, seed: int) -> Figures:
    ours = np.array([result.found.scores[skill] for result in scored])
    theirs = np.array([result.sentence.scores[list(Skill).index(skill)] for result in scored])
    low, high = np.reshape([result.found.score_ranges[skill] for result in scored], (-1, 2)).T
    member = {
        name: np.array([has(r.sentence) for r in scored], bool) for name, has in GROUPS.items()
    }
    resampled = partial(
        with_interval, speakers=[r.sentence.clip.speaker for r in scored], seed=seed
    )

    def error(group: str, drawn: np.ndarray) -> float:
        return mean((ours - theirs)[drawn[member[group][drawn]]])

    def gap(one: str, other: str, drawn: np.ndarray) -> float:
        return error(one, drawn) - error(other, drawn)

    return {
        "pearson": resampled(lambda drawn: pearson(ours[drawn], theirs[drawn])),
        "mean_absolute_error": rounded(mean(np.abs(ours - theirs))),
        "inside_range": rounded(mean((low <= theirs) & (theirs <= high))),
        "range_width": rounded(mean(high - low)),
        "pearson_by_group": {
            name: rounded(pearson(ours[inside], theirs[inside])) for name, inside in member.items()
        },
        "mean_signed_error": {name: resampled(partial(error, name)) for name in GROUPS}
        | {f"{one}_less_{other}": resampled(partial(gap, one, other)) for one, other in COMPARED},
    }


def _flags(results: list[Result], seed: int) -> Figures:
    """A word is flagged if it is shown as anything but well read. A refused clip flags none."""
    counts = np.zeros((len(results), 3))
    for row, result in zip(counts, results, strict=True):
        marked = [word for word in result.found.reading if word.mark is not Mark.ADDED]
        is_faulty = np.array(result.sentence.is_faulty)
        flagged = np.array([word.unclear or word.mark is not Mark.READ for word in marked], bool)
        row[:] = is_faulty[flagged].sum() if marked else 0, flagged.sum(), is_faulty.sum()

    def share(of: int, drawn: np.ndarray) -> float:
        totals = counts[drawn].sum(axis=0)
        return totals[0] / totals[of] if totals[of] else np.nan

    speakers = [result.sentence.clip.speaker for result in results]
    return {
        "flagged": int(counts[:, 1].sum()),
        "precision": with_interval(partial(share, 1), speakers, seed),
        "recall": with_interval(partial(share, 2), speakers, seed),
    }
