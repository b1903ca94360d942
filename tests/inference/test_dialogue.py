import io

import numpy as np
from faster_whisper import decode_audio

from oracy_inference.dialogue.embeddings import embed
from oracy_inference.dialogue.voice import say_word
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.scoring.phones import spoken_words


def test_model_words_are_small_and_can_be_understood():
    words = ["elephant", "yellow", "question"]
    files = [say_word(word) for word in words]
    assert all(len(file) < 10_000 for file in files)
    sound = np.concatenate([np.pad(decode_audio(io.BytesIO(file)), 4000) for file in files])
    assert spoken_words(" ".join(word.text for word in Recogniser().hear(sound).words)) == words


def test_a_word_sounds_the_same_however_it_is_typed():
    assert say_word("US") == say_word("\ufeff“us,” ") == say_word("[[us]]") != say_word("u s")


def test_the_words_before_choose_between_two_sounds():
    assert say_word("read", after="I have") != say_word("read", after="I like to")
    assert say_word("table", after="on the") == say_word("table")


def test_an_endless_word_is_cut_short():
    assert len(say_word("la" * 50_000)) < 50_000


def test_embeddings_follow_meaning():
    dog, puppy, tax = embed(["my dog barks", "The puppy is noisy.", "income tax " * 1000])
    assert dog @ puppy > dog @ tax + 0.3
