"""The table from named evidence to the five states. `docs/emotion.md` gives it in words.

No data here is labelled with the states, so every line of it is an assumption.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from oracy_inference.schema.emotions import Emotion
from oracy_inference.schema.report import Channel, Evidence, StateName

STATES = list(StateName)

# What each source gives each state at each step, [steps, STATES]. Together they are probabilities.
Source = tuple[Channel, Evidence | None]
Support = dict[Source, np.ndarray]

# Any other emotion supports no state, and so makes a stretch unsure.
STATE_OF_EMOTION = {
    Emotion.NEUTRAL: StateName.NEUTRAL,
    Emotion.HAPPY: StateName.CONFIDENCE,
    Emotion.FEARFUL: StateName.NERVOUSNESS,
    Emotion.BORED: StateName.FATIGUE,
}
EMOTION_EVIDENCE = {Channel.FACE: Evidence.EXPRESSION, Channel.VOICE: Evidence.VOICE}
# With a slight smile or a steady gaze, a neutral manner is more than neutral. The first wins.
NEUTRAL_BECOMES = {Evidence.EXPRESSION: StateName.CONFIDENCE, Evidence.GAZE: StateName.FOCUS}
PLAIN_STRENGTH = 0.5


@dataclass(frozen=True)
class Sign:
    """At full strength, it moves `share` of all the probability to `state`."""

    channel: Channel
    state: StateName
    share: float


# The pose and the pulse have many innocent causes, so even together they never decide a state.
SIGNS = {
    Evidence.PULSE: Sign(Channel.PULSE, StateName.NERVOUSNESS, 0.15),
    Evidence.FIDGETING: Sign(Channel.POSE, StateName.NERVOUSNESS, 0.25),
    Evidence.SLUMP: Sign(Channel.POSE, StateName.FATIGUE, 0.25),
    Evidence.YAWNS: Sign(Channel.FACE, StateName.FATIGUE, 0.8),
    Evidence.EYE_CLOSURE: Sign(Channel.FACE, StateName.FATIGUE, 0.9),
}


def support_from_table(
    emotions: Mapping[str, np.ndarray],
    weights: Mapping[Channel, np.ndarray],
    strengths: Mapping[Evidence, np.ndarray],
) -> Support:
    """All arrays are [steps]: the fused probabilities, the gate's weights, and the signs."""
    states = np.zeros((len(emotions[Emotion.NEUTRAL]), len(STATES)))
    for emotion, state in STATE_OF_EMOTION.items():
        states[:, STATES.index(state)] = emotions[emotion]
    neutral, halves = STATES.index(StateName.NEUTRAL), {}
    for evidence, state in NEUTRAL_BECOMES.items():  # the manner keeps half of the credit
        holds = strengths[evidence] >= PLAIN_STRENGTH
        halves[evidence] = _all_for(state, states[:, neutral] * holds / 2)
        states[holds, neutral] = 0
        states += halves[evidence]
    support: Support = {
        (channel, evidence): weights[channel][:, np.newaxis] * states
        for channel, evidence in EMOTION_EVIDENCE.items()
    }
    for evidence, half in halves.items():
        support[Channel.FACE, evidence] = support.get((Channel.FACE, evidence), 0) + half
    for evidence, sign in SIGNS.items():
        moved = sign.share * strengths[evidence]
        support = {source: each * (1 - moved[:, np.newaxis]) for source, each in support.items()}
        support[sign.channel, evidence] = _all_for(sign.state, moved)
    return support


def support_from_fit(states: np.ndarray, weights: Mapping[Channel, np.ndarray]) -> Support:
    """For a model that was fitted to the states, which cannot name its evidence."""
    return {(channel, None): each[:, np.newaxis] * states for channel, each in weights.items()}


def _all_for(state: StateName, probability: np.ndarray) -> np.ndarray:
    return np.outer(probability, [each == state for each in STATES])
