"""Each is sent by one press of a button, so no page shows their fields or their errors."""

from django import forms

from oracy_backend.feelings.models import STATE_CHOICES
from oracy_inference.schema.media import MAX_SECONDS


class AnswerForm(forms.Form):
    state = forms.ChoiceField(choices=STATE_CHOICES, required=False)


class CorrectionForm(AnswerForm):
    time = forms.FloatField(min_value=0, max_value=MAX_SECONDS)
    undo = forms.BooleanField(required=False)
