"""A GM on a laptop and a player on a phone, in Firefox and in WebKit."""

import pytest

from tests.browser.playing import on_a_map
from tests.other_browsers.playing import click, drag, find, go, look, pasted, read, until, visit
from tests.refusing_proxy import REFUSAL
from tests.tables import ambush

ATTACK = ".question.turn > form[data-preview] .go > .primary"
END = '[data-key="e"]'


def test_the_browsers_are_behind_the_refusing_proxy(server, screens):
    for page in screens:
        page.get(f"http://localhost:{server.port}/join")  # Without the proxy, this would be the table.
        assert find(page, "body").text == REFUSAL


def test_they_play_a_round_drag_tokens_and_copy_a_post(server, screens):
    gm, phone = screens
    fight = server.open_fight(on_a_map(ambush(dice={"ren": {"attack": [30], "damage": [9]}})))
    visit(gm, f"{server.link}&fight={fight['id']}")
    visit(phone, f"{server.url}/join#token={fight['seats']['ren']}")
    assert phone.execute_script("return innerWidth") == 390

    def state():
        return server.api.get(f"/api/fights/{fight['id']}").json()

    def drag_there(page, who, to):
        drag(page, who, to)
        there = pytest.approx(to, abs=0.2)
        until(page, lambda: state()["fighters"][who]["at"] == there, f"{who} to be at {to}")

    read(phone, "h1", "À vous")
    click(phone, ".me .why:not(.tag)")
    read(phone, "#why", "Indemne")
    number = find(phone, ".me .why:not(.tag)")
    assert number.value_of_css_property("text-decoration-line") == "underline"
    look(phone, "phone")
    click(phone, ".me .name")
    click(phone, ATTACK)
    read(gm, ".log", "9 blessures")
    drag_there(phone, "ren", [-1.5, 0])
    read(gm, ".log", "1,5 m")
    drag_there(gm, "aiko", [2, 2])

    for _ in range(10):
        if (now := state())["round"] == 2:
            break
        asked = now["asking"][0]
        click(phone if asked["who"] == "ren" else gm, f'[data-question="{asked["question"]}"] {END}')
        until(gm, lambda asked=asked: state()["asking"][0]["question"] != asked["question"], "the turn to end")
    for page in screens:
        read(page, ".clock", "Round 2")

    click(gm, '.log [data-copy-post][data-style="discord"]')
    read(gm, "#dialog #toast", "Copié")
    post = find(gm, "#dialog textarea").get_property("value")
    assert "Ren attaque Bandit 1" in post
    look(gm, "post")
    click(gm, "#dialog > .close")
    assert pasted(gm) == post
    look(gm, "gm")
    look(phone, "phone-round-2")


def test_the_gms_other_pages_load(server, screens):
    gm, _ = screens
    visit(gm, server.link)
    links = gm.execute_script("return [...document.querySelectorAll('.bar nav a')].map(link => link.href)")
    prepared = server.url + server.api.post("/examples/l5r-shrine/prepare").json()["go"]
    for number, address in enumerate([*links, prepared]):
        go(gm, address)
        look(gm, f"page-{number}")
