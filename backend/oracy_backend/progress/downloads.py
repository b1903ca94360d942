"""The PDFs for parents, for pages and the API alike. No `language` means the reader's own."""

import unicodedata
from datetime import date

from django.http import Http404, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from oracy_backend.progress.selectors import comparison_of, progress_of
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_frontend.progress.letters import Letter, Subject, period_letter, report_letter
from oracy_frontend.progress.pdf import render_pdf
from oracy_frontend.progress.records import Period

LONGEST_NAME = 60


def period_pdf(viewer: Person, learner: Person, period: Period, language: str = "") -> HttpResponse:
    progress = progress_of(viewer, learner, period)
    if not progress.entries:
        raise Http404
    with translation.override(language or translation.get_language()):
        letter = period_letter(Subject(learner.full_name, viewer.school.name), progress)
    return _download(letter, learner, period.start or progress.entries[0].time.date(), period.end)


def report_pdf(viewer: Person, recording: Recording, language: str = "") -> HttpResponse:
    learner, comparison = recording.recorded_by, comparison_of(viewer, recording)
    with translation.override(language or translation.get_language()):
        subject = Subject(learner.full_name, viewer.school.name)
        letter = report_letter(subject, comparison, flag=recording.get_flag_display())
    return _download(letter, learner, comparison.entry.time.date())


def _download(letter: Letter, learner: Person, *days: date) -> HttpResponse:
    # Letters, their marks and digits are safe in a file's name, in every script.
    kept = (one if unicodedata.category(one)[0] in "LMN" else " " for one in learner.full_name)
    words = ["Oracy", *"".join(kept)[:LONGEST_NAME].split(), *map(str, days)]
    disposition = content_disposition_header(True, f"{' '.join(words)}.pdf")
    headers = {"Content-Type": "application/pdf", "Content-Disposition": disposition}
    return HttpResponse(render_pdf(letter), headers=headers)
