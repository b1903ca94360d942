"""A segment of sound in, its tracks out."""

import numpy as np

from oracy_inference.perception.readers import Readers
from oracy_inference.perception.sound.cepstrum import cepstrum, crossings
from oracy_inference.perception.sound.listener import Listener
from oracy_inference.perception.sound.neighbours import NEIGHBOURS_FILE
from oracy_inference.perception.sound.pitch import PITCH_MODEL, track_pitch
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.perception.sound.tones import Passage, passages_of, read_tones
from oracy_inference.perception.sound.transcript import transcribe
from oracy_inference.perception.sound.voice import VOICE_MODEL, as_rows, track_voice
from oracy_inference.schema.media import SoundSegment
from oracy_inference.schema.sound_tracks import SoundCues, SoundTracks
from oracy_inference.weights import weights_version


def perceive_sound(
    segment: SoundSegment,
    recogniser: Recogniser,
    listener: Listener,
    readers: Readers | None = None,
) -> SoundTracks:
    rows = as_rows(segment.samples.astype(np.float32) / 32768)
    voice = track_voice(rows, segment.start)
    transcript = transcribe(rows, voice, recogniser)
    pitch = track_pitch(rows, voice)
    utterances = []
    passages: list[Passage] = []
    for heard in listener.listen(rows, voice):
        utterances.append(heard.utterance)
        if readers:
            passages += passages_of(heard, voice, pitch)
    cues = None
    if readers:
        cues = SoundCues(read_tones(passages, readers.voices), cepstrum(rows), crossings(rows))
    return SoundTracks(
        start=segment.start,
        end=segment.end,
        voice=voice,
        pitch=pitch,
        words=transcript.words,
        other_language=transcript.other_language,
        models={
            "voice": VOICE_MODEL,
            "words": recogniser.version,
            "neighbours": weights_version(NEIGHBOURS_FILE),
            "pitch": PITCH_MODEL,
            "scores": listener.version,
        },
        utterances=utterances,
        cues=cues,
    )
