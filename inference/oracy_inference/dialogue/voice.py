"""Piper's synthetic voices, for model pronunciations and sample recordings."""

import io
import json
from functools import cache, lru_cache
from itertools import chain

import av
import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.pretrained.voice import WORD_VOICE
from oracy_inference.runtime import one_thread_session
from oracy_inference.scoring.phones import LONGEST_WORD, spoken_words

VOICE_RATE = 22_050
WORD_SLOWNESS = 1.2
MARGIN_SECONDS = 0.1  # some players swallow the start of a sound
MP3_BITS_PER_SECOND = 40_000
RESPELLED = {"live": "liv"}  # at the end of a phrase, eSpeak never takes it for the verb


@cache
def _loaded(voice: Pretrained) -> PiperVoice:
    (model,) = voice.fetch().rglob("*.onnx")
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
    return PiperVoice(one_thread_session(model, optimise=False), config)


def synthesise(voice: Pretrained, text: str, slowness: float, volume: float) -> np.ndarray:
    """float32 [n] at `VOICE_RATE`. The voice's randomness is off, so it is the same every time."""
    style = SynthesisConfig(length_scale=slowness, noise_scale=0, noise_w_scale=0, volume=volume)
    sentences = [chunk.audio_float_array for chunk in _loaded(voice).synthesize(text, style)]
    return np.concatenate([silence(0), *sentences])


def silence(seconds: float) -> np.ndarray:
    return np.zeros(round(seconds * VOICE_RATE), np.float32)


@lru_cache(maxsize=256)
def say_word(text: str, after: str = "") -> bytes:
    """An MP3 of one word. The text that it comes `after` tells "have read" from "to read"."""
    word = _plain(text)[:LONGEST_WORD]
    phonemes = _phonemes(RESPELLED.get(word, word), _plain(after)[-LONGEST_WORD:])
    sound = synthesise(WORD_VOICE, f"[[{phonemes}.]]", WORD_SLOWNESS, volume=0.8)
    margin = silence(MARGIN_SECONDS)
    return _mp3(np.concatenate([margin, sound, margin]))


def _plain(text: str) -> str:
    """In capitals, eSpeak would spell "US" out."""
    return " ".join(spoken_words(text))


def _phonemes(word: str, after: str) -> str:
    alone, before, together = (
        "".join(chain.from_iterable(_loaded(WORD_VOICE).phonemize(text))).split()
        for text in (word, after, f"{after} {word}")
    )
    # eSpeak runs some small words into one, as in "of the".
    is_apart = len(together) == len(before) + len(alone)
    return " ".join(together[len(before) :] if is_apart else alone)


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
