"""Whether faults planted in real clips get a moment: `python -m benchmarks.faults DATA_FOLDER`.

Each clip is analysed untouched, with each fault that it can hold, and with all of them at once.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from scipy.signal import resample_poly

from benchmarks.spoiling import FAULTS, Footage, plant
from oracy_cli.sample_clip import FRAMES_PER_SECOND, write_clip
from oracy_inference.dialogue.voice import VOICE_RATE
from oracy_inference.feedback.report import write_report
from oracy_inference.feedback.templates import shipped_templates
from oracy_inference.perception.sound.voice import as_rows, track_any_voice
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.schema.report import Event, EventKind, Span, Speaker
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.endpoint import score
from oracy_inference.training.data import Clip, Split, by_speaker, read_clips
from oracy_inference.training.footage import read_frames
from oracy_inference.training.serving import Ears

NEAR_SECONDS = 2.0
CLIP_SECONDS = 21
SHORTEST_VIDEO_SECONDS = 15
MARGIN_SECONDS = 1.0
MARGIN_ROWS = 8  # around each sentence, so that joining them plants no pause


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "train"]), default="dev")
@click.option("--talks", default=20, help="How many learners' talks to use.")
def main(data: Path, split: Split, talks: int) -> None:
    ears, random = Ears(), np.random.default_rng(0)
    for name, clips in (("Videos", videos(data, split)), ("Talks", learners(data, split, talks))):
        tried: Counter[str] = Counter()
        shown: Counter[str] = Counter()
        for footage in clips:
            for case, has_moment in outcomes(ears, footage, random):
                tried[case] += 1
                shown[case] += has_moment
        for case in sorted(tried):
            click.echo(f"{name}, {case}: a moment in {shown[case]} of {tried[case]}")


def outcomes(
    ears: Ears, footage: Footage, random: np.random.Generator
) -> Iterator[tuple[str, bool]]:
    untouched = analyse(ears, footage)
    for kind in plantable(footage, untouched):
        yield f"{kind}, untouched", bool(moment_starts(untouched, kind))
    for spoilt, planted in spoilings(footage, untouched, random):
        speaker = analyse(ears, spoilt)
        for fault in planted:
            company = "alone" if len(planted) == 1 else "with the others"
            yield f"{fault.kind}, {company}", is_pointed_at(fault, speaker)


def plantable(footage: Footage, untouched: Speaker) -> list[EventKind]:
    """Speech in another language is not judged, so it gets no faults."""
    return [
        kind
        for kind, fault in FAULTS.items()
        if (footage.frames if fault.needs_picture else untouched.words)
    ]


def spoilings(
    footage: Footage, untouched: Speaker, random: np.random.Generator
) -> Iterator[tuple[Footage, list[Event]]]:
    kinds = plantable(footage, untouched)
    (whole,) = untouched.turns or [Span(0, footage.seconds)]
    within = Span(whole.start + MARGIN_SECONDS, whole.end - MARGIN_SECONDS)
    for chosen in [[kind] for kind in kinds] + [kinds] * (kinds == list(FAULTS)):
        yield plant(footage, chosen, within, random)


def moment_starts(speaker: Speaker, kind: EventKind) -> list[float]:
    templates = {template.id for template in shipped_templates() if template.on == kind}
    return [moment.start for moment in speaker.feedback if moment.template in templates]


def is_pointed_at(fault: Event, speaker: Speaker) -> bool:
    starts = moment_starts(speaker, fault.kind)
    return any(abs(start - fault.start) <= NEAR_SECONDS for start in starts)


def analyse(ears: Ears, footage: Footage) -> Speaker:
    tracks, brief = perceive(ears, footage), Brief()
    return write_report(tracks, score(tracks, brief), brief).speakers[0]


def perceive(ears: Ears, footage: Footage) -> RecordingTracks:
    if not footage.frames:
        return ears.hear(footage.sound)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        write_clip(path, footage.frames, resample_poly(footage.sound, VOICE_RATE, SAMPLE_RATE))
        return ears.watch_file(path)


def videos(data: Path, split: Split) -> Iterator[Footage]:
    """The long clips, and each of the first two GRID sentences said over and over."""
    clips = read_clips(data / "people-video", split)
    long = [clip for clip in clips if clip.number("seconds") >= SHORTEST_VIDEO_SECONDS]
    return map(filmed, long + [clip for clip in clips if clip.labels["text"]][:2])


def filmed(clip: Clip) -> Footage:
    frames = read_frames(clip.path, FRAMES_PER_SECOND, CLIP_SECONDS)
    sound = np.resize(clip.sound(), len(frames) * SAMPLE_RATE // FRAMES_PER_SECOND)
    times = round(CLIP_SECONDS * FRAMES_PER_SECOND / len(frames))
    return Footage(np.tile(sound, times), frames * times)


def learners(data: Path, split: Split, most: int) -> Iterator[Footage]:
    """One `speechocean762` speaker's sentences in each talk, whatever their fluency."""
    people = by_speaker(read_clips(data / "speechocean762", split))
    for person in np.random.default_rng(0).permutation(len(people))[:most]:
        talk = Footage(np.empty(0, np.float32), [])
        for clip in people[person]:
            if talk.seconds < CLIP_SECONDS:
                talk += Footage(_trimmed(clip.sound()), [])
        yield talk


def _trimmed(sound: np.ndarray) -> np.ndarray:
    rows = as_rows(sound)
    if not (spoken := np.flatnonzero(track_any_voice(rows, 0).speaking)).size:
        return sound[:0]
    return rows[max(spoken[0] - MARGIN_ROWS, 0) : spoken[-1] + MARGIN_ROWS].ravel()


if __name__ == "__main__":
    main()
