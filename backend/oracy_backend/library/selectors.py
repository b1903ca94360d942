"""A school's library: the shipped templates with its changes, and its own."""

import json
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from oracy_backend.library.drafts import BLANK, Draft, Fields, check, fields_of
from oracy_backend.library.models import SchoolTemplate
from oracy_backend.schools.models import School
from oracy_inference.feedback.templates import FeedbackTemplate, needs_emotion, shipped_templates


@dataclass(frozen=True)
class Entry:
    id: str
    fields: dict[str, Any]  # as the school has them
    original: dict[str, Any] | None  # None for the school's own
    draft: Draft
    row: SchoolTemplate | None = None

    @property
    def is_own(self) -> bool:
        return self.original is None

    @property
    def is_changed(self) -> bool:
        return not self.is_own and self.fields != self.original

    @property
    def is_off(self) -> bool:
        return bool(self.row and self.row.is_off)

    @property
    def needs_repair(self) -> bool:
        return self.draft.template is None

    @property
    def revision(self) -> str:
        return revision_of(self.fields)


def revision_of(fields: Fields) -> str:
    """Unlike a counter, this also changes when a release rewords the shipped template."""
    return sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]


def library_of(school: School) -> dict[str, Entry]:
    """Without those that need estimates of emotion, unless the school makes them."""
    entries = dict(_shipped(school.infers_emotion))
    for row in SchoolTemplate.objects.filter(school=school).select_related("changed_by"):
        if shipped := entries.get(row.template_id):
            entries[row.template_id] = _entry(row, shipped, school)
        elif row.changes and row.template_id not in _shipped(with_emotion=True):
            own = _entry(row, None, school)
            if not own.draft.lacks_emotion:
                entries[own.id] = own
    return entries


def templates_in_use(school: School) -> list[FeedbackTemplate]:
    """One that this release cannot read is skipped, so that it stops no report."""
    entries = library_of(school).values()
    return [entry.draft.template for entry in entries if entry.draft.template and not entry.is_off]


@cache
def _shipped(with_emotion: bool) -> dict[str, Entry]:
    def entry(template: FeedbackTemplate) -> Entry:
        return Entry(template.id, fields_of(template), fields_of(template), Draft(template, []))

    return {
        template.id: entry(template)
        for template in shipped_templates()
        if with_emotion or not needs_emotion(template)
    }


def _entry(row: SchoolTemplate, shipped: Entry | None, school: School) -> Entry:
    original = shipped.original if shipped else None
    fields = {name: row.changes.get(name, value) for name, value in (original or BLANK).items()}
    draft = shipped.draft if shipped and not row.changes else check(row.template_id, fields, school)
    return Entry(row.template_id, fields, original, draft, row)
