from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from oracy_backend.assignments.access import access_task
from oracy_backend.assignments.models import Task
from oracy_backend.assignments.services import can_delete
from oracy_backend.replies.access import answered_lately, waiting_by_learner, waiting_for
from oracy_backend.schools.access import access_class, require_staff
from oracy_backend.speaking import overviews
from oracy_backend.speaking.access import recordings_for, uploads_for
from oracy_backend.speaking.selectors import attempts_left
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_inference.schema.media import MAX_BYTES, REFUSAL_MESSAGES, Refusal

SENT_PER_PAGE = 20
LATEST_HAND_INS = 8


def home(request: SchoolRequest) -> HttpResponse:
    person = request.person
    recordings = recordings_for(person)
    if person.is_learner:
        sent = Paginator(recordings, SENT_PER_PAGE).get_page(request.GET.get("page"))
        to_do = overviews.tasks_to_do(person)
        own = {"to_do": to_do, "page": sent, "answered": answered_lately(person)}
        return render(request, "home/learner.html", own)
    classes, latest = overviews.classes_with_sizes(person), recordings[:LATEST_HAND_INS]
    context = {"classes": classes, "latest": latest, "waiting": waiting_for(person).count()}
    return render(request, "home/staff.html", context)


def school_class(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    found = access_class(request.person, class_id)
    require_staff(request.person)
    tasks = overviews.tasks_with_counts(request.person, found)
    return render(request, "schools/class.html", {"school_class": found, "tasks": tasks})


def task(request: SchoolRequest, task_id: UUID) -> HttpResponse:
    found = access_task(request.person, task_id)
    return (_task_to_do if request.person.is_learner else _task_hand_ins)(request, found)


def _task_to_do(request: SchoolRequest, task: Task) -> HttpResponse:
    learner = request.person
    context = {
        "task": task,
        "work": overviews.own_work(learner, task),
        "attempts_left": attempts_left(learner, task),
        "unfinished": uploads_for(learner).filter(task=task, part=None).first(),
        "max_bytes": str(MAX_BYTES),
        "empty_message": _(REFUSAL_MESSAGES[Refusal.EMPTY]),
        "too_big_message": _(REFUSAL_MESSAGES[Refusal.TOO_BIG]),
    }
    return render(request, "tasks/to_do.html", context)


def _task_hand_ins(request: SchoolRequest, task: Task) -> HttpResponse:
    learners = overviews.work_by_learner(request.person, task)
    replies = waiting_by_learner(request.person, task)
    rows = [(work, replies[work.learner.id]) for work in learners if work.sent]
    context = {
        "task": task,
        "can_delete": can_delete(task),
        "handed_in": [(work, waiting) for work, waiting in rows if work.handed_in],
        "tried": [(work, waiting) for work, waiting in rows if not work.handed_in],
        "waiting": [work.learner for work in learners if not work.sent],
    }
    return render(request, "tasks/hand_ins.html", context)
