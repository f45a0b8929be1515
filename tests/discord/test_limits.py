"""Sixty fighters with long names, and names that would ping or become markup. simcord refuses what is over a limit."""

import re

import pytest

from escarmouche.discord import limits
from escarmouche.exports.markup import length
from tests.discord.server import SELECT, controls, labels, options, serving
from tests.tables import HERO, SAMURAI, brawl

NASTY = "@everyone <@&1> **b** `c` [x](http://e.com) ||s|| :smile: # 🐉"


def crowd(rules):
    def name(start, number):
        return f"{start} {NASTY} {'_' * 100}"[:96] + f" {number}"

    own = SAMURAI | {"weapons": ["katana"], "modifiers": [{"to": "initiative", "add": 90}]} if rules == "l5r" else HERO
    agile = {"traits": {"agility": 9}} if rules == "shido" else {}
    players = [own | agile | {"name": name(start, 0)} for start in ("Ana", "Bo", "Cy", "Di")]
    foes = [{"name": name("Foe", number), "side": NASTY, "traits": {"agility": 1}} for number in range(56)]
    return {"rules": rules, "title": NASTY * 2, "fighters": [*players, *foes]}


def messages(server):
    for request in server.env.http_requests:
        body = request.json.get("data", request.json) if isinstance(request.json, dict) else None
        if body and body.get("content"):
            yield body


def assert_inert(server):
    tied = {str(one.id) for one in (server.gm, *server.players.values())}
    for body in messages(server):
        text = body["content"]
        assert length(text) <= 2000
        assert body["allowed_mentions"]["parse"] == []
        assert (
            set(re.findall(r"<@[!&]?(\d+)>", text)) | set(map(str, body["allowed_mentions"].get("users", ()))) <= tied
        )
        assert not re.search(r"@everyone|\*\*b\*\*|(?<!\\)[`|\[_]|://|:smile:", text), text


@pytest.mark.parametrize("rules", ["l5r", "shido"])
async def test_every_limit_holds_and_everyone_can_be_reached(rules):
    async with serving(crowd(rules)) as server:
        gm = server.gm
        assert all(start in server.board.content for start in ("Ana", "Bo", "Cy", "Di", ": 56"))
        if rules == "l5r":
            assert len(server.pinged) == 4
            await gm.play()
            await gm.click(labels(gm.menu)[-2])
            await server.on_the_page(*(one.question.default for one in server.table.view().asking))
        while not (player := server.pinged[0]) or player is gm:
            await server.on_the_page({"who": server.table.view().upcoming[0].who, "do": "end"})
        assert (await player.slash("board")).count("**Foe") == 56
        assert len(await player.complete("odds", "target")) == 25
        assert len(await player.complete("odds", "target", "55")) == 1

        await player.play()
        await player.click("Attack: another")
        targets = {}
        for _ in range(3):
            shown = controls(player.menu, SELECT)[0]["options"]
            targets |= {one["label"]: one["value"] for one in shown if one["label"].startswith("Target")}
            if len(targets) < 59:
                await player.pick(next(one["label"] for one in shown if one["label"].startswith("Page")))
        assert len(targets) == 59
        await player.pick(next(label for label in targets if label.endswith(" 55")))
        await player.click("Attack")
        assert server.table.view()._session.records[-1].commands[0]["target"].endswith("55")

        await gm.slash("gm wound", target=(await gm.complete("gm wound", "target", "54")).popitem()[1], points=3)
        assert gm.text.startswith("✓")
        await gm.slash("board")
        await gm.play()
        if "Menu" in labels(gm.menu):
            await gm.click("Menu")
        assert len(options(gm.menu)) >= 25
        await server.on_the_page(
            *({"who": "gm", "do": "damage", "target": who, "amount": 1} for who in server.table.view().names)
        )
        await gm.slash("gm undo")
        await server.on_the_page({"who": "gm", "do": "order", "fighters": [list(server.table.view().names)[9]]})
        await gm.play()
        assert server.wrong == ""
        assert_inert(server)


async def test_the_longest_description_is_told_whole_and_stays_text():
    async with serving(brawl()) as server:
        kael, text = server.players["Kael"], (NASTY + "\n- ") * 30
        await kael.play()
        await kael.click("Attack: another")
        assert "2000" in (await kael.type("Type", Description="x" * 4000)).replace(",", "")
        await kael.type("Type", Description=text)
        await kael.click("Attack")
        await server.gm.play()
        await server.gm.click("Allow")
        assert server.story.count("everyone") == 30
        await kael.slash("roll", dice="d20", text=NASTY)
        await kael.slash("roll", dice=NASTY)
        await kael.slash("odds", target=NASTY)
        assert_inert(server)


@pytest.mark.parametrize("text", ["", " \n", "🐉" * 90, "a" * 44 + " 12", "\ud800x"])
def test_a_label_is_never_blank_or_too_long(text):
    assert 1 <= length(limits.shortened(text, 45)) <= 45
    assert limits.shortened(text, 45).endswith(" 12") == text.endswith(" 12")
