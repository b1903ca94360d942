"""One template: its editor for an admin, and the same fields to read for a teacher."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.library import services
from oracy_backend.library.access import access_entry, entries_for
from oracy_backend.library.drafts import BLANK, Fields, MistakesError, differences
from oracy_backend.library.forms import TemplateForm, seal, unseal
from oracy_backend.library.pages.previewing import preview_context
from oracy_backend.library.selectors import Entry, revision_of
from oracy_backend.schools.access import require_admin
from oracy_backend.tenancy.middleware import SchoolRequest


def add(request: SchoolRequest) -> HttpResponse:
    admin = request.person
    require_admin(admin)
    if request.method != "POST":
        source = request.GET.get("copy")
        fields = access_entry(admin, source).fields if source else BLANK
        return _editor(request, TemplateForm(admin.school, initial=dict(fields)))
    form = TemplateForm(admin.school, request.POST)
    if form.is_valid():
        try:
            return _saved(request, services.add_template(admin, form.typed))
        except MistakesError as error:
            form.mark(error.mistakes)
        except ValidationError as error:
            form.add_error(None, error)
    return _editor(request, form)


def edit(request: SchoolRequest, template_id: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, template_id)
    entry = access_entry(request.person, template_id)
    form = TemplateForm(request.person.school, initial=dict(entry.fields))
    form.mark(entry.draft.mistakes)
    return _editor(request, form, entry, entry.fields)


def _save(request: SchoolRequest, template_id: str) -> HttpResponse:
    admin = request.person
    require_admin(admin)
    form = TemplateForm(admin.school, request.POST)
    shown = unseal(template_id, request.POST.get("shown", ""))
    if (entry := entries_for(admin).get(template_id)) is None:
        if not shown:
            raise Http404
        form.add_error(None, _("This template was removed while you were editing. Save to add it."))
        return _editor(request, form)
    if form.is_valid():
        try:
            saved = services.change_template(admin, entry.id, form.typed, revision_of(shown))
            return _saved(request, saved)
        except MistakesError as error:
            form.mark(error.mistakes)
        except ConflictError:
            return _merged(request, form.typed, shown, access_entry(admin, template_id))
    return _editor(request, form, entry, shown)


def _merged(request: SchoolRequest, typed: Fields, shown: Fields, entry: Entry) -> HttpResponse:
    """The template as it is now, with this admin's changes on top, for them to save again."""
    form = TemplateForm(request.person.school, initial=entry.fields | differences(typed, shown))
    form.theirs = differences(entry.fields, shown)
    return _editor(request, form, entry, entry.fields, is_merged=True)


def _saved(request: SchoolRequest, entry: Entry) -> HttpResponse:
    messages.success(request, _("Saved. This applies to reports that are made from now on."))
    return redirect("template", entry.id)


def _editor(
    request: SchoolRequest,
    form: TemplateForm,
    entry: Entry | None = None,
    shown: Fields = BLANK,
    is_merged: bool = False,
) -> HttpResponse:
    if entry and entry.original:
        form.compare_with(entry.original, entry.fields)
    context = {
        "entry": entry,
        "shown": seal(entry.id, shown) if entry else None,
        "is_merged": is_merged,
        "most_own": services.MOST_OWN_TEMPLATES,
    }
    return render(request, "library/editor.html", context | preview_context(request, form))
