"""`oracy evaluate states`: who is called nervous or tired, through the whole pipeline.

Each recording stands alone, with no baseline from earlier ones. That is the hardest case.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.schema.emotions import Emotion
from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.report import Span, StateName
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, Split, by_speaker, read_clips
from oracy_inference.training.footage import film, read_photo
from oracy_inference.training.pose.blinks import CODING, HOLD_SECONDS, with_blink_held
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import rounded
from oracy_inference.training.voice.corpora import EMODB, LEARNERS, RAVDESS, read_acted
from oracy_inference.training.work import in_parallel

UNSURE = "unsure"
PHOTO_SECONDS = 5
MOMENT_SECONDS = 0.1


def evaluate(data: Path, _seed: int) -> Figures:
    ears = Ears(with_cues=True)
    parts = (learner_figures, photograph_figures, acted_fear_figures, video_figures)
    return {name: value for part in parts for name, value in part(ears, data, "dev").items()}


def learner_figures(ears: Ears, data: Path, split: Split) -> Figures:
    """Shares are of the time that they speak."""
    people = by_speaker(read_clips(data / LEARNERS, split, ["age", "sex"]))
    talks = in_parallel("Hearing learners", partial(_joined, ears), people)

    def groups(clip: Clip) -> list[str]:
        age, sex = "children" if clip.is_child else "adults", "female" if clip.is_female else "male"
        return [age, sex, f"{age}, {sex}"]

    counts = [_in_states(talk, _speaking(talk)) for talk in talks]
    return {"learners": _by_group([person[0] for person in people], counts, groups)}


def photograph_figures(ears: Ears, data: Path, split: Split) -> Figures:
    photos = read_clips(data / "london-faces", split, ["expression", "gender", "ethnicity"])

    def watch(photo: Clip) -> RecordingTracks:
        return film(ears, [read_photo(photo.path)] * PHOTO_SECONDS * CODING.rate, CODING)

    def groups(photo: Clip) -> list[str]:
        return [photo.labels[column] or "not given" for column in ("gender", "ethnicity")]

    figures: Figures = {}
    for name, expression in ("resting_faces", "neutral"), ("smiling_faces", "smiling"):
        chosen = [photo for photo in photos if photo.labels["expression"] == expression]
        counts = list(map(_in_states, in_parallel("Filming photographs", watch, chosen)))
        figures[name] = _by_group(chosen, counts, groups)
    return figures


def acted_fear_figures(ears: Ears, data: Path, split: Split) -> Figures:
    """Each actor's fear joined, and nothing else. Shares are of the whole time, silences too."""
    counts = {}
    for corpus in RAVDESS, EMODB:
        acted = read_acted(data, corpus, split)
        people = by_speaker(each.clip for each in acted if each.emotion == Emotion.FEARFUL)
        talks = in_parallel("Hearing acted fear", partial(_joined, ears), people)
        counts[corpus] = list(map(_in_states, talks))
    counts["all"] = counts[RAVDESS] + counts[EMODB]
    return {"acted_fear": {name: _summary(each) for name, each in counts.items()}}


def video_figures(ears: Ears, data: Path, split: Split) -> Figures:
    """Real clips as they are, and those with a blink again, with the blink held."""
    clips = read_clips(data / "people-video", split)
    recorded = in_parallel("Watching video", ears.watch_file, [clip.path for clip in clips])

    def hold_blink(clip: Clip) -> RecordingTracks | None:
        frames = with_blink_held(ears, clip)
        return film(ears, frames, CODING) if frames else None

    closure = _moments(Span(HOLD_SECONDS, 2 * HOLD_SECONDS))
    held = filter(None, in_parallel("Holding blinks", hold_blink, clips))
    return {
        "unlabelled_video": _summary(list(map(_in_states, recorded))),
        "long_eye_closures": _summary([_in_states(tracks, closure) for tracks in held]),
    }


def _joined(ears: Ears, clips: Sequence[Clip]) -> RecordingTracks:
    return ears.hear(np.concatenate([clip.sound() for clip in clips]))


def _moments(span: Span) -> np.ndarray:
    return np.arange(span.start + MOMENT_SECONDS / 2, span.end, MOMENT_SECONDS)


def _speaking(tracks: RecordingTracks) -> np.ndarray:
    moments = _moments(Span(0, tracks.media.duration))
    rows = np.concatenate([part.voice.time[part.voice.speaking] for part in tracks.sound])
    return moments[np.isin(moments // VOICE_ROW_SECONDS, (rows / VOICE_ROW_SECONDS).round())]


def _in_states(tracks: RecordingTracks, moments: np.ndarray | None = None) -> Counter[str]:
    """How many of `moments`, by default the whole recording's, fall in each state."""
    if moments is None:
        moments = _moments(Span(0, tracks.media.duration))
    counts: Counter[str] = Counter()
    for state in read_emotion(EmotionRequest(tracks)).estimate.states:
        counts[state.state] += int(((moments >= state.start) & (moments < state.end)).sum())
    counts[UNSURE] = len(moments) - counts.total()
    return counts


def _troubled(counts: Counter[str]) -> float:
    return (counts[StateName.NERVOUSNESS] + counts[StateName.FATIGUE]) / max(counts.total(), 1)


def _summary(recordings: Sequence[Counter[str]]) -> Figures:
    whole = sum(recordings, Counter())
    return {
        "recordings": len(recordings),
        **{str(name): rounded(count / whole.total()) for name, count in whole.most_common()},
        "troubled": rounded(_troubled(whole)),
        "most_troubled_recording": rounded(max(map(_troubled, recordings), default=np.nan)),
    }


def _by_group(
    people: Sequence[Clip],
    recordings: Sequence[Counter[str]],
    groups: Callable[[Clip], Iterable[str]],
) -> Figures:
    members = defaultdict(list)
    for person, recording in zip(people, recordings, strict=True):
        for group in "all", *groups(person):
            members[group].append(recording)
    return {group: _summary(members[group]) for group in sorted(members)}
