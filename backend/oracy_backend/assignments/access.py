from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from oracy_backend.assignments.models import Task
from oracy_backend.schools.access import in_classes_of
from oracy_backend.schools.models import Person


def tasks_for(person: Person) -> QuerySet[Task]:
    return Task.objects.filter(in_classes_of(person, "school_class")).select_related("school_class")


def access_task(person: Person, task_id: UUID) -> Task:
    return get_object_or_404(tasks_for(person), id=task_id)
