"""The main pages in each translation. Their reports are made up."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from oracy_inference.schema.report import Skill, Span
from tests.backend.takes import practice_and_take
from tests.backend.terms import send
from tests.browser.steps import PHONE, chart_spot, check_page, expect_heading, press, seek_caused_by
from tests.frontend.reports import ESTIMATE, SCORES, evidence_report, guessed_moment

# Attributes that a browser or a script reads. Plotly's own have commas between coordinates.
MACHINE_READ = """() => [...document.querySelectorAll("main *:not(.js-plotly-plot *)")]
    .flatMap((element) => [...element.attributes])
    .filter(({name}) => !/^(aria-|alt|title)/.test(name))
    .map(({name, value}) => `${name}=${value}`)"""
TURNS = [Span(0, 30)]
DECIMAL_COMMA = re.compile(r"\d,\d")


@pytest.fixture
def paths(school, sample_clip):
    """By the token of whoever visits them. The learner's report is last."""
    practice, _ = practice_and_take(school)
    for days_ago, overall in ((30, 5.2), (12, 6.3)):
        send(
            school, evidence_report(turns=TURNS, scores=SCORES | {Skill.OVERALL: overall}), days_ago
        )
    estimate = replace(ESTIMATE, feedback=[guessed_moment()])
    recording = school.estimated_recording(
        estimate, evidence_report(turns=TURNS), playback=sample_clip.read_bytes()
    )
    report = f"/recordings/{recording['id']}/"
    own = ["/", f"/people/{school.learner.id}/progress/", f"/practice/{practice}/", report]
    staff = [
        "/",
        f"/classes/{school.school_class.id}/",
        "/library/",
        "/library/templates/long-pause/",
        report,
    ]
    return {school.admin.http.token: staff, school.learner.http.token: own}


@pytest.mark.parametrize(
    ("locale", "notice", "score"),
    [("es-MX", "Ninguna persona la revisó", "7,1"), ("zh-CN", "未经人工校对", "7.1")],
)
def test_the_main_pages_fit_and_a_report_plays(school, paths, open_page, locale, notice, score):
    page = open_page(locale=locale)
    page.set_viewport_size(PHONE)
    for token, own_paths in paths.items():
        page.context.add_cookies([{"name": "sessionid", "value": token, "url": school.site.url}])
        for path in own_paths:
            assert page.goto(school.site.url + path).ok
            expect(page.get_by_role("banner")).to_contain_text(notice)
            expect(page.locator("html")).to_have_js_property("scrollWidth", PHONE["width"])
            assert not list(filter(DECIMAL_COMMA.search, page.evaluate(MACHINE_READ))), path

    expect(page.locator(".score-value").first).to_contain_text(score)
    word = page.get_by_text("walk", exact=True).first
    assert seek_caused_by(page, word.click) == pytest.approx(1.5, abs=0.1)
    chart, spot = page.locator(".chart"), chart_spot(page, 0.4, 100)
    assert seek_caused_by(page, lambda: chart.click(position=spot)) == pytest.approx(12, abs=1)
    check_page(page)


def test_the_picker_works_by_keyboard_before_signing_in(site, page):
    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}/password/")
    asked_for = page.url
    page.get_by_role("link", name="Oracy").focus()
    for key in ("Tab", "Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Español")).to_be_hidden()
    page.keyboard.press("Enter")
    check_page(page)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_heading(page, "登录")
    assert page.url == asked_for
    expect(page.locator(".languages button")).to_have_text(["English", "Español", "简体中文"])
    press(page, "English")
    expect_heading(page, "Sign in")
