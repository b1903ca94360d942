"""What the page fills in by itself. People's own words go to the services as they were typed."""

from typing import Any

from django import forms
from django.http import HttpRequest

from oracy_backend.page_data import valid_data
from oracy_backend.replies.models import MarkKind
from oracy_inference.schema.media import MAX_SECONDS


def _time(*, required: bool = True) -> forms.FloatField:
    return forms.FloatField(min_value=0, max_value=MAX_SECONDS + 1, required=required)


class PlaceForm(forms.Form):
    time = _time(required=False)
    reply = forms.UUIDField(required=False)
    shown = forms.IntegerField(required=False)  # the version of the report on the page


class LineForm(forms.Form):
    start = _time()
    end = _time()


class MarkForm(forms.Form):
    time = _time()
    kind = forms.ChoiceField(choices=MarkKind.choices)


class DeleteMarkForm(forms.Form):
    mark = forms.UUIDField()


def sent(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    return valid_data(form_class(request.POST if request.method == "POST" else request.GET))
