from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from oracy_backend.saving import save_valid
from oracy_backend.schools.access import (
    can_manage_person,
    require_admin,
    require_staff,
    require_teacher_of,
)
from oracy_backend.schools.credentials import generate_password, suggest_sign_in_name
from oracy_backend.schools.models import Account, Membership, Person, Role, School, SchoolClass


@dataclass(frozen=True)
class NewPerson:
    """The password is not kept, so this is the only time that it can be shown."""

    person: Person
    password: str


@transaction.atomic
def create_person(
    school: School, role: str, given_name: str, family_name: str, sign_in_name: str, password: str
) -> Person:
    """For a school's first people, whom nobody adds. A blank sign-in name is generated."""
    account = Account(school=school)
    account.set_password(password)
    _save_sign_in_name(account, sign_in_name.strip() or _free_sign_in_name(given_name, role))
    person = Person(
        school=school, account=account, role=role, given_name=given_name, family_name=family_name
    )
    save_valid(person)
    return person


@transaction.atomic
def add_person(
    actor: Person,
    *,
    role: str,
    given_name: str,
    family_name: str = "",
    sign_in_name: str = "",
    classes: Iterable[SchoolClass] = (),
) -> NewPerson:
    require_staff(actor)
    if role != Role.LEARNER:
        require_admin(actor)
    classes = set(classes)
    if not classes and not actor.is_admin:
        raise ValidationError({"classes": _("Choose one of your classes for this learner.")})
    for school_class in classes:
        require_teacher_of(actor, school_class)
    password = generate_password()
    person = create_person(actor.school, role, given_name, family_name, sign_in_name, password)
    person.classes.add(*classes, through_defaults={"school_id": actor.school_id})
    return NewPerson(person, password)


@transaction.atomic
def update_person(
    actor: Person,
    person: Person,
    *,
    sign_in_name: str | None = None,
    role: str | None = None,
    is_active: bool | None = None,
    given_name: str | None = None,
    family_name: str | None = None,
) -> Person:
    _require_manager(actor, person)
    names = {"given_name": given_name, "family_name": family_name}
    save_valid(person, {field: name for field, name in names.items() if name is not None})
    if sign_in_name is not None:
        _save_sign_in_name(person.account, sign_in_name)
    if role is not None and role != person.role:
        require_admin(actor)
        was_learner = person.is_learner
        save_valid(person, {"role": role})
        if person.is_learner != was_learner:
            # Otherwise a learner would become the teacher of their classmates.
            Membership.objects.filter(person=person).delete()
        _require_an_admin_remains(person.school, field="role")
    if is_active is not None and is_active != person.is_active:
        require_admin(actor)
        save_valid(person.account, {"is_active": is_active})
        _require_an_admin_remains(person.school, field="is_active")
    return person


def reset_password(actor: Person, person: Person) -> str:
    """Returns the new password, and signs the person out everywhere."""
    _require_manager(actor, person)
    password = generate_password()
    set_password(person.account, password)
    return password


def change_password(person: Person, *, old_password: str, new_password: str) -> None:
    if not person.account.check_password(old_password):
        raise ValidationError({"old_password": _("This is not your password. Try again.")})
    check_new_password(new_password, person.account, field="new_password")
    set_password(person.account, new_password)


def choose_language(account: Account, language: str) -> None:
    account.language = language
    account.save(update_fields=["language"])


def set_password(account: Account, password: str) -> None:
    account.set_password(password)
    account.save(update_fields=["password"])


def check_new_password(password: str, account: Account, field: str) -> None:
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise ValidationError({field: error}) from None


def _require_manager(actor: Person, person: Person) -> None:
    if not can_manage_person(actor, person):
        raise PermissionDenied(_("Only an admin or this learner's teacher can do this."))


def _require_an_admin_remains(school: School, field: str) -> None:
    # Locked, so that two admins cannot remove each other at the same moment.
    School.objects.select_for_update(no_key=True).get(id=school.id)
    if not Person.objects.filter(role=Role.ADMIN, account__is_active=True).exists():
        raise ValidationError({field: _("The school needs at least one admin who can sign in.")})


def _free_sign_in_name(given_name: str, role: str) -> str:
    names = (suggest_sign_in_name(given_name, role, 3 + tries // 3) for tries in count())
    return next(name for name in names if not Account.objects.filter(sign_in_name=name).exists())


def _save_sign_in_name(account: Account, sign_in_name: str) -> None:
    try:
        save_valid(account, {"sign_in_name": Account.normalize_username(sign_in_name)})
    except IntegrityError:
        taken = _("Someone already has this username. Choose another.")
        raise ValidationError({"sign_in_name": taken}) from None
