"""Nobody gets a character, or the GM's place, without the GM."""

from msgspec.structs import replace

from escarmouche.library.characters import delete_character, save_character
from tests.discord.server import labels, serving
from tests.tables import ambush, brawl

GM_COMMANDS = {
    "untie": {}, "undo": {}, "redo": {}, "finish": {}, "carry": {}, "start": {"fight": "a"},
    "wound": {"target": "Guard", "points": 5}, "heal": {"target": "Kael", "points": 5},
}  # fmt: skip


async def test_only_the_code_on_the_gms_page_makes_a_gm_and_only_once():
    async with serving() as server:
        gm, stranger = server.gm, server.stranger
        assert "No campaign is played" in await stranger.slash("play")
        code = server.ties.code_for("shido")
        for guess in ("shido", "AAAAAAAAAA", "é"):
            assert "not a campaign's code" in await stranger.slash("gm tie", code=guess)
        assert "you are its GM" in await gm.slash("gm tie", code=f" {code.lower()} ")
        assert gm.menu.ephemeral
        for guess in (code, "shido"):
            assert "not a campaign's code" in await stranger.slash("gm tie", code=guess)
        assert await stranger.complete("gm tie", "code") == {}
        assert "Another campaign" in await gm.slash("gm tie", code=server.ties.code_for("l5r"))
        assert [(one.campaign, one.gm) for one in server.ties.all()] == [("shido", gm.id)]


async def test_the_gms_commands_are_refused_to_players_and_strangers():
    async with serving(brawl()) as server:
        before = server.table.view().revision, server.ties.all()
        for person in (server.players["Kael"], server.stranger):
            own = {"player": {"member": person.actor, "character": "Lyra"}, "release": {"member": person.actor}}
            for name, given in (GM_COMMANDS | own).items():
                assert "Only this channel's GM" in await person.slash(f"gm {name}", **given)
            for name, option in (("gm player", "character"), ("gm start", "fight"), ("gm wound", "target")):
                assert await person.complete(name, option) == {}
        assert "matches nothing" in await server.players["Lyra"].slash("queue", fighter="Kael")
        assert "no character here" in await server.stranger.play()
        assert (server.table.view().revision, server.ties.all()) == before


async def test_a_character_that_is_given_away_or_revoked_is_no_longer_playable_from_an_open_menu():
    async with serving(brawl()) as server:
        kael, lyra = server.players.values()
        await kael.play()
        await server.gm.slash("gm player", member=lyra.actor, character="Kael")
        assert "no character here" in await kael.click("Attack Guard")
        assert set(await lyra.complete("sheet", "fighter")) == {"Kael", "Lyra"}
        assert server.call.content.startswith(f"<@{lyra.id}>")
        await lyra.play()
        server.tables.campaigns.revoke("shido", server.ties.all()[0].players[lyra.id])
        assert "no character here" in await lyra.click("Attack Guard")
        assert server.table.view().entries == 1


async def test_the_gm_moves_the_campaign_to_a_thread_and_unties_it():
    async with serving(brawl()) as server:
        old = server.channel
        server.allow(create_public_threads=True, read_message_history=True)
        await server.bot.get_channel(old.id).get_partial_message(server.board.id).create_thread(name="night")
        server.allow(send_messages=False)
        [server.channel] = old.threads
        await server.gm.slash("gm tie", code=(await server.gm.complete("gm tie", "code")).popitem()[1])
        assert old.pinned_messages() == []
        await server.players["Kael"].play()
        await server.players["Kael"].click("Attack Guard")
        assert "Kael attacks" in server.story
        assert server.wrong == ""
        await server.gm.slash("gm untie")
        assert [one for one in server.public if one.components] == []
        assert "No campaign is played" in await server.players["Kael"].slash("play")


async def test_a_channel_tied_in_the_middle_of_a_fight_takes_it_up_from_there():
    async with serving(brawl()) as server:
        await server.gm.slash("gm untie")
        told = server.story
        await server.on_the_page({"who": "gm", "do": "damage", "target": "kael", "amount": 11})
        await server.tie("shido")
        assert server.story == told
        assert "29/40" in server.board.content


async def test_whoever_is_given_the_character_that_is_awaited_is_pinged_and_may_be_the_gm():
    async with serving(brawl()) as server:
        gm = server.gm
        await gm.slash("gm player", member=gm.actor, character="Kael")
        assert server.pinged == [gm]
        await gm.play()
        assert labels(gm.menu)[0] == "Attack Guard"


async def test_a_bot_is_given_no_character():
    async with serving(brawl()) as server:
        bot = server.guild.add_member(server.env.create_user("Dicebot", bot=True))
        assert "Dicebot is a bot" in await server.gm.slash("gm player", member=bot, character="Kael")
        assert server.pinged == [server.players["Kael"]]


async def test_a_character_that_is_renamed_stays_its_players_and_one_that_is_dead_or_deleted_gives_way():
    async with serving(brawl()) as server:
        kael, lyra = server.players.values()
        store, gm = server.tables.store, server.gm
        first, second = server.tables.campaigns.party("shido")
        await gm.slash("gm player", member=kael.actor, character="Lyra")
        await server.on_the_page({"who": "kael", "do": "end"}, {"who": "lyra", "do": "end"})
        await server.on_the_page({"who": "gm", "do": "damage", "target": "kael", "amount": 99})
        assert (await kael.slash("sheet")).startswith("**Lyra**")

        save_character(store, second.campaign, replace(second.sheet, name="Lyra the Red"), second.id)
        delete_character(store, first.id)
        server.tables.delete(server.table.id)
        assert (await kael.slash("sheet")).startswith("## Lyra the Red")
        await gm.slash("gm player", member=lyra.actor, character="red")
        assert list(server.ties.players(server.ties.all()[0])) == [lyra.id]


async def test_two_campaigns_are_played_in_two_channels():
    async with serving(brawl()) as server:
        first, kael = server.channel, server.players["Kael"]
        await kael.play()
        server.channel = server.guild.create_text_channel("rokugan")
        await server.begin(ambush())
        menu = kael.menu
        assert "no character here" in await kael.slash("play")
        await kael.click("Attack Guard", on=menu)
        assert "Kael" not in server.story + server.board.content
        server.channel = first
        assert "Kael attacks Guard" in server.story
        assert "Ren" not in server.story + server.board.content
