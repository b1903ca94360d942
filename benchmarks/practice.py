"""Whether before and after tells the truth: `python -m benchmarks.practice DATA_FOLDER`.

A `speechocean762` learner's sentence is heard as free speech, and the words that were recognised
are the sentence to practise. Its takes are the same sound through another room and microphone,
half of that, and another sentence. `ravdess-speech` has actors who really say a sentence twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
import numpy as np
from django.conf import settings

from oracy_backend.practice.aims import AIMS, Aim
from oracy_backend.practice.comparison import Comparison, compare
from oracy_backend.practice.measuring import FEWEST_WORDS
from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundSegment
from oracy_inference.schema.report import Sentence, Speaker
from oracy_inference.schema.sound_tracks import SoundTracks
from oracy_inference.scoring.sound.findings import sound_findings
from oracy_inference.training import sounds
from oracy_inference.training.data import Clip, Split, by_speaker, read_clips

HEARD = [aim for aim in AIMS.values() if aim.gauges and not aim.is_seen]
EVERY_GAUGE = Aim(tuple({gauge.name: gauge for aim in HEARD for gauge in aim.gauges}.values()))
PLANTED_PAUSE_SECONDS = 2.5
RUSHED_WORDS_PER_MINUTE = 230

Outcomes = Iterator[tuple[str, str]]
_perception = cache(Perception)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "train"]), default="dev")
@click.option("--count", default=15, help="How many learners, and how many pairs of actors' clips.")
def main(data: Path, split: Split, count: int) -> None:
    settings.configure(USE_I18N=False)
    random = np.random.default_rng(0)
    learners = by_speaker(read_clips(data / "speechocean762", split))
    pairs = _said_twice(read_clips(data / "ravdess-speech", split))
    runs = [
        *(_learner(learners[at], random) for at in random.permutation(len(learners))[:count]),
        *(_actor(*pairs[at]) for at in random.permutation(len(pairs))[:count]),
    ]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for run in runs:
        for case, outcome in run:
            counts[case][outcome] += 1
    for case, outcomes in sorted(counts.items()):
        click.echo(f"{case}: {dict(outcomes.most_common())}")


def _learner(clips: list[Clip], random: np.random.Generator) -> Outcomes:
    first, second = sorted(clips, key=lambda clip: -len(clip.labels["text"]))[:2]
    sound = first.sound()
    tracks = _perceive(sound)
    if len((original := _hear(tracks)).words) < FEWEST_WORDS:
        yield "Learners", "left out: too few words were heard"
        return
    sentence = _whole(original)
    later = np.concatenate([sounds.silence(random.uniform(0, 0.5)), sound])
    take = _hear(_perceive(sounds.rerecorded(later, random)), sentence.text)
    # As a reading, so that it has marks.
    yield from _unchanged("Same sound", _hear(tracks, sentence.text), sentence, take)

    middle = round(original.words[len(original.words) // 2].start * SAMPLE_RATE)
    for case, wrong in {"Half": sound[:middle], "Another sentence": second.sound()}.items():
        heard = _hear(_perceive(wrong), sentence.text)
        yield case, _accepted(compare(EVERY_GAUGE, original, sentence, heard))

    pace = 60 * len(original.words) / sentence.seconds
    faults = {
        "flow": np.insert(sound, middle, sounds.silence(PLANTED_PAUSE_SECONDS)),
        "slow_down": sounds.stretched(sound, pace / RUSHED_WORDS_PER_MINUTE),
    }
    for aim, faulty in faults.items():
        if (before := _hear(_perceive(faulty))).words:
            span = _whole(before)
            found = compare(AIMS[aim], before, Sentence(span.start, span.end, sentence.text), take)
            yield f"Planted fault mended, {aim}", found.verdict.value


def _actor(first: Clip, second: Clip) -> Outcomes:
    text = first.labels["text"]
    original, take = (_hear(_perceive(clip.sound()), text) for clip in (first, second))
    yield from _unchanged("Said twice", original, _whole(original), take)


def _unchanged(case: str, original: Speaker, sentence: Sentence, take: Speaker) -> Outcomes:
    found = compare(EVERY_GAUGE, original, sentence, take)
    yield case, _accepted(found)
    for row in found.rows:
        yield f"{case}, {row.gauge.name}", row.verdict.value


def _accepted(found: Comparison) -> str:
    return "compared" if found.rows else found.message


def _said_twice(clips: list[Clip]) -> list[list[Clip]]:
    groups = defaultdict(list)
    for clip in clips:
        if clip.labels["emotion"] in ("neutral", "calm"):
            names = ("speaker", "emotion", "intensity", "text")
            groups[tuple(clip.labels[name] for name in names)].append(clip)
    return [group for group in groups.values() if len(group) == 2]


def _whole(speaker: Speaker) -> Sentence:
    talk = speaker.turns[0]
    return Sentence(talk.start, talk.end, " ".join(word.text for word in speaker.words))


def _perceive(sound: np.ndarray) -> SoundTracks:
    samples = (sound.clip(-1, 1) * 32767).astype(np.int16)
    tracks = _perception().perceive(SoundSegment(0.0, len(sound) / SAMPLE_RATE, samples))
    assert isinstance(tracks, SoundTracks)
    return tracks


def _hear(tracks: SoundTracks, text: str | None = None) -> Speaker:
    return sound_findings([tracks], MediaInfo(tracks.end, None, None), Brief(text))


if __name__ == "__main__":
    main()
