"""Checking how a page looks."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
TOUCH_PIXELS = 44
# A box or a radio button is touched through its label.
_TARGETS = """() => [...document.querySelectorAll(
        "a[href], button, .button, summary, select, textarea, input, label:has([type=file]), .token .touch"
    )]
    .filter(control => control.checkVisibility({ visibilityProperty: true }) && !control.closest(".unseen"))
    .map(control => (control.matches("[type=checkbox], [type=radio]") && control.closest("label")) || control)
    .map(target => ({ html: target.outerHTML.slice(0, 140), ...target.getBoundingClientRect().toJSON() }))"""


def too_small_to_touch(page):
    sizes = ((round(box["width"]), round(box["height"]), box["html"]) for box in page.evaluate(_TARGETS))
    return [size for size in sizes if min(size[:2]) < TOUCH_PIXELS]


def look(page, name):
    """Once the page's scripts and any dialog have come."""
    expect(page.locator('#unloaded, [data-dialog][aria-busy="true"]')).to_have_count(0)
    look_now(page, name)


def look_now(page, name):
    """Save a screenshot, and fail on a serious axe-core finding, a page wider than its screen or a small target."""
    page.screenshot(path=SCREENSHOTS / f"{name}.png")
    violations = Axe().run(page).response["violations"]
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], [node["html"] for node in found["nodes"]][:3]) for found in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if page.evaluate("matchMedia('(pointer: coarse)').matches"):
        assert too_small_to_touch(page) == []
