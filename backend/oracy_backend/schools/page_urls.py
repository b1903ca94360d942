from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from oracy_backend.schools import pages
from oracy_backend.schools.forms import SignInForm

sign_in = LoginView.as_view(template_name="schools/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("sign-in/", sign_in, name="sign-in"),
    # Signing out must also work on a page whose sign-in has run out.
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign-out"),
    path("password/", pages.change_password, name="password"),
    path("setup/<str:token>/", pages.setup, name="setup"),
    path("school/", pages.edit_school, name="school"),
    path("people/", pages.people, name="people"),
    path("people/new/", pages.add_person, name="add-person"),
    path("people/<uuid:person_id>/", pages.edit_person, name="person"),
    path("people/<uuid:person_id>/password/", pages.reset_password, name="reset-password"),
    path("classes/new/", pages.add_class, name="add-class"),
    path("classes/<uuid:class_id>/edit/", pages.edit_class, name="edit-class"),
]
