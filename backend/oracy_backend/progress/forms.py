from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from oracy_backend.progress.periods import Recent, period_of
from oracy_frontend.progress.records import Period


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PeriodForm(forms.Form):
    period = forms.ChoiceField(choices=Recent.choices, required=False)
    start = DayField(label=_("First day"), required=False)
    end = DayField(label=_("Last day"), required=False)

    chosen: Period

    def clean(self) -> dict[str, Any]:
        self.chosen = period_of(**self.cleaned_data)
        return self.cleaned_data


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=settings.LANGUAGES, required=False)
