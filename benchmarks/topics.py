"""Verdicts on the topic, on model-labelled answers: `python -m benchmarks.topics [--tuning]`."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from oracy_inference.scoring.language.subject import subject_of
from oracy_inference.scoring.language.topic import is_on_topic
from oracy_inference.scoring.phones import spoken_words


@click.command()
@click.option("--tuning", is_flag=True, help="Use the half on which the thresholds were set.")
def main(tuning: bool) -> None:
    verdicts: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for case, topic, answer in cases(tuning):
        subject = subject_of(topic)
        verdicts[case][
            is_on_topic(spoken_words(answer), subject) if subject.sentences else None
        ] += 1
    for case, count in verdicts.items():
        click.echo(
            f"{case}: {count.total()} answers, {count[True]} called on the topic,"
            f" {count[False]} off it, {count[None]} without a verdict"
        )


def cases(tuning: bool) -> Iterator[tuple[str, str, str]]:
    """The truth, the task and the answer."""
    samples = tomllib.loads(Path(__file__).with_name("topic_answers.toml").read_text("utf-8"))
    half = slice(0 if tuning else 1, None, 2)
    for own in samples["task"][half]:
        for answer in [*own["answers"], " ".join(own["answers"])]:
            yield "on the topic", own["topic"], answer
            for other in samples["task"][half]:
                if other["family"] not in (own["family"], "any"):
                    yield "off the topic", other["topic"], answer
            for topic in samples["without_topic_for_tuning" if tuning else "without_topic"]:
                yield "no topic set", topic, answer


if __name__ == "__main__":
    main()
