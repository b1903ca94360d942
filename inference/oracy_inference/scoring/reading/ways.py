"""Words that may rightly be said in more than one way."""

import re
from functools import lru_cache
from itertools import islice, product

from oracy_inference.scoring.language.spelling import american, in_full, readings
from oracy_inference.scoring.phones import spoken_words

_SIGNS = {"&": "and", "%": "percent", "+": "plus", "=": "equals", "@": "at", "°": "degrees"}
_MONEY = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}
SIGNS = "".join(_SIGNS | _MONEY)
_ABBREVIATIONS = {
    short: [full.replace("_", " ") for full in fulls]
    for short, *fulls in (
        entry.split(":")
        for entry in """mr:mister mrs:missus ms:miz dr:doctor:drive st:saint:street mt:mount rd:road
        prof:professor etc:et_cetera vs:versus km:kilometers kg:kilograms cm:centimeters
        mm:millimeters ml:milliliters ft:feet lb:pounds mph:miles_per_hour:miles_an_hour jr:junior
        ave:avenue feb:february aug:august sept:september oct:october nov:november dec:december
        e.g:for_example:e_g i.e:that_is:i_e a.m:ay_em p.m:p_m pm:p_m ii:the_second:two
        iii:the_third:three iv:the_fourth:four vi:the_sixth:six vii:the_seventh:seven
        viii:the_eighth:eight""".split()  # noqa: SIM905
    )
}
_TWO_SOUNDS = """read live lives wind winds wound lead leads tear tears bow bows row rows sow close
use uses used excuse abuse house minute present presents record records object objects desert
content contract conduct produce project projects subject perfect permit refuse rebel dove bass
separate estimate graduate polish resume invalid increase progress suspect export import address
tomato tomatoes either neither schedule vitamin vitamins herb herbs garage route vase zebra zebras
leisure privacy advertisement mobile yoghurt yogurt banana bananas often aunt aunts z ate been
can't dance dancing bath path grass glass glasses class fast last past ask asked after half laugh
laughed plant plants castle answer rather chance"""
TWO_SOUNDS = frozenset(_TWO_SOUNDS.split())
MOST_WAYS = 12
_SHORTHAND = re.compile(rf"[\d{SIGNS}]|^\W*(?:[A-Za-z]\.){{2}}")
_PRICE = re.compile(rf"([{''.join(_MONEY)}])(\d[\d,]*)(?:\.(\d\d))?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)")
_DECADE = re.compile(r"(\d+0)'?s")
_NUMBER_AND_UNIT = re.compile(r"(?<=\d)(?!(?:st|nd|rd|th|s)\b)(?=[a-z])")


def is_shorthand(written: str) -> bool:
    """A number, a sign or an abbreviation."""
    return bool(_SHORTHAND.search(written)) or ".".join(spoken_words(written)) in _ABBREVIATIONS


def has_other_sound(word: str) -> bool:
    """Its meaning or the speaker's country may give it another sound than eSpeak's."""
    return word in TWO_SOUNDS


@lru_cache(maxsize=10_000)
def ways_to_say(written: str) -> list[tuple[str, ...]]:
    """The usual way first."""
    if not is_shorthand(written):
        return [tuple(spoken_words(written))]
    if (short := ".".join(spoken_words(written))) in _ABBREVIATIONS:
        return [tuple(full.split()) for full in _ABBREVIATIONS[short]]
    text = _PRICE.sub(lambda price: f"{price[2]} {_MONEY[price[1]]} {price[3] or ''}", written)
    text = re.sub(f"[{SIGNS}]", lambda sign: f" {(_SIGNS | _MONEY)[sign[0]]} ", text)
    parts = map(_ways_of_part, spoken_words(_NUMBER_AND_UNIT.sub(" ", text.lower())))
    return [tuple(" ".join(way).split()) for way in islice(product(*parts), MOST_WAYS)]


def same_words(written: list[str], heard: list[str]) -> bool:
    """But for spelling, spaces and short forms."""
    return not _spellings(written).isdisjoint(_spellings(heard))


def _spellings(words: list[str]) -> set[str]:
    def forms(word: str) -> list[str]:
        stem, _, ending = word.rpartition("'")
        fulls = {"s": ("is", "has", "us"), "d": ("would", "had")}.get(ending, ()) if stem else ()
        informal = {"gonna": "goingto", "wanna": "wantto", "an": "a"}.get(word, word)
        return [informal, "".join(in_full(word)), *(stem + full for full in fulls)]

    choices = [dict.fromkeys(american(f).replace("'", "") for f in forms(w)) for w in words]
    return set(map("".join, islice(product(*choices), MOST_WAYS)))


def _ways_of_part(part: str) -> list[str]:
    if clock := _CLOCK.fullmatch(part):
        return _times(int(clock[1]), int(clock[2]))
    if decade := _DECADE.fullmatch(part):
        return [re.sub("y$", "ie", way) + "s" for way in _ways_of_part(decade[1])]
    ways = _ABBREVIATIONS.get(part) or [" ".join(way) for way in readings(part)]
    is_year = re.fullmatch(r"1[1-9]\d\d|20[1-9]\d", part)
    return sorted(ways, key=lambda way: "thousand" in way) if is_year else ways


def _times(hour: int, minute: int) -> list[str]:
    def say(number: int) -> str:
        return " ".join(readings(str(number))[0])

    if not minute:
        return [f"{say(hour)} o'clock", say(hour)]
    apart = min(minute, abs(60 - minute))
    amount = {15: "quarter", 30: "half"}.get(apart, say(apart))
    side, nearest = ("past", hour) if minute <= 30 else ("to", hour + 1)
    return [
        f"{say(hour)} {'oh ' * (minute < 10)}{say(minute)}",
        f"{amount} {side} {say(nearest % 12 or 12)}",
    ]
