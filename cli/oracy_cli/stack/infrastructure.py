"""The database, broker and object store: embedded, or named by a setting."""

from collections.abc import Mapping
from functools import partial

from oracy_cli.stack import postgres, stores
from oracy_cli.stack.home import Home, Secrets
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.supervisor import Supervisor


def start_infrastructure(
    supervisor: Supervisor, home: Home, secrets: Secrets, given: Mapping[str, str]
) -> dict[str, str]:
    """Starts each service that `given` has no URL for. Returns their URLs once they are ready."""
    database_port, broker_port, store_port = free_ports(3)
    urls: dict[str, str] = {}
    services = []
    if "ORACY_REDIS_URL" not in given:
        urls["ORACY_REDIS_URL"] = stores.broker_url(secrets, broker_port)
        services.append(stores.valkey(home, secrets, broker_port))
    if "ORACY_S3_URL" not in given:
        urls["ORACY_S3_URL"] = stores.object_store_url(secrets, store_port)
        services.append(stores.minio(home, secrets, store_port))
    if "ORACY_DATABASE_URL" not in given:
        urls |= postgres.database_urls(secrets, database_port)
        postgres.prepare(home, secrets, partial(supervisor.run, "postgres", "Preparing PostgreSQL"))
        services.append(postgres.service(home, database_port, urls["ORACY_DATABASE_URL"]))
    for service in services:
        supervisor.start(service)
    for service in services:
        supervisor.wait_until_ready(service)
    return urls
