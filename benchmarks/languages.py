"""How often the language is mistaken: `python -m benchmarks.languages DATA_FOLDER`.

The English is `speechocean762`, and the other language is the German of `emodb`.
`ORACY_RECOGNISER` chooses the model.
"""

import random
from pathlib import Path

import click

from benchmarks.hearing import Take, hear_all, joined, options, spread
from oracy_inference.training.data import Clip, Split, read_clips

WEAK_BELOW_ACCURACY = 5.0  # the experts' score, out of 10
MOST_NEIGHBOURS = 4


@options
def main(
    data: Path, split: Split, talks: int | None, sentences: int | None, processes: int
) -> None:
    learners = read_clips(data / "speechocean762", split)
    sets = {}
    for language, clips in (("English", learners), ("German", read_clips(data / "emodb", split))):
        singles = spread(clips, sentences)
        sets[f"{language} sentences"] = [Take([clip]) for clip in singles]
        sets[f"{language} among neighbours"] = [_among(learners, clip) for clip in singles]
        sets[f"{language} talks"] = spread(joined(clips), talks)
    for title, results in hear_all(sets, processes):
        click.echo(title)
        groups = {"all": results}
        if title.startswith("English"):
            groups["children"] = [result for result in results if result.take.clips[0].is_child]
            groups["weak readers"] = [result for result in results if _is_weak(result.take)]
        for group, members in groups.items():
            wordless = [result for result in members if not result.words]
            refused = sum(result.has_other_language for result in wordless)
            partly = sum(result.has_other_language for result in members) - refused
            click.echo(
                f"  {group} ({len(members)}): {refused} refused as another language,"
                f" {partly} refused in part, {len(wordless) - refused} with no words"
            )


def _among(learners: list[Clip], clip: Clip) -> Take:
    others = [each for each in learners if each.speaker != clip.speaker]
    chance = random.Random(clip.labels["file"])
    return Take([clip], tuple(chance.sample(others, chance.randint(1, MOST_NEIGHBOURS))))


def _is_weak(take: Take) -> bool:
    scores = [clip.number("accuracy") for clip in take.clips]
    return sum(scores) / len(scores) < WEAK_BELOW_ACCURACY


if __name__ == "__main__":
    main()
