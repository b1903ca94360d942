"""Narrows the library, in the same way for the page and the API."""

from collections.abc import Iterable, Mapping

from django.db.models import TextChoices
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from oracy_backend.library.selectors import Entry
from oracy_inference.feedback.templates import LONGEST

MOST_SEARCH_WORDS = 8


class Only(TextChoices):
    CHANGED = "changed", _("Changed by your school")
    OWN = "own", _("Added by your school")
    OFF = "off", _("Switched off")
    DISPUTED = "disputed", _("Marked as not right by learners")
    BROKEN = "broken", _("Needs repair")


def filter_entries(
    entries: Iterable[Entry],
    disputes: Mapping[str, int],
    search: str = "",
    topic: str = "",
    kind: str = "",
    only: str = "",
) -> list[Entry]:
    """An entry must hold every word of `search`, whatever its case and punctuation."""
    words = [_fold(word) for word in search.split()[:MOST_SEARCH_WORDS]]
    return [
        entry
        for entry in entries
        if topic in ("", entry.fields["topic"])
        and kind in ("", entry.fields["kind"])
        and _is_among(only, entry, disputes)
        and (not words or _holds(entry, words))
    ]


def _is_among(only: str, entry: Entry, disputes: Mapping[str, int]) -> bool:
    applies: dict[str, bool] = {
        Only.CHANGED: entry.is_changed,
        Only.OWN: entry.is_own,
        Only.OFF: entry.is_off,
        Only.DISPUTED: entry.id in disputes,
        Only.BROKEN: entry.needs_repair,
    }
    return applies.get(only, True)


def _holds(entry: Entry, words: list[str]) -> bool:
    text = _fold(" ".join([entry.id, *(entry.fields[name] for name in ("on", *LONGEST))]))
    return all(word in text for word in words)


def _fold(text: str) -> str:
    return slugify(text, allow_unicode=True)
