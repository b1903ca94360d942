"""Setting up a school, its people, classes and tasks, and the error pages."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from oracy_backend.schools.services import issue_setup_token
from tests.backend.school import PASSWORD
from tests.browser.steps import check_page, expect_heading, fill, press, sign_in, visit
from tests.frontend.reports import MARKUP


@pytest.fixture
def setup_url(site):
    return f"{site.url}/setup/{issue_setup_token()}/"


@pytest.fixture
def overdue_task(school):
    return school.set_task(due_at=datetime(2020, 3, 1, 23, 30, tzinfo=UTC))


def shown_sign_in(page):
    return [page.locator(f"#new-{part}").inner_text() for part in ("username", "password")]


def open_account_menu(page):
    page.locator(".account summary").click()


@pytest.mark.requests_fail
def test_an_admin_sets_up_a_school_with_a_class_and_its_people(site, setup_url, open_page):
    admin = open_page(timezone_id="Africa/Nairobi")
    admin.goto(setup_url)
    expect(admin.get_by_label("Time zone")).to_have_value("Africa/Nairobi")
    admin.get_by_label("Country").select_option(label="Kenya")
    names = {"School name": "Sample Hill", "First name": "Sample", "Username": uuid4().hex}
    fill(admin, names | {"Password": "password"})
    press(admin, "Create the school")
    expect(admin.get_by_role("alert")).to_contain_text("too common")
    check_page(admin)
    fill(admin, {"Password": PASSWORD})
    press(admin, "Create the school")
    expect(admin.get_by_text("Start with a class")).to_be_visible()
    expect(admin.get_by_text("Sample school")).to_have_count(0)
    check_page(admin)

    press(admin, "People")
    press(admin, "Add a teacher")
    fill(admin, {"First name": "Sample", "Family name": "Tutor"})
    press(admin, "Add")
    teacher_sign_in = shown_sign_in(admin)
    check_page(admin)
    admin.reload()
    expect_heading(admin, "Sample Tutor")
    expect(admin.get_by_text(teacher_sign_in[1])).to_have_count(0)
    check_page(admin)

    press(admin, "Classes")
    press(admin, "New class")
    fill(admin, {"Class name": "7B"})
    admin.get_by_label("Sample Tutor").check()
    check_page(admin)
    press(admin, "Save")
    expect_heading(admin, "7B")
    check_page(admin)
    for name in ("People", "School"):
        press(admin, name)
        expect_heading(admin, name)
        check_page(admin)

    teacher = open_page()
    sign_in(teacher, site.url, *teacher_sign_in)
    press(teacher, "7B")
    press(teacher, "Add a learner")
    fill(teacher, {"First name": "Sample", "Family name": "Pupil"})
    check_page(teacher)
    press(teacher, "Add")
    sign_in(open_page(), site.url, *shown_sign_in(teacher))
    press(teacher, "Add another")
    expect(teacher.get_by_label("7B")).to_be_checked()

    assert admin.goto(setup_url).status == 404
    expect_heading(admin, "This set-up link does not work now")


def test_a_teacher_resets_a_password_and_the_learner_changes_it(school, open_page):
    teacher, learner = open_page(), open_page(locale="ar-EG")
    visit(teacher, school.teacher, f"/people/{school.learner.id}/")
    press(teacher, "Reset password")
    check_page(teacher)
    press(teacher, "Reset password")
    name, password = shown_sign_in(teacher)

    learner.goto(school.site.url)
    # With no translation, the page is wholly English, whatever the browser asks for.
    expect(learner.locator("html")).to_have_attribute("dir", "ltr")
    check_page(learner)
    fill(learner, {"Username": name})
    learner.keyboard.press("Tab")
    learner.keyboard.type(PASSWORD)
    expect(learner.get_by_label("Password")).to_have_value(PASSWORD)
    press(learner, "Show")
    expect(learner.get_by_label("Password")).to_have_attribute("type", "text")
    press(learner, "Sign in")
    expect(learner.get_by_role("alert")).to_contain_text("not right")
    sign_in(learner, school.site.url, name, password)
    open_account_menu(learner)
    check_page(learner)
    press(learner, "Change password")
    fill(learner, {"Your password now": password, "New password": "blue river morning"})
    check_page(learner)
    press(learner, "Save")
    expect(learner.get_by_text("Your new password is saved.")).to_be_visible()
    open_account_menu(learner)
    press(learner, "Sign out")
    expect_heading(learner, "Sign in")
    sign_in(learner, school.site.url, name, "blue river morning")


def test_a_task_is_edited_in_the_schools_time_and_its_text_stays_text(
    school, overdue_task, open_page
):
    teacher, learner = open_page(), open_page()
    visit(teacher, school.teacher, f"/tasks/{overdue_task.id}/edit/")
    expect(teacher.get_by_label("Due")).to_have_value("2020-03-02T08:30")
    expect(teacher.get_by_label("Text to read aloud")).to_be_hidden()
    teacher.get_by_label("Read aloud", exact=True).check()
    title = MARKUP + "w" * 100
    fill(teacher, {"Title": title, "Instructions": MARKUP, "Due": "2020-03-02T09:15"})
    press(teacher, "Save")
    expect(teacher.get_by_role("alert")).to_contain_text("Add the text")
    expect(teacher.get_by_label("Text to read aloud")).to_be_focused()
    check_page(teacher)
    fill(teacher, {"Text to read aloud": MARKUP})
    press(teacher, "Save")
    expect_heading(teacher, title)
    check_page(teacher)

    visit(learner, school.learner, "/")
    expect(learner.get_by_text("Was due 2 Mar 2020, 09:15")).to_be_visible()
    check_page(learner)
    press(learner, title)
    expect(learner.get_by_text(MARKUP, exact=True)).to_have_count(2)
    check_page(learner)


def test_editing_a_class_keeps_the_people_who_stay_ticked(school, page):
    visit(page, school.admin, f"/classes/{school.school_class.id}/edit/")
    page.locator(f'[value="{school.classmate.id}"]').uncheck()
    press(page, "Save")
    expect(page.get_by_text(school.learner.person.sign_in_name)).to_be_visible()
    expect(page.get_by_text(school.classmate.person.sign_in_name)).to_have_count(0)
    expect(page.locator(".page-head")).to_contain_text("Sample Teacher")
    press(page, "People")
    page.get_by_label("Find a name").fill("sample admin")
    press(page, "Search")
    expect(page.locator(".row")).to_have_count(1)


@pytest.mark.requests_fail
def test_error_pages_say_what_to_do(school, page):
    visit(page, school.learner, "/")
    for path, status, heading in (
        ("/people/", 403, "This page is not for your account"),
        (f"/classes/{school.other_class.id}/", 404, "We cannot find that page"),
        ("/no-such-page/", 404, "We cannot find that page"),
    ):
        assert page.goto(school.site.url + path).status == status
        expect_heading(page, heading)
    check_page(page)

    page.goto(school.site.url)
    page.context.clear_cookies(name="csrftoken")
    open_account_menu(page)
    press(page, "Sign out")
    expect_heading(page, "That page was out of date")
    # Django renders these two with no request.
    for template in ("400.html", "500.html"):
        assert "Go to the home page" in render_to_string(template)
