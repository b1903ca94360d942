"""Reads each channel against the person's own baseline, over this and earlier recordings."""

from collections.abc import Sequence

import numpy as np

from oracy_inference.emotion.baseline import find_neutral, normalised
from oracy_inference.emotion.channels import Channels
from oracy_inference.emotion.model import EmotionModel, model_version
from oracy_inference.emotion.streams import Stream
from oracy_inference.schema.estimate import Baseline, Neutral
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, Channel

PLAIN_RISE_BPM = 20.0


def against_baseline(
    model: EmotionModel, channels: Channels, earlier: Sequence[Baseline]
) -> tuple[dict[Channel, Stream], Baseline]:
    """The face's and voice's logits and the pulse's rise, and this recording's own baseline."""
    own = Baseline(model_version(), {})

    def neutrals(channel: Channel) -> list[Neutral]:
        usable = (each.channels for each in (own, *earlier) if each.model == own.model)
        return [each[channel] for each in usable if channel in each]

    streams = {}
    # A smile can be of any size, so it tells nothing of the resting face behind it.
    for channel, stream, network, displacements in (
        (Channel.FACE, channels.face, model.face, None),
        (Channel.VOICE, channels.voice, model.voice, model.voice.displacements.cpu().numpy()),
    ):
        population, seen = network.neutral.cpu().numpy(), stream.quality > 0
        counted = channels.speaking if channel == Channel.VOICE else seen
        logits = stream.values.copy()
        seconds = (stream.quality * counted)[seen] * TIMELINE_STEP_SECONDS
        if seen.any():
            before = neutrals(channel)
            if neutral := find_neutral(logits[seen], seconds, population, before, displacements):
                own.channels[channel] = neutral
            logits[seen] = normalised(logits[seen], population, neutrals(channel))
        streams[channel] = Stream(logits, stream.quality)

    bpm = channels.pulse.by_step
    felt, rise = np.isfinite(bpm), np.zeros((len(bpm), 1), np.float32)
    if felt.any():
        felt_seconds = float(felt.sum() * TIMELINE_STEP_SECONDS)
        own.channels[Channel.PULSE] = Neutral([float(np.nanmedian(bpm))], felt_seconds)
        usual = np.median([each.mean for each in neutrals(Channel.PULSE)])
        rise[felt, 0] = (bpm[felt] - usual) / PLAIN_RISE_BPM
    streams[Channel.PULSE] = Stream(rise, channels.pulse.quality * felt)
    return streams, own
