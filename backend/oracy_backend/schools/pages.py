from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.schools import forms, services
from oracy_backend.schools.access import (
    access_class,
    access_person,
    people_for,
    require_admin,
    require_staff,
)
from oracy_backend.schools.models import Role
from oracy_backend.tenancy.middleware import SchoolRequest, opens_own_scope

PEOPLE_PER_PAGE = 50


@login_not_required
@opens_own_scope
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not services.setup_link_is_valid(token):
        return render(request, "schools/setup_link_used.html", status=404)
    form = forms.SetupForm(request)
    if form.is_valid():
        with form.showing_errors():
            admin = services.set_up_school(token, **form.cleaned_data)
            login(request, admin.account)
            return redirect("home")
    return render(request, "schools/setup.html", {"form": form})


def change_password(request: SchoolRequest) -> HttpResponse:
    form = forms.PasswordForm(request)
    if form.is_valid():
        with form.showing_errors():
            services.change_password(request.person, **form.cleaned_data)
            update_session_auth_hash(request, request.person.account)
            messages.success(request, _("Your new password is saved."))
            return redirect("home")
    return render(request, "schools/password.html", {"form": form})


def edit_school(request: SchoolRequest) -> HttpResponse:
    require_admin(request.person)
    form = forms.SchoolForm(request, request.person.school)
    if form.is_valid():
        with form.showing_errors():
            services.update_school(request.person, **form.cleaned_data)
            messages.success(request, _("Your changes are saved."))
            return redirect("school")
    return render(request, "schools/school.html", {"form": form})


def people(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    search = request.GET.get("search", "").replace("\0", "")
    found = people_for(request.person)
    for word in search.split()[:5]:
        found = found.filter(
            Q(given_name__icontains=word)
            | Q(family_name__icontains=word)
            | Q(account__sign_in_name__icontains=word)
        )
    page = Paginator(found, PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "schools/people.html", {"page": page, "search": search})


def add_person(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    initial = {
        "role": request.GET.get("role", Role.LEARNER) if request.person.is_admin else Role.LEARNER,
        "classes": request.GET.getlist("class"),
    }
    form = forms.NewPersonForm(request, initial=initial)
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
    form = (forms.PersonForm if request.person.is_admin else forms.NameForm)(request, person)
    context = {"form": form, "person": person, "name": person.full_name}
    if form.is_valid():
        with form.showing_errors():
            services.update_person(request.person, person, **form.cleaned_data)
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


def add_class(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    form = forms.ClassForm(request)
    if form.is_valid():
        with form.showing_errors():
            return redirect("class", services.create_class(request.person, **form.cleaned_data).id)
    return render(request, "schools/class_form.html", {"form": form})


def edit_class(request: SchoolRequest, class_id: UUID) -> HttpResponse:
    school_class = access_class(request.person, class_id)
    require_staff(request.person)
    form = forms.ClassForm(request, school_class)
    if form.is_valid():
        with form.showing_errors():
            services.update_class(request.person, school_class, **form.cleaned_data)
            messages.success(request, _("Your changes are saved."))
            return redirect("class", school_class.id)
    return render(request, "schools/class_form.html", {"form": form, "school_class": school_class})
