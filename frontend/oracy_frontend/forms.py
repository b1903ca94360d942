"""How every form looks, and how it shows what a service refuses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Choices(forms.RadioSelect):
    template_name = "forms/choices.html"


class ManyChoices(forms.CheckboxSelectMultiple):
    template_name = "forms/choices.html"


class PageForm(forms.Form):
    """Reads the fields. The rules about them are the service's."""

    def __init__(self, request: HttpRequest, instance: object = None, **options: Any) -> None:
        """The attributes of `instance` fill the fields of the same names."""
        if instance is not None:
            options["initial"] = {name: getattr(instance, name) for name in self.base_fields}
        super().__init__(request.POST if request.method == "POST" else None, **options)
        for field in self.fields.values():
            field.show_hidden_initial = instance is not None

    @property
    def changes(self) -> dict[str, Any]:
        """Only what differs from what the page showed, so a stale form undoes nobody's work."""
        edited = self.base_fields.keys() & self.changed_data
        return {name: self.cleaned_data[name] for name in edited}

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            for field, errors in error.update_error_dict({}).items():
                self.add_error(field if field in self.fields else None, ValidationError(errors))
