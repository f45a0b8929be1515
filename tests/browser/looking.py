"""Checking how a page looks."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"


def look(page, name):
    """Save a screenshot, and fail on a serious axe-core finding or a page wider than its screen."""
    page.screenshot(path=SCREENSHOTS / f"{name}.png")
    violations = Axe().run(page).response["violations"]
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], [node["html"] for node in found["nodes"]][:3]) for found in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
