"""Finding people by a name, however it is typed. `names.js` does the same within a page."""

import unicodedata

from django.db.models import QuerySet

from oracy_backend.schools.models import Person

MAX_WORDS = 8
# Modifier letters are left out: some apostrophes are among them.
LETTERS_AND_DIGITS = {"Ll", "Lu", "Lo", "Nd"}
# Unicode does not split these into a plain letter and a mark.
PLAIN_LETTERS = str.maketrans(
    {"đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "ł": "l", "ø": "o", "ς": "\u03c3"}
    | {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)


def search_people(people: QuerySet[Person], search: str) -> QuerySet[Person]:
    """Those whose name or username holds every word of `search`."""
    words = [_fold(word) for word in search.split()[:MAX_WORDS]]
    if not words:
        return people
    rows = people.order_by().values_list("id", "given_name", "family_name", "account__sign_in_name")
    found = []
    for person_id, given_name, family_name, sign_in_name in rows:
        # Twice, so that it also holds the family name followed by the given name.
        text = _fold(given_name + family_name) * 2 + " " + _fold(sign_in_name)
        if all(word in text for word in words):
            found.append(person_id)
    return people.filter(id__in=found)


def _fold(text: str) -> str:
    """Without case, accents, punctuation or spaces."""
    parts = unicodedata.normalize("NFKD", text).lower().translate(PLAIN_LETTERS)
    return "".join([part for part in parts if unicodedata.category(part) in LETTERS_AND_DIGITS])
