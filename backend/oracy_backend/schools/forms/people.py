from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.access import classes_for
from oracy_backend.schools.forms.signing_in import AS_TYPED
from oracy_backend.schools.models import Role
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.forms import Choices, ManyChoices, PageForm


class NameForm(PageForm):
    given_name = forms.CharField(label=_("First name"))
    family_name = forms.CharField(label=_("Family name"), required=False)
    sign_in_name = forms.CharField(label=_("Username"), widget=forms.TextInput(AS_TYPED))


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
