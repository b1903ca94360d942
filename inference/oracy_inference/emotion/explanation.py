"""The `emotion` endpoint's second call: where a state is plainest, and what supports it there."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
import torch
from scipy.special import softmax

from oracy_inference.emotion.attribution import keypoint_attribution, towards
from oracy_inference.emotion.evidence import STATE_OF_EMOTION, STATES
from oracy_inference.emotion.model import served_model
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.posture import ROWS_PER_STEP, Input
from oracy_inference.emotion.reading import LEAST_QUALITY, POSTURE_CUES, Reading
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.emotion.smile import smiling
from oracy_inference.emotion.states import LEAST_EVIDENCE_SHARE
from oracy_inference.emotion.strength import bell, running_share
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.schema.evidence import Explanation, ExplanationRequest
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, Channel, Evidence, State, StateName

SMOOTHING_SECONDS = 0.5  # the Gaussian's deviation
# The gate credits the face with its share of a state that only the voice showed. So the face
# counts as evidence only where it gives that state's emotion an even chance by itself.
LEAST_OWN_CHANCE = 1 / len(FACE_EMOTIONS)
EMOTION_OF_STATE = {state: emotion for emotion, state in STATE_OF_EMOTION.items()} | {
    StateName.FOCUS: Emotion.NEUTRAL
}

PoseScore = Callable[[torch.Tensor], torch.Tensor]


def explain(request: ExplanationRequest) -> list[Explanation]:
    is_fitted = served_model().knows_states
    # Finding the pulse is most of the work, and under the table it changes no network's gradient.
    reading = Reading(request.recording, with_pulse=is_fitted)
    _, support = reading.support()
    chances = np.sum(list(support.values()), axis=0)
    kind = _FromFit if is_fitted else _FromTable
    return [
        kind(reading, stretch).explanation(chances[:, STATES.index(stretch.state)])
        for stretch in request.stretches
    ]


class _Explainer(ABC):
    """Masks and weights have a row for each step of the recording."""

    def __init__(self, reading: Reading, stretch: State) -> None:
        self._reading, self._stretch = reading, stretch
        self._face = reading.streams[Channel.FACE]
        self._times = np.arange(len(self._face.quality)) * TIMELINE_STEP_SECONDS

    def explanation(self, chances: np.ndarray) -> Explanation:
        start, end, times = self._stretch.start, self._stretch.end, self._times
        inside = np.flatnonzero((times > start - TIMELINE_STEP_SECONDS) & (times <= end))
        shows = self._face_shows() & (self._face.quality >= LEAST_QUALITY)
        # A step's neighbours count too, so that the frames around the peak show the same.
        around = running_share((chances + shows)[inside], 3)
        peak = inside[np.lexsort((around, shows[inside]))[-1]]
        nearness = as_tensor(bell(times - times[peak], SMOOTHING_SECONDS))
        reach = TIMELINE_STEP_SECONDS / 2 if shows[peak] else TIMELINE_STEP_SECONDS
        return Explanation(
            float(np.clip(times[peak] - reach, start, end)),
            float(np.clip(times[peak] + reach, start, end)),
            self._expression(nearness).tolist() if shows[peak] else [],
            self._keypoints(peak, nearness),
        )

    def _keypoints(self, peak: int, nearness: torch.Tensor) -> dict[str, float]:
        sequence = self._reading.channels.pose.values
        seen = sequence[peak * ROWS_PER_STEP :][:ROWS_PER_STEP, :, Input.SEEN].max(axis=0)
        score = self._pose_score(peak, nearness) if seen.any() else None
        if score is None:
            return {}
        shares = keypoint_attribution(self._reading.model.pose, sequence, score) * seen
        return {
            each.name.lower(): round(float(shares[each] / shares.max()), 2)
            for each in Keypoint
            if seen[each] and shares.any()
        }

    @abstractmethod
    def _face_shows(self) -> np.ndarray:
        """Where the face network itself speaks for the state."""

    @abstractmethod
    def _expression(self, nearness: torch.Tensor) -> np.ndarray:
        """Weights on its logits."""

    @abstractmethod
    def _pose_score(self, peak: int, nearness: torch.Tensor) -> PoseScore | None:
        """From the pose network's logits to the state's support, or None if it gave none."""


class _FromTable(_Explainer):
    """The table names its evidence, and so the output of each network that counts."""

    def _face_shows(self) -> np.ndarray:
        emotion = EMOTION_OF_STATE[self._stretch.state]
        if Evidence.EXPRESSION not in self._stretch.evidence or emotion not in FACE_EMOTIONS:
            return np.zeros(len(self._times), bool)
        own = softmax(self._face.values, axis=1)[:, FACE_EMOTIONS.index(emotion)]
        return np.asarray(
            (own >= LEAST_OWN_CHANCE) | (smiling(self._face) & (emotion == Emotion.HAPPY))
        )

    def _expression(self, nearness: torch.Tensor) -> np.ndarray:
        return towards(EMOTION_OF_STATE[self._stretch.state])

    def _pose_score(self, peak: int, nearness: torch.Tensor) -> PoseScore | None:
        cues = [POSTURE_CUES[each] for each in self._stretch.evidence if each in POSTURE_CUES]
        return (lambda logits: nearness @ logits[:, cues[0]]) if cues else None


class _FromFit(_Explainer):
    """A fitted model names no evidence, so the state's own gradient is followed back."""

    def _face_shows(self) -> np.ndarray:
        return self._leans(Channel.FACE)

    def _expression(self, nearness: torch.Tensor) -> np.ndarray:
        logits = as_tensor(self._face.values).requires_grad_()
        (gradient,) = torch.autograd.grad(self._score(Channel.FACE, logits, nearness), logits)
        return np.asarray((nearness @ gradient).cpu().numpy())

    def _pose_score(self, peak: int, nearness: torch.Tensor) -> PoseScore | None:
        if not self._leans(Channel.POSE)[peak]:
            return None
        return lambda logits: self._score(Channel.POSE, logits, nearness)

    def _score(self, channel: Channel, logits: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        with torch.backends.cudnn.flags(enabled=False):  # its LSTM has gradients only in training
            fused = self._reading.fuse({channel: logits})
        return weights @ fused.logits[0].log_softmax(dim=-1)[:, STATES.index(self._stretch.state)]

    def _leans(self, channel: Channel) -> np.ndarray:
        """Where the channel has a say, and its network alone gives over an even chance."""
        if self._stretch.weights.get(channel, 0) < LEAST_EVIDENCE_SHARE:
            return np.zeros(len(self._times), bool)
        column = list(self._reading.model.fusion.layout.widths).index(channel)
        fused = self._reading.fuse({}, with_signs=False)
        alone = fused.alone[0, :, column].detach().softmax(dim=-1).cpu().numpy()
        return np.asarray(alone[:, STATES.index(self._stretch.state)] > 1 / len(STATES))
