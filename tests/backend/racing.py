from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.cli.launch import wait_for


def is_holding_someone_up():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def race(school, first, request):
    """The answer to a request that arrives after `first`, but before it commits."""
    with ThreadPoolExecutor() as pool:
        with school.scope():
            first()
            answer = pool.submit(request)
            wait_for(is_holding_someone_up)
        return answer.result()
