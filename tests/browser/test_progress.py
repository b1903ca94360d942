"""A recording's page through each state. The test takes the workers' steps, one at a time."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from oracy_backend import storage
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.media import MediaInfo, PictureInfo, SoundInfo
from tests.browser.steps import check_page, expect_heading, press, seek_caused_by, visit
from tests.cli.launch import wait_for
from tests.frontend.reports import spoken_report

MEDIA = MediaInfo(30, PictureInfo("h264", 1280, 720), SoundInfo("aac", 48_000))


class Worker:
    def __init__(self, school, clip):
        self.school, self.clip = school, clip
        self.recording_id = school.learner.http.hand_in(school.task)["id"]
        self.path = f"/recordings/{self.recording_id}/"

    def do(self, step, *arguments):
        def run():
            with self.school.scope():
                step(Recording.objects.get(id=self.recording_id), *arguments)
            connections.close_all()

        with ThreadPoolExecutor() as away_from_playwright:
            away_from_playwright.submit(run).result()

    def finish_playback(self):
        key, data = f"schools/{self.school.row.id}/playback.mp4", self.clip.read_bytes()
        storage.put_bytes(key, data)
        self.do(analysis.finish_playback, key, "video/mp4", len(data))


@pytest.fixture
def worker(school, sample_clip):
    return Worker(school, sample_clip)


def expect_step(page, name):
    # Sooner than the page would read again unprompted.
    expect(page.locator('[aria-current="step"]')).to_contain_text(name, timeout=20_000)


def test_the_report_can_arrive_before_the_video(school, worker, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page, school.learner, worker.path)
    expect_step(page, "Waiting to start")
    for name in ("first", "second"):
        worker.do(analysis.add_segment, name)
    worker.do(analysis.accept, MEDIA)
    worker.do(analysis.finish_segment, "first")
    expect_step(page, "Watching and listening")
    expect(page.get_by_role("progressbar")).to_have_js_property("position", 0.5)
    check_page(page)
    assert not [url for url in requests if "/plotly-" in url]

    with page.expect_response("**/plotly-*") as plotly:
        worker.do(analysis.finish_report, spoken_report())
    assert plotly.value.headers["content-encoding"] == "gzip"
    assert "immutable" in plotly.value.headers["cache-control"]
    expect(page.get_by_text("getting the recording ready")).to_be_visible()
    expect(page.locator("oracy-live > [role=status]")).to_have_text("The report is ready.")
    page.get_by_text("Read the chart as text").click()
    check_page(page)

    worker.finish_playback()
    expect(page.locator("video")).to_have_js_property("readyState", 4)
    assert seek_caused_by(page, page.locator(".word").nth(4).click) == pytest.approx(2, abs=0.5)
    assert page.locator("video").evaluate("(video) => video.textTracks[0].cues.length")
    expect(page.locator(".stretches")).to_be_visible()


def test_a_dropped_socket_is_opened_again(school, worker, page):
    sockets = []

    def drop_the_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    page.route_web_socket("**/ws/**", drop_the_first)
    visit(page, school.learner, worker.path)
    wait_for(lambda: page.title() and sockets)  # any call lets Playwright run its handlers
    sockets[0].close()
    worker.do(analysis.begin_preparing)
    expect_step(page, "Checking the file")
    worker.do(analysis.accept, MEDIA)
    expect_step(page, "Watching and listening")
    assert len(sockets) == 2


def test_a_failed_analysis_offers_the_video_and_another_try(school, worker, page):
    visit(page, school.teacher, worker.path)
    worker.do(analysis.accept, MEDIA)
    worker.do(analysis.fail_analysis)
    expect_heading(page, "No report yet")
    worker.finish_playback()
    expect(page.locator("video")).to_have_js_property("readyState", 4)
    check_page(page)
    press(page, "Try again")
    expect_step(page, "Waiting to start")


def test_a_failed_playback_copy_leaves_the_report_and_offers_another_try(school, worker, page):
    worker.do(analysis.accept, MEDIA)
    worker.do(analysis.finish_report, spoken_report())
    worker.do(analysis.fail_playback)
    visit(page, school.learner, worker.path)
    expect_heading(page, "Your feedback")
    press(page, "Try again")
    expect(page.get_by_text("getting the recording ready")).to_be_visible()


def test_a_page_that_is_signed_out_stops_following(school, worker, page):
    visit(page, school.learner, worker.path)
    expect(page.get_by_role("status")).to_have_text("Waiting to start")
    page.context.clear_cookies(name="sessionid")
    worker.do(analysis.begin_preparing)
    expect(page).to_have_title("Sign in · Oracy")
