"""The progress page, and the comparison on a report."""

import pytest
from playwright.sync_api import expect

from oracy_inference.schema.report import Topic
from tests.backend.terms import send
from tests.browser.steps import check_page, expect_heading, fill, press, visit
from tests.frontend.terms import pages_of, point, scored

VOICE, PAUSES, GAZE = point(Topic.VOICE, "strength"), point(Topic.PAUSES), point(Topic.GAZE)
TITLE = "<b>Talk</b> & more"


@pytest.fixture
def term(school):
    """Five attempts at one task that get better, and two readings that do not."""
    reading = school.set_task()
    with school.scope():
        school.task.title = TITLE
        school.task.save()
    return [
        send(school, scored(4.8, VOICE, GAZE), 90),
        send(school, scored(5.4, VOICE, PAUSES, GAZE), 75),
        send(school, scored(7.6, reading=True), 60, task=reading),
        send(school, scored(5.9, PAUSES), 45),
        send(school, scored(6.1, VOICE), 20),
        send(school, scored(6.4, reading=True), 10, task=reading),
        send(school, scored(7.2, VOICE, PAUSES), 1),
    ]


def test_a_learner_follows_their_progress_from_home_to_a_report(school, term, page):
    visit(page, school.learner, "/")
    press(page, "My progress")
    dots = page.locator(".scatterlayer .point")
    expect(dots).to_have_count(len(term))
    expect(page.locator(".theme h3")).to_have_text(["Voice", "Pauses"])
    expect(page.locator(".chip.large")).to_have_text(["Eyes"])
    expect(page.locator(".changes .chip")).to_have_text(["Higher"] * 4 + ["Lower for now"] * 4)
    page.get_by_text("Read the chart as text").press("Enter")
    expect(page.locator(".entries li").first).to_contain_text("7.2 Probably 6.6 to 7.8")
    page.get_by_role("radio", name="Overall").press("ArrowRight")
    expect(page.get_by_role("radio", name="Fluency")).to_be_checked()
    check_page(page)

    dots.nth(4).hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(TITLE)
    dots.nth(4).click(force=True)
    expect_heading(page, "Your earlier attempts")
    assert str(term[-1].id) in page.url
    expect(page.get_by_role("row", name="Overall")).to_have_text("Overall Higher 4.86.1 7.2")
    check_page(page)


def test_a_teacher_chooses_days_and_downloads_them_for_parents(school, term, page):
    visit(page, school.teacher, f"/classes/{school.school_class.id}/")
    page.locator(f"[href*='{school.learner.id}/progress']").click()
    press(page, "1 month")
    expect(page.locator(".totals li").first).to_have_text("3 recordings")

    page.get_by_text("Choose dates").press("Enter")
    fill(page, {"First day": "2020-02-01", "Last day": "2020-01-01"})
    press(page, "Show these days")
    expect(page.get_by_role("alert")).to_have_text("The last day cannot be before the first day.")
    check_page(page)
    fill(page, {"Last day": "2199-01-01"})
    press(page, "Show these days")
    expect(page.locator(".totals li").first).to_have_text("7 recordings")

    page.get_by_text("PDF for parents").press("Enter")
    with page.expect_download() as download:
        page.locator(".pdf-menu").get_by_role("link", name="English").press("Enter")
    assert download.value.suggested_filename == "Oracy Sample Learner 2020-02-01 2199-01-01.pdf"
    assert "7 recordings" in pages_of(download.value.path().read_bytes())[0]


def test_with_nothing_to_draw_the_page_says_so_and_loads_no_chart(school, page):
    visit(page, school.learner, f"/people/{school.learner.id}/progress/")
    expect(page.get_by_text("No scores in this time")).to_be_visible()
    expect(page.locator("#plotly-source, .pdf-menu")).to_have_count(0)
    check_page(page)
