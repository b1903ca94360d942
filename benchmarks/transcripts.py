"""Word errors and pace error on learners: `python -m benchmarks.transcripts DATA_FOLDER`.

Each `speechocean762` dev speaker's sentences are joined into one talk of up to 30 s, which goes
through the serving code.
"""

import csv
import re
from collections import defaultdict
from pathlib import Path

import click
import jiwer
import numpy as np
from faster_whisper import decode_audio

from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo, SoundSegment
from oracy_inference.schema.report import Measure, Speaker
from oracy_inference.schema.tracks import gather_tracks
from oracy_inference.scoring.endpoint import score

TALK_SECONDS = 30


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    folder, perception = data / "speechocean762", Perception()
    groups: dict[str, list[tuple[str, Speaker]]] = defaultdict(list)
    with click.progressbar(_talks(folder), label="Speakers") as talks:
        for talk in talks:
            found = _analyse(perception, [folder / row["file"] for row in talk])
            text = " ".join(row["text"] for row in talk)
            for group in ("all", "children" if int(talk[0]["age"]) < 18 else "adults"):
                groups[group].append((text, found))
    for group, results in groups.items():
        said = [_plain(text) for text, _ in results]
        heard = [_plain(" ".join(word.text for word in found.words)) for _, found in results]
        pace_errors = [
            abs(len(found.words) / len(text.split()) - 1)
            for text, found in results
            if Measure.WORDS_PER_MINUTE in found.measures
        ]
        click.echo(
            f"{group}: {len(results)} speakers, word error rate {jiwer.wer(said, heard):.1%};"
            f" pace given for {len(pace_errors)}, off by {np.median(pace_errors):.1%} at the median"
            f" and {np.percentile(pace_errors, 90):.1%} at the 90th percentile"
        )


def _talks(folder: Path) -> list[list[dict[str, str]]]:
    by_speaker: dict[str, list[dict[str, str]]] = defaultdict(list)
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        for row in csv.DictReader(labels):
            if row["split"] == "dev":
                talk = by_speaker[row["speaker"]]
                if sum(float(clip["seconds"]) for clip in (*talk, row)) < TALK_SECONDS - 0.1:
                    talk.append(row)
    return list(by_speaker.values())


def _analyse(perception: Perception, clips: list[Path]) -> Speaker:
    waveform = np.concatenate([decode_audio(str(clip)) for clip in clips])
    seconds = len(waveform) / SAMPLE_RATE
    tracks = perception.perceive(SoundSegment(0.0, seconds, (waveform * 32767).astype(np.int16)))
    media = MediaInfo(duration=seconds, picture=None, sound=SoundInfo("opus", SAMPLE_RATE))
    return score(gather_tracks(media, [tracks]), Brief())


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z']+", text.lower()))


if __name__ == "__main__":
    main()
