"""The whole product, against the stack that `oracy up --demo` starts."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    chart_spot,
    check_page,
    expect_heading,
    fill,
    press,
    seek_caused_by,
    send_file,
    sign_in,
)

ANALYSIS_MS = 300_000


def signed_in_as(role, stack, open_page):
    page = open_page()
    sign_in(page, stack.url, stack.sign_ins[role].name, stack.sign_ins[role].password)
    return page


def test_from_setting_a_task_to_a_report(stack, sample_clip, open_page, tmp_path):
    teacher = signed_in_as("teacher", stack, open_page)
    expect(teacher.get_by_text("Sample school", exact=True)).to_be_visible()
    check_page(teacher)
    press(teacher, "Sample class")
    check_page(teacher)
    press(teacher, "Set a task")
    check_page(teacher)
    fill(teacher, {"Title": "My weekend", "Instructions": "What did you do?", "Attempts": "1"})
    fill(teacher, {"Target words": "lake, volcano"})
    press(teacher, "Set the task")
    expect_heading(teacher, "Not yet (1)")

    learner = signed_in_as("learner", stack, open_page)
    prompts = []
    learner.on("websocket", lambda socket: socket.on("framereceived", lambda f: prompts.append(f)))
    check_page(learner)
    press(learner, "My weekend")
    check_page(learner)

    bad_file = tmp_path / "notes.mp4"
    bad_file.write_text("These are notes, not a video. " * 100)
    send_file(learner, bad_file)
    expect(learner.get_by_text("No attempt was used", exact=True)).to_be_visible(
        timeout=ANALYSIS_MS
    )
    expect(learner.locator(".outcome")).to_contain_text("not a video or a sound recording")
    expect(learner.get_by_text("How did you feel")).to_be_hidden()
    check_page(learner)
    press(learner, "Choose another file")
    expect(learner.get_by_text("1 attempt left")).to_be_visible()

    prompts.clear()
    send_file(learner, sample_clip)
    expect_heading(learner, "We are making the report")
    learner.evaluate("window.neverReloaded = true")
    expect(learner.locator("oracy-report video")).to_be_visible(timeout=ANALYSIS_MS)
    assert learner.evaluate("window.neverReloaded")
    assert len(prompts) > 1
    check_report(learner)
    expect(learner.get_by_role("button", name="Play lake")).to_be_visible()
    expect(learner.locator(".feelings")).to_contain_text("You may have felt")

    press(learner, "Back to the task")
    expect(learner.get_by_text("You have used all your attempts")).to_be_visible()
    check_page(learner)

    teacher.reload()
    expect(teacher.get_by_text("Suggested score")).to_be_visible()
    check_page(teacher)
    press(teacher, "Sample Learner")
    expect_heading(teacher, "Your feedback")


def check_report(page):
    video = page.locator("video")
    expect(page.locator(".chart-track")).to_be_visible()
    expect(video).to_have_js_property("readyState", 4)
    assert video.evaluate("(video) => video.videoWidth && video.textTracks[0].cues.length")
    check_page(page)

    expect(page.locator(".still img").first).not_to_have_js_property("naturalWidth", 0)
    for source in (page.locator(".word").nth(30), page.locator(".moment-head button").nth(1)):
        start = float(source.get_attribute("data-start"))
        assert seek_caused_by(page, source.click) == pytest.approx(start, abs=0.5)

    spot = chart_spot(page, 0.75, depth=190)
    time = seek_caused_by(page, lambda: page.locator(".chart").click(position=spot))
    assert time == pytest.approx(0.75 * video.evaluate("(video) => video.duration"), abs=0.5)
    expect(video).to_be_in_viewport()
