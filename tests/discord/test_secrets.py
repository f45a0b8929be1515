"""Changing a secret that alters no visible outcome leaves what the channel and a player receive the same."""

import copy
import json
import re
from random import Random

import pytest

from tests.discord.playing import fumble
from tests.discord.server import labels, serving
from tests.tables import ambush, brawl
from tests.web.test_secrets_at_random import PLAYER, encounter, found, names

ENCOUNTERS = {"l5r": ambush, "shido": brawl}
LURKER = {"name": "Ninja", "side": "third", "traits": {"agility": 1}}


def without_ids(server, value):
    text = json.dumps(value, ensure_ascii=False).replace(server.table.id, "FIGHT")
    return re.sub(r'"nonce": "\w+"|\d{15,}', "ID", text)


async def look_around(person):
    for name in ("board", "sheet", "odds", "advice", "queue", "standing"):
        await person.slash(name)
    await person.slash("odds", target="Ninja")
    await person.slash("sheet", fighter="Ninja")
    await person.complete("odds", "target")
    await person.complete("play", "fighter")


def everything(server, person):
    """What the bot asked of Discord for the channel, each edit and deletion included, and what the player got."""
    return without_ids(server, [[server.sent(method) for method in ("POST", "PATCH", "DELETE")], person.received])


async def received(data, seed, in_secret=lambda server: None):
    random = Random(seed)
    async with serving(data, seed=seed) as server:
        person = next(iter(server.players.values()))
        for step in range(10):
            if step % 5 == 0:
                await look_around(person)
                await look_around(server.stranger)
            await person.play()
            await fumble(person, random)
            await fumble(person, random)
            in_secret(server)
            await server.settle()
            if server.table.view().over:
                break
            asked = next(one for one in server.table.view().asking if one.question.who != "ninja")
            if asked.request:
                server.table.submit([{"who": asked.question.who, "do": "decline"}], question=asked.id)
            else:
                server.table.hand_to_tactics(asked.id)
            await server.settle()
        return everything(server, person), everything(server, server.stranger)


@pytest.mark.parametrize("rules", ENCOUNTERS)
async def test_a_fighter_who_is_still_due_and_the_gms_secret_doings_leave_no_trace(rules):
    def in_secret(server):
        server.table.submit([{"who": "gm", "do": "damage", "target": "ninja", "amount": 1}])
        server.table.submit([{"who": "gm", "do": "roll", "dice": "3k2", "secret": True}])
        server.table.undo()

    haunted = ENCOUNTERS[rules](LURKER | {"arrives": 50})
    assert await received(haunted, 3, in_secret) == await received(ENCOUNTERS[rules](), 3)


@pytest.mark.parametrize(
    ("rules", "secret"),
    [
        ("l5r", {"void": 4, "notes": "a spy", "skills": {"spears": 1, "stealth": 5}}),
        ("shido", {"reserve": 3, "notes": "a spy", "techniques": [{"name": "Secret art", "cost": 20}]}),
    ],
)
async def test_a_foes_sheet_does_not_show(rules, secret):
    plain = ENCOUNTERS[rules]()
    altered = copy.deepcopy(plain)
    altered["fighters"][2] |= secret
    assert await received(altered, 5) == await received(plain, 5)


@pytest.mark.parametrize("rules", ENCOUNTERS)
async def test_in_a_random_fight_nothing_names_a_foes_ability_or_a_hidden_fighter(rules):
    random = Random(f"discord {rules}")
    async with serving(encounter(rules, random)) as server:
        person = server.players[PLAYER.title()]
        hero, *others = server.table.view()._fight.fighters.values()
        words = {"lurker", "Lurker", *(word for one in others for word in names(one))} - names(hero)
        for _ in range(12):
            await person.play()
            await fumble(person, random)
            await fumble(person, random)
            await server.gm.play()
            if "Auto" in labels(server.gm.menu) and "Lurker" not in server.gm.text:
                await server.gm.click("Auto")
            elif "Lurker's turn" in server.gm.text:
                await server.on_the_page({"who": "lurker", "do": "end"})
            elif asking := server.table.view().asking:
                server.table.submit([asking[0].question.default or {"who": "gm", "do": "roll", "dice": "d20"}])
        await look_around(person)
        assert "Lurker" in await server.gm.slash("board")
        assert not found(words, everything(server, person))


async def test_a_foes_question_pings_the_gm_and_says_nothing_of_itself():
    async with serving(brawl()) as server:
        await server.on_the_page({"who": "kael", "do": "attack", "target": "guard"})
        assert (server.call.content, labels(server.call)) == (f"<@{server.gm.id}> The GM goes next.", ["Play"])
        await server.gm.play()
        await server.gm.click("Endure")
        assert server.gm.menu.ephemeral
        private = [line.removeprefix("> ") for line in server.gm.text.splitlines() if line.startswith("> ")]
        assert private
        assert not any(line in server.story for line in private)


async def test_a_hidden_player_is_called_by_a_direct_message():
    data = brawl()
    data["fighters"][0]["hidden"] = True
    async with serving(data) as server:
        kael = server.players["Kael"]
        await server.wait()
        assert "Kael" not in everything(server, server.stranger)
        assert str(kael.id) not in json.dumps(server.sent())
        [whisper] = kael.actor.user.dm_channel.history()
        assert f"<#{server.channel.id}>" in whisper.content
        assert "It is Kael's turn" in await kael.play()
