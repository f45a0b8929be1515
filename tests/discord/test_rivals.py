"""Players on opposing sides: the channel gets only what each one's phone would show of the other."""

import copy

import pytest

from tests.discord.playing import to_the_end
from tests.discord.server import labels, options, serving
from tests.discord.test_secrets import everything
from tests.tables import ambush, brawl


def turned(data):
    """The second player has joined the foes."""
    data["fighters"][1]["side"] = data["fighters"][2]["side"]
    return data


async def test_the_channel_has_no_numbers_and_each_player_has_their_own_in_private():
    async with serving(turned(brawl())) as server:
        kael, lyra = server.players.values()
        assert "/" not in server.board.content
        assert "/" not in await server.stranger.slash("board")
        assert [number in await kael.slash("board") for number in ("40/40", "50/50")] == [True, False]
        assert "50/50" in await lyra.slash("board")

        await server.on_the_page({"who": "kael", "do": "attack", "target": "lyra"})
        assert server.call.content == f"<@{lyra.id}>\n**Lyra has a choice to make.**"
        assert labels(server.call) == ["Play"]
        assert "Nothing is asked of you" in await kael.play()
        await lyra.play()
        assert "> Lyra, Dodge: d20+4" in await lyra.click("Dodge")
        assert "> Kael, attack: d20+4" in await kael.play()
        assert "Dodge: d20" not in kael.text
        assert "d20" not in server.story
        assert lyra.actor.user.dm_channel.history() == []


async def test_the_gm_can_open_their_numbers_to_the_channel_but_not_their_techniques():
    async with serving(turned(brawl())) as server:
        for name in server.players:
            await server.gm.slash("play", fighter=name)
            await server.gm.pick(next(one["label"] for one in options(server.gm.menu) if "Players see" in one["label"]))
            await server.gm.pick("Players see: all its numbers")
            await server.gm.click(labels(server.gm.menu)[0])
        assert server.board.content.count("40/40") == 2
        await server.on_the_page({"who": "kael", "do": "attack", "target": "lyra"})
        assert "How does Lyra react?" in server.call.content
        assert labels(server.call) == ["Play"]


@pytest.mark.parametrize(
    ("encounter", "secret"),
    [(ambush, {"void": 5, "skills": {"kenjutsu": 2, "stealth": 4}}), (brawl, {"reserve": 9})],
    ids=["l5r", "shido"],
)
async def test_a_rivals_sheet_does_not_show(encounter, secret):
    async def received(data):
        async with serving(data) as server:
            for _ in range(8):
                server.table.hand_to_tactics(server.table.view().asking[0].id)
                await server.settle()
                if server.table.view().over:
                    break
            await server.stranger.slash("board")
            return everything(server, server.stranger)

    plain = turned(encounter())
    altered = copy.deepcopy(plain)
    altered["fighters"][1] |= secret
    assert await received(altered) == await received(plain)


async def test_a_duel_of_two_players_is_played_to_its_end_by_whoever_is_pinged():
    data = turned(brawl())
    del data["fighters"][2]
    async with serving(data) as server:
        await to_the_end(server)
        assert "Victory" in server.board.content
        assert "The GM goes next" not in str(server.sent())
