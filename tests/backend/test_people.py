import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from oracy_backend.schools.credentials import password_words
from oracy_backend.schools.models import Account
from tests.backend.school import PASSWORD, invalid_fields, problem


def add(member, **fields):
    return member.http.post("people/", json={"role": "learner", "given_name": "Zoë", **fields})


def ids(response):
    return {row["id"] for row in response.json()["results"]}


def test_a_new_learner_signs_in_with_a_generated_name_and_password(school, site):
    added = add(school.teacher, classes=[str(school.school_class.id)]).json()
    name = added["person"]["sign_in_name"]
    assert re.fullmatch(r"zoe\d{3}", name)
    assert re.fullmatch(r"([a-z]+-){4}\d\d", added["password"])
    assert Account.objects.get(sign_in_name=name).password.startswith("argon2$argon2id")

    learner = site.client(site.sign_in(f" {name.upper()} ", added["password"]).json()["token"])
    assert learner.get("me/").json()["school"]["time_zone"] == "Asia/Tokyo"
    assert ids(learner.get("tasks/")) == {str(school.task.id)}


def test_generated_passwords_draw_on_at_least_256_words():
    assert len(set(password_words())) == len(password_words()) >= 256


def test_a_name_with_no_latin_letters_still_gets_a_sign_in_name(school):
    person = add(school.admin, given_name="見本").json()["person"]
    assert person["given_name"] == "見本"
    assert re.fullmatch(r"learner\d+", person["sign_in_name"])


def test_sign_in_names_are_unique_across_schools_whatever_the_case(school, other_school):
    taken = other_school.learner.person.sign_in_name.upper()
    assert invalid_fields(add(school.admin, sign_in_name=taken)) == {"sign_in_name"}
    renamed = school.admin.http.patch(f"people/{school.learner.id}/", json={"sign_in_name": taken})
    assert invalid_fields(renamed) == {"sign_in_name"}
    assert len(ids(school.admin.http.get("people/"))) == 6


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(school, site):
    wrong = site.sign_in(school.learner.person.sign_in_name, "wrong")
    assert wrong.status_code == 401
    assert site.sign_in("nobody", "wrong").json() == wrong.json()


def test_a_teacher_adds_only_learners_and_only_to_their_own_class(school):
    own, other = [str(school.school_class.id)], [str(school.other_class.id)]
    assert add(school.teacher, role="admin", classes=own).status_code == 403
    assert add(school.teacher, classes=other).status_code == 404
    assert invalid_fields(add(school.teacher)) == {"classes"}
    assert add(school.learner, classes=own).status_code == 403


def test_each_role_sees_only_its_own_people(school):
    taught = {school.learner.id, school.classmate.id}
    assert ids(school.teacher.http.get("people/")) == {school.teacher.id, *taught}
    assert ids(school.learner.http.get("people/")) == {school.learner.id}
    in_class = {"school_class": str(school.school_class.id), "role": "learner"}
    assert ids(school.admin.http.get("people/", params=in_class)) == taught
    (seen,) = school.learner.http.get("classes/").json()["results"]
    assert [person["id"] for person in seen["learners"]] == [school.learner.id]


def test_a_reset_replaces_the_password_and_signs_the_learner_out(school, site):
    name = school.learner.person.sign_in_name
    assert (
        school.learner.http.post(f"people/{school.learner.id}/reset-password/").status_code == 403
    )
    reset = school.teacher.http.post(f"people/{school.learner.id}/reset-password/")
    assert problem(school.learner.http.get("me/")) == (401, "not_authenticated")
    assert site.sign_in(name, PASSWORD).status_code == 401
    assert site.sign_in(name, reset.json()["password"]).status_code == 201


def test_changing_ones_own_password(school, site):
    def change(old, new):
        body = {"old_password": old, "new_password": new}
        return school.learner.http.post("me/password/", json=body)

    assert invalid_fields(change("wrong", "seven blue kettles")) == {"old_password"}
    assert invalid_fields(change(PASSWORD, "password1")) == {"new_password"}
    assert change(PASSWORD, "seven blue kettles").status_code == 204
    assert site.sign_in(school.learner.person.sign_in_name, "seven blue kettles").status_code == 201


@pytest.mark.parametrize("change", [{"role": "teacher"}, {"is_active": False}])
def test_only_an_admin_changes_a_role_or_closes_an_account(school, change):
    address = f"people/{school.learner.id}/"
    refused = school.teacher.http.patch(address, json=change | {"given_name": "Changed"})
    assert refused.status_code == 403
    assert school.teacher.http.get(address).json()["given_name"] == "Sample"
    assert change.items() <= school.admin.http.patch(address, json=change).json().items()
    assert school.learner.http.get(f"tasks/{school.task.id}/").status_code in (401, 404)


def test_two_admins_cannot_both_step_down(school):
    school.admin.http.patch(f"people/{school.teacher.id}/", json={"role": "admin"})
    admins = [(member.http, f"people/{member.id}/") for member in (school.admin, school.teacher)]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda pair: pair[0].patch(pair[1], json={"role": "teacher"}), admins)
    assert sorted(answer.status_code for answer in answers) == [200, 400]


def test_an_admin_sets_the_members_of_a_class(school):
    members = {"teachers": [school.other_teacher.id], "learners": [school.classmate.id]}
    changed = school.admin.http.patch(f"classes/{school.school_class.id}/", json=members).json()
    assert {key: [person["id"] for person in changed[key]] for key in members} == members
    assert ids(school.learner.http.get("tasks/")) == ids(school.teacher.http.get("tasks/")) == set()
    wrong_role = {"name": "C", "teachers": [school.learner.id]}
    assert invalid_fields(school.admin.http.post("classes/", json=wrong_role)) == {"teachers"}


def test_a_teacher_makes_a_class_only_from_their_own_learners(school, other_school):
    def create(member, learner):
        return member.http.post("classes/", json={"name": "Club", "learners": [learner.id]})

    created = create(school.teacher, school.learner).json()
    assert [person["id"] for person in created["teachers"]] == [school.teacher.id]
    assert create(school.teacher, school.other_learner).status_code == 404
    assert create(school.admin, other_school.learner).status_code == 404
    assert create(school.learner, school.learner).status_code == 403
    no_teachers = school.teacher.http.patch(f"classes/{created['id']}/", json={"teachers": []})
    assert no_teachers.status_code == 403


def test_members_are_added_and_removed_one_by_one_under_the_same_rules(school):
    address = f"classes/{school.school_class.id}/"
    change = {"add_members": [school.other_learner.id], "remove_members": [school.classmate.id]}
    assert school.teacher.http.patch(address, json=change).status_code == 404
    leave = {"remove_members": [school.teacher.id]}
    assert school.teacher.http.patch(address, json=leave).status_code == 403
    changed = school.admin.http.patch(address, json=change).json()
    assert {one["id"] for one in changed["learners"]} == {
        school.learner.id,
        school.other_learner.id,
    }
    assert [one["id"] for one in changed["teachers"]] == [school.teacher.id]
