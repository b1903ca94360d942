"""The uploader against the real web server. No worker runs, so any bytes will do."""

import random

import pytest
from playwright.sync_api import expect

from oracy_backend.speaking.uploads import CHUNK_SIZE
from oracy_inference.schema.media import MAX_BYTES
from tests.backend.school import PASSWORD
from tests.browser.steps import check_page, expect_heading, fill, press, send_file, visit

SECOND_CHUNK = f"**/chunks/{CHUNK_SIZE}/"


@pytest.fixture
def task_page(school, page):
    visit(page, school.learner, f"/tasks/{school.task.id}/")
    page.on("dialog", lambda dialog: dialog.accept())
    return page


@pytest.fixture
def offsets(task_page):
    """Of the chunks that the server has accepted."""
    accepted = []

    def note(response):
        if response.request.method == "PUT" and response.ok:
            accepted.append(int(response.url.split("/")[-2]))

    task_page.on("response", note)
    return accepted


def write_three_chunks(folder, seed=0):
    path = folder / "answer.mp4"
    path.write_bytes(random.Random(seed).randbytes(2 * CHUNK_SIZE + 1000))
    return path


def send_until_the_network_drops(page, path):
    def go_offline(route):
        page.context.set_offline(True)
        route.abort()

    page.route(SECOND_CHUNK, go_offline, times=1)
    page.get_by_label("Choose a file").set_input_files(path)
    page.get_by_role("button", name="Send to my teacher").dblclick()
    expect(page.get_by_text("The connection is lost")).to_be_visible()


@pytest.mark.requests_fail
def test_an_upload_goes_on_when_the_network_comes_back(task_page, offsets, tmp_path):
    send_until_the_network_drops(task_page, write_three_chunks(tmp_path))
    check_page(task_page)
    task_page.context.set_offline(False)
    expect_heading(task_page, "We are making the report")
    assert offsets == [0, CHUNK_SIZE, 2 * CHUNK_SIZE]


@pytest.mark.requests_fail
@pytest.mark.parametrize(("seed", "first_offset"), [(0, CHUNK_SIZE), (1, 0)])
def test_after_a_reload_only_the_same_bytes_resume(
    task_page, offsets, tmp_path, seed, first_offset
):
    task_page.route(SECOND_CHUNK, lambda route: route.abort())
    send_file(task_page, write_three_chunks(tmp_path))
    expect(task_page.get_by_text("The connection is lost")).to_be_visible()
    task_page.reload()
    task_page.unroute(SECOND_CHUNK)
    offsets.clear()
    expect(task_page.get_by_text("You started to send “answer.mp4”")).to_be_visible()
    send_file(task_page, write_three_chunks(tmp_path, seed))
    expect_heading(task_page, "We are making the report")
    assert offsets == list(range(first_offset, 3 * CHUNK_SIZE, CHUNK_SIZE))


@pytest.mark.requests_fail
def test_a_learner_who_was_signed_out_is_told_how_to_go_on(school, task_page, tmp_path):
    task_page.context.clear_cookies(name="sessionid")
    send_file(task_page, write_three_chunks(tmp_path))
    expect(task_page.get_by_role("alert")).to_contain_text("You are signed out")
    check_page(task_page)
    press(task_page, "Sign in again")
    fill(task_page, {"Username": school.learner.person.sign_in_name, "Password": PASSWORD})
    press(task_page, "Sign in")
    send_file(task_page, write_three_chunks(tmp_path))
    expect_heading(task_page, "We are making the report")


def test_empty_and_over_limit_files_are_refused_with_no_request(task_page, tmp_path):
    task_page.wait_for_load_state()
    requests = []
    task_page.on("request", lambda request: requests.append(request.url))
    for size, cause in ((0, "empty"), (MAX_BYTES + 1, "too big")):
        path = tmp_path / "answer.mp4"
        with path.open("wb") as file:
            file.truncate(size)
        task_page.get_by_label("Choose a file").set_input_files(path)
        expect(task_page.get_by_role("alert")).to_contain_text(cause)
        path.unlink()
    assert not [url for url in requests if "/api/" in url]
    check_page(task_page)


def test_a_dropped_file_waits_to_be_sent_and_can_be_cancelled(task_page):
    task_page.wait_for_load_state()
    files = task_page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["bytes"], "<b>dropped.mp4"));
            return transfer;
        }"""
    )
    task_page.locator(".drop-zone").dispatch_event("drop", {"dataTransfer": files})
    expect(task_page.get_by_text("<b>dropped.mp4")).to_be_visible()
    expect(task_page.get_by_role("button", name="Send to my teacher")).to_be_focused()
    check_page(task_page)
    press(task_page, "Cancel")
    expect(task_page.get_by_label("Choose a file")).to_be_focused()
