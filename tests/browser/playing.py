"""Playing a fight through its pages."""

import json

from playwright.sync_api import expect


def answer(page, act):
    """Do something that gives an order, and wait until the page shows its result."""
    expect(page.locator("body[data-sending]")).to_have_count(0)  # The stream may show an order before its reply comes.
    with page.expect_response(
        lambda reply: reply.request.method == "POST" and reply.url.split("?")[0].endswith(("/orders", "/tactics"))
    ) as sent:
        act()
    assert sent.value.status == 200, sent.value.text()
    sent.value.finished()
    expect(page.locator("body[data-sending]")).to_have_count(0)


def press(page, key):
    answer(page, lambda: page.keyboard.press(key))


def click(page, name, within=None):
    answer(page, (within or page).get_by_role("button", name=name).first.click)


def any_answer(page):
    """Give the plainest answer to whatever the page asks."""
    choices = (
        "#opening .alternatives button",
        ".question.turn > form[data-shared] .go > .primary",
        ".answers button[data-command]:not(.barred)",
        '[data-key="e"]',
    )
    answer(page, next(found for found in map(page.locator, choices) if found.count()).first.click)


def fight_id(page):
    return page.locator("body").get_attribute("data-fight").rpartition("/")[2]


def report(server, page):
    return server.api.get(f"/api/fights/{fight_id(page)}").json()


def at_the_table(server, visit, encounter, **browser):
    """The GM's page on a fight opened through the API, and its seats' links."""
    fight = server.open_fight(encounter)
    server.api.post(f"/fights/{fight['id']}/settings", json={"title": encounter.get("title", ""), "auto_end": True})
    links = {who: f"{server.url}/join#token={token}" for who, token in fight["seats"].items()}
    return visit(f"{server.link}&fight={fight['id']}", **browser), links


def showing(page, question):
    expect(page.locator(f"[data-question={json.dumps(question)}]")).to_be_visible()


def on_a_map(encounter):
    """The ambush, with its first three entries placed."""
    for fighter, at in zip(encounter["fighters"], ([0, 0], [0, 3], [1, 0]), strict=False):
        fighter["at"] = at
    return encounter


def token(page, who):
    return page.locator(f'[data-token="{who}"]')


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, who, right, down=0):
    """Drag a token by so many metres."""
    scale = page.evaluate("document.getElementById('map').getScreenCTM().a")
    x, y = token(page, who).evaluate(
        """token => {
            const place = new DOMPoint(...JSON.parse(token.dataset.at));
            const { x, y } = place.matrixTransform(token.parentNode.getScreenCTM());
            return [x, y];
        }"""
    )
    page.mouse.move(*middle(token(page, who)))
    page.mouse.down()
    page.mouse.move(x + right * scale, y + down * scale, steps=3)
    page.mouse.up()
