"""The whole report on the site, with every app's part of it. The report is made up."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.steps import (
    CHROMEBOOK,
    PHONE,
    RULES,
    chart_spot,
    check_page,
    seek_caused_by,
    visit,
)
from tests.frontend.reports import ESTIMATE, evidence_report, guessed_moment

MOST_BYTES = 300_000
MOST_TAB_STOPS = 300
# What lies on top at the middle of the focused element, if that is not the element itself.
COVERING_THE_FOCUS = """() => {
    const focused = document.activeElement;
    const {left, right, top, bottom} = focused.getClientRects()[0];
    const [x, y] = [(left + right) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    const seen = document.elementFromPoint(x, y);
    const own = focused.closest(".chart, label") ?? focused;
    return own.contains(seen) ? null : `${seen?.outerHTML.slice(0, 80)} on ${focused.outerHTML}`;
}"""


@pytest.fixture
def path(school, sample_clip):
    """Five minutes long, with an earlier attempt to compare it with."""
    school.finished_recording(report=evidence_report())
    estimate = replace(ESTIMATE, feedback=[guessed_moment()])
    recording = school.estimated_recording(
        estimate, evidence_report(duration=300), playback=sample_clip.read_bytes()
    )
    return f"/recordings/{recording['id']}/"


def open_disclosures(page):
    page.evaluate("document.querySelectorAll('main details').forEach((each) => each.open = true)")


def tab_to(page, target, key="Tab"):
    """Presses `key` until `target` has the focus, which must be in sight all the way."""
    wanted = target.element_handle()
    for _ in range(MOST_TAB_STOPS):
        page.keyboard.press(key)
        assert page.evaluate(COVERING_THE_FOCUS) is None
        if wanted.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {target}")


def seek_by_key(page, key):
    return seek_caused_by(page, lambda: page.keyboard.press(key))


@pytest.mark.parametrize("role", ["learner", "teacher"])
def test_no_axe_violation_with_disclosures_closed_or_open(school, path, page, role):
    visit(page, getattr(school, role), path)
    expect(page.locator(".chart-track")).to_be_visible()
    check_page(page)
    open_disclosures(page)
    page.get_by_role("button", name="Larger picture").first.click()
    check_page(page)
    # The one rule that WCAG 2.2 adds to axe-core is off unless its tag asks for it.
    rules = "(tags) => axe.run('.moment', {runOnly: tags, preload: false})"
    assert "target-size" in [rule["id"] for rule in page.evaluate(rules, RULES)["passes"]]


@pytest.mark.parametrize("size", [PHONE, CHROMEBOOK], ids=["phone", "chromebook"])
def test_the_keyboard_does_it_all_and_the_player_never_hides_the_focus(school, path, page, size):
    page.set_viewport_size(size)
    visit(page, school.learner, path)
    expect(page.locator(".chart-track")).to_be_visible()
    video = page.locator(".player video")

    tab_to(page, page.get_by_role("radio", name="Simple"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("About Steady.")).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Larger picture: Steady"))
    page.keyboard.press("Space")
    expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
    tab_to(page, page.get_by_role("button", name="Play 0:20"))
    assert seek_by_key(page, "Enter") == pytest.approx(19, abs=0.3)
    expect(video).to_be_in_viewport(ratio=0.99)

    tab_to(page, page.get_by_role("button", name="Play from 0:00"))
    page.keyboard.press("ArrowDown")
    assert seek_by_key(page, "Enter") == pytest.approx(3.5, abs=0.3)

    slider = page.get_by_role("slider", name="Place in the recording")
    tab_to(page, slider)
    assert [seek_by_key(page, key) for key in ("Home", "ArrowRight")] == [0, 2]
    expect(slider).to_have_attribute("aria-valuetext", "0:02")
    expect(page.locator(".word[aria-current]")).to_have_attribute("data-start", "2.0")
    expect(page.locator(".moment.playing")).to_contain_text("Steady")
    page.keyboard.press("Enter")
    expect(video).to_have_js_property("paused", False)

    tab_to(page, page.get_by_text("Read the chart as text"))
    page.keyboard.press("Enter")
    tab_to(page, page.locator(".stretch-points li", has_text="estuary").get_by_role("button"))
    assert seek_by_key(page, "Enter") == pytest.approx(11, abs=0.3)
    video.evaluate("(video) => video.pause()")

    # Going up is what brings the focus under a player that sticks.
    open_disclosures(page)
    tab_to(page, page.locator("main summary").last)
    tab_to(page, video, "Shift+Tab")


def test_a_teaching_event_on_the_chart_plays_and_the_playhead_follows(school, path, page):
    visit(page, school.learner, path)
    spot = chart_spot(page, 15 / 300, depth=115)
    spot["x"] += 3
    time = seek_caused_by(page, lambda: page.locator(".chart").click(position=spot))
    assert time == pytest.approx(15, abs=0.3)
    page.locator(".player video").evaluate("(video) => { video.pause(); video.currentTime = 30; }")
    expect(page.locator(".playhead")).to_have_attribute("style", "left: 10%;")


@pytest.mark.requests_fail
def test_it_is_usable_within_300_kb_without_video_chart_or_stills(school, path, page):
    visit(page, school.learner, "/")
    network, received = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    network.send("Network.setBlockedURLs", {"urls": ["*/media/*", "*/plotly-*", "*/still.jpg"]})
    network.on("Network.loadingFinished", lambda done: received.append(done["encodedDataLength"]))
    page.set_viewport_size(PHONE)
    page.goto(school.site.url + path, wait_until="networkidle")

    expect(page.get_by_text("The chart did not load")).to_be_visible()
    expect(page.get_by_text("We could not load the recording")).to_be_visible()
    expect(page.get_by_text("On Go on.")).to_be_visible()
    expect(page.get_by_role("img", name="Speed. At this moment")).to_be_visible()
    page.get_by_role("radio", name="More detail").check()
    expect(page.get_by_text("About Go on.")).to_be_visible()
    page.get_by_role("button", name="Play 0:20").click()
    expect(page.locator(".word[aria-current]")).to_have_attribute("data-start", "19.0")
    page.get_by_role("link", name="Go to your scores").click()
    expect(page.locator(".score-level").first).to_be_in_viewport()
    page.get_by_text("Read the chart as text").click()
    expect(page.get_by_text("Speed: 120 words a minute.").first).to_be_visible()
    print(f"{sum(received)} bytes in {len(received)} requests")
    assert 0 < sum(received) < MOST_BYTES
