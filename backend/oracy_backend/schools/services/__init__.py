"""Everything that changes a school, its people or its classes."""

from oracy_backend.schools.services.classes import (
    create_class,
    delete_class,
    lock_class,
    update_class,
)
from oracy_backend.schools.services.people import (
    NewPerson,
    add_person,
    change_password,
    choose_language,
    create_person,
    reset_password,
    set_password,
    update_person,
)
from oracy_backend.schools.services.schools import (
    issue_setup_token,
    set_up_school,
    setup_link_is_valid,
    update_school,
)

__all__ = [
    "NewPerson",
    "add_person",
    "change_password",
    "choose_language",
    "create_class",
    "create_person",
    "delete_class",
    "issue_setup_token",
    "lock_class",
    "reset_password",
    "set_password",
    "set_up_school",
    "setup_link_is_valid",
    "update_class",
    "update_person",
    "update_school",
]
