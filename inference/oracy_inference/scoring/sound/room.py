"""Other people's speech that only the whole recording gives away.

In a segment where the learner says next to nothing, the loudest neighbour passes for the learner.
"""

import numpy as np
from msgspec.structs import replace

from oracy_inference.rows import level_db, within
from oracy_inference.schema.report import Span
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, SoundTracks

FEWEST_LEARNER_SECONDS = 3.0  # so that one shout does not set the learner's level
FEWEST_OTHERS_SECONDS = 1.0  # to tell their level by
FAINT_DB = 8.0
LIKE_THE_ROOM_DB = 5.0
BESIDE_ROWS = 25
AROUND_A_VOWEL_ROWS = 6


def without_neighbours(segments: list[SoundTracks]) -> list[SoundTracks]:
    """Speech as faint as the voices heard in the learner's pauses is more of those voices."""
    voices = [segment.voice for segment in segments]
    talks = [
        (voice, level_db(voice.loudness_db[voice.speaking]))
        for voice in voices
        if voice.speaking.sum() * VOICE_ROW_SECONDS >= FEWEST_LEARNER_SECONDS
    ]
    if not talks:
        return segments
    learner_db = max(level for _, level in talks)
    loud = [voice for voice, level in talks if level > learner_db - FAINT_DB]
    clear_db = learner_db - FAINT_DB / 2
    loudness = np.concatenate([voice.loudness_db for voice in loud])
    speaking = np.concatenate([voice.speaking for voice in loud])
    others = np.concatenate([voice.others for voice in loud])
    # Neighbours are heard right beside the learner's loud speech. A voice that has faded is not.
    beside = within(loudness > clear_db, BESIDE_ROWS)
    pauses_db = loudness[beside & ~speaking]
    faded = speaking & ~within(loudness > learner_db - FAINT_DB, BESIDE_ROWS)
    if not pauses_db.size or others.sum() <= faded.sum():
        return segments
    room_db = level_db(pauses_db)
    if others.sum() * VOICE_ROW_SECONDS >= FEWEST_OTHERS_SECONDS:
        room_db = max(room_db, level_db(loudness[others]))
    faint_db = min(learner_db - FAINT_DB, room_db + LIKE_THE_ROOM_DB)
    return [
        _only_louder_than(segment, clear_db)
        if voice.speaking.any() and level_db(voice.loudness_db[voice.speaking]) < faint_db
        else segment
        for segment, voice in zip(segments, voices, strict=True)
    ]


def _only_louder_than(segment: SoundTracks, decibels: float) -> SoundTracks:
    voice, pitch = segment.voice, segment.pitch
    speaking = voice.speaking & within(voice.loudness_db > decibels, AROUND_A_VOWEL_ROWS)

    def is_kept(span: Span) -> bool:
        first, after = np.searchsorted(voice.time, [span.start - VOICE_ROW_SECONDS / 2, span.end])
        return bool(2 * speaking[first:after].sum() > voice.speaking[first:after].sum())

    voiced = speaking[np.searchsorted(voice.time, pitch.time, side="right") - 1]
    return replace(
        segment,
        voice=replace(voice, speaking=speaking, others=(voice.others | voice.speaking) & ~speaking),
        pitch=replace(
            pitch, hertz=np.where(voiced, pitch.hertz, np.nan), quality=pitch.quality * voiced
        ),
        words=[word for word in segment.words if word.checked or is_kept(word)],
        other_language=[span for span in segment.other_language if is_kept(span)],
    )
