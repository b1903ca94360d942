import os
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import redis

from oracy_cli.stack import probes
from oracy_cli.stack.home import Home
from oracy_cli.stack.infrastructure import start_infrastructure
from oracy_cli.stack.supervisor import Supervisor


def _role(url):
    with psycopg.connect(url) as connection:
        return connection.execute(
            "SELECT rolsuper, rolbypassrls, rolcreatedb FROM pg_roles WHERE rolname = current_user"
        ).fetchone()


def _with_password(url, password):
    return url.replace(urlsplit(url).password, password)


def test_only_the_migration_role_bypasses_row_security(service_environment):
    assert _role(service_environment["ORACY_DATABASE_URL"]) == (False, False, False)
    assert _role(service_environment["ORACY_MIGRATION_DATABASE_URL"]) == (False, True, True)


@pytest.mark.parametrize(
    ("setting", "probe", "refusal"),
    [
        ("ORACY_DATABASE_URL", probes.database, "password authentication failed"),
        ("ORACY_REDIS_URL", probes.broker, "invalid username-password"),
        ("ORACY_S3_URL", probes.object_store, "SignatureDoesNotMatch"),
    ],
)
def test_a_wrong_password_is_refused(service_environment, setting, probe, refusal):
    probe(service_environment[setting])
    with pytest.raises(Exception, match=refusal):
        probe(_with_password(service_environment[setting], "not-the-password"))


def test_no_password_is_refused(service_environment):
    ports = {name: urlsplit(url).port for name, url in service_environment.items()}
    with pytest.raises(psycopg.OperationalError, match="no password supplied"):
        psycopg.connect(host="127.0.0.1", port=ports["ORACY_DATABASE_URL"], user="postgres")
    with pytest.raises(redis.AuthenticationError):
        redis.Redis("127.0.0.1", ports["ORACY_REDIS_URL"], retry=None).ping()
    assert httpx.get(f"http://127.0.0.1:{ports['ORACY_S3_URL']}/oracy").status_code == 403


def test_names_sort_as_people_expect(service_environment):
    with psycopg.connect(service_environment["ORACY_DATABASE_URL"]) as connection:
        rows = connection.execute("SELECT unnest(ARRAY['Z', 'É', 'd']) ORDER BY 1").fetchall()
    assert rows == [("d",), ("É",), ("Z",)]


def test_data_outlives_lost_secrets_and_a_stale_pid_file(service_environment, tmp_path):
    home = Home(tmp_path)

    def run(statement):
        with Supervisor(home, print) as supervisor:
            urls = start_infrastructure(supervisor, home, home.ensure_secrets(), service_urls)
            assert urls.keys() == {"ORACY_DATABASE_URL", "ORACY_MIGRATION_DATABASE_URL"}
            with psycopg.connect(urls["ORACY_MIGRATION_DATABASE_URL"]) as connection:
                return connection.execute(statement).rowcount

    service_urls = {name: service_environment[name] for name in ("ORACY_REDIS_URL", "ORACY_S3_URL")}
    run("CREATE TABLE kept AS SELECT 1")
    home.secrets_file.unlink()
    (tmp_path / "postgres" / "data" / "postmaster.pid").write_text(f"{os.getpid()}\n")
    assert run("SELECT * FROM kept") == 1
