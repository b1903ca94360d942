from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.http import Http404

from oracy_backend import provisioning
from oracy_backend.assignments.models import Task
from oracy_backend.schools import services
from oracy_backend.schools.models import Person, School
from oracy_backend.speaking.models import Recording
from oracy_backend.tenancy.scope import school_scope
from oracy_cli.demo import ensure_demo_school
from tests.backend.school import PASSWORD


def set_up(token, **changes):
    fields = {
        "name": "Sample",
        "country": "KE",
        "time_zone": "Africa/Nairobi",
        "given_name": "Sample",
        "family_name": "Admin",
        "sign_in_name": uuid4().hex,
        "password": PASSWORD,
    }
    return services.set_up_school(token, **fields | changes)


def test_the_migrations_match_the_models(site):
    assert call_command("makemigrations", check=True, dry_run=True, verbosity=0) is None


def test_the_setup_link_works_once_even_in_a_race(site):
    token, before = services.issue_setup_token(), School.objects.count()

    def try_link(_):
        try:
            return set_up(token)
        except Http404:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        (admin,) = filter(None, pool.map(try_link, range(4)))
    assert School.objects.count() == before + 1
    assert admin.is_admin
    assert site.sign_in(admin.sign_in_name, PASSWORD).status_code == 201
    assert provisioning.setup_link() is None


@pytest.mark.parametrize(
    "mistake", [{"country": "XX"}, {"time_zone": "Mars"}, {"password": "123"}, {"name": "a\0"}]
)
def test_a_mistake_does_not_use_the_link_up(site, mistake):
    token, before = services.issue_setup_token(), School.objects.count()
    with pytest.raises(ValidationError) as caught:
        set_up(token, **mistake)
    assert caught.value.message_dict.keys() == mistake.keys()
    assert services.setup_link_is_valid(token)
    assert School.objects.count() == before


def test_the_demo_is_completed_after_an_interrupted_start_and_then_left_alone(site):
    passwords = {role: f"{role}-{PASSWORD}" for role in ("admin", "teacher", "learner")}

    def interrupted(path):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ensure_demo_school(passwords, interrupted)
    sign_ins = ensure_demo_school(passwords, lambda path: path.write_bytes(b"not analysed"))
    assert ensure_demo_school(passwords, interrupted) == sign_ins

    for sign_in in sign_ins:
        token = site.sign_in(sign_in.name, passwords[sign_in.role]).json()["token"]
        me = site.client(token).get("me/").json()
        assert (me["role"], me["school"]["is_sample"]) == (sign_in.role, True)
        assert me["school"]["infers_emotion"]
    with school_scope(School.objects.get(is_sample=True).id):
        assert (Person.objects.count(), Recording.objects.count()) == (3, 2)
        assert Task.objects.filter(sessions=None).exists()
