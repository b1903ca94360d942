"""Scores, marks, practice words and target words, on the site and in a file from disk."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import check_page, fill, press, seek_caused_by, visit
from tests.frontend.reports import answer_report, reading_report

# The model voice is not in the document, so it is caught as it starts.
WATCH_SOUNDS = """() => {
    const play = HTMLMediaElement.prototype.play;
    HTMLMediaElement.prototype.play = function () {
        return window.lastPlay = play.call(this).then(() => this.currentSrc.slice(0, 15));
    };
}"""


def hear_the_model(page):
    page.evaluate(WATCH_SOUNDS)
    page.get_by_role("button", name="Hear the model").press("Enter")
    assert page.evaluate("window.lastPlay") == "data:audio/mpeg"


@pytest.fixture
def reading(school, sample_clip):
    return school.finished_recording(sample_clip.read_bytes(), reading_report(unread=20))


def test_a_practice_word_plays_its_span_and_then_the_model(show):
    page = show(reading_report())
    video = page.locator("video")
    hear_me = page.get_by_role("button", name="Hear me")
    assert seek_caused_by(page, lambda: hear_me.press("Enter")) == pytest.approx(1.5, abs=0.2)
    expect(video).to_have_js_property("paused", True)
    assert 1.9 <= video.evaluate("(video) => video.currentTime") < 4
    page.locator(".marked .word").first.click()
    hear_the_model(page)
    expect(video).to_have_js_property("paused", True)


def test_the_model_is_heard_when_asked_for_just_after_the_video(show):
    page = show(reading_report())
    page.evaluate(WATCH_SOUNDS)
    # In one task, so that the video's `play` event comes after the model has started.
    page.evaluate("""() => {
        document.querySelector(".marked .word").click();
        document.querySelector("[data-sound]").click();
    }""")
    assert page.evaluate("window.lastPlay") == "data:audio/mpeg"


def test_three_thousand_marked_words_are_one_tab_stop_and_each_plays(show):
    page = show(reading_report(duration=1500, unread=20))
    expect(page.locator(".chart-track")).to_be_visible()
    for look, start in (("replaced", 0.5), ("skipped", 0), ("added", 2)):
        clicked = page.locator(f".marked .{look}").click
        assert seek_caused_by(page, clicked) == pytest.approx(start, abs=0.2)
    page.locator("video").evaluate("(video) => video.pause()")
    page.locator(".marked button").first.press("End")
    expect(page.get_by_text("We did not hear 20 words")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider", name="Place in the recording")).to_be_focused()


def test_a_target_word_plays_where_it_was_used(show):
    page = show(answer_report())
    used = page.get_by_role("button", name="Play by the river")
    assert seek_caused_by(page, lambda: used.press("Enter")) == pytest.approx(2, abs=0.2)
    page.get_by_text("More measures, for teachers").press("Enter")
    expect(page.get_by_text("at least 3")).to_be_visible()
    check_page(page)


def test_the_score_is_in_the_lists_and_the_model_plays_on_the_site(school, reading, open_page):
    teacher, learner = open_page(), open_page()
    visit(teacher, school.teacher, f"/tasks/{school.task.id}/")
    visit(learner, school.learner, "/")
    for page in (teacher, learner):
        expect(page.get_by_text("Suggested score 7.1/10")).to_be_visible()
    press(learner, "Talk")
    expect(learner.locator(".chart-track")).to_be_visible()  # the page's scripts have run
    hear_the_model(learner)
    learner.get_by_text("All the words that we heard").click()
    check_page(learner)


def test_a_teacher_gives_target_words_and_the_learner_sees_them(school, open_page):
    teacher, learner = open_page(), open_page()
    visit(teacher, school.teacher, f"/tasks/{school.task.id}/edit/")
    teacher.get_by_label("Read aloud", exact=True).check()
    expect(teacher.get_by_label("Target words")).to_be_hidden()
    teacher.get_by_label("Open answer", exact=True).check()
    fill(teacher, {"Target words": "lake boat island row quiet summer family"})
    press(teacher, "Save")
    expect(teacher.get_by_role("alert")).to_contain_text("Put a comma between")
    check_page(teacher)
    fill(teacher, {"Target words": "1. Lake\n2. row back; lake, a <b>boat"})
    press(teacher, "Save")
    expect(teacher.get_by_text("Your changes are saved.")).to_be_visible()
    visit(learner, school.learner, f"/tasks/{school.task.id}/")
    words = learner.get_by_role("region", name="Try to use these words").get_by_role("listitem")
    expect(words).to_have_text(["Lake", "row back", "a <b>boat"])
    check_page(learner)
