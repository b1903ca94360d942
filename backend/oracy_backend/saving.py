from collections.abc import Mapping

from django.db.models import Model


def save_valid(row: Model, changes: Mapping[str, object] | None = None) -> None:
    """Apply `changes`, validate and save. An existing row has only those fields written."""
    for name, value in (changes or {}).items():
        setattr(row, name, value)
    row.full_clean(validate_unique=False, validate_constraints=False)
    row.save(update_fields=None if row._state.adding else changes)
