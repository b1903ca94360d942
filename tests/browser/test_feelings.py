"""Estimates of feelings, as each role meets them. The estimates are made up."""

import pytest
from django.test import Client, override_settings
from playwright.sync_api import expect

from tests.browser.steps import check_page, expect_heading, press, seek_caused_by, visit
from tests.frontend.reports import spoken_report


@pytest.fixture
def path(school, sample_clip):
    recording = school.estimated_recording(
        report=spoken_report(), playback=sample_clip.read_bytes()
    )
    return f"/recordings/{recording['id']}/"


@pytest.fixture
def waiting(school):
    return f"/recordings/{school.learner.http.hand_in(school.task)['id']}/"


def test_a_learner_is_asked_while_waiting_with_emotion_off(school, waiting, page):
    visit(page, school.learner, waiting)
    expect_heading(page, "We are making the report")
    expect(page.get_by_text("Your teachers and your school's admins can see")).to_be_visible()
    press(page, "Skip")
    expect(page.get_by_text("How did you feel")).to_be_hidden()
    expect(page.get_by_text("Say how you felt")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Tired").press("Enter")
    expect(page.locator(".question summary")).to_contain_text("You felt: Tired")
    expect(page.locator(".question summary")).to_be_focused()


def test_from_an_estimate_to_a_correction_to_turning_it_off(school, path, open_page):
    learner, admin = open_page(), open_page()
    visit(learner, school.learner, path)
    press(learner, "Nervous")
    expect(learner.locator(".question summary")).to_contain_text("You felt: Nervous")
    play = learner.locator(".stretch", has_text="felt confident").get_by_role("button")
    assert seek_caused_by(learner, lambda: play.press("Enter")) == pytest.approx(8, abs=0.5)
    expect(learner.get_by_text("Correct or confirm")).to_have_count(0)

    visit(admin, school.admin, path)
    expect(admin.locator(".question")).to_contain_text("Nervous")
    for word in ("Cannot tell", "Focused"):
        admin.get_by_text("Correct or confirm").first.click()
        press(admin, word)
        expect(admin.get_by_role("button", name="Undo 0:00")).to_be_in_viewport()
        if word == "Cannot tell":
            press(admin, "Undo 0:00")
    admin.get_by_text("Correct or confirm").first.click()
    check_page(admin)
    learner.reload()
    expect(learner.locator(".feelings")).to_contain_text("teacher thinks that you felt focused")
    expect(learner.locator(".feelings")).not_to_contain_text("nervous", ignore_case=True)

    press(admin, "Feelings")
    expect(admin.locator(".verdict").first).to_contain_text("0 of 1")
    expect(admin.locator("main")).not_to_contain_text("%")
    check_page(admin)
    press(admin, "About the estimates")
    expect(admin.get_by_text("never tested against children's real feelings")).to_be_visible()
    check_page(admin)
    press(admin, "Turn estimates off")
    press(admin, "Turn off and delete")
    expect(admin.get_by_role("button", name="Turn estimates on")).to_be_visible()
    learner.reload()
    expect(learner.locator("main")).not_to_contain_text("have felt")


def test_an_admin_turns_it_on_and_must_turn_it_off_to_move_into_the_eu(school, page):
    visit(page, school.admin, "/school/")
    press(page, "Estimates of feelings")
    press(page, "Turn estimates on")
    expect(page.get_by_role("status")).to_contain_text("Estimates are on")
    page.get_by_role("navigation").get_by_text("School").click()
    page.get_by_label("Country").select_option("AX")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Turn them off below")
    for name in ("Estimates of feelings", "Turn estimates off", "Turn off and delete"):
        press(page, name)
    page.get_by_role("navigation").get_by_text("School").click()
    page.get_by_label("Country").select_option("AX")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("saved")
    press(page, "Estimates of feelings")
    expect(page.get_by_text("cannot turn these on")).to_be_visible()
    expect(page.get_by_role("button", name="Turn estimates on")).to_have_count(0)


def test_the_figures_are_withheld_only_for_a_servers_own_emotion_weights(school, tmp_path):
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(school.admin.person.account)
    for file, has_figures in (("speech-judge.onnx", True), ("emotion-face.safetensors", False)):
        (tmp_path / file).touch()
        with override_settings(WEIGHTS_FOLDER=str(tmp_path)):
            text = client.get("/school/emotion/").text
        assert ("rows figures" in text, "do not apply" in text) == (has_figures, not has_figures)
