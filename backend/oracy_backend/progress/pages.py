from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from oracy_backend.page_data import valid_data
from oracy_backend.progress import downloads
from oracy_backend.progress.access import access_reported
from oracy_backend.progress.forms import LanguageForm, PeriodForm
from oracy_backend.progress.periods import USUAL, Recent
from oracy_backend.progress.selectors import progress_of
from oracy_backend.schools.access import access_learner, classes_for
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.progress.context import progress_context


@gzip_page
@require_safe
def progress(request: SchoolRequest, person_id: UUID) -> HttpResponse:
    learner, form = access_learner(request.person, person_id), PeriodForm(request.GET)
    has_dates = bool(form["start"].data or form["end"].data)
    context: dict[str, object] = {
        "learner": learner,
        "classes": classes_for(request.person).prefetch_related(None).filter(members=learner),
        "form": form,
        "choices": Recent.choices,
        "current": None if has_dates else form["period"].data or USUAL,
    }
    if form.is_valid():
        found = progress_of(request.person, learner, form.chosen)
        context |= progress_context(found, lambda id: reverse("recording", args=[id]))
        dates = {"start": form.chosen.start or "", "end": form.chosen.end}
        context["pdf_href"] = reverse("progress-pdf", args=[person_id], query=dates)
    return render(request, "progress/page.html", context)


@require_safe
def progress_pdf(request: SchoolRequest, person_id: UUID) -> HttpResponse:
    learner, form = access_learner(request.person, person_id), PeriodForm(request.GET)
    valid_data(form)
    return downloads.period_pdf(request.person, learner, form.chosen, _language(request))


@require_safe
def report_pdf(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    recording = access_reported(request.person, recording_id)
    return downloads.report_pdf(request.person, recording, _language(request))


def _language(request: SchoolRequest) -> str:
    return str(valid_data(LanguageForm(request.GET))["language"])
