from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection, transaction

SCHOOL_SETTING = "oracy.school"


@contextmanager
def school_scope(school_id: UUID) -> Iterator[None]:
    """One transaction in which only this school's rows exist. Outside any scope, none do.

    Keep it short: never hold it over a socket, a stream, a transfer or an inference call.
    Scopes do not nest, because the inner school would outlast its block.
    """
    with transaction.atomic(durable=True):
        with connection.cursor() as cursor:
            # Local to the transaction: a connection-wide value would leak through the pool.
            cursor.execute("SELECT set_config(%s, %s, true)", [SCHOOL_SETTING, str(school_id)])
        yield
