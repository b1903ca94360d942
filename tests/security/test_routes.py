from uuid import uuid4

import pytest
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse
from websockets.exceptions import InvalidStatus

from oracy_backend.speaking.sockets import socket_routes
from oracy_inference.feedback.templates import shipped_templates
from tests.backend.takes import practice_and_take
from tests.frontend.reports import evidence_report
from tests.security.routes import EVERYONE, GENERAL, OF_AN_OBJECT, PUBLIC, SEEN_BY, SOCKETS

CSRF_SECRET = "a" * 32
REPORT = evidence_report()
MORE_ARGUMENTS = {
    "api:chunk": [0],
    "api:mark": [uuid4()],
    "moment-still": [REPORT.speakers[0].feedback[0].key],
}
OBJECT_ROUTES = [(kind, name) for kind, routes in OF_AN_OBJECT.items() for name in routes]


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from route_names(pattern.url_patterns, prefix + inner)
        else:
            yield f"{prefix}{pattern.name}"


def visit(http, method, address):
    """As a browser does, with cookies and a valid CSRF token."""
    cookies = f"csrftoken={CSRF_SECRET}; sessionid={http.token or ''}"
    http.headers.pop("Authorization", None)
    headers = {"Cookie": cookies, "X-CSRFToken": CSRF_SECRET}
    return http.request(method, address, headers=headers, json={"crc32": 0})


def assert_needs_sign_in(site, method, address):
    answer = visit(site.client(), method, address)
    if address.startswith("/api/"):
        assert answer.status_code == 401
    else:
        assert answer.headers["Location"].startswith(reverse("sign-in"))


def assert_let_in(answer, who):
    """An empty form or a conflict is fine: the access checks come first."""
    is_read = answer.request.method in ("GET", "HEAD")
    allowed = (200,) if is_read else (200, 201, 204, 302, 400, 409)
    assert answer.status_code in allowed, who
    assert not answer.headers.get("Location", "").startswith(reverse("sign-in")), who


def objects_of(school):
    recording = school.finished_recording(report=REPORT)
    asked = school.learner.http.post(f"recordings/{recording['id']}/questions/", json={})
    return {
        "person": school.learner.id,
        "class": str(school.school_class.id),
        "task": str(school.task.id),
        "session": recording["session"],
        "recording": recording["id"],
        "upload": school.learner.http.declare(school.task, 1).json()["id"],
        "reply": asked.json()["id"],
    }


def object_of(school, kind):
    if kind in ("practice", "take"):
        return practice_and_take(school)[kind == "take"]
    return objects_of(school)[kind.removeprefix("practised ")]


def general_address(name):
    try:
        return reverse(name)
    except NoReverseMatch:
        return reverse(name, args=[shipped_templates()[0].id])


def test_every_route_is_in_the_table():
    listed = [*PUBLIC, *GENERAL, *(name for _, name in OBJECT_ROUTES)]
    assert sorted(route_names(get_resolver().url_patterns)) == sorted(listed)
    assert set(route_names(socket_routes)) == set(SOCKETS)


@pytest.mark.parametrize(("kind", "name"), OBJECT_ROUTES)
def test_a_route_of_an_object(school, other_school, site, kind, name):
    address = reverse(name, args=[object_of(school, kind), *MORE_ARGUMENTS.get(name, [])])
    for method, allowed in OF_AN_OBJECT[kind][name].items():
        assert_needs_sign_in(site, method, address)
        for outsider in (other_school.admin, other_school.teacher, other_school.learner):
            assert visit(outsider.http, method, address).status_code == 404
        for who in EVERYONE - allowed:
            status = visit(getattr(school, who).http, method, address).status_code
            assert status == (403 if who in SEEN_BY[kind] else 404), who
        for who in allowed:
            assert_let_in(visit(getattr(school, who).http, method, address), who)


def test_the_general_routes(school, site):
    for name, methods in GENERAL.items():
        for method, allowed in methods.items():
            assert_needs_sign_in(site, method, general_address(name))
            for who in EVERYONE:
                answer = visit(getattr(school, who).http, method, general_address(name))
                if who in allowed:
                    assert_let_in(answer, (name, who))
                else:
                    assert answer.status_code == 403, (name, who)


def test_no_list_mentions_an_object_to_someone_who_cannot_see_it(school, other_school):
    objects = objects_of(school)
    readers = {who: getattr(school, who) for who in EVERYONE} | {"outsider": other_school.admin}
    addresses = [general_address(name) for name, methods in GENERAL.items() if "GET" in methods]
    for who, member in readers.items():
        shown = "".join(visit(member.http, "GET", address).text for address in addresses)
        mentioned = {kind for kind, object_id in objects.items() if object_id in shown}
        assert mentioned == {kind for kind in objects if who in SEEN_BY[kind]}, who


def test_an_object_named_in_a_request_is_checked_too(school, other_school):
    class_id = str(school.school_class.id)
    for member in (school.other_teacher, other_school.admin):
        answers = [
            member.http.post("tasks/", json={"school_class": class_id, "title": "No"}),
            member.http.post("classes/", json={"name": "No", "learners": [school.learner.id]}),
            member.http.post(
                "people/", json={"role": "learner", "given_name": "No", "classes": [class_id]}
            ),
            member.http.get("people/", params={"school_class": class_id}),
        ]
        assert [answer.status_code for answer in answers] == [404] * 4
    for member in (school.other_learner, other_school.learner):
        assert member.http.declare(school.task, 1).status_code == 404


def socket_status(http, path, origin=None):
    try:
        with http.socket(path, origin) as socket:
            return socket.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_the_socket(school, other_school, site):
    path = school.learner.http.hand_in(school.task)["socket_url"]
    for who in EVERYONE:
        expected = 101 if who in SOCKETS["recording-socket"] else 404
        assert socket_status(getattr(school, who).http, path) == expected, who
    for http in (other_school.admin.http, other_school.learner.http, site.client()):
        assert socket_status(http, path) == 404
    assert socket_status(school.learner.http, "/ws/nothing/") == 404
    for origin in ("https://elsewhere.invalid", "http://127.0.0.1:1", "null"):
        assert socket_status(school.learner.http, path, origin) == 403


def test_pages_carry_protective_headers(site):
    headers = site.client().get(reverse("sign-in")).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "script-src" not in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert "no-store" in headers["Cache-Control"]
