"""Times and numbers, as a learner reads them."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _


def clock(seconds: float) -> str:
    """A position in a recording, as players show it: 0:07, 12:30 or 1:02:03."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def tenths(number: float) -> str:
    return number_format(round(float(number), 1), 1)


def percent(share: float) -> str:
    return _("%(number)d%%") % {"number": round(share * 100)}


def length_in_words(seconds: float) -> str:
    minutes, second = divmod(max(1, round(seconds)), 60)
    if minutes:
        return _("%(minutes)d min %(seconds)d s") % {"minutes": minutes, "seconds": second}
    return _("%(seconds)d s") % {"seconds": second}
