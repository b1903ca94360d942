"""An admin's changes to the library. Each applies to reports that are made afterwards."""

from secrets import token_hex

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.feelings.policy import lock_policy
from oracy_backend.library.access import access_entry, entries_for
from oracy_backend.library.drafts import Fields, MistakesError, check, differences, fields_of
from oracy_backend.library.models import SchoolTemplate
from oracy_backend.library.selectors import Entry
from oracy_backend.schools.access import require_admin
from oracy_backend.schools.models import Person

MOST_OWN_TEMPLATES = 100


@transaction.atomic
def add_template(actor: Person, fields: Fields) -> Entry:
    _lock_library(actor)
    if sum(entry.is_own for entry in entries_for(actor).values()) >= MOST_OWN_TEMPLATES:
        message = _("A school can have %(most)d templates of its own. Delete one first.")
        raise ValidationError(message, "too_many_templates", {"most": MOST_OWN_TEMPLATES})
    return _store_fields(actor, f"own-{token_hex(6)}", fields, {})


@transaction.atomic
def change_template(
    actor: Person, template_id: str, changes: Fields, revision: str | None = None
) -> Entry:
    """Only what differs from a shipped template is kept, so the rest improves with releases."""
    entry = _lock_entry(actor, template_id, revision)
    return _store_fields(actor, entry.id, {**entry.fields, **changes}, entry.original or {})


@transaction.atomic
def switch_template(actor: Person, template_id: str, *, is_off: bool) -> Entry:
    return _store(actor, _lock_entry(actor, template_id).id, is_off=is_off)


@transaction.atomic
def restore_template(actor: Person, template_id: str, revision: str | None = None) -> Entry:
    """It stays off if it is off."""
    entry = _lock_entry(actor, template_id, revision)
    if entry.is_own:
        raise ConflictError(
            "own_template", _("Your school added this template, so it has no original.")
        )
    return _store(actor, entry.id, changes={}, changed_by=actor, changed_at=timezone.now())


@transaction.atomic
def delete_template(actor: Person, template_id: str, revision: str | None = None) -> None:
    entry = _lock_entry(actor, template_id, revision)
    if not (entry.is_own and entry.row):
        message = _("This template comes with Oracy. You can switch it off, but not delete it.")
        raise ConflictError("shipped_template", message)
    entry.row.delete()


def _lock_library(actor: Person) -> None:
    """A shipped template may have no row yet, so the school's row is the lock."""
    require_admin(actor)
    actor.school = lock_policy(actor.school_id)


def _lock_entry(actor: Person, template_id: str, revision: str | None = None) -> Entry:
    _lock_library(actor)
    entry = access_entry(actor, template_id)
    if revision not in (None, entry.revision):
        raise ConflictError("template_changed", _("This template has changed since you opened it."))
    return entry


def _store_fields(actor: Person, template_id: str, fields: Fields, original: Fields) -> Entry:
    draft = check(template_id, fields, actor.school)
    if draft.template is None:
        raise MistakesError(draft.mistakes)
    changes = differences(fields_of(draft.template), original)
    return _store(actor, template_id, changes=changes, changed_by=actor, changed_at=timezone.now())


def _store(actor: Person, template_id: str, **columns: object) -> Entry:
    SchoolTemplate.objects.update_or_create(
        school_id=actor.school_id, template_id=template_id, defaults=columns
    )
    return access_entry(actor, template_id)
