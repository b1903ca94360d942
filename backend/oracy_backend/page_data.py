from typing import Any

from django.core.exceptions import BadRequest
from django.forms import Form


def valid_data(form: Form) -> dict[str, Any]:
    """For fields that a page fills in by itself, so that no person needs to see their errors."""
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data
