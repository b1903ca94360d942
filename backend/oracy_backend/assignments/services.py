from datetime import datetime
from typing import TypedDict, Unpack

from oracy_backend.assignments.models import Task
from oracy_backend.saving import save_valid
from oracy_backend.schools.access import require_teacher_of
from oracy_backend.schools.models import Person, SchoolClass


class TaskFields(TypedDict, total=False):
    title: str
    instructions: str
    kind: str
    read_aloud_text: str
    due_at: datetime | None
    attempt_limit: int | None


def set_task(actor: Person, school_class: SchoolClass, **fields: Unpack[TaskFields]) -> Task:
    return update_task(actor, Task(school=actor.school, school_class=school_class), **fields)


def update_task(actor: Person, task: Task, **changes: Unpack[TaskFields]) -> Task:
    require_teacher_of(actor, task.school_class)
    save_valid(task, changes)
    return task
