from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from oracy_backend.schools.pages import classes, language, people, school, signing_in

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    # Signing out must also work on a page whose sign-in has run out.
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign-out"),
    path("language/", language.choose_language, name="language"),
    path("password/", signing_in.change_password, name="password"),
    path("setup/<str:token>/", school.setup, name="setup"),
    path("school/", school.edit_school, name="school"),
    path("people/", people.people, name="people"),
    path("people/new/", people.add_person, name="add-person"),
    path("people/<uuid:person_id>/", people.edit_person, name="person"),
    path("people/<uuid:person_id>/password/", people.reset_password, name="reset-password"),
    path("classes/new/", classes.add_class, name="add-class"),
    path("classes/<uuid:class_id>/edit/", classes.edit_class, name="edit-class"),
    path("classes/<uuid:class_id>/delete/", classes.delete_class, name="delete-class"),
]
