from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from oracy_backend.errors import ConflictError
from oracy_backend.practice import services
from oracy_backend.practice.access import access_own_recording, access_practice, access_take
from oracy_backend.practice.aims import AIMS
from oracy_backend.practice.comparison import starts_with_wait
from oracy_backend.practice.gauges import LONGEST_PAUSE
from oracy_backend.practice.models import Practice
from oracy_backend.practice.selectors import Result, moment_of, results_of, speaker_in
from oracy_backend.speaking.models import MAX_TAKE_SECONDS, Stage
from oracy_backend.speaking.sockets import socket_path
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_inference.schema.media import REFUSAL_MESSAGES, Refusal
from oracy_inference.schema.report import Speaker

STAGE_COUNT = Stage.values.index(Stage.READY) + 1


@require_POST
def practise(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    recording = access_own_recording(request.person, recording_id)
    try:
        opened = services.open_practice(request.person, recording, request.POST.get("moment", ""))
    except ConflictError as error:
        messages.error(request, error.message)
        return redirect("recording", recording_id)
    return redirect("practice", opened.id)


@require_safe
def practice(request: SchoolRequest, practice_id: UUID) -> HttpResponse:
    found = access_practice(request.person, practice_id)
    original = speaker_in(found.recording)
    times_pauses = LONGEST_PAUSE in AIMS[found.aim].gauges
    context = _practice_context(found, original, results_of(found, original)) | {
        "wait_counts": times_pauses and starts_with_wait(original, found.sentence),
        "is_recognised": not original.reading,
        "limit": services.limit_reached(request.person, found),
        "max_seconds": MAX_TAKE_SECONDS,
        "max_bytes": str(services.MAX_TAKE_BYTES),
        "empty_message": _(REFUSAL_MESSAGES[Refusal.EMPTY]),
        "too_big_message": services.too_big_message(),
    }
    return render(request, "practice/record.html", context)


@require_safe
def take(request: SchoolRequest, take_id: UUID) -> HttpResponse:
    """htmx reads the parts that change: the result, and then the player if that comes later."""
    found = access_take(request.person, take_id)
    htmx = HtmxDetails(request)
    context: dict[str, object] = {"socket_path": socket_path(found.id), "stage_count": STAGE_COUNT}
    if not (htmx and found.is_working):
        practice = found.session.take.practice
        original = speaker_in(practice.recording)
        results = results_of(practice, original)
        result = next(result for result in results if result.recording == found)
        found = result.recording  # it may have moved on since it was first read
        context |= _practice_context(practice, original, results) | {"result": result}
    context |= {"take": found, "stage_number": Stage.values.index(found.stage) + 1}
    if htmx.target == "after":
        return render(request, "practice/after.html", context)
    return render(request, "practice/result.html" if htmx else "practice/take.html", context)


def _practice_context(
    practice: Practice, original: Speaker, results: list[Result]
) -> dict[str, object]:
    return {
        "practice": practice,
        "moment": moment_of(practice, original),
        "results": results[::-1],
        "with_camera": AIMS[practice.aim].is_seen and practice.recording.has_picture,
    }
