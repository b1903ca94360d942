"""A recording's page: its progress, then its report. htmx reads the parts that change."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from oracy_backend.assignments.access import tasks_for
from oracy_backend.errors import ConflictError
from oracy_backend.feelings.access import can_answer, can_correct
from oracy_backend.feelings.selectors import answer_of
from oracy_backend.practice.report_part import report_part as practice_part
from oracy_backend.progress.report_part import report_part as progress_part
from oracy_backend.replies.report_part import report_part as replies_part
from oracy_backend.reports.selectors import current_report
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import access_recording
from oracy_backend.speaking.models import PlaybackState, Recording, Stage
from oracy_backend.speaking.services import retry_recording
from oracy_backend.speaking.sockets import socket_path
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.report.context import report_context
from oracy_frontend.report.states import state_words

WORKING_STAGES = [Stage.QUEUED, Stage.PREPARING, Stage.ANALYSING, Stage.REPORTING]


@gzip_page
def recording(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    found = access_recording(request.person, recording_id)
    context = _recording_context(request.person, found)
    htmx = HtmxDetails(request)
    if htmx.target == "player":
        return render(request, "recordings/player.html", context)
    if found.is_working:
        context |= {
            "stages": WORKING_STAGES,
            "stages_done": WORKING_STAGES.index(Stage(found.stage)),
        }
    elif found.stage == Stage.READY and (report := current_report(found)):
        context |= report_context(report)
        for report_part in (replies_part, practice_part, progress_part):
            context |= report_part(request.person, found, report)
    if htmx:
        return render(request, "recordings/state.html", context)
    return render(request, "recordings/page.html", context | _answer_context(request.person, found))


@require_safe
def still(request: SchoolRequest, recording_id: UUID, moment_key: str) -> HttpResponse:
    """Like every page it is never cached, so an inferred one goes when its estimate does."""
    report = current_report(access_recording(request.person, recording_id))
    moment = report.speakers[0].moment(moment_key) if report else None
    if not (moment and moment.still):
        raise Http404
    return HttpResponse(moment.still.jpeg, content_type="image/jpeg")


@require_POST
def retry(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    try:
        retry_recording(request.person, access_recording(request.person, recording_id))
    except ConflictError as error:
        messages.error(request, error.message)
    return redirect("recording", recording_id)


def _recording_context(viewer: Person, recording: Recording) -> dict[str, object]:
    can_play = recording.playback_state == PlaybackState.READY
    # A learner who has left the class keeps the recording, but not the task.
    task_in_reach = tasks_for(viewer).filter(sessions=recording.session_id).first()
    return {
        "recording": recording,
        "task": recording.session.task,
        "task_in_reach": task_in_reach,
        "can_send_again": viewer.is_learner and task_in_reach and not task_in_reach.is_closed,
        "socket_path": socket_path(recording.id),
        "can_correct": can_correct(viewer, recording),
        "correct_href": reverse("correct", args=[recording.id]),
        "state_choices": state_words().values(),
        "has_picture": recording.has_picture,
        "media_href": reverse("recording-media", args=[recording.id]) if can_play else None,
        "playback_pending": recording.playback_state == PlaybackState.PENDING,
    }


def _answer_context(viewer: Person, recording: Recording) -> dict[str, object]:
    answer = answer_of(recording)
    return {
        "can_answer": can_answer(viewer, recording),
        "answer": answer,
        "answer_words": state_words().get(answer.state) if answer else None,
    }
