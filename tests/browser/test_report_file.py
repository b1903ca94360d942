"""The report as one file, opened from disk with no network."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from oracy_inference.schema.report import Speaker, Topic
from tests.browser.steps import PHONE, chart_spot, check_page, seek_caused_by
from tests.frontend.reports import (
    MARKUP,
    evidence_report,
    report_full_of_markup,
    report_of,
    spoken_report,
)


def test_a_moment_plays_its_stretch_and_the_word_is_followed(show):
    page = show(spoken_report())
    video = page.locator("video")
    spot = chart_spot(page, 20 / 30, depth=50)
    spot["x"] += 10
    time = seek_caused_by(page, lambda: page.locator(".chart").click(position=spot))
    assert time == pytest.approx(19, abs=0.3)
    expect(video).to_have_js_property("paused", True)
    assert 23 <= video.evaluate("(video) => video.currentTime") < 27
    assert float(page.locator(".word[aria-current]").get_attribute("data-start")) >= 23
    check_page(page)


def test_the_keyboard_reaches_any_line_and_word_of_two_hours(show):
    page = show(spoken_report(duration=7200))
    lines = page.locator(".transcript-lines > p > button")
    expect(page.locator(".chart-track")).to_be_visible()
    lines.first.focus()
    page.keyboard.press("ArrowDown")
    expect(lines.nth(1)).to_be_focused()
    assert seek_caused_by(page, lambda: page.keyboard.press("Enter")) == pytest.approx(3.5, abs=0.5)
    page.locator("video").evaluate("(video) => { video.pause(); video.currentTime = 12.1; }")
    expect(page.locator(".word[aria-current]")).to_have_attribute("data-start", "12.0")
    assert seek_caused_by(page, lambda: page.keyboard.press("ArrowRight")) == 12.5
    page.keyboard.press("End")
    expect(lines.last).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider", name="Place in the recording")).to_be_focused()


def test_the_player_stays_in_view_on_a_phone_either_way_up(show):
    page = show(evidence_report())
    for size in (PHONE, {"width": PHONE["height"], "height": PHONE["width"]}):
        page.set_viewport_size(size)
        for part in (".moment >> nth=2", ".transcript", ".chart"):
            page.locator(part).scroll_into_view_if_needed()
            expect(page.locator("video")).to_be_in_viewport(ratio=0.99)


def test_a_card_plays_its_still_grows_and_the_wording_is_remembered(show):
    page = show(evidence_report())
    card = page.locator(".moment").first
    assert seek_caused_by(page, card.get_by_text("On Steady.").click) == pytest.approx(1, abs=0.2)
    picture = card.get_by_role("img", name="The video at 0:02")
    expect(picture).to_have_js_property("naturalWidth", 360)
    small = picture.bounding_box()["height"]
    card.get_by_role("button", name="Larger picture").click()
    assert picture.bounding_box()["height"] > 2 * small
    expect(card.get_by_text("About Steady.")).to_be_hidden()
    page.get_by_role("radio", name="More detail").check()
    page.reload()
    expect(card.get_by_text("About Steady.")).to_be_visible()
    expect(card.get_by_text("On Steady.")).to_be_hidden()


def test_markup_stays_text_in_the_page_the_chart_and_the_captions(show):
    page = show(report_full_of_markup(), title=MARKUP)
    # A label may be broken into lines at its spaces.
    label = re.compile(" ?".join(map(re.escape, MARKUP.split())))
    for depth, beginning in ((38, "</script>"), (115, "Your teacher")):
        page.locator(".chart").hover(position=chart_spot(page, 0.5, depth))
        expect(page.locator(".hovertext")).to_have_text(re.compile(f"^{beginning}"))
        expect(page.locator(".hovertext")).to_have_text(label)
    expect(page.locator(".word")).to_have_text(MARKUP)
    caption = "(video) => video.textTracks[0].cues[0].getCueAsHTML().textContent"
    assert page.locator("video").evaluate(caption) == MARKUP
    expect(page).to_have_title(f"{MARKUP} · Oracy")
    expect(page.locator("main img, main b")).to_have_count(0)


@pytest.mark.requests_fail
def test_a_missing_recording_is_explained(show, tmp_path):
    page = show(report_of(Speaker()), media=tmp_path / "moved.mp4")
    expect(page.get_by_text("We could not load the recording")).to_be_visible()


def test_a_report_with_sound_only_and_no_words(show):
    speaker = Speaker(not_measured={Topic.SPEECH: "No words.", Topic.FACE: "No picture."})
    page = show(report_of(speaker, has_picture=False))
    expect(page.locator("audio")).to_be_visible()
    expect(page.get_by_text("No picture.")).to_be_visible()
    check_page(page)


def test_sound_alone_has_captions_too(show):
    page = show(replace(spoken_report(), has_picture=False))
    page.locator(".word").nth(7).click()
    expect(page.locator(".player-caption")).to_have_text("I like to walk by the river.")
