import psycopg
from django.core.exceptions import ImproperlyConfigured

# Any role that this one can become counts too. An owner could switch a table's policy off.
POWERS_OVER_POLICIES = """
    SELECT rolname FROM pg_roles
    WHERE pg_has_role(current_user, oid, 'MEMBER') AND (
        rolsuper OR rolbypassrls OR oid IN (SELECT relowner FROM pg_class WHERE relrowsecurity)
    )
"""


def refuse_privileged_role(database_url: str) -> None:
    if not database_url:
        raise ImproperlyConfigured("ORACY_DATABASE_URL is not set.")
    with psycopg.connect(database_url) as connection:
        if connection.execute(POWERS_OVER_POLICIES).fetchone():
            raise ImproperlyConfigured(
                f"The database role {connection.info.user!r} could bypass row-level security. "
                "ORACY_DATABASE_URL needs a role that is not a superuser, has no BYPASSRLS, "
                "owns no table, and is a member of no role that does."
            )
