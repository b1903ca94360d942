"""What a person does on the pages, and what every page must pass."""

from pathlib import Path

from playwright.sync_api import expect

from tests.backend.school import PASSWORD

CHROMEBOOK = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def check_page(page):
    """No axe violation and no sideways scrolling, on a phone and on a Chromebook."""
    page.wait_for_load_state()
    page.evaluate(AXE.read_text("utf-8"))
    for size in (PHONE, CHROMEBOOK):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("html")).to_have_js_property("scrollWidth", size["width"])
        violations = page.evaluate(
            """async (runOnly) => (await axe.run({runOnly, preload: false})).violations.map(
                ({id, nodes}) => [id, nodes.map((node) => node.html)])""",
            RULES,
        )
        assert not violations, (page.url, size)


def press(page, name):
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).click()


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def expect_heading(page, text):
    expect(page.get_by_role("heading", name=text, exact=True)).to_be_visible()


def sign_in(page, url, name, password):
    page.goto(url)
    fill(page, {"Username": name, "Password": password})
    press(page, "Sign in")
    expect(page.locator(".account")).to_be_visible()


def visit(page, member, path):
    """Follow a link as a member of a test school, signing in on the way."""
    sign_in(page, member.site.url + path, member.person.sign_in_name, PASSWORD)


def send_file(page, file):
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Send to my teacher")


def seek_caused_by(page, action):
    """Where `action` sends the player."""
    player = page.locator("video, audio")
    player.evaluate(
        """(media) => {
            media.pause();
            media.sought = new Promise((resolve) => media.addEventListener(
                "seeking", () => resolve(media.currentTime), {once: true}));
        }"""
    )
    action()
    time = player.evaluate(
        "(media) => Promise.race([media.sought, new Promise((end) => setTimeout(end, 30000))])"
    )
    expect(player).to_have_js_property("seeking", False)
    return time


def chart_spot(page, share, depth):
    """A position within `.chart`, `share` of the way along and `depth` pixels down."""
    track = page.locator(".chart-track")
    expect(track).to_be_visible()
    margin = track.bounding_box()["x"] - page.locator(".chart").bounding_box()["x"]
    return {"x": margin + track.bounding_box()["width"] * share, "y": depth}
