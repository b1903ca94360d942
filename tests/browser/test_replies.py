"""A learner and a teacher reply to a report, by keyboard, with no page load in between."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Skill
from tests.browser.steps import check_page, expect_heading, visit
from tests.frontend.reports import MARKUP, SCORES, evidence_report, reading_report

REPORT = evidence_report()
SAID = "I like to work by the big river."


@pytest.fixture
def recording(school, sample_clip):
    return school.finished_recording(sample_clip.read_bytes(), REPORT)


def open_report(page, member, recording):
    visit(page, member, f"/recordings/{recording['id']}/")
    page.wait_for_load_state()


def enter(scope, name):
    scope.get_by_role("button", name=name).first.press("Enter")


def type_and_send(page, label, text):
    field = page.get_by_role("textbox", name=label)
    expect(field).to_be_focused()
    field.fill(text)
    page.locator("dialog[open] form button").first.press("Enter")


def expect_news(page, text):
    expect(page.locator("#replies").get_by_role("status").filter(has_text=text)).to_have_count(1)


def stop_at(page, time):
    """And leave a sign that a new page would not have."""
    page.locator(".player video").evaluate(f"(v) => {{ v.currentTime = {time}; window.same = 1 }}")


def expect_still_at(page, time):
    expect(page.locator(".player video")).to_have_js_property("currentTime", time)
    assert page.evaluate("window.same")


def finish_rescoring(school):
    def as_the_worker_does():
        with school.scope():
            Job.objects.all().delete()
            report = evidence_report(scores=SCORES | {Skill.OVERALL: 7.6})
            analysis.finish_report(Recording.objects.get(), report)
        connection.close()

    with ThreadPoolExecutor() as pool:  # Django refuses the thread that Playwright runs on
        pool.submit(as_the_worker_does).result()


@pytest.mark.requests_fail
def test_a_learner_disputes_asks_and_corrects(school, recording, page):
    open_report(page, school.learner, recording)
    stop_at(page, 12)
    card = page.locator(".moment", has_text="Go on")
    enter(card, "This is not right")
    type_and_send(page, "What really happened?", MARKUP)
    expect(card.locator(".dispute")).to_be_focused()
    expect(card).to_contain_text("You said: this is not right")
    expect(page.locator(".thread")).to_contain_text(MARKUP)
    enter(card, "Undo")
    expect_news(page, "You took it back.")
    expect(page.locator(".thread")).to_have_count(0)

    enter(page, "Ask my teacher to look")
    page.get_by_label("Which part?").select_option(label="0:07 · Go on")
    page.get_by_label("Your message").fill("Was this too long?")
    page.route("**/ask/", lambda route: route.abort(), times=1)
    enter(page, "Send to my teacher")
    expect(page.get_by_role("alert")).to_contain_text("That did not work.")
    enter(page, "Send to my teacher")
    expect(page.locator(".thread", has_text="Was this too long?")).to_be_focused()
    expect_still_at(page, 12)

    enter(page, "Correct the words")
    line = page.get_by_role("dialog").get_by_role("button", name="0:10")
    expect(line).to_be_focused()
    line.press("Enter")
    type_and_send(page, "What did you really say?", "so " * 40)
    expect(page.get_by_role("alert")).to_contain_text("more than anyone can say")
    expect(page.get_by_role("textbox")).to_have_value("so " * 40)
    type_and_send(page, "What did you really say?", SAID)
    expect(line).to_contain_text(f"{SAID} Waiting for your teacher")
    expect_news(page, "Sent to your teacher.")
    check_page(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Correct the words")).to_be_focused()
    expect(page.locator(".transcript-tools")).to_contain_text("1 correction is waiting")


def test_a_teacher_finds_what_waits_and_settles_it(school, recording, page):
    learner, path = school.learner.http, f"recordings/{recording['id']}/"
    for line in learner.get(f"{path}lines/").json()["results"][:2]:
        learner.post(f"{path}lines/", json=line | {"text": SAID}).raise_for_status()
    for text in ("Was I clear?", MARKUP):
        learner.post(f"{path}questions/", json={"text": text})
    learner.post(f"{path}disputes/", json={"moment": REPORT.speakers[0].feedback[1].key})

    visit(page, school.teacher, f"/tasks/{school.task.id}/")
    expect(page.get_by_role("link", name="5 replies wait")).to_be_visible()
    check_page(page)
    page.goto(school.site.url)
    check_page(page)
    page.get_by_role("link", name="5 replies wait for you").press("Enter")
    expect_heading(page, "Replies that wait for you")
    check_page(page)
    page.get_by_role("link", name="Correction").first.press("Enter")
    first = page.locator(".thread").first
    expect(first).to_be_focused()
    expect(first.locator("ins")).to_have_text(["work", "big"])
    expect(page.locator(".moment", has_text="Go on")).to_contain_text("The learner says")
    check_page(page)

    stop_at(page, 12)
    enter(first, "Accept")
    expect_news(page, "Accepted.")
    expect(first).to_be_focused()
    enter(first, "Decline")
    expect_news(page, "Declined.")
    enter(first, "Answer")
    type_and_send(page, "Your answer", "Yes, very clear.")
    expect(first).to_contain_text("Yes, very clear.")
    enter(page, "Mark as seen")
    expect_news(page, "Marked as seen.")

    finish_rescoring(school)
    enter(page, "Show the new report")
    expect(page.locator("#rescoring")).to_contain_text("changed from 7.1 to 7.6")
    expect(page.locator("#rescoring")).to_be_focused()
    enter(page, "Add a mark")
    expect_heading(page, "Add a mark at 0:12")
    type_and_send(page, "A few words", "Good example")
    expect_news(page, "Your mark is on the timeline.")
    expect(page.get_by_role("button", name="Add a mark")).to_be_focused()
    enter(page, "Delete")
    expect_news(page, "The mark is deleted.")
    expect(page.locator("oracy-report")).not_to_contain_text("Good example")
    expect_still_at(page, 12)


@pytest.fixture
def reading(school, sample_clip):
    return school.finished_recording(sample_clip.read_bytes(), reading_report())


def test_a_reader_corrects_from_the_marked_text(school, reading, page):
    open_report(page, school.learner, reading)
    enter(page.get_by_role("region", name="Your reading"), "Correct the words")
    expect(page.get_by_role("dialog")).to_contain_text("I like to walk by the river.")
