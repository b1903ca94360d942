import json
import re
import subprocess
import sys
from base64 import b64decode
from io import StringIO
from pathlib import Path

import jsonschema
import msgspec
import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from oracy_backend.reports.services import add_report_version
from oracy_backend.speaking.models import Recording
from tests.backend.school import PASSWORD, REPORT, problem
from tests.frontend.reports import SCORES, reading_report

LISTS = ["people", "classes", "tasks", "sessions", "recordings", "uploads"]


def test_the_schema_is_valid_and_has_no_warnings(services):
    written = StringIO()
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=written)
    assert "/api/v1/uploads/{id}/chunks/{offset}/" in written.getvalue()


def test_answers_fit_the_served_schema(school, site):
    schema = site.client().get("schema/").json()
    recording = school.estimated_recording(report=reading_report())
    school.teacher.http.put(
        f"recordings/{recording['id']}/correction/", json={"time": 1, "state": None}
    )
    school.set_task(target_words="lake")
    school.learner.http.declare(school.task, 1)
    for path in [*LISTS, "me", "recordings/{id}/report", "recordings/{id}/feeling"]:
        described = schema["paths"][f"/api/v1/{path}/"]["get"]["responses"]["200"]
        answer = school.learner.http.get(path.format(**recording) + "/").json()
        jsonschema.validate(answer, schema | described["content"]["application/json"]["schema"])
        assert answer.get("count", 1) > 0


def test_the_api_carries_the_score_and_the_model_sound(school):
    report = reading_report()
    recording = school.finished_recording(report=report)
    (speaker,) = school.teacher.http.get(recording["report_url"]).json()["speakers"]
    assert recording["overall_score"] == speaker["scores"]["overall"] == SCORES["overall"]
    sound = b64decode(speaker["practice_words"][0]["model_sound"])
    assert sound == report.speakers[0].practice_words[0].model_sound
    assert school.finished_recording()["overall_score"] is None


def test_the_report_is_the_latest_version_byte_for_byte(school):
    address = school.finished_recording()["report_url"]
    newer = msgspec.structs.replace(REPORT, models={"second": "1", "a": "2"})
    with school.scope():
        assert add_report_version(Recording.objects.get(), newer).number == 2
    assert school.teacher.http.get(address).content == msgspec.json.encode(newer)


def test_bad_input_is_never_a_server_error(school, site):
    http, as_json = school.admin.http, {"Content-Type": "application/json"}
    person = {"role": "learner", "given_name": "Sample"}
    bodies = [b"{", b"[]", b"null", b"7", b"\xff", b"[" * 100_000, b'{"size": NaN}'] + [
        json.dumps(person | {field: value}).encode()
        for field in ("given_name", "family_name", "sign_in_name", "role", "classes")
        for value in ("a\0b", "\ud800", "x" * 500, {"a": 1}, [["a"]], None)
    ]
    for body in bodies:
        assert problem(http.post("people/", content=body, headers=as_json))[0] == 400, body[:80]
    assert problem(site.sign_in("a\0", "b")) == (400, "invalid")
    assert problem(school.learner.http.declare(school.task, 1, "a\0.mp4")) == (400, "invalid")
    assert problem(http.post("people/", data=person)) == (415, "unsupported_media_type")
    assert problem(http.get("tasks/?school_class=%00")) == (400, "invalid")
    assert problem(http.put("tasks/")) == (405, "method_not_allowed")
    for address in ("tasks/?page=%00", f"tasks/?page={10**30}", "tasks/7/", "nothing/%00"):
        assert problem(http.get(address)) == (404, "not_found")


def test_lists_are_paged(school):
    first = school.admin.http.get("people/?page_size=4").json()
    second = school.admin.http.get(first["next"]).json()
    assert len({person["id"] for person in first["results"] + second["results"]}) == 6
    assert (first["count"], second["next"]) == (6, None)


def test_lists_use_a_fixed_number_of_queries(school):
    def count_queries(member, name):
        client = Client(headers={"Authorization": f"Bearer {member.http.token}"})
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(f"/api/v1/{name}/", headers={"Host": "localhost"})
        assert answer.json()["count"] > 0
        return len(queries)

    def grow():
        school.learner.http.hand_in(school.set_task())
        school.learner.http.declare(school.task, 1)
        added = school.teacher.http.post("classes/", json={"name": "More"}).json()
        learner = {"role": "learner", "given_name": "Sample", "classes": [added["id"]]}
        school.teacher.http.post("people/", json=learner)
        readers = dict.fromkeys(LISTS, school.teacher) | {"uploads": school.learner}
        return {name: count_queries(member, name) for name, member in readers.items()}

    assert grow() == grow()


def test_a_browsers_cookie_needs_the_csrf_token(school, site):
    browser, secret = site.client(), "a" * 32
    browser.cookies.update({"sessionid": school.teacher.http.token, "csrftoken": secret})
    assert browser.post("classes/", json={"name": "C"}).status_code == 403
    created = browser.post("classes/", json={"name": "C"}, headers={"X-CSRFToken": secret})
    assert created.status_code == 201
    assert browser.get("me/", headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_token_can_be_given_up(school):
    assert school.teacher.http.delete("token/").status_code == 204
    assert school.teacher.http.get("me/").headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(("host", "status"), [("localhost", 200), ("elsewhere.invalid", 400)])
def test_only_known_host_names_are_served(site, host, status):
    assert site.client().get("/healthz", headers={"Host": host}).status_code == status


def test_the_upload_example_in_the_docs_works(school, tmp_path):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "answer.mp4").write_bytes(bytes(5 * 2**20))
    arguments = [school.site.url, school.learner.person.sign_in_name, "answer.mp4"]
    subprocess.run(
        [sys.executable, "-c", example, *arguments],
        cwd=tmp_path,
        env={"ORACY_PASSWORD": PASSWORD},
        check=True,
    )
    assert school.teacher.http.get("recordings/").json()["count"] == 1
