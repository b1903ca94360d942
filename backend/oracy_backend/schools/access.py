"""Who may see which people and classes. What a person may not see does not exist for them."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from oracy_backend.schools.models import Membership, Person, Role, SchoolClass


def in_classes_of(person: Person, class_field: str) -> Q:
    """Rows whose class the person belongs to. An admin reaches every class of the school."""
    if person.is_admin:
        return Q(school_id=person.school_id)
    class_ids = Membership.objects.filter(person=person).values("school_class")
    return Q(**{f"{class_field}__in": class_ids})


def people_for(person: Person) -> QuerySet[Person]:
    people = Person.objects.select_related("account").filter(school_id=person.school_id)
    if person.is_admin:
        return people
    if person.is_learner:
        return people.filter(id=person.id)
    taught = Membership.objects.filter(in_classes_of(person, "school_class")).values("person")
    return people.filter(Q(id=person.id) | Q(role=Role.LEARNER, id__in=taught))


def access_person(person: Person, person_id: UUID) -> Person:
    return get_object_or_404(people_for(person), id=person_id)


def learners_for(person: Person) -> QuerySet[Person]:
    return people_for(person).filter(role=Role.LEARNER)


def access_learner(person: Person, learner_id: UUID) -> Person:
    return get_object_or_404(learners_for(person), id=learner_id)


def classes_for(person: Person) -> QuerySet[SchoolClass]:
    """For a learner, each class's members are its teachers and themselves."""
    members = Person.objects.select_related("account")
    if person.is_learner:
        members = members.filter(Q(id=person.id) | ~Q(role=Role.LEARNER))
    classes = SchoolClass.objects.filter(in_classes_of(person, "id"))
    return classes.prefetch_related(Prefetch("members", members))


def access_class(person: Person, class_id: UUID) -> SchoolClass:
    return get_object_or_404(classes_for(person), id=class_id)


def can_manage_person(actor: Person, person: Person) -> bool:
    """An admin manages everyone, and a teacher their own learners."""
    if not (actor.is_admin or (actor.is_staff and person.is_learner)):
        return False
    return people_for(actor).filter(id=person.id).exists()


def require_staff(person: Person) -> None:
    if not person.is_staff:
        raise PermissionDenied(_("Only a teacher or an admin can do this."))


def require_admin(person: Person) -> None:
    if not person.is_admin:
        raise PermissionDenied(_("Only an admin can do this."))


def require_teacher_of(person: Person, school_class: SchoolClass) -> None:
    access_class(person, school_class.id)
    require_staff(person)
