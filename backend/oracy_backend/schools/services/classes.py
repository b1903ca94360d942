from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.saving import save_valid
from oracy_backend.schools.access import (
    people_for,
    require_admin,
    require_staff,
    require_teacher_of,
)
from oracy_backend.schools.models import Person, Role, SchoolClass


@transaction.atomic
def create_class(
    actor: Person, *, name: str, teachers: Iterable[Person] = (), learners: Iterable[Person] = ()
) -> SchoolClass:
    """A teacher who creates a class teaches it."""
    require_staff(actor)
    school_class = SchoolClass(school=actor.school, name=name)
    save_valid(school_class)
    teachers = set(teachers) if actor.is_admin else {actor, *teachers}
    _set_members(actor, school_class, "teachers", teachers)
    _set_members(actor, school_class, "learners", learners)
    return school_class


@transaction.atomic
def update_class(
    actor: Person,
    school_class: SchoolClass,
    *,
    name: str | None = None,
    teachers: Iterable[Person] | None = None,
    learners: Iterable[Person] | None = None,
    add_members: Iterable[Person] = (),
    remove_members: Iterable[Person] = (),
) -> SchoolClass:
    """`teachers` and `learners` replace the class's own. The last two leave the others alone."""
    require_teacher_of(actor, school_class)
    lock_class(school_class)
    if name is not None:
        save_valid(school_class, {"name": name})
    if teachers is not None:
        require_admin(actor)
        _set_members(actor, school_class, "teachers", teachers)
    if learners is not None:
        _set_members(actor, school_class, "learners", learners)
    joining, leaving = list(add_members), list(remove_members)
    if any(person.is_staff for person in joining + leaving):
        require_admin(actor)
    _add_members(actor, school_class, "add_members", joining, Q())
    school_class.members.remove(*leaving)
    return school_class


@transaction.atomic
def delete_class(actor: Person, school_class: SchoolClass) -> None:
    """Only a class with no tasks. Its people keep their accounts."""
    require_teacher_of(actor, school_class)
    lock_class(school_class)
    if school_class.tasks.exists():
        raise ConflictError("class_has_tasks", _("This class has tasks, so it cannot be deleted."))
    school_class.delete()


def lock_class(school_class: SchoolClass) -> None:
    """Until the transaction ends. A class that was deleted meanwhile is not found."""
    get_object_or_404(SchoolClass.objects.select_for_update(no_key=True), id=school_class.id)


def _set_members(
    actor: Person, school_class: SchoolClass, field: str, people: Iterable[Person]
) -> None:
    has_role = Q(role=Role.LEARNER) if field == "learners" else ~Q(role=Role.LEARNER)
    people = list(people)
    _add_members(actor, school_class, field, people, has_role)
    members = Person.objects.filter(has_role, classes=school_class)
    school_class.members.remove(*members.exclude(id__in=[person.id for person in people]))


def _add_members(
    actor: Person, school_class: SchoolClass, field: str, people: list[Person], has_role: Q
) -> None:
    ids = {person.id for person in people}
    # Only people whom the actor already sees: enrolling a learner gives power over their password.
    if people_for(actor).filter(has_role, id__in=ids).count() != len(ids):
        raise ValidationError({field: _("One of these people cannot be added here.")})
    school_class.members.add(*people, through_defaults={"school_id": actor.school_id})
