"""Forms that are out of date or sent twice, and undoing a mistake."""

import pytest
from playwright.sync_api import expect

from tests.backend.school import PASSWORD
from tests.browser.steps import check_page, expect_heading, fill, press, visit


@pytest.fixture
def teacher(school):
    return school.teacher.http


@pytest.fixture
def learner(school):
    return school.learner.http


def test_a_stale_class_form_applies_only_what_was_changed(school, teacher, page):
    address = f"classes/{school.school_class.id}/"
    visit(page, school.admin, f"/{address}edit/")
    body = {"role": "learner", "given_name": "New", "classes": [str(school.school_class.id)]}
    new = teacher.post("people/", json=body).json()["person"]
    teacher.patch(address, json={"remove_members": [school.classmate.id]}).raise_for_status()
    page.locator(f'[value="{school.other_learner.id}"]').check()
    fill(page, {"Class name": "x" * 101})
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("at most 100")
    fill(page, {"Class name": "7B"})
    press(page, "Save")
    expect_heading(page, "7B")
    learners = {one["id"] for one in teacher.get(address).json()["learners"]}
    assert learners == {school.learner.id, school.other_learner.id, new["id"]}


def test_a_stale_task_form_applies_only_what_was_changed(school, teacher, page):
    address = f"tasks/{school.task.id}/"
    teacher.patch(address, json={"instructions": "One.\nTwo.", "due_at": "2030-05-01T09:00"})
    visit(page, school.admin, f"/{address}edit/")
    meanwhile = {"instructions": "Three.", "due_at": "2030-06-01T09:00:00+09:00"}
    teacher.patch(address, json=meanwhile).raise_for_status()
    fill(page, {"Title": "My town"})
    press(page, "Save")
    expect_heading(page, "My town")
    assert meanwhile.items() <= teacher.get(address).json().items()


def test_a_stale_person_form_applies_only_what_was_changed(school, teacher, page):
    address = f"people/{school.learner.id}/"
    visit(page, school.admin, f"/{address}")
    teacher.patch(address, json={"given_name": "Renamed"}).raise_for_status()
    page.get_by_label("Can sign in").uncheck()
    fill(page, {"Family name": ""})
    press(page, "Save")
    expect_heading(page, "People")
    expected = {"given_name": "Renamed", "family_name": "", "is_active": False}
    assert expected.items() <= teacher.get(address).json().items()


def test_a_task_set_twice_is_questioned_and_can_be_deleted_with_its_class(school, page):
    visit(page, school.other_teacher, f"/classes/{school.other_class.id}/tasks/new/")
    fill(page, {"Title": "My town"})
    press(page, "Set the task")
    expect_heading(page, "My town")
    page.go_back()
    fill(page, {"Title": "My town"})
    press(page, "Set the task")
    expect(page.get_by_role("alert")).to_contain_text("already has a task")
    check_page(page)
    page.get_by_label("Set a second task with this title").check()
    press(page, "Set the task")
    for left in (1, 0):
        press(page, "Delete task")
        expect_heading(page, "Delete the task “My town”?")
        check_page(page)
        press(page, "Delete task")
        expect(page.get_by_text("The task is deleted.")).to_be_visible()
        expect(page.get_by_role("link", name="My town")).to_have_count(left)
        press(page, "My town" if left else "Delete class")
    expect_heading(page, "Delete the class “B”?")
    check_page(page)
    press(page, "Delete class")
    expect(page.get_by_text("Start with a class")).to_be_visible()


def test_a_task_with_a_hand_in_is_closed_instead(school, learner, open_page):
    teacher, classmate = open_page(), open_page()
    visit(teacher, school.teacher, f"/tasks/{school.task.id}/delete/")
    learner.hand_in(school.task)
    press(teacher, "Delete task")
    expect(teacher.get_by_text("You can close the task, but not delete it.")).to_be_visible()
    press(teacher, "Close task")
    expect(teacher.get_by_text("Closed", exact=True)).to_be_visible()
    expect_heading(teacher, "Handed in (1)")
    check_page(teacher)
    visit(classmate, school.classmate, f"/tasks/{school.task.id}/")
    expect(classmate.get_by_text("Your teacher has closed this task.")).to_be_visible()
    press(classmate, "My tasks")
    expect(classmate.get_by_text("Nothing to do now")).to_be_visible()
    press(teacher, "Open again")
    expect(teacher.get_by_text("The task is open again.")).to_be_visible()
    classmate.reload()
    expect(classmate.get_by_text("You have 1 task to do.")).to_be_visible()


def test_signing_in_from_a_second_tab_says_who_is_signed_in(school, page):
    second = page.context.new_page()
    second.goto(f"{school.site.url}/tasks/{school.task.id}/")
    visit(page, school.learner, "/")
    fill(second, {"Username": school.classmate.person.sign_in_name, "Password": PASSWORD})
    press(second, "Sign in")
    expect_heading(second, "Talk")
    expect(second.locator(".messages")).to_contain_text(school.learner.person.sign_in_name)
    for path in ("/sign-in/", "/sign-in/?next=/sign-in/"):
        page.goto(school.site.url + path)
        expect_heading(page, "To do")


def test_a_sign_in_page_from_before_a_sign_out_asks_again(school, page):
    second = page.context.new_page()
    second.goto(school.site.url)
    visit(page, school.learner, "/")
    page.locator(".account summary").click()
    press(page, "Sign out")
    expect_heading(page, "Sign in")
    fill(second, {"Username": school.classmate.person.sign_in_name, "Password": PASSWORD})
    press(second, "Sign in")
    expect(second.get_by_text("Please sign in again.")).to_be_visible()
