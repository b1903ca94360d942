"""A real Chromium. A test fails if any of its pages logs an error."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from oracy_frontend.standalone import render_report_page
from tests.backend.fixtures import *  # noqa: F403
from tests.browser.steps import CHROMEBOOK

# Chromium logs every failed request, also those that a test causes on purpose.
FAILED_REQUEST = re.compile("^Failed to load resource|^WebSocket connection|^htmx:")

expect.set_options(timeout=30_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "requests_fail: some requests are meant to fail")


@pytest.fixture
def open_page(request):
    """Opens a page with cookies of its own. Ask for it last: Django's database calls refuse to
    run on a thread while Playwright's event loop does."""
    chromium = shutil.which("chromium")
    assert chromium, "The browser tests need `chromium` on PATH"
    errors = []

    def log(message):
        meant = request.node.get_closest_marker("requests_fail")
        if message.type == "error" and not (meant and FAILED_REQUEST.match(message.text)):
            errors.append(f"{message.text} at {message.location['url'][:100]}")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def open_one(**options):
            page = browser.new_context(viewport=CHROMEBOOK, **options).new_page()
            page.on("console", log)
            page.on("pageerror", lambda error: errors.append(str(error)))
            return page

        yield open_one
        browser.close()
    assert not errors


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def show(sample_clip, tmp_path, open_page):
    """Opens a report as one file from disk, with no network."""

    def show_report(report, title="Sample", media=sample_clip):
        path = tmp_path / "report.html"
        path.write_text(render_report_page(report, title, media.as_uri()), "utf-8")
        page = open_page(offline=True)
        page.goto(path.as_uri())
        return page

    return show_report
