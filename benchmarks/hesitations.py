"""Fillers, repeats and restarts: `python -m benchmarks.hesitations DATA_FOLDER`.

Each `speechocean762` speaker's sentences are joined into a talk. Whatever is found in the talks of
fluent readers is taken for a false alarm, and the same talks are heard again with hesitations
planted in them. Halting readers really do hesitate, so their rate is only an upper bound.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import click
import numpy as np

from benchmarks.planting import KINDS, plant
from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.media import SAMPLE_RATE, SoundSegment
from oracy_inference.schema.report import Event, EventKind, Span
from oracy_inference.schema.sound_tracks import SoundTracks
from oracy_inference.scoring.language.hesitations import hesitations
from oracy_inference.scoring.phone_track import english_phones
from oracy_inference.scoring.phones import spoken_words
from oracy_inference.scoring.placing import place_words
from oracy_inference.scoring.sound.speech import Speech, join_speech
from oracy_inference.training.data import Clip, Split, read_clips
from oracy_inference.training.sounds import babble, mixed

FLUENT, HALTING = 8.0, 6.0
TALK_SECONDS = 22  # so that it still fits a segment after planting
NEAR_SECONDS = 0.3
NEIGHBOURS_QUIETER_DB = 15

Talk = tuple[np.ndarray, str, Speech]  # the sound, the text that was read, and what was heard


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "train"]), default="dev")
@click.option("--speakers", default=24, help="The most speakers in each group.")
def main(data: Path, split: Split, speakers: int) -> None:
    clips = read_clips(data / "speechocean762", split)
    fluent = list(heard_talks(clips, lambda fluency: fluency >= FLUENT, speakers))
    halting = list(heard_talks(clips, lambda fluency: fluency <= HALTING, speakers))
    groups = {"Fluent": fluent, "Halting": halting, "Fluent, in a class": list(in_class(fluent))}
    for name, talks in groups.items():
        found = Counter(event.kind for *_, speech in talks for event in found_in(speech))
        minutes = sum(speech.talk.seconds for *_, speech in talks) / 60
        counts = ", ".join(f"{found[kind]} {kind}s" for kind in KINDS)
        click.echo(f"{name}: {counts} in {minutes:.1f} minutes of {len(talks)} speakers")
    results = [(found_in(speech), planted) for speech, planted in planted_talks(fluent)]
    for kind in KINDS:
        recalled = [_is_among(e, found) for found, true in results for e in _of(kind, true)]
        right = [_is_among(e, true) for found, true in results for e in _of(kind, found)]
        click.echo(
            f"Planted {kind}s: {sum(recalled)} of {len(recalled)} found;"
            f" {sum(right)} of the {len(right)} reported were planted as such"
        )
    real = [any(_is_near(e, other) for other in true) for found, true in results for e in found]
    click.echo(f"Of any kind, {sum(real)} of the {len(real)} reported were planted")


def heard_talks(clips: list[Clip], suits: Callable[[float], bool], most: int) -> Iterator[Talk]:
    suited = [clip for clip in clips if suits(clip.number("fluency"))]
    people = sorted({clip.speaker for clip in suited})
    for speaker in np.random.default_rng(0).permutation(people)[:most]:
        own = [clip for clip in suited if clip.speaker == speaker]
        talk = own[: np.searchsorted(np.cumsum([c.number("seconds") for c in own]), TALK_SECONDS)]
        sound = np.concatenate([clip.sound() for clip in talk])
        if (speech := hear(sound)).words:
            yield sound, " ".join(clip.labels["text"] for clip in talk), speech


def in_class(talks: list[Talk]) -> Iterator[Talk]:
    random = np.random.default_rng(0)
    for place, (sound, text, _) in enumerate(talks):
        neighbours = babble([talks[place - back][0] for back in (1, 2)], len(sound), random)
        noisy = mixed(sound, neighbours, NEIGHBOURS_QUIETER_DB)
        if (speech := hear(noisy)).words:
            yield noisy, text, speech


def planted_talks(talks: list[Talk]) -> Iterator[tuple[Speech, list[Event]]]:
    random = np.random.default_rng(0)
    for sound, text, speech in talks:
        track = english_phones(speech)
        words = [word for word in place_words(track, spoken_words(text)) if word]
        changed, planted = plant(sound, track, words, random)
        changed = changed[: 29 * SAMPLE_RATE]
        yield hear(changed), [event for event in planted if event.end < 28]


def hear(sound: np.ndarray) -> Speech:
    samples = (sound.clip(-1, 1) * 32767).astype(np.int16)
    tracks = _perception().perceive(SoundSegment(0.0, len(sound) / SAMPLE_RATE, samples))
    assert isinstance(tracks, SoundTracks)
    return join_speech([tracks])


def found_in(speech: Speech) -> list[Event]:
    return hesitations(speech, english_phones(speech), None)


_perception = cache(Perception)


def _of(kind: EventKind, events: list[Event]) -> list[Event]:
    return [event for event in events if event.kind == kind]


def _is_among(event: Event, others: list[Event]) -> bool:
    return any(_is_near(event, other) for other in _of(event.kind, others))


def _is_near(event: Event, other: Event) -> bool:
    return Span(event.start - NEAR_SECONDS, event.end + NEAR_SECONDS).overlaps(other)


if __name__ == "__main__":
    main()
