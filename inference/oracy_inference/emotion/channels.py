"""Puts a recording's cues on one grid of steps, as the fusion network and the states read them."""

from dataclasses import dataclass

import numpy as np

from oracy_inference.emotion.posture import posture_input
from oracy_inference.emotion.pulse import Pulse, find_pulse
from oracy_inference.emotion.signs import face_signs
from oracy_inference.emotion.streams import Stream, face_stream, step_times, voice_stream
from oracy_inference.schema.picture_tracks import SkinTrack
from oracy_inference.schema.report import Evidence
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.picture.clarity import blurred, too_dark
from oracy_inference.scoring.picture.learner import follow_learner
from oracy_inference.scoring.timeline import lane

FACE_SIGNS = (Evidence.EYE_CLOSURE, Evidence.YAWNS, Evidence.GAZE)
MOST_SPOILT_SHARE = 0.5


@dataclass(frozen=True)
class Channels:
    face: Stream
    voice: Stream  # held through pauses for breath, or there the face alone would decide
    speaking: np.ndarray
    pose: Stream  # its values are keypoints, several rows to a step
    pulse: Pulse
    signs: dict[Evidence, np.ndarray]  # [steps], 0-1

    @property
    def sign_columns(self) -> np.ndarray:
        return np.stack([self.signs[name] for name in FACE_SIGNS], axis=1)


def read_channels(tracks: RecordingTracks, *, with_pulse: bool = True) -> Channels:
    learner = follow_learner(tracks.picture, tracks.media.duration)
    times = step_times(learner.end)
    voice = voice_stream(tracks.tones, times)
    speaking = voice.quality > 0
    # What the report calls dark or blurry is not read: such a face can look afraid.
    spoilt = too_dark(learner) | blurred(learner)
    clear = np.array(lane(learner.time, 1.0 * spoilt, learner.end), float) < MOST_SPOILT_SHARE
    signs = {name: np.nan_to_num(each) * clear for name, each in face_signs(learner).items()}
    signs[Evidence.YAWNS] *= ~speaking  # a long open vowel is no yawn
    face = face_stream(learner.expression, times)
    return Channels(
        face.only(clear),
        voice.held(),
        speaking,
        Stream(*posture_input(learner)),
        find_pulse(learner.skin if with_pulse else SkinTrack.from_rows([]), learner.end),
        signs,
    )
