from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from oracy_backend.assignments import accommodations, services
from oracy_backend.assignments.access import access_task
from oracy_backend.assignments.forms import AccommodationForm, NewTaskForm, TaskForm
from oracy_backend.errors import ConflictError
from oracy_backend.page_data import valid_data
from oracy_backend.schools.access import access_class, access_learner, require_staff
from oracy_backend.tenancy.middleware import SchoolRequest


def set_task(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    school_class = access_class(request.person, class_id)
    require_staff(request.person)
    form = NewTaskForm(request)
    if form.is_valid():
        with form.showing_errors():
            task = services.set_task(request.person, school_class, **form.cleaned_data)
            messages.success(request, _("The task is set. Your class can see it now."))
            return redirect("task", task.id)
    return render(request, "tasks/form.html", {"form": form, "school_class": school_class})


def edit_task(request: SchoolRequest, task_id: UUID) -> HttpResponse:
    task = access_task(request.person, task_id)
    require_staff(request.person)
    form = TaskForm(request, task)
    if form.is_valid():
        with form.showing_errors():
            services.update_task(request.person, task, **form.changes)
            messages.success(request, _("Your changes are saved."))
            return redirect("task", task.id)
    return render(request, "tasks/form.html", {"form": form, "task": task})


@require_POST
def close_task(request: SchoolRequest, task_id: UUID, is_closed: bool) -> HttpResponse:
    services.update_task(request.person, access_task(request.person, task_id), is_closed=is_closed)
    if is_closed:
        messages.success(request, _("The task is closed. Its recordings and reports stay."))
    else:
        messages.success(request, _("The task is open again."))
    return redirect("task", task_id)


def delete_task(request: SchoolRequest, task_id: UUID) -> HttpResponse:
    task = access_task(request.person, task_id)
    require_staff(request.person)
    if request.method != "POST":
        return render(request, "tasks/delete.html", {"task": task})
    try:
        services.delete_task(request.person, task)
    except ConflictError as error:
        messages.error(request, error.message)
        return redirect("task", task_id)
    messages.success(request, _("The task is deleted."))
    return redirect("class", task.school_class_id)


@require_POST
def accommodate(request: SchoolRequest, person_id: UUID) -> HttpResponse:
    learner = access_learner(request.person, person_id)
    require_staff(request.person)
    ticked = valid_data(AccommodationForm(request.POST))
    accommodations.accommodate(request.person, learner, **ticked)
    messages.success(request, _("Saved. This applies to reports that are made from now on."))
    return redirect("person", learner.id)
