"""Piper's synthetic voice, for model pronunciations and sample recordings."""

import io
import json
from functools import cache, lru_cache

import av
import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from oracy_inference.pretrained.voice import VOICE, VOICE_FILE
from oracy_inference.scoring.phones import LONGEST_WORD, spoken_words

VOICE_RATE = 22_050
WORD_SLOWNESS = 1.3
MARGIN_SECONDS = 0.1  # some players swallow the start of a sound
MP3_BITS_PER_SECOND = 40_000


@cache
def _voice() -> PiperVoice:
    model = VOICE.fetch() / VOICE_FILE
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Optimising this graph triples the time to load it, and it runs no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model, options), config)


def synthesise(text: str, slowness: float, volume: float) -> np.ndarray:
    """float32 [n] at `VOICE_RATE`. The voice's randomness is off, so it is the same every time."""
    style = SynthesisConfig(length_scale=slowness, noise_scale=0, noise_w_scale=0, volume=volume)
    sentences = [chunk.audio_float_array for chunk in _voice().synthesize(text, style)]
    return np.concatenate([silence(0), *sentences])


def silence(seconds: float) -> np.ndarray:
    return np.zeros(round(seconds * VOICE_RATE), np.float32)


@lru_cache(maxsize=256)
def say_word(text: str) -> bytes:
    """An MP3 of one word, however it is typed. In capitals, eSpeak would spell "US" out."""
    word = " ".join(spoken_words(text))[:LONGEST_WORD]
    margin = silence(MARGIN_SECONDS)
    return _mp3(np.concatenate([margin, synthesise(f"{word}.", WORD_SLOWNESS, 0.8), margin]))


def _mp3(sound: np.ndarray) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", "mp3", {"id3v2_version": "0", "write_xing": "0"}) as container:
        stream = container.add_stream(
            "mp3", VOICE_RATE, layout="mono", bit_rate=MP3_BITS_PER_SECOND
        )
        samples = av.AudioFrame.from_ndarray(sound[np.newaxis], format="flt", layout="mono")
        samples.sample_rate, samples.pts = VOICE_RATE, 0
        container.mux(stream.encode(samples))
        container.mux(stream.encode())
    return file.getvalue()
