from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.schools import services
from oracy_backend.schools.access import access_class, require_staff
from oracy_backend.schools.forms.classes import ClassForm
from oracy_backend.tenancy.middleware import SchoolRequest


def add_class(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    form = ClassForm(request)
    if form.is_valid():
        with form.showing_errors():
            name = form.cleaned_data["name"]
            school_class = services.create_class(request.person, name=name, **form.members)
            return redirect("class", school_class.id)
    return render(request, "schools/class_form.html", {"form": form})


def edit_class(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    school_class = access_class(request.person, class_id)
    require_staff(request.person)
    form = ClassForm(request, school_class)
    if form.is_valid():
        with form.showing_errors():
            services.update_class(request.person, school_class, **form.changes)
            messages.success(request, _("Your changes are saved."))
            return redirect("class", school_class.id)
    return render(request, "schools/class_form.html", {"form": form, "school_class": school_class})


def delete_class(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    school_class = access_class(request.person, class_id)
    require_staff(request.person)
    if request.method != "POST":
        return render(request, "schools/delete_class.html", {"school_class": school_class})
    try:
        services.delete_class(request.person, school_class)
    except ConflictError as error:
        messages.error(request, error.message)
        return redirect("class", class_id)
    messages.success(request, _("The class is deleted."))
    return redirect("home")
