"""Word errors and cost on learners: `python -m benchmarks.transcripts DATA_FOLDER`.

`speechocean762` sentences go through the serving code singly, and joined into one talk of up to
30 s for each speaker. `ORACY_RECOGNISER` chooses the model.
"""

import re
from pathlib import Path

import click
import jiwer
import numpy as np

from benchmarks.hearing import Result, Take, hear_all, joined, options, spread
from oracy_inference.training.data import Split, read_clips


@options
def main(
    data: Path, split: Split, talks: int | None, sentences: int | None, processes: int
) -> None:
    clips = read_clips(data / "speechocean762", split)
    sets = {
        "Talks": spread(joined(clips), talks),
        "Sentences": [Take([clip]) for clip in spread(clips, sentences)],
    }
    for title, results in hear_all(sets, processes):
        spent = sum(result.recognising_seconds for result in results)
        minutes = sum(result.seconds for result in results) / 60
        click.echo(f"{title}: {spent / minutes:.2f} s of recognition a minute")
        groups = {
            "all": results,
            "children": [result for result in results if result.take.clips[0].is_child],
            "adults": [result for result in results if not result.take.clips[0].is_child],
        }
        for group, members in groups.items():
            if members:
                click.echo(f"  {group} ({len(members)}): {_errors(members)}")


def _errors(results: list[Result]) -> str:
    said = [" ".join(clip.labels["text"] for clip in result.take.clips) for result in results]
    heard = [" ".join(result.words) for result in results]
    word_errors = jiwer.wer(list(map(_plain, said)), list(map(_plain, heard)))
    count_errors = [
        abs(len(result.words) / len(text.split()) - 1)
        for text, result in zip(said, results, strict=True)
    ]
    return (
        f"word error rate {word_errors:.1%}; word count off by {np.median(count_errors):.1%}"
        f" at the median and {np.percentile(count_errors, 90):.1%} at the 90th percentile"
    )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z']+", text.lower()))


if __name__ == "__main__":
    main()
