"""The forms of a word that count as a use of it."""

from dataclasses import dataclass
from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas

from oracy_inference.scoring.language.spelling import american

# The dictionary lists these as forms of a shorter word, but they are often words of their own.
_ALSO_OTHER_WORDS = """left ground rose bit wound lay shot stuck drunk building meeting feeling
painting drawing training parking living setting ending opening saying dressing meaning landing
following crossing missing warning recording lives leaves means remains"""
# And these nearly always are.
_OTHER_WORDS = """evening wedding clothing clothes bedding housing marketing engineering lighting
interesting interested boring bored exciting excited amazing tired tiring pleased supposed willing
born bore crew feed media could might would should number cooler lighter stranger dryer later latest
latter more most glasses goods shorts news customs manners blues"""
ALSO_OTHER_WORDS = frozenset(_ALSO_OTHER_WORDS.split())
OTHER_WORDS = frozenset(_OTHER_WORDS.split())
COMPARED_FROM = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
VERB_TAGS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")


@dataclass(frozen=True)
class Forms:
    """All spelled by `american`."""

    sure: frozenset[str]
    as_verb: frozenset[str] = frozenset()  # "I left", but not "turn left"
    as_noun: frozenset[str] = frozenset()  # "the leaves", but not "she leaves"


@lru_cache(maxsize=5_000)
def forms_of(word: str) -> Forms:
    """A form that the teacher chose, such as "went" or "bigger", stands only for itself."""
    table = getAllInflections(word) | getAllInflections(american(word))
    if not table:
        return Forms(frozenset(map(american, {word, *_other_number(word)})))
    sure = {word, f"{word}'s"}
    as_verb: set[str] = set()
    as_noun: set[str] = set()
    for tag, forms in table.items():
        for form in set(forms) - OTHER_WORDS - {word}:
            if form in ALSO_OTHER_WORDS:
                (as_verb if tag in VERB_TAGS else as_noun).add(form)
            elif COMPARED_FROM.get(form, word) == word:
                sure.add(form)
    if "VBZ" in table:
        as_noun -= set(table["VBZ"])  # "the leaves" are not the plural of "leave"
    return Forms(*(frozenset(map(american, group)) for group in (sure, as_verb, as_noun)))


def _other_number(word: str) -> tuple[str, ...]:
    """The singular of "apples", and the plural of a word too new for the dictionary."""
    lemmas = getAllLemmas(word)
    if not lemmas and word.isalpha() and len(word) > 3:
        return (f"{word}s", f"{word}'s")
    singulars = {lemma for group in lemmas.values() for lemma in group}
    return (
        tuple(singulars) if word.endswith("s") and "NOUN" in lemmas and len(singulars) == 1 else ()
    )


def is_verb(word: str) -> bool:
    return "VB" in getAllInflections(word)
