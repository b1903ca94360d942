import os
import subprocess
import sys

import psycopg
import pytest
from django.apps import apps
from django.db import IntegrityError, ProgrammingError, connection

from oracy_backend import storage
from oracy_backend.assignments.models import Task
from oracy_backend.schools.models import Person, SchoolOwned
from oracy_backend.tenancy.tables import GLOBAL_TABLES
from oracy_cli.stack.application import worker_command

SCHOOL_MODELS = [model for model in apps.get_models() if issubclass(model, SchoolOwned)]


def rows(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall()


def test_every_table_is_behind_a_forced_policy_or_listed_as_global(services):
    unprotected = rows("""
        SELECT relname FROM pg_class
        WHERE relkind IN ('r', 'p', 'v', 'm') AND relnamespace = 'public'::regnamespace AND NOT (
            relrowsecurity AND relforcerowsecurity
            AND array(SELECT polname::text FROM pg_policy WHERE polrelid = pg_class.oid)
                = '{own_school}'
        )
    """)
    assert {name for (name,) in unprotected} == set(GLOBAL_TABLES)


def test_every_key_between_schools_rows_includes_the_school(services):
    keys = rows("""
        SELECT conrelid::regclass::text, conkey[cardinality(conkey)], cardinality(conkey)
        FROM pg_constraint WHERE contype = 'f' AND confrelid IN (
            SELECT attrelid FROM pg_attribute WHERE attname = 'school_id'
        )
    """)
    plain, paired = ({key[:2] for key in keys if key[2] == size} for size in (1, 2))
    assert plain == paired != set()


def test_rows_exist_only_in_their_own_schools_scope(school, other_school):
    address = f"recordings/{school.estimated_recording()['id']}/"
    school.learner.http.put(f"{address}feeling/", json={"state": "focus"}).raise_for_status()
    school.teacher.http.put(
        f"{address}correction/", json={"time": 1, "state": None}
    ).raise_for_status()
    with other_school.scope():
        for model in SCHOOL_MODELS:
            assert not model.objects.exclude(school=other_school.row).exists()
        assert Task.objects.filter(id=school.task.id).update(title="Changed") == 0
        assert Person.objects.count() == 6
    assert not any(model.objects.exists() for model in SCHOOL_MODELS)


def test_a_row_cannot_be_written_into_another_school(school, other_school):
    with pytest.raises(ProgrammingError, match="row-level security"), other_school.scope():
        Task.objects.create(school=school.row, school_class=school.school_class)


def test_a_row_cannot_point_into_another_school(school, other_school):
    with pytest.raises(IntegrityError, match="in_school"), other_school.scope():
        Task.objects.create(school=other_school.row, school_class=school.school_class)


def test_a_scope_holds_neither_another_scope_nor_a_transfer(school, other_school):
    with school.scope():
        with pytest.raises(RuntimeError, match="durable"), other_school.scope():
            pass
        with pytest.raises(RuntimeError, match="transfer"):
            storage.put_bytes("never", b"stored")


@pytest.mark.parametrize(
    "statement",
    ["TRUNCATE speaking_chunk", "ALTER TABLE schools_person DISABLE ROW LEVEL SECURITY"],
)
def test_the_apps_role_cannot_get_round_the_policies(services, statement):
    with (
        psycopg.connect(services["ORACY_DATABASE_URL"]) as database,
        pytest.raises(psycopg.errors.InsufficientPrivilege),
    ):
        database.execute(statement)


@pytest.mark.parametrize(
    "command",
    [[sys.executable, "-c", "import oracy_backend.asgi"], worker_command("refused")],
    ids=["web", "worker"],
)
def test_a_privileged_role_is_refused(services, command):
    privileged = {"ORACY_DATABASE_URL": services["ORACY_MIGRATION_DATABASE_URL"]}
    started = subprocess.run(
        command, env=os.environ | services | privileged, capture_output=True, text=True, timeout=60
    )
    assert started.returncode != 0
    assert "could bypass row-level security" in started.stderr
