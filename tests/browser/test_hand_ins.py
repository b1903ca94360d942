"""What learner and teacher see of files that counted, and of files that did not."""

import pytest
from playwright.sync_api import expect

from oracy_backend.schools.services import update_class
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.media import REFUSAL_MESSAGES, Refusal
from oracy_inference.schema.report import EventKind, Skill, Topic
from tests.backend.school import report_with
from tests.browser.steps import check_page, expect_heading, press, visit


def send_refused_file(school):
    recording_id = school.learner.http.hand_in(school.task)["id"]
    with school.scope():
        analysis.refuse(Recording.objects.get(id=recording_id), Refusal.EMPTY)
    return "File not accepted", REFUSAL_MESSAGES[Refusal.EMPTY]


def send_silence(school):
    school.finished_recording(report=report_with(EventKind.NO_SPEECH))
    return "No speech heard", "We could not hear any speech"


def send_noise(school):
    school.finished_recording(report=report_with(EventKind.TOO_NOISY_TO_SCORE))
    return "Too noisy to score", "Try a quieter place"


@pytest.fixture(params=[send_refused_file, send_silence, send_noise])
def setback(request, school):
    school.teacher.http.patch(f"tasks/{school.task.id}/", json={"attempt_limit": 1})
    return request.param(school)


@pytest.fixture
def attempts(school):
    first = school.finished_recording()
    send_refused_file(school)
    return first, school.finished_recording()


@pytest.fixture
def flagged(school):
    too_short = report_with(not_measured={Topic.SCORES: "A reason."})
    for score in (6.5, 8.4):
        school.finished_recording(report=too_short)
        off_topic = report_with(EventKind.OFF_TOPIC, scores={Skill.OVERALL: score})
        school.finished_recording(report=off_topic)


@pytest.fixture
def left_the_class(school, attempts):
    with school.scope():
        update_class(school.admin.person, school.school_class, learners=[school.classmate.person])


def test_a_file_that_did_not_count_is_explained_to_both(school, setback, open_page):
    label, reason = setback
    learner, teacher = open_page(), open_page()
    visit(learner, school.learner, "/")
    expect(learner.get_by_role("region", name="To do")).to_contain_text(reason)
    expect(learner.get_by_role("region", name="Sent")).to_contain_text(label)
    check_page(learner)
    learner.get_by_role("region", name="To do").get_by_role("link").click()
    expect(learner.locator("oracy-uploader")).to_contain_text(reason)
    expect(learner.get_by_text("1 attempt left")).to_be_visible()
    check_page(learner)
    press(learner, "Not counted")
    expect(learner.locator("#state")).to_contain_text("No attempt was used")
    check_page(learner)

    visit(teacher, school.teacher, f"/classes/{school.school_class.id}/")
    expect(teacher.get_by_text("0 of 2 handed in")).to_be_visible()
    press(teacher, "Talk")
    expect(teacher.get_by_role("region", name="Not yet (2)")).to_contain_text(label)
    check_page(teacher)
    press(teacher, "Sample Learner")
    expect(teacher.locator("#state")).to_contain_text(reason)


def test_namesakes_and_attempts_can_be_told_apart(school, attempts, page):
    visit(page, school.teacher, f"/tasks/{school.task.id}/")
    handed_in = page.get_by_role("region", name="Handed in (1)")
    expect(handed_in).to_contain_text(school.learner.person.sign_in_name)
    expect(handed_in).to_contain_text("Attempt 2")
    expect(page.get_by_role("region", name="Not yet (1)")).to_contain_text(
        school.classmate.person.sign_in_name
    )
    for name, recording in zip(("Attempt 1", "Sample Learner"), attempts, strict=True):
        link = handed_in.get_by_role("link", name=name)
        expect(link).to_have_attribute("href", f"/recordings/{recording['id']}/")
    check_page(page)


def test_the_lists_show_each_attempts_flag_and_score(school, flagged, open_page):
    teacher, learner = open_page(), open_page()
    visit(teacher, school.teacher, f"/tasks/{school.task.id}/")
    latest = ["May be off the topic", "Suggested score 8.4/10"]
    expect(teacher.locator(".row .chip")).to_have_text(latest)
    expect(teacher.get_by_role("link", name="Attempt 2")).to_contain_text("6.5/10 · May be off")
    expect(teacher.get_by_role("link", name="Attempt 1")).to_contain_text("Too short to score")
    check_page(teacher)
    visit(learner, school.learner, "/")
    expect(learner.locator(".row").nth(0).locator(".chip")).to_have_text(latest)
    expect(learner.locator(".row").nth(1).locator(".chip")).to_have_text(["Too short to score"])
    check_page(learner)


def test_a_learner_who_left_the_class_is_led_home(school, attempts, left_the_class, page):
    visit(page, school.learner, f"/recordings/{attempts[0]['id']}/")
    page.locator(".back").click()
    expect_heading(page, "To do")
