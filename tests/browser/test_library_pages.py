"""The feedback library and accommodations, as staff meet them. The talks are made up."""

import pytest
from playwright.sync_api import expect

from tests.backend.test_library import FLOWING, OWN, PAUSED, SHIPPED, add, address
from tests.browser.steps import check_page, expect_heading, fill, press, seek_caused_by, visit
from tests.inference.clips import write_clip


@pytest.fixture
def recordings(school, tmp_path):
    sound = write_clip(tmp_path / "sound.mp4", 22, video=None).read_bytes()
    return [school.finished_recording(sound, report)["id"] for report in (PAUSED, FLOWING)]


@pytest.fixture
def url(school):
    return address(add(school).json()["id"])


def field(page, label):
    return page.get_by_label(label, exact=True)


def test_an_admin_writes_a_template_and_hears_it_on_a_recording(school, recordings, page):
    visit(page, school.admin, "/library/new/")
    field(page, "Look for").select_option("long_pause")
    fill(page, {"Only if": "secnds >= 3"})
    expect(page.locator("mark")).to_have_text("secnds")
    expect(field(page, "Only if")).to_have_attribute("aria-invalid", "true")
    expect(field(page, "Only if")).to_be_focused()
    fill(page, {"Only if": "seconds >= 30"})
    expect(page.get_by_text("It fits none of 2 recent recordings")).to_contain_text("is not met")
    fill(page, {"Only if": "", "Heading": "{last_words_per_minute}"})
    expect(page.get_by_text("A fact in the wording is not known")).to_be_visible()
    fill(page, {"Only if": "seconds >= 3", "Heading": "<b>Stop</b>", "Simple wording": "{length}!"})
    expect(page.locator(".moment .simple")).to_have_text("3 seconds!")
    expect(page.locator(".moment h3")).to_have_text("<b>Stop</b>")
    play = page.locator(".moment").get_by_role("button")
    assert 7 <= seek_caused_by(page, lambda: play.press("Enter")) <= 9
    field(page, "Recording").select_option(recordings[1])
    expect(page.get_by_text("says nothing about this recording")).to_contain_text("not found")

    fill(page, {"Exercise": "Say [it again."})
    press(page, "Save")
    expect(field(page, "Fuller wording")).to_be_focused()
    expect(page.locator("mark")).to_have_text("[")
    expect(field(page, "Simple wording")).to_have_value("{length}!")
    fill(page, {"Fuller wording": "You stopped.", "Exercise": "Say it again."})
    expect(page.locator(".moment")).to_be_visible()
    page.get_by_text("What a condition can use").press("Enter")
    page.get_by_text("Topic, importance and picture").press("Enter")
    check_page(page)
    press(page, "Save")
    expect(page.get_by_text("Added by your school")).to_be_visible()
    press(page, "Delete template")
    press(page, "Delete template")
    expect(page.get_by_text("The template is deleted.")).to_be_visible()


def test_a_template_is_found_switched_off_reworded_and_restored(school, page):
    visit(page, school.admin, "/library/")
    fill(page, {"Find a word": SHIPPED.simple.upper()})
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Show all")).to_be_visible()
    switch = page.get_by_role("switch", name=SHIPPED.title)
    switch.press("Space")
    expect(switch).not_to_be_checked()
    expect(switch).to_be_focused()
    check_page(page)
    press(page, SHIPPED.title)
    expect(switch).not_to_be_checked()
    fill(page, {"Heading": "Our heading"})
    press(page, "Save")
    expect(page.get_by_text("The original:")).to_have_count(1)
    press(page, "Make a copy")
    expect(field(page, "Heading")).to_have_value("Our heading")
    page.go_back()
    press(page, "Back to the original")
    press(page, "Back to the original")
    expect_heading(page, SHIPPED.title)
    page.context.clear_cookies(name="sessionid")
    switch.click()
    expect(page.get_by_text("Oracy did not answer")).to_be_visible()
    expect(switch).not_to_be_checked()


def test_no_edit_is_lost_when_another_admin_was_quicker(school, url, page):
    other = school.admin.http
    visit(page, school.admin, f"/{url}")
    other.patch(url, json={"title": "Their heading", "exercise": "Their exercise."})
    fill(page, {"Heading": "My heading"})
    press(page, "Save")
    expect(page.get_by_text("Saved in the meantime: Their heading")).to_be_visible()
    assert other.get(url).json()["title"] == "Their heading"
    press(page, "Save")
    expect_heading(page, "My heading")
    assert other.get(url).json()["exercise"] == "Their exercise."

    other.delete(url)
    fill(page, {"Heading": "Kept"})
    press(page, "Save")
    expect(page.get_by_text("removed while you were editing")).to_be_visible()
    press(page, "Save")
    expect_heading(page, "Kept")


def test_a_teacher_previews_a_template_and_makes_an_accommodation(school, recordings, url, page):
    visit(page, school.teacher, f"/{url}")
    expect(page.locator(".moment h3")).to_have_text(OWN["title"])
    expect(page.get_by_role("textbox").or_(page.get_by_role("switch"))).to_have_count(0)
    check_page(page)
    field(page, "Recording").select_option(recordings[1])
    expect(page.get_by_text("says nothing about this recording")).to_be_visible()

    page.goto(f"{school.site.url}/people/{school.learner.id}/")
    page.get_by_label("stammers").press("Space")
    press(page, "Save accommodations")
    expect(page.get_by_text("Saved. This applies to reports")).to_be_visible()
    expect(page.get_by_label("stammers")).to_be_checked()
    check_page(page)
