"""`oracy evaluate emotion`: how the served estimates agree with videos labelled with states."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.emotion.evidence import STATES
from oracy_inference.emotion.states import UNSURE
from oracy_inference.schema.estimate import EARLIER_RECORDINGS, Baseline, EmotionRequest
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import NoRowsError, read_rows
from oracy_inference.training.emotion.videos import read_videos
from oracy_inference.training.fusion.fitting import UNLABELLED
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import mean, rounded
from oracy_inference.training.work import in_parallel


def evaluate(data: Path, _seed: int) -> Figures:
    videos = read_videos(data, "dev")
    paths = [video.path for video in videos]
    watched = in_parallel("Watching the videos", Ears(with_cues=True).watch_file, paths)
    baselines: defaultdict[str, list[Baseline]] = defaultdict(list)
    guesses = []
    for video, tracks in zip(videos, watched, strict=True):
        earlier = baselines[video.speaker]
        answer = read_emotion(EmotionRequest(tracks, earlier[:EARLIER_RECORDINGS]))
        earlier.insert(0, answer.baseline)
        guesses.append(np.full(len(video.labels), UNSURE))
        for state in answer.estimate.states:
            first, after = np.ceil(np.array([state.start, state.end]) / TIMELINE_STEP_SECONDS)
            guesses[-1][int(first) : int(after)] = STATES.index(state.state)
    labels = np.concatenate([video.labels for video in videos])
    labels, guessed = labels[labels != UNLABELLED], np.concatenate(guesses)[labels != UNLABELLED]
    return {
        "labelled_seconds": len(labels) * TIMELINE_STEP_SECONDS,
        "speakers_also_in_train": len({video.speaker for video in videos} & _train_speakers(data)),
        "accuracy": rounded(mean(guessed == labels)),
        "unsure": rounded(mean(guessed == UNSURE)),
        "accuracy_where_sure": rounded(mean((guessed == labels)[guessed != UNSURE])),
        "recall": {
            str(state): rounded(mean(guessed[labels == index] == index))
            for index, state in enumerate(STATES)
        },
    }


def _train_speakers(data: Path) -> set[str]:
    try:
        return {row["speaker"] for row in read_rows(data, "train", ["speaker"])}
    except NoRowsError:
        return set()
