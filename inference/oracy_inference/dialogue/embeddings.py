"""Sentence embeddings: texts that mean much the same point much the same way."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from oracy_inference.pretrained.embeddings import EMBEDDINGS, NETWORK_FILE, TOKENIZER_FILE
from oracy_inference.runtime import one_thread_session

MOST_TOKENS = 256


@cache
def _loaded() -> tuple[Tokenizer, onnxruntime.InferenceSession]:
    folder = EMBEDDINGS.fetch()
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer, one_thread_session(folder / NETWORK_FILE, optimise=False)


def embed(texts: Iterable[str]) -> np.ndarray:
    """[texts, 384], each of length 1. In a batch, 8-bit rounding would let texts affect others."""
    return unit(np.stack([_mean_of_tokens(text) for text in texts]))


def unit(vectors: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def _mean_of_tokens(text: str) -> np.ndarray:
    tokenizer, network = _loaded()
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    mean: np.ndarray = network.run(None, inputs)[0][0].mean(axis=0)
    return mean
