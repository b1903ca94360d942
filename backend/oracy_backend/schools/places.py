"""Countries and time zones to choose from."""

from functools import cache
from zoneinfo import available_timezones

import pycountry


@cache
def country_choices() -> list[tuple[str, str]]:
    names = {
        country.alpha_2: getattr(country, "common_name", country.name)
        for country in pycountry.countries
    }
    return sorted(names.items(), key=lambda choice: choice[1])


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    zones = available_timezones() - {"localtime", "Factory"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]
