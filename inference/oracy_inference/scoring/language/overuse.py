"""All-purpose words that a speaker leans on."""

from collections import defaultdict
from collections.abc import Iterator

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Event, EventKind, Word
from oracy_inference.scoring.language.forms import forms_of
from oracy_inference.scoring.language.sentences import are_sure
from oracy_inference.scoring.language.tokens import Token
from oracy_inference.scoring.phones import spoken_words

# A closed list, because any other word that keeps coming may be what the talk is about.
_ALL_PURPOSE = """very really quite just actually basically literally totally maybe like love good
nice great cool fun funny bad big beautiful happy interesting amazing awesome important delicious
thing things stuff"""
ALL_PURPOSE = frozenset(_ALL_PURPOSE.split())
FEWEST_TIMES = 5
LEAST_SHARE = 0.04


def overused_words(tokens: list[Token], brief: Brief) -> Iterator[Event]:
    asked = set(spoken_words(" ".join([brief.topic or "", *brief.target_words])))
    uses: dict[str, list[Word]] = defaultdict(list)
    for token in tokens:
        if token.text in ALL_PURPOSE:
            uses[token.text].append(token.word)
    for text, words in uses.items():
        is_often = len(words) >= max(FEWEST_TIMES, LEAST_SHARE * len(tokens))
        if is_often and are_sure(words) and asked.isdisjoint(forms_of(text).sure):
            shown = max(words[len(words) // 2 :], key=lambda word: word.probability)
            yield Event(shown.start, shown.end, EventKind.OVERUSED_WORD, {"times": len(words)})
