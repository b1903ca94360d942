from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.forms.people import NameForm
from oracy_backend.schools.forms.signing_in import PASSWORD_ADVICE, password_field
from oracy_backend.schools.places import country_choices, time_zone_choices
from oracy_frontend.forms import PageForm


def _countries() -> list[tuple[str, Any]]:
    return [("", _("Choose a country")), *country_choices()]


def _time_zones() -> list[tuple[str, Any]]:
    return [("", _("Choose a time zone")), *time_zone_choices()]


class SchoolForm(PageForm):
    name = forms.CharField(label=_("School name"))
    country = forms.ChoiceField(label=_("Country"), choices=_countries)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_time_zones,
        help_text=_("Everyone in the school sees dates and times in this zone."),
    )


class SetupForm(NameForm, SchoolForm):
    password = password_field("new-password", label=_("Password"), help_text=PASSWORD_ADVICE)
