"""Using a page through Selenium, which waits for nothing by itself."""

from selenium.common.exceptions import JavascriptException, StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.looking import SCREENSHOTS
from tests.other_browsers.browsers import PATIENCE

_NOT_YET = (JavascriptException, StaleElementReferenceException)
# A page drops a click while it sends an order or has just changed, and odds that come late move its buttons.
_AT_REST = """
    const done = arguments[0];
    const busy = () => document.querySelector("[data-sending], [data-settling], .stale:not(details:not([open]) *)");
    const [wasBusy, before] = [busy(), document.body.innerHTML];
    setTimeout(() => done(!wasBusy && !busy() && before === document.body.innerHTML), 400);"""
_MIDDLE_IF_IN_REACH = """
    const target = document.querySelector(arguments[0]);
    target.scrollIntoView({ block: "center" });
    const box = target.getBoundingClientRect(), middle = [box.x + box.width / 2, box.y + box.height / 2];
    return target.contains(document.elementFromPoint(...middle)) && middle;"""
_WAY_ON_THE_MAP = """
    const [token, [x, y]] = arguments, map = token.ownerSVGElement;
    map.scrollIntoView({ block: "center" });
    const from = token.getScreenCTM(), to = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
    return [[from.e, from.f], [(from.e + to.x) / 2, (from.f + to.y) / 2], [to.x, to.y]];"""


def until(page, condition, what):
    try:
        return WebDriverWait(page, PATIENCE, 0.1, _NOT_YET).until(lambda _: condition(), f"Waited in vain for {what}")
    except TimeoutException:
        _save(page, "failure")
        raise


def find(page, selector):
    return until(page, lambda: page.find_element(By.CSS_SELECTOR, selector), selector)


def read(page, selector, words):
    script = "return document.querySelector(arguments[0]).innerText"
    until(page, lambda: words in page.execute_script(script, selector), f"{words!r} in {selector}")


def visit(page, link):
    page.get(link)
    until(page, lambda: "/join" not in page.current_url, "the link to open")
    page.add_cookie({"name": "lang", "value": "fr"})
    go(page, page.current_url)


def go(page, address):
    page.get(address)
    until(page, lambda: page.execute_script("return !document.getElementById('unloaded')"), "the scripts to load")


def _rest(page):
    until(page, lambda: page.execute_async_script(_AT_REST), "the page to be at rest")


def click(page, selector):
    find(page, selector)
    _rest(page)
    _press(page, until(page, lambda: page.execute_script(_MIDDLE_IF_IN_REACH, selector), f"{selector} to be in reach"))


def drag(page, who, to):
    """To a place on the map, in metres."""
    _rest(page)
    _press(page, *page.execute_script(_WAY_ON_THE_MAP, find(page, f'[data-token="{who}"][data-drag]'), to))


def _press(page, start, *way):
    hand = ActionBuilder(page, duration=0)
    hand.pointer_action.move_to_location(*(round(pixels * page.scale) for pixels in start)).pointer_down()
    for place in way:
        hand.pointer_action.move_to_location(*(round(pixels * page.scale) for pixels in place))
    hand.pointer_action.pointer_up()
    hand.perform()


def pasted(page):
    """What the clipboard really holds."""
    field = page.execute_script("return document.body.appendChild(document.createElement('textarea'))")
    field.click()
    ActionChains(page).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    text = until(page, lambda: field.get_property("value"), "something to be pasted")
    page.execute_script("arguments[0].remove()", field)
    return text


def look(page, name):
    """Save a screenshot, and fail if the page is wider than its screen or warns of its browser or its scripts."""
    _save(page, name)
    shown = "return [...document.querySelectorAll('.warning-bar:not([hidden])')].map(bar => bar.textContent)"
    assert page.execute_script(shown) == []
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def _save(page, name):
    SCREENSHOTS.mkdir(exist_ok=True)
    page.save_screenshot(SCREENSHOTS / f"{page.name}-{name}.png".lower())
