from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.access import classes_for, people_for
from oracy_backend.schools.models import Person, Role, SchoolClass
from oracy_backend.schools.places import country_choices, time_zone_choices
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.forms import Choices, ManyChoices, PageForm

PASSWORD_ADVICE = _("Use 8 or more characters. Three or four words together are easy to remember.")
AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


def _password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({**AS_TYPED, "autocomplete": autocomplete})
    return forms.CharField(strip=False, widget=widget, **options)


class PeopleField(forms.ModelMultipleChoiceField[Person]):
    widget = ManyChoices

    def label_from_instance(self, person: Person) -> str:
        """Two people may share a name."""
        return f"{person.full_name} ({person.sign_in_name})"


def _countries() -> list[tuple[str, Any]]:
    return [("", _("Choose a country")), *country_choices()]


def _time_zones() -> list[tuple[str, Any]]:
    return [("", _("Choose a time zone")), *time_zone_choices()]


class SignInForm(AuthenticationForm):
    username = UsernameField(label=_("Username"))
    password = _password_field("current-password", label=_("Password"))

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is not right. Check them and try again."),
    }


class PasswordForm(PageForm):
    old_password = _password_field("current-password", label=_("Your password now"))
    new_password = _password_field(
        "new-password", label=_("New password"), help_text=PASSWORD_ADVICE
    )


class SchoolForm(PageForm):
    name = forms.CharField(label=_("School name"))
    country = forms.ChoiceField(label=_("Country"), choices=_countries)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_time_zones,
        help_text=_("Everyone in the school sees dates and times in this zone."),
    )


class NameForm(PageForm):
    given_name = forms.CharField(label=_("First name"))
    family_name = forms.CharField(label=_("Family name"), required=False)
    sign_in_name = forms.CharField(label=_("Username"), widget=forms.TextInput(AS_TYPED))


class SetupForm(NameForm, SchoolForm):
    password = _password_field("new-password", label=_("Password"), help_text=PASSWORD_ADVICE)


class NewPersonForm(NameForm):
    sign_in_name = forms.CharField(
        label=_("Username"),
        required=False,
        widget=forms.TextInput(AS_TYPED),
        help_text=_("Leave this empty and Oracy will make one."),
    )
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices[::-1], widget=Choices)

    def __init__(self, request: SchoolRequest, **options: Any) -> None:
        super().__init__(request, **options)
        classes = classes_for(request.person).prefetch_related(None)
        self.fields["classes"] = forms.ModelMultipleChoiceField(
            classes, label=_("Classes"), required=not request.person.is_admin, widget=ManyChoices
        )
        if not request.person.is_admin:
            self.fields["role"].widget = forms.HiddenInput()


class PersonForm(NameForm):
    """A teacher gets the names alone: only an admin changes the rest."""

    role = forms.ChoiceField(label=_("Role"), choices=Role.choices[::-1], widget=Choices)
    is_active = forms.BooleanField(label=_("Can sign in"), required=False)


class ClassForm(PageForm):
    name = forms.CharField(label=_("Class name"))

    def __init__(self, request: SchoolRequest, school_class: SchoolClass | None = None) -> None:
        super().__init__(request, school_class)
        people = people_for(request.person)
        if request.person.is_admin:
            staff = people.exclude(role=Role.LEARNER)
            self.fields["teachers"] = PeopleField(staff, label=_("Teachers"), required=False)
        learners = people.filter(role=Role.LEARNER)
        self.fields["learners"] = PeopleField(learners, label=_("Learners"), required=False)
        if school_class:
            self.initial.update(teachers=school_class.teachers, learners=school_class.learners)
