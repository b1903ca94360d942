from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from oracy_backend.schools import services
from oracy_backend.schools.access import require_admin
from oracy_backend.schools.forms.school import SchoolForm, SetupForm
from oracy_backend.tenancy.middleware import SchoolRequest, opens_own_scope


@login_not_required
@opens_own_scope
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not services.setup_link_is_valid(token):
        return render(request, "schools/setup_link_used.html", status=404)
    form = SetupForm(request)
    if form.is_valid():
        with form.showing_errors():
            admin = services.set_up_school(token, **form.cleaned_data)
            login(request, admin.account)
            return redirect("home")
    return render(request, "schools/setup.html", {"form": form})


def edit_school(request: SchoolRequest) -> HttpResponse:
    require_admin(request.person)
    form = SchoolForm(request, request.person.school)
    if form.is_valid():
        with form.showing_errors():
            services.update_school(request.person, **form.changes)
            messages.success(request, _("Your changes are saved."))
            return redirect("school")
    return render(request, "schools/school.html", {"form": form})
