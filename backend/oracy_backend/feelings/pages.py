from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from oracy_backend.errors import ConflictError
from oracy_backend.feelings import policy, services
from oracy_backend.feelings.access import require_answerer, require_corrector
from oracy_backend.feelings.agreement import FEWEST_LEARNERS, FEWEST_PAIRS, Agreement, agreements
from oracy_backend.feelings.forms import AnswerForm, CorrectionForm
from oracy_backend.page_data import valid_data
from oracy_backend.schools.access import require_admin
from oracy_backend.speaking.access import access_recording
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.emotion_figures import emotion_figures
from oracy_frontend.report.states import state_words, stretch_anchor


def emotion_policy(request: SchoolRequest) -> HttpResponse:
    require_admin(request.person)
    if request.method != "POST":
        own = settings.WEIGHTS_FOLDER and any(Path(settings.WEIGHTS_FOLDER).glob("emotion-*"))
        figures = None if own else emotion_figures()
        context = {"school": request.person.school, "figures": figures}
        return render(request, "feelings/policy.html", context)
    try:
        policy.turn_emotion_on(request.person)
        messages.success(request, _("Estimates are on, for recordings that are sent from now."))
    except ConflictError as error:
        messages.error(request, error.message)
    return redirect("emotion-policy")


def turn_emotion_off(request: SchoolRequest) -> HttpResponse:
    require_admin(request.person)
    if request.method != "POST":
        return render(request, "feelings/turn_off.html")
    policy.turn_emotion_off(request.person)
    messages.success(request, _("Estimates are off, and all that was inferred is deleted."))
    return redirect("emotion-policy")


def agreement(request: SchoolRequest) -> HttpResponse:
    found = agreements(request.person)
    context = {
        "agreements": found,
        "states": state_words().values(),
        "answer_rows": _rows(found.answers),
        "correction_rows": _rows(found.corrections),
        "fewest_pairs": FEWEST_PAIRS,
        "fewest_learners": FEWEST_LEARNERS,
    }
    return render(request, "feelings/agreement.html", context)


@require_POST
def answer(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    recording = access_recording(request.person, recording_id)
    require_answerer(request.person, recording)
    services.say_how_it_felt(request.person, recording, **valid_data(AnswerForm(request.POST)))
    return redirect("{}#own-answer".format(reverse("recording", args=[recording_id])))


@require_POST
def correct(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    recording = access_recording(request.person, recording_id)
    require_corrector(request.person, recording)
    sent, page = valid_data(CorrectionForm(request.POST)), reverse("recording", args=[recording_id])
    try:
        if sent["undo"]:
            services.undo_correction(request.person, recording, sent["time"])
        else:
            services.correct_stretch(request.person, recording, sent["time"], sent["state"])
    except ConflictError as error:
        messages.error(request, error.message)
        return redirect(page)
    return redirect(f"{page}#{stretch_anchor(sent['time'])}")


def _rows(found: Agreement) -> list[tuple[str, list[tuple[int, bool]]]]:
    """A row for each state that may be said: its counts by estimate, and whether those agree."""
    counts = {(cell.said, cell.estimated): cell.count for cell in found.table}
    states = state_words()
    return [
        (words.name, [(counts.get((said, state), 0), said == state) for state in states])
        for said, words in states.items()
    ]
