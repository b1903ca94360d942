import hashlib
import secrets
from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from oracy_backend.feelings.policy import lock_policy
from oracy_backend.saving import save_valid
from oracy_backend.schools.access import require_admin
from oracy_backend.schools.models import Person, Role, School, SetupLink
from oracy_backend.schools.services.people import check_new_password, create_person
from oracy_backend.tenancy.scope import school_scope


class SchoolFields(TypedDict, total=False):
    name: str
    country: str
    time_zone: str


@transaction.atomic
def issue_setup_token() -> str:
    """Only a hash is kept, so each new token replaces the last."""
    token = secrets.token_urlsafe(32)
    SetupLink.objects.all().delete()
    SetupLink.objects.create(token_hash=_hash(token))
    return token


def setup_link_is_valid(token: str) -> bool:
    return SetupLink.objects.filter(token_hash=_hash(token)).exists()


def set_up_school(
    token: str,
    *,
    name: str,
    country: str,
    time_zone: str,
    given_name: str,
    family_name: str,
    sign_in_name: str,
    password: str,
) -> Person:
    """Create a school and return its admin. A mistake in the form does not use the link up."""
    school = School(name=name, country=country, time_zone=time_zone)
    with school_scope(school.id):
        # Of two requests that race, only one deletes the row.
        claimed, _by_table = SetupLink.objects.filter(token_hash=_hash(token)).delete()
        if not claimed:
            raise Http404
        save_valid(school)
        admin = create_person(school, Role.ADMIN, given_name, family_name, sign_in_name, password)
        check_new_password(password, admin.account, field="password")
        return admin


@transaction.atomic
def update_school(actor: Person, **changes: Unpack[SchoolFields]) -> School:
    """A move into the EU or the EEA is refused while emotion is on: turning it off deletes data."""
    require_admin(actor)
    school = lock_policy(actor.school_id)
    save_valid(school, changes)
    if "country" in changes and school.emotion_chosen and not school.may_infer_emotion:
        message = _(
            "Estimates of feelings are banned in schools in the EU and the EEA. "
            "Turn them off below, then choose this country."
        )
        raise ValidationError({"country": message})
    return school


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
