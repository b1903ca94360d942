"""Staff read the library and preview. Only admins change it, which the services hold."""

from django.http import Http404

from oracy_backend.library.selectors import Entry, library_of
from oracy_backend.schools.access import require_staff
from oracy_backend.schools.models import Person


def entries_for(person: Person) -> dict[str, Entry]:
    require_staff(person)
    return library_of(person.school)


def access_entry(person: Person, template_id: str) -> Entry:
    if entry := entries_for(person).get(template_id):
        return entry
    raise Http404
