"""One way to write words that have several, for comparing them."""

import re
import unicodedata

from oracy_inference.scoring.phones import spoken_words

_PAIRS = """mum:mom mummy:mommy grey:gray tyre:tire programme:program jewellery:jewelry cosy:cozy
pyjama:pajama practise:practice licence:license defence:defense offence:offense maths:math ok:okay
aeroplane:airplane aluminium:aluminum moustache:mustache doughnut:donut yoghurt:yogurt plough:plow
mould:mold sceptical:skeptical traveller:traveler marvellous:marvelous woollen:woolen chilli:chili
skilful:skillful enrol:enroll fulfil:fulfill ageing:aging judgement:judgment omelette:omelet
counsellor:counselor disc:disk axe:ax kerb:curb manoeuvre:maneuver encyclopaedia:encyclopedia"""
_AMERICAN = dict(pair.split(":") for pair in _PAIRS.split())
_RULES = (
    (re.compile(r"([aeiou][^aeiou]+i?)our"), r"\1or"),  # colour, but not four
    (re.compile(r"(?<=\w{3})([iy])s(e[dsr]?|ing|ations?)$"), r"\1z\2"),
    (re.compile(r"(?<=[bt])re(s?)$"), r"er\1"),
    (re.compile(r"(?<=log)ue(s?)$"), r"\1"),
)
_NUMBER = re.compile(r"([0-9]{1,9})(st|nd|rd|th)?")
_SHORT_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_ODD_SHORT_FORMS = {"can't": "can not", "cannot": "can not", "won't": "will not"}


def american(word: str) -> str:
    """A key for comparing, which need not be a real word: "surprise" becomes "surprize"."""
    word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))  # café
    if (stem := word.removesuffix("s")) in _AMERICAN:
        return _AMERICAN[stem] + word[len(stem) :]
    word = _AMERICAN.get(word, word)
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


def in_full(word: str) -> list[str]:
    """The words that a short form such as "I'm" stands for."""
    if word in _ODD_SHORT_FORMS:
        return _ODD_SHORT_FORMS[word].split()
    for short, full in _SHORT_FORMS.items():
        if word.endswith(short):
            return [word.removesuffix(short), full]
    return [word]


def readings(word: str) -> list[list[str]]:
    """The ways to say a word. The recogniser spells numbers out, and a teacher may not."""
    if not (number := _NUMBER.fullmatch(word.replace(",", ""))):
        return [in_full(word)]
    from num2words import num2words  # it loads every language that it knows

    styles = ["ordinal"] if number[2] else ["cardinal", "year"]
    said = [" ".join(spoken_words(num2words(int(number[1]), to=style))) for style in styles]
    said += [text.replace(" and ", " ") for text in said]
    said += [re.sub("^one (?=hundred|thousand|million)", "a ", text) for text in said]
    return [text.split() for text in dict.fromkeys(said)]
