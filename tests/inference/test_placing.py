import itertools

import numpy as np
import pytest

from oracy_inference.schema.sound_tracks import Utterance
from oracy_inference.scoring.alignment import best_phones, force_align, path_log_probability
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.phones import BLANK, PHONES, pronounce, spoken_words
from oracy_inference.scoring.placing import place_words

WORDS = spoken_words("my little brother plays football with seven friends after school")


def utterance(start, words):
    """Each phone is one sure row and three blanks."""
    said = [row for word in words for phone in pronounce(word) for row in (BLANK, phone, 0, 0)]
    phones = np.full((len(said), len(PHONES)), -9.0, np.float16)
    phones[np.arange(len(said)), said] = 0
    return Utterance(start, phones, np.zeros(4), 25.0)


@pytest.mark.parametrize(
    "typed",
    [
        "We didn't go, did we?",
        "WE DIDN\u2019T GO \u2014 DID WE",
        "\ufeff“We\u00a0didn\u00b4t\r\ngo” did\u200b we…",
    ],
)
def test_text_gives_the_same_words_however_it_was_typed(typed):
    assert spoken_words(typed) == ["we", "didn't", "go", "did", "we"]


@pytest.mark.parametrize(
    ("word", "phones"),
    [("a", "AH"), ("it", "IH T"), ("button", "B AH T AH N"), ("12", "T W EH L V"), ("你好", "")],
)
def test_words_become_phones(word, phones):
    assert " ".join(PHONES[phone] for phone in pronounce(word)) == phones


@pytest.mark.parametrize("phones", [[1], [1, 2], [2, 2], [1, 2, 1]])
def test_alignment_is_the_best_of_all_paths(phones):
    log_probability = np.log(np.random.default_rng(1).dirichlet(np.ones(3), 6))
    best = max(
        log_probability[np.arange(6), path].sum()
        for path in itertools.product(range(3), repeat=6)
        if best_phones(np.eye(3)[list(path)])[0].tolist() == phones
    )
    path = force_align(log_probability, phones)
    assert path_log_probability(log_probability, phones, path).sum() == pytest.approx(best)


def test_phones_that_cannot_fit_are_not_aligned():
    assert force_align(np.zeros((2, 3)), [1, 1]) is None
    assert place_words(PhoneTrack([utterance(0, ["my"])]), WORDS) == [None] * len(WORDS)


def test_words_keep_their_places_through_ten_minutes():
    random = np.random.default_rng(0)
    sentences = [random.permutation(WORDS).tolist() for _ in range(120)]
    heard = [[*sentence[:4], "zoo", *sentence[5:]] for sentence in sentences]
    track = PhoneTrack([utterance(5.0 * at, words) for at, words in enumerate(heard)])
    placed = place_words(track, [word for sentence in sentences for word in sentence])
    assert [word.span.end // 5 for word in placed] == np.repeat(range(120), len(WORDS)).tolist()
    shortfalls = np.reshape([word.shortfall for word in placed], (120, -1))
    assert (shortfalls.argmax(axis=1) == 4).mean() > 0.9
    assert not shortfalls[:, [0, 1, 8, 9]].any()


def test_a_word_in_another_script_has_no_place():
    placed = place_words(PhoneTrack([utterance(1, WORDS[:2])]), [WORDS[0], "你好", WORDS[1]])
    assert [word is None for word in placed] == [False, True, False]
    assert 1 <= placed[0].span.start < placed[0].span.end <= placed[2].span.start
