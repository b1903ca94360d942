"""What `oracy up` does before it starts the web app and the workers."""

from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connections
from django.urls import reverse
from psycopg import sql

from oracy_backend import storage
from oracy_backend.schools.selectors import real_school_exists
from oracy_backend.schools.services import issue_setup_token
from oracy_backend.tenancy.role import refuse_privileged_role

# No TRUNCATE: it ignores policies.
GRANTS = sql.SQL(
    "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role};"
    "GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO {role}"
)


def migrate() -> None:
    """Bring the database and the bucket up to date. Safe to repeat."""
    if not settings.MIGRATION_DATABASE_URL:
        raise ImproperlyConfigured("ORACY_MIGRATION_DATABASE_URL is not set.")
    call_command("migrate", database="migration", interactive=False, verbosity=0)
    refuse_privileged_role(settings.DATABASE_URL)
    role = sql.Identifier(unquote(urlsplit(settings.DATABASE_URL).username or ""))
    with connections["migration"].cursor() as cursor:
        cursor.execute(GRANTS.format(role=role).as_string())
    connections["migration"].close()
    storage.ensure_bucket()


def setup_link() -> str | None:
    """A new one-time link that creates a school and its admin; None once a real school exists."""
    if real_school_exists():
        return None
    return settings.PUBLIC_URL + reverse("setup", kwargs={"token": issue_setup_token()})
