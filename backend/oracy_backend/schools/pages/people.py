from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.schools import services
from oracy_backend.schools.access import access_person, people_for, require_staff
from oracy_backend.schools.forms.people import NameForm, NewPersonForm, PersonForm
from oracy_backend.schools.models import Role
from oracy_backend.schools.search import search_people
from oracy_backend.tenancy.middleware import SchoolRequest

PEOPLE_PER_PAGE = 50


def people(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    search = request.GET.get("search", "")
    found = search_people(people_for(request.person), search)
    page = Paginator(found, PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "schools/people.html", {"page": page, "search": search})


def add_person(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    initial = {
        "role": request.GET.get("role", Role.LEARNER) if request.person.is_admin else Role.LEARNER,
        "classes": request.GET.getlist("class"),
    }
    form = NewPersonForm(request, initial=initial)
    if form.is_valid():
        with form.showing_errors():
            new = services.add_person(request.person, **form.cleaned_data)
            context = {
                "person": new.person,
                "password": new.password,
                "is_new": True,
                "class_ids": request.POST.getlist("classes"),
            }
            return render(request, "schools/new_password.html", context)
    return render(request, "schools/add_person.html", {"form": form})


def edit_person(request: SchoolRequest, person_id: UUID) -> HttpResponse:
    person = access_person(request.person, person_id)
    require_staff(request.person)
    form = (PersonForm if request.person.is_admin else NameForm)(request, person)
    context = {"form": form, "person": person, "name": person.full_name}
    if form.is_valid():
        with form.showing_errors():
            services.update_person(request.person, person, **form.changes)
            messages.success(request, _("Your changes are saved."))
            return redirect("home" if person == request.person else "people")
    return render(request, "schools/person.html", context)


def reset_password(request: SchoolRequest, person_id: UUID) -> HttpResponse:
    person = access_person(request.person, person_id)
    require_staff(request.person)
    if person == request.person:
        return redirect("password")
    if request.method != "POST":
        return render(request, "schools/reset_password.html", {"person": person})
    password = services.reset_password(request.person, person)
    return render(request, "schools/new_password.html", {"person": person, "password": password})
