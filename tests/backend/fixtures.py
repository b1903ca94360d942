"""A real web server on the real services. Each test has schools of its own."""

import importlib
import os
from unittest.mock import patch

import pytest
from django.conf import settings
from django.db import connections

from oracy_backend import provisioning
from oracy_backend import settings as settings_module
from oracy_backend.jobs.models import Job
from oracy_cli.stack import application
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import free_ports
from oracy_cli.stack.supervisor import Supervisor
from oracy_cli.stack.torchserve import worker_count
from tests.backend.school import Site, TestSchool

__all__ = ["other_school", "school", "services", "site"]

FROM_ENVIRONMENT = [
    *("SECRET_KEY", "PUBLIC_URL", "DATABASE_URL", "MIGRATION_DATABASE_URL", "REDIS_URL", "S3_URL"),
    *("INFERENCE_URL", "INFERENCE_KEY_FILE", "CHANNEL_LAYERS"),
]


@pytest.fixture(scope="session")
def services(service_environment):
    """Points this process at the services, as the app's unprivileged role."""
    with patch.dict(os.environ, service_environment):
        importlib.reload(settings_module)
    for name in FROM_ENVIRONMENT:
        setattr(settings, name, getattr(settings_module, name))
    for alias, database in settings_module.DATABASES.items():
        connections.settings[alias].update(database)
    settings.INFERENCE_WORKERS = worker_count()  # as the web server and the workers are told
    provisioning.migrate()
    yield service_environment
    connections.close_all()


@pytest.fixture(scope="session")
def site(services, tmp_path_factory):
    home, (port,) = Home(tmp_path_factory.mktemp("web")), free_ports(1)
    url = f"http://127.0.0.1:{port}"
    web, *_ = application.services(home, services | {"ORACY_PUBLIC_URL": url}, port)
    with Supervisor(home, print) as supervisor:
        supervisor.start(web)
        supervisor.wait_until_ready(web, seconds=60)
        yield Site(url, home.log_file("web"))


@pytest.fixture
def school(site):
    Job.objects.all().delete()  # an earlier test's, which would hold slots
    yield TestSchool(site)
    site.close_clients()


@pytest.fixture
def other_school(school):
    return TestSchool(school.site)
