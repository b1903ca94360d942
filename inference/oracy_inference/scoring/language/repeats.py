"""Words said twice, and words begun and then begun again."""

from collections.abc import Iterator, Sequence

from oracy_inference.schema.report import Event, EventKind
from oracy_inference.scoring.language.echoes import LONGEST_REPEAT_WORDS, echo_before
from oracy_inference.scoring.language.tokens import Token
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.placing import PlacedWord

MOST_SHORTFALL_A_PHONE = 4.0
RIVAL_WORDS = 2
_MEANT_TWICE = """very really so no yes yeah bye ha la had that many much long big far okay blah
zero oh one two three four five six seven eight nine ten twenty"""
MEANT_TWICE = frozenset(_MEANT_TWICE.split())

Words = Sequence[tuple[Token, PlacedWord]]


def written_repeats(words: Words, text: str) -> Iterator[Event]:
    """`text` is what there was to read, as `spoken_words` with a space on each side of each."""
    said = [(token, word) for token, word in words if not token.is_filler]
    plain = [token.text for token, _ in said]
    for first in range(len(said)):
        for after in range(first + 1, min(first + LONGEST_REPEAT_WORDS + 1, len(said))):
            once = plain[first:after]
            both = said[first : 2 * after - first]
            if once == plain[after : 2 * after - first] and not _is_meant(once, text):
                if _is_stumble([token for token, _ in both]) and all(_is_clear(w) for _, w in both):
                    yield Event(
                        both[0][0].word.start, said[after - 1][0].word.end, EventKind.REPEAT
                    )
                break


def _is_stumble(both: list[Token]) -> bool:
    """Not "I like it. It is big", "too bad, too bad!" or "fifty-fifty"."""
    last, again = both[len(both) // 2 - 1], both[len(both) // 2]
    can_end = last.text in ("it", "you", "her", "this", "there") or last.word.text[-1] != ","
    return not (both[-1].closes or (last.closes and can_end) or last.word is again.word)


def _is_clear(word: PlacedWord) -> bool:
    """On hard speech Whisper loops, and writes words that were never said."""
    return word.shortfall <= MOST_SHORTFALL_A_PHONE * len(word.phones)


def _is_meant(once: list[str], text: str) -> bool:
    is_chain = len(once) == 2 and once[1] == "and"  # "wait and wait and wait"
    return is_chain or MEANT_TWICE.issuperset(once) or f" {' '.join(once * 2)} " in text


def heard_repeats(track: PhoneTrack, words: Words, text: str) -> Iterator[Event]:
    placed = [word for _, word in words]
    echoes = [echo_before(track, placed, place) for place in range(len(placed))]
    for place, echo in enumerate(echoes):
        # The same spare sound can be read into the words on each side.
        rivals = filter(None, echoes[max(place - RIVAL_WORDS, 0) : place + RIVAL_WORDS + 1])
        if echo is None or any(rival.likelier_by > echo.likelier_by for rival in rivals):
            continue
        if not echo.words:
            yield Event(echo.span.start, echo.span.end, EventKind.RESTART)
        elif not _is_meant([token.text for token, _ in words[place : place + echo.words]], text):
            yield Event(echo.span.start, echo.span.end, EventKind.REPEAT)
