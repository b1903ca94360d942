"""How true the reading marks are: `python -m benchmarks.reading DATA_FOLDER`.

Each `speechocean762` speaker's sentences are joined into talks, which the serving code hears once.
Miscues are then made by editing the text: a word put in was skipped, a word taken out was added,
and a word swapped was replaced. Any other mark counts as false, though some readers did slip.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import EventKind, Mark, Measure, Skill, Speaker
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.endpoint import score
from oracy_inference.training.data import Split
from oracy_inference.training.serving import Ears
from oracy_inference.training.speech.sentences import Sentence, people_of, read_sentences, talks_of
from oracy_inference.training.work import in_parallel

TALK_SECONDS = 29.9
FEWEST_SENTENCES = 4
GOOD_FROM = 7.0
MISCUES = (Mark.SKIPPED, Mark.ADDED, Mark.REPLACED)


@dataclass(frozen=True)
class Talk:
    sentences: list[Sentence]
    tracks: RecordingTracks

    @property
    def lines(self) -> list[list[str]]:
        return [list(sentence.words) for sentence in self.sentences]

    @property
    def is_good(self) -> bool:
        column = list(Skill).index(Skill.PRONUNCIATION)
        return bool(np.mean([sentence.scores[column] for sentence in self.sentences]) >= GOOD_FROM)

    def against(self, lines: Sequence[list[str]]) -> Speaker:
        return score(self.tracks, Brief("\n".join(map(" ".join, lines))))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "train"]), default="dev")
@click.option("--seed", default=0)
def main(data: Path, split: Split, seed: int) -> None:
    people = people_of(read_sentences(data, split))
    every = (group for person in people for group in talks_of(person, TALK_SECONDS))
    groups = [group for group in every if len(group) >= FEWEST_SENTENCES]
    ears = Ears()

    def hear(group: list[Sentence]) -> Talk:
        return Talk(group, ears.hear(np.concatenate([sentence.sound for sentence in group])))

    report(in_parallel("Listening", hear, groups), random.Random(seed))


def report(talks: list[Talk], chance: random.Random) -> None:
    lines = [line for talk in talks for line in talk.lines]
    for name, is_good in (("Good", True), ("Weak", False)):
        if group := [talk for talk in talks if talk.is_good == is_good]:
            click.echo(f"{name} readers ({len(group)} talks)")
            _unedited(group)
            for mark in MISCUES:
                _single_words(group, mark, [word for line in lines for word in line], chance)
            _whole_lines(group, lines, chance)


def _unedited(talks: list[Talk]) -> None:
    found = [talk.against(talk.lines) for talk in talks]
    words = sum(len(line) for talk in talks for line in talk.lines)
    marks = Counter(word.mark for each in found for word in each.reading)
    rates = ", ".join(f"{100 * marks[mark] / words:.2f} {mark}" for mark in MISCUES)
    click.echo(f"  the true text, marks per 100 of {words} words: {rates}")
    click.echo(f"  the true text, called another text: {sum(map(_is_other_text, found))}")
    errors = [
        each.measures[Measure.WORDS_CORRECT_PER_MINUTE] - _experts_rate(talk, each)
        for talk, each in zip(talks, found, strict=True)
        if Measure.WORDS_CORRECT_PER_MINUTE in each.measures
    ]
    click.echo(
        f"  words correct per minute, less the experts': {np.mean(errors):+.1f} on average,"
        f" {np.mean(np.abs(errors)):.1f} without sign ({len(errors)} talks)"
    )


def _experts_rate(talk: Talk, found: Speaker) -> float:
    """The words that they did not fault, over the time from the first speech to the last."""
    correct = sum(sentence.is_faulty.count(False) for sentence in talk.sentences)
    return 60 * correct / found.measures[Measure.SPEAKING_SECONDS]


def _single_words(talks: list[Talk], mark: Mark, words: list[str], chance: random.Random) -> None:
    """One edit in every sentence."""
    right = given = made = 0
    for talk in talks:
        text: list[str] = []
        places = set()
        for line in talk.lines:
            place = chance.randrange(len(line))
            new = chance.choice([word for word in words if word not in line])
            line[place : place + (mark is not Mark.SKIPPED)] = [] if mark is Mark.ADDED else [new]
            places.add(len(text) + place)
            text += line
        marked = _places(talk.against([text]), mark)
        right, given, made = right + len(marked & places), given + len(marked), made + len(places)
    click.echo(f"  {mark}: precision {right}/{given}, recall {right}/{made}")


def _whole_lines(talks: list[Talk], lines: list[list[str]], chance: random.Random) -> None:
    right = given = made = others = 0
    share_errors = []
    for talk in talks:
        own = talk.lines
        unread = chance.sample([line for line in lines if line not in own], len(own))
        place = chance.randint(0, len(own))
        first = sum(map(len, own[:place]))
        marked = _places(talk.against([*own[:place], unread[0], *own[place:]]), Mark.SKIPPED)
        right += len(marked & set(range(first, first + len(unread[0]))))
        given, made = given + len(marked), made + len(unread[0])
        others += _is_other_text(talk.against(unread))
        half = [*own[: len(own) // 2], *unread[len(own) // 2 :]]
        share = sum(map(len, own[: len(own) // 2])) / sum(map(len, half))
        share_errors.append(
            abs(talk.against(half).measures.get(Measure.TEXT_READ_SHARE, 0) - share)
        )
    click.echo(f"  a skipped line: precision {right}/{given}, recall {right}/{made}")
    click.echo(f"  another text, called so: {others}/{len(talks)}")
    click.echo(f"  half the text and then another: share off by {np.mean(share_errors):.3f}")


def _places(found: Speaker, mark: Mark) -> set[int]:
    """Among the text's words. An added word has the place of the word after it."""
    places, place = set(), 0
    for word in found.reading:
        if word.mark is mark:
            places.add(place)
        place += word.mark is not Mark.ADDED
    return places


def _is_other_text(found: Speaker) -> bool:
    return any(event.kind is EventKind.OTHER_TEXT for event in found.events)


if __name__ == "__main__":
    main()
