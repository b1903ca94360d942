import re

import pytest

from tests.backend.school import PASSWORD, invalid_fields, problem


def language_of(response):
    return re.search('<html lang="([^"]*)"', response.text)[1]


def post(device, path, **fields):
    device.get("/sign-in/")
    fields["csrfmiddlewaretoken"] = device.cookies["csrftoken"]
    return device.post(path, data=fields, follow_redirects=True)


def sign_in(device, member):
    return post(device, "/sign-in/", username=member.person.sign_in_name, password=PASSWORD)


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,en;q=0.8", "es"),
        ("es-419", "es"),
        ("zh-CN", "zh-hans"),
        ("zh-SG", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-TW,en;q=0.8", "zh-hans"),
        ("en-US,es;q=0.8", "en-gb"),
        ("ar,es;q=0.8", "es"),
        ("ar", "en-gb"),
    ],
)
def test_pages_follow_the_browser(site, asked, given):
    page = site.client().get("/sign-in/", headers={"Accept-Language": asked})
    assert language_of(page) == page.headers["Content-Language"] == given
    assert ('class="machine-translation"' in page.text) == (given != "en-gb")


def test_a_choice_follows_its_person_and_does_not_stay_on_the_device(school):
    shared, at_home = school.site.client(), school.site.client()
    sign_in(shared, school.learner)
    assert language_of(post(shared, "/language/", language="es")) == "es"
    assert language_of(post(shared, "/sign-out/")) == "en-gb"
    assert language_of(sign_in(shared, school.classmate)) == "en-gb"
    at_home.headers["Accept-Language"] = "zh-CN"
    assert language_of(sign_in(at_home, school.learner)) == "es"
    assert language_of(post(at_home, "/language/", language="en-gb")) == "en-gb"


def test_a_choice_made_before_signing_in_is_saved_unless_there_is_one(school):
    shared = school.site.client()
    for picked in ("zh-hans", "es"):
        assert language_of(post(shared, "/language/", language=picked)) == picked
        assert language_of(sign_in(shared, school.learner)) == "zh-hans"
        assert language_of(post(shared, "/sign-out/")) == "en-gb"


def test_the_picker_refuses_other_languages_and_other_sites(school):
    device = school.site.client()
    for language in ("", "fr", "es\0"):
        assert post(device, "/language/", language=language).status_code == 400
    fields = {"language": "es", "csrfmiddlewaretoken": device.cookies["csrftoken"]}
    for wanted, given in (("/password/?a=1", "/password/?a=1"), ("https://example.org/", "/")):
        assert (
            device.post("/language/", data=fields | {"next": wanted}).headers["Location"] == given
        )


def test_the_api_saves_a_language_and_translates_messages_but_not_codes(school):
    http = school.learner.http
    assert invalid_fields(http.patch("me/", json={"language": "fr"})) == {"language"}
    for language, message in (
        ("es", "No hay nada en esta dirección."),
        ("", "There is nothing at this address."),
    ):
        assert http.patch("me/", json={"language": language}).json()["language"] == language
        missing = http.get(f"people/{school.other_learner.id}/")
        assert problem(missing) == (404, "not_found")
        assert missing.json()["error"]["message"] == message


def test_countries_are_named_and_ordered_in_the_language(school):
    for language, first, second in (("es", "Alemania", "España"), ("zh", "德国", "中国")):
        page = school.admin.http.get("/school/", headers={"Accept-Language": language}).text
        assert page.index(f">{first}<") < page.index(f">{second}<")
