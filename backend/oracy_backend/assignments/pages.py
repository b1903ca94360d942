from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.assignments import services
from oracy_backend.assignments.access import access_task
from oracy_backend.assignments.forms import TaskForm
from oracy_backend.schools.access import access_class, require_staff
from oracy_backend.tenancy.middleware import SchoolRequest


def set_task(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    school_class = access_class(request.person, class_id)
    require_staff(request.person)
    form = TaskForm(request)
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
            services.update_task(request.person, task, **form.cleaned_data)
            messages.success(request, _("Your changes are saved."))
            return redirect("task", task.id)
    return render(request, "tasks/form.html", {"form": form, "task": task})
