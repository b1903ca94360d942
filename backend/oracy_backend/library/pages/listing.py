"""The list of templates, and what is done to one without editing it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from oracy_backend.errors import ConflictError
from oracy_backend.library import offered, services
from oracy_backend.library.access import access_entry, entries_for
from oracy_backend.library.filters import Only, filter_entries
from oracy_backend.library.selectors import Entry
from oracy_backend.replies.selectors import disputes_by_template
from oracy_backend.schools.access import require_admin
from oracy_backend.tenancy.middleware import SchoolRequest


@gzip_page
@require_safe
def library(request: SchoolRequest) -> HttpResponse:
    entries, disputes = entries_for(request.person).values(), disputes_by_template()
    asked = {name: request.GET.get(name, "") for name in ("search", "topic", "kind", "only")}
    found = filter_entries(entries, disputes, **asked)
    choices = offered.choices(request.person.school)
    groups: dict[str, list[tuple[Entry, int]]] = {name: [] for name in choices["topic"].values()}
    for entry in found:
        heading = choices["topic"].get(entry.fields["topic"], Only.BROKEN.label)
        groups.setdefault(str(heading), []).append((entry, disputes.get(entry.id, 0)))
    context = {
        "groups": [(heading, rows) for heading, rows in groups.items() if rows],
        "found": len(found),
        "total": len(entries),
        "to_repair": sum(entry.needs_repair for entry in entries),
        "asked": asked,
        "choices": choices | {"only": dict(Only.choices)},
    }
    return render(request, "library/list.html", context)


@require_POST
def switch(request: SchoolRequest, template_id: str, is_off: bool) -> HttpResponse:
    entry = services.switch_template(request.person, template_id, is_off=is_off)
    if HtmxDetails(request):
        return render(request, "library/switch.html", {"entry": entry, "is_swap": True})
    return redirect("template", entry.id)


def restore(request: SchoolRequest, template_id: str) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, template_id, "library/restore.html")
    try:
        services.restore_template(request.person, template_id, request.POST.get("revision"))
        messages.success(request, _("It is back to the original, for new reports."))
    except ConflictError as error:
        messages.error(request, error.message)
    return redirect("template", template_id)


def delete(request: SchoolRequest, template_id: str) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, template_id, "library/delete.html")
    try:
        services.delete_template(request.person, template_id, request.POST.get("revision"))
    except ConflictError as error:
        messages.error(request, error.message)
        return redirect("template", template_id)
    messages.success(request, _("The template is deleted."))
    return redirect("library")


def _ask(request: SchoolRequest, template_id: str, page: str) -> HttpResponse:
    require_admin(request.person)
    return render(request, page, {"entry": access_entry(request.person, template_id)})
