"""Countries and time zones to choose from."""

import gettext
from functools import cache
from zoneinfo import available_timezones

import pycountry
from django.utils.translation import get_language, to_locale

_EU = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK"
# Åland, and the outermost regions of France. Those of Spain and Portugal have no codes.
_EU_WITH_OWN_CODES = "AX GF GP MF MQ RE YT"
# Svalbard is outside the EEA, but shares its code with Jan Mayen, which is inside.
_REST_OF_EEA = "IS LI NO SJ"
EU_AND_EEA = frozenset(f"{_EU} {_EU_WITH_OWN_CODES} {_REST_OF_EEA}".split())


def country_choices() -> list[tuple[str, str]]:
    return _countries_in(get_language() or "en")


@cache
def _countries_in(language: str) -> list[tuple[str, str]]:
    locale = "zh_CN" if language == "zh-hans" else to_locale(language)
    catalogue = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [locale], fallback=True)
    names = {
        country.alpha_2: catalogue.gettext(getattr(country, "common_name", country.name))
        for country in pycountry.countries
    }
    # This encoding keeps Latin letters in order, and puts common Chinese characters in Pinyin's.
    return sorted(names.items(), key=lambda choice: choice[1].encode("gb18030"))


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    zones = available_timezones() - {"localtime", "Factory"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]
