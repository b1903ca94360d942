from datetime import datetime
from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from oracy_backend.assignments.models import Task
from oracy_backend.errors import ConflictError
from oracy_backend.saving import save_valid
from oracy_backend.schools.access import require_teacher_of
from oracy_backend.schools.models import Person, SchoolClass
from oracy_backend.schools.services import lock_class


class TaskFields(TypedDict, total=False):
    title: str
    instructions: str
    kind: str
    read_aloud_text: str
    target_words: str
    due_at: datetime | None
    attempt_limit: int | None
    is_closed: bool


@transaction.atomic
def set_task(
    actor: Person,
    school_class: SchoolClass,
    *,
    allow_duplicate: bool = False,
    **fields: Unpack[TaskFields],
) -> Task:
    """A title that the class already has is more often a form sent twice than a second task."""
    require_teacher_of(actor, school_class)
    lock_class(school_class)
    task = Task(school=actor.school, school_class=school_class)
    save_valid(task, fields)
    twins = school_class.tasks.filter(title=task.title, is_closed=False).exclude(id=task.id)
    if not allow_duplicate and twins.exists():
        message = _("This class already has a task with this title.")
        raise ValidationError({"title": ValidationError(message, code="duplicate")})
    return task


@transaction.atomic
def update_task(actor: Person, task: Task, **changes: Unpack[TaskFields]) -> Task:
    require_teacher_of(actor, task.school_class)
    task = lock_task(task)
    save_valid(task, changes)
    return task


@transaction.atomic
def delete_task(actor: Person, task: Task) -> None:
    require_teacher_of(actor, task.school_class)
    task = lock_task(task)
    if not can_delete(task):
        message = _(
            "A learner has sent a recording for this task, or has started to. "
            "You can close the task, but not delete it."
        )
        raise ConflictError("task_has_recordings", message)
    task.delete()


def can_delete(task: Task) -> bool:
    return not (task.uploads.filter(expires_at__gt=Now()).exists() or task.sessions.exists())


def lock_task(task: Task) -> Task:
    """The task as it is now, until the transaction ends. Starting an upload, handing in and
    deleting all take this lock, so whichever comes second sees what the first did."""
    return get_object_or_404(Task.objects.select_for_update(no_key=True), id=task.id)
