"""From written words to the sounds of English, by eSpeak's American rules and dictionary.

eSpeak keeps global state, so call it from one thread at a time.
"""
# ruff: noqa: RUF001  (phonetic symbols look like Latin letters)

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from piper.phonemize_espeak import EspeakPhonemizer

from oracy_inference.schema.report import Word

BLANK = 0  # no new phone, in CTC
_VOWELS = {
    "AA": "ɑ a",
    "AE": "æ",
    "AH": "ʌ ə ɐ",
    "AO": "ɔ o",
    "AW": "aʊ",
    "AY": "aɪ",
    "EH": "ɛ e",
    "ER": "ɜ ɚ ɜɹ ɚɹ",
    "EY": "eɪ",
    "IH": "ɪ ᵻ",
    "IY": "i",
    "OW": "oʊ",
    "OY": "ɔɪ",
    "UH": "ʊ",
    "UW": "u",
}
_CONSONANTS = {
    "B": "b",
    "CH": "tʃ",
    "D": "d",
    "DH": "ð",
    "F": "f",
    "G": "ɡ",
    "HH": "h",
    "JH": "dʒ",
    "K": "k x",
    "L": "l ɬ",
    "M": "m",
    "N": "n",
    "NG": "ŋ",
    "P": "p",
    "R": "ɹ r",
    "S": "s",
    "SH": "ʃ",
    "T": "t ɾ ʔ",
    "TH": "θ",
    "V": "v",
    "W": "w",
    "Y": "j",
    "Z": "z",
    "ZH": "ʒ",
}
PHONES = ("-", *_VOWELS, *_CONSONANTS)
VOWELS = frozenset(map(PHONES.index, _VOWELS))

_PHONE_OF = {
    symbol: PHONES.index(name)
    for name, symbols in (_VOWELS | _CONSONANTS).items()
    for symbol in symbols.split()
}
_SYMBOL = re.compile("|".join(sorted(_PHONE_OF, key=len, reverse=True)))
_SYLLABIC = re.compile("(.)\u0329")
_WORD = re.compile(r"\d+(?:[.,:]\d+)+[^\W_]*|[^\W_]+(?:'[^\W_]+)*")
_TYPED_AS = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("\u00ad\u200b\u2060\ufeff"))
LONGEST_WORD = 40
_espeak = EspeakPhonemizer()


def spoken_words(text: str) -> list[str]:
    """In lower case and without punctuation. "Well-known" is two words, and "3.5" is one."""
    return _WORD.findall(unicodedata.normalize("NFKC", text.translate(_TYPED_AS)).lower())


def transcribed_words(words: Iterable[Word]) -> list[str]:
    return spoken_words(" ".join(word.text for word in words))


@lru_cache(maxsize=50_000)
def pronounce(word: str) -> tuple[int, ...]:
    """Indices into `PHONES` for one of `spoken_words`. Empty for a word in another script."""
    if not re.search("[a-z0-9]", unicodedata.normalize("NFD", word)):
        return ()
    if word == "a":  # alone, eSpeak says the letter
        return (PHONES.index("AH"),)
    sentences = _espeak.phonemize("en-us", word[:LONGEST_WORD])
    symbols = "".join(symbol for sentence in sentences for symbol in sentence).replace("ː", "")
    return tuple(_PHONE_OF[symbol] for symbol in _SYMBOL.findall(_SYLLABIC.sub(r"ə\1", symbols)))
