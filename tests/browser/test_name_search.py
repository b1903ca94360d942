"""The People page, the API and a class's form find the same people."""

import pytest
from playwright.sync_api import expect

from oracy_backend.schools.services import add_person
from tests.browser.steps import visit

SEARCHES = {
    ("Zoë", "D\u2019Souza-Nguyễn"): ["Nguyen", "D'Souza", "dsouza zoe", "D\u02bcSouza Nguyễn"],
    ("Mary Jo", "O'Brien"): ["O\u2019Brien", "obrien", "MARYJO", "O'Brien, Mary"],
    ("小明", "王"): ["王小明", "小明王", "王\u3000小明"],
    ("Đức", "Łęski"): ["Duc Leski", "đức"],
}


@pytest.fixture
def people(school):
    with school.scope():
        added = [
            add_person(school.admin.person, role="learner", given_name=given, family_name=family)
            for given, family in [*SEARCHES, *[("Sample", "Extra")] * 8]
        ]
    return [new.person for new in added[: len(SEARCHES)]]


@pytest.fixture
def http(school):
    return school.admin.http


def test_a_name_is_found_however_it_is_typed(school, people, http, page):
    visit(page, school.admin, "/classes/new/")
    learners = page.get_by_role("group", name="Learners")
    for person, searches in zip(people, SEARCHES.values(), strict=True):
        for search in [*searches, person.sign_in_name]:
            found = http.get("people/", params={"search": search}).json()["results"]
            assert [one["id"] for one in found] == [str(person.id)], search
            listed = http.get("/people/", params={"search": search}).text
            assert [one for one in people if str(one.id) in listed] == [person], search
            learners.get_by_label("Find a name").fill(search)
            expect(learners.locator("label:visible")).to_have_text(
                [f"{person.full_name} ({person.sign_in_name})"]
            )
