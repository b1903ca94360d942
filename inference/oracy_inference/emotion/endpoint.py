"""The `emotion` endpoint: TorchServe and `oracy analyze` both call this."""

import numpy as np

from oracy_inference.emotion.reading import LEAST_QUALITY, Reading
from oracy_inference.emotion.states import find_states
from oracy_inference.emotion.streams import Stream, over_gaps
from oracy_inference.schema.estimate import Curve, EmotionAnswer, EmotionRequest, Estimate
from oracy_inference.schema.report import Channel, Topic
from oracy_inference.schema.translation import gettext_noop

NOTHING_TO_READ = gettext_noop("We could not see or hear you well enough to guess how you felt.")
UNSURE = gettext_noop("We were not sure how you felt, so we did not guess.")


def read_emotion(request: EmotionRequest) -> EmotionAnswer:
    reading = Reading(request)
    model, channels, streams = reading.model, reading.channels, reading.streams
    probabilities, support = reading.support()
    face, voice = streams[Channel.FACE], streams[Channel.VOICE].only(channels.speaking)
    clear = {name: streams[name].quality >= LEAST_QUALITY for name in (Channel.FACE, Channel.VOICE)}
    fitted = [each for name, each in clear.items() if name in model.fusion.layout.widths]
    known = over_gaps(np.any(fitted, axis=0))
    estimate = Estimate(
        find_states(support, known, request.tracks.media.duration),
        pulse_bpm=channels.pulse.bpm,
        models={"emotion": reading.baseline.model},
    )
    if not estimate.states:
        estimate.not_measured[Topic.EMOTION] = (
            UNSURE if np.any([*clear.values()]) else NOTHING_TO_READ
        )
    if channels.pulse.reason:
        estimate.not_measured[Topic.PULSE] = channels.pulse.reason
    fused = Stream(probabilities, known)
    curve = Curve(fused.where_known(), face.where_known(), voice.where_known())
    return EmotionAnswer(estimate, reading.baseline, curve)
