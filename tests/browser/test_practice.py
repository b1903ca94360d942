"""Saying a sentence again, into Chromium's fake microphone."""

import shutil
import wave

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from oracy_backend.speaking.models import Recording
from oracy_cli.sample_clip import Line, speak
from oracy_inference.dialogue.voice import VOICE_RATE
from oracy_inference.schema.media import PictureInfo
from oracy_inference.schema.report import Lane, Topic
from tests.backend import takes
from tests.backend.school import SOUND_ONLY
from tests.browser.steps import check_page, expect_heading, press, sign_in, visit

ANALYSIS_MS = 300_000
# Keeps the streams that the page opens, to see that it lets go of them.
WATCH_STREAMS = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
"""


@pytest.fixture
def microphone(tmp_path):
    """Chromium reads this file each time that a page opens the microphone."""
    return tmp_path / "microphone.wav"


@pytest.fixture
def page_with_devices(page, microphone):
    browser = page.context.browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=[
            "--use-fake-ui-for-media-stream",
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={microphone}%noloop",
        ],
    )
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.add_init_script(WATCH_STREAMS)
    yield page
    browser.close()
    assert not errors


def say_into(microphone, text):
    """Returns how many seconds that takes."""
    sound = speak([Line(text, slowness=1.3)])
    with wave.open(str(microphone), "wb") as file:
        file.setparams((1, 2, VOICE_RATE, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("int16").tobytes())
    return len(sound) / VOICE_RATE


def press_by_keyboard(page, name):
    """The focus must already be where the next step is."""
    expect(page.get_by_role("button", name=name, exact=True)).to_be_focused()
    page.keyboard.press("Enter")


def expect_to_play(page, name):
    clip = page.locator("oracy-clip").filter(has_text=name)
    press(page, name)
    media, start = clip.locator("audio, video"), float(clip.get_attribute("data-from"))
    page.wait_for_function(
        "([media, start]) => media.currentTime > start", arg=[media.element_handle(), start]
    )
    assert media.evaluate("(media) => media.played.start(0)") == pytest.approx(start, abs=0.1)
    return media


def tracks_in(page):
    return page.evaluate("tracks.map((track) => `${track.kind} ${track.readyState}`).sort()")


def test_from_a_moment_to_before_and_after(stack, page_with_devices, microphone):
    page, learner = page_with_devices, stack.sign_ins["learner"]
    sign_in(page, stack.url, learner.name, learner.password)
    press(page, "My favourite place")
    expect(page.locator("oracy-report video")).to_be_visible(timeout=ANALYSIS_MS)
    card = page.locator(".moment[id*='pause']").filter(has_text="Practise this part again").first
    card.get_by_role("button", name="Practise this part again").click()
    seconds = say_into(microphone, page.locator(".practice-sentence").inner_text())
    check_page(page)

    press(page, "Record")
    page.wait_for_function("() => document.querySelector('.level').value > 0.5")
    page.wait_for_timeout(1000 * seconds)
    press_by_keyboard(page, "Stop")
    expect(page.get_by_role("button", name="Play it back")).to_be_visible()
    assert tracks_in(page) == ["audio ended"]
    press_by_keyboard(page, "Show before and after")

    expect(page.locator("#verdict")).to_be_visible(timeout=ANALYSIS_MS)
    expect(page.locator(".verdict")).to_contain_text("Better!")
    expect(page.locator(".compared").first).to_contain_text("Longest pause")
    before = expect_to_play(page, "Play before")
    expect_to_play(page, "Play after")
    expect(before).to_have_js_property("paused", True)
    check_page(page)
    press(page, "Back to your report")
    expect(card).to_contain_text("Practised")


@pytest.fixture
def gaze_practice(school):
    moment = replace(takes.MOMENT, topic=Topic.GAZE, lane=Lane.CAMERA)
    practice = takes.open_practice(school, moment=moment)
    media = replace(SOUND_ONLY, picture=PictureInfo("h264", 640, 480))
    with school.scope():
        Recording.objects.update(media=msgspec.to_builtins(media))
    return f"/practice/{practice['id']}/"


def test_the_camera_is_offered_for_what_is_seen(school, gaze_practice, page_with_devices):
    page = page_with_devices
    visit(page, school.learner, gaze_practice)
    page.locator("oracy-practice").evaluate("(form) => form.dataset.maxSeconds = 2")
    press(page, "Record")
    expect(page.get_by_label("What the camera sees")).to_be_visible()
    expect(page.locator("oracy-practice oracy-clip video")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("We heard no sound.")
    assert tracks_in(page) == ["audio ended", "video ended"]
    check_page(page)

    press(page, "Record again")
    page.get_by_label("Sound only").check()
    press(page, "Record")
    expect_to_play(page, "Play it back")
    assert tracks_in(page) == ["audio ended", "audio ended", "video ended"]


def test_a_file_will_do_where_there_is_no_microphone(school, gaze_practice, tmp_path, page):
    visit(page, school.learner, gaze_practice)
    page.get_by_label("Sound only").check()
    press(page, "Record")
    expect(page.get_by_role("alert")).to_contain_text("microphone")
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    press_by_keyboard(page, "Record")
    expect(page.get_by_role("alert")).to_contain_text("https")

    file = tmp_path / "take.m4a"
    file.touch()
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("This file is empty.")
    file.write_bytes(b"sound")
    page.get_by_label("Or choose a file").set_input_files(file)
    expect_heading(page, "We are listening to your new try")
    check_page(page)
