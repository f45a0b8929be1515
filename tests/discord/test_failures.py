"""Old buttons, wrong clicks, restarts, and a Discord that fails."""

import asyncio
from unittest.mock import patch

import discord
import pytest

from escarmouche.discord import troubles
from escarmouche.messages import StorageError, say
from escarmouche.service.backups import back_up, restore
from tests.discord.server import labels, prepare, serving
from tests.tables import brawl

TWO_DAYS = 2 * 24 * 3600
MESSAGES = "/channels/*/messages"


def note(text):
    return {"who": "gm", "do": "roll", "dice": "d20", "text": text}


async def attack_on_kael(server):
    await server.on_the_page({"who": "kael", "do": "end"}, {"who": "lyra", "do": "end"})
    await server.on_the_page({"who": "guard", "do": "attack", "target": "kael"})


async def test_a_reaction_is_given_two_days_and_a_restart_later(tmp_path):
    async with serving(brawl(), tmp_path) as server:
        await attack_on_kael(server)
        kael, call, sent = server.players["Kael"], server.call, len(server.sent())
        assert server.pinged == [kael]
        await server.restart(after=TWO_DAYS)
        assert (server.call.id, len(server.sent())) == (call.id, sent)
        await kael.click("Dodge", on=call)
        assert server.table.view()._session.records[-1].commands[0] == {"do": "react", "who": "kael", "with": "dodge"}
        assert "Kael, Dodge: d20+5" in server.story


async def test_a_half_filled_form_and_its_pop_up_outlive_a_restart(tmp_path):
    async with serving(brawl(), tmp_path) as server:
        kael = server.players["Kael"]
        await kael.play()
        await kael.click("Attack: another")
        await server.restart(after=TWO_DAYS)
        await kael.click("Type")
        await server.restart()
        await kael.fill(Description="From above")
        await kael.click("Attack")
        assert "From above" in await server.gm.play()


async def test_what_was_played_while_the_bot_was_off_is_posted_once_it_is_back(tmp_path):
    async with serving(brawl(), tmp_path) as server:
        await server.restart(meanwhile=lambda: server.table.submit([note("offline")]))
        await server.restart()
        assert server.story.count("offline") == 1


async def test_someone_elses_click_and_a_stale_one_change_nothing():
    async with serving(brawl()) as server:
        kael, lyra = server.players.values()
        await kael.play()
        old_menu = kael.menu
        await attack_on_kael(server)
        call, revision = server.call, server.table.view().revision
        assert "someone else's" in await lyra.click("Dodge", on=call)
        assert "no character here" in await server.stranger.click("Dodge", on=call)
        assert "has moved on" in await kael.click("Attack Guard", on=old_menu)
        assert "Dodge" in labels(kael.menu)
        assert server.table.view().revision == revision

        server.env.inject_error("DELETE", f"{MESSAGES}/*", times=None)
        await kael.click("Dodge", on=call)
        revision = server.table.view().revision
        assert "has moved on" in await kael.click("Counter", on=call)
        assert server.table.view().revision == revision
        assert all(one.menu.ephemeral for one in (kael, lyra, server.stranger))


@pytest.mark.parametrize("button", ["Deal damage", "Undo"])
async def test_a_double_click_is_played_once(button):
    async with serving(brawl()) as server:
        gm = server.gm
        await server.on_the_page(note("one"))
        await server.on_the_page(note("two"))
        await gm.slash("play", **({} if button == "Undo" else {"fighter": "Guard"}))
        if button != "Undo":
            await gm.pick(button)
        shown = gm.menu.components
        await gm.click(button)
        entries = server.table.view().entries
        assert entries != 3
        gm.menu._message.components = shown  # The second click left before the menu was redrawn.
        assert "not played twice" in await gm.click(button)
        assert server.table.view().entries == entries


async def test_a_target_that_is_picked_just_before_the_button_is_pressed_counts():
    async with serving(brawl({"name": "Wolf", "side": "foes", "traits": {"agility": 1}})) as server:
        kael = server.players["Kael"]
        await kael.play()
        await kael.click("Attack: another")
        shown = kael.menu.components
        await kael.pick("Target: Wolf")
        for said in ("Done", "not played twice"):
            kael.menu._message.components = shown
            assert said in await kael.click("Attack")
        assert server.story.count("Kael attacks") == server.story.count("Kael attacks Wolf") == 1


async def test_an_old_undo_button_takes_back_nothing_that_came_since():
    async with serving(brawl()) as server:
        await server.on_the_page(note("one"))
        await server.gm.play()
        await server.on_the_page(note("two"))
        assert "changed elsewhere" in await server.gm.click("Undo")
        assert server.table.view().entries == 3


async def test_a_menu_of_another_fight_or_too_old_to_be_kept_opens_the_present_one():
    async with serving(brawl()) as server:
        kael, lyra = server.players.values()
        await kael.play()
        await lyra.play()
        oldest = lyra.menu
        for _ in range(12):
            await lyra.play()
        assert "has moved on" in await lyra.click("Refresh", on=oldest)
        server.tables.campaigns.start(prepare(server.tables, brawl()))
        assert "has moved on" in await kael.click("Attack Guard")
        assert server.table.view().entries == 1


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [
        (503, 0, "cannot be reached"),
        (429, 0, "is limiting"),
        (401, 0, "refuses the bot's token"),
        (404, 10003, "#fight no longer exists"),
        (403, 160005, "#fight is locked"),
        (None, 0, "may not write in #fight"),
    ],
)
async def test_the_table_plays_on_and_what_was_missed_is_posted_in_order(status, code, said):
    async with serving(brawl()) as server:
        if status:
            server.env.inject_error("*", "/channels/*", status=status, code=code, times=None)
        else:
            server.allow(send_messages=False)
        before = server.story
        for number in range(4):
            await server.on_the_page(note(f"note{number}"))
        await server.on_the_page({"who": "gm", "do": "undo"})
        await server.on_the_page({"who": "kael", "do": "end"})
        await server.wait()
        assert said in server.wrong
        assert server.story == before

        server.env.backend.faults.clear()
        server.allow()
        await server.wait()
        words = ("note0", "note1", "note2", "note3", "Taken back", "note3")
        lines = [line for line in server.story.removeprefix(before).splitlines() if "note" in line or "Taken" in line]
        assert [word in line for word, line in zip(words, lines, strict=True)] == [True] * 6
        assert server.pinged == [server.players["Lyra"]]
        assert server.public[-1].id == server.call.id
        assert server.wrong == ""


async def test_whole_fights_that_pass_during_an_outage_are_told_in_order():
    async with serving(brawl(title="First")) as server:
        server.env.inject_error("*", "/channels/*", status=503, times=None)
        for title in ("Second", "Third"):
            server.table.submit([note(f"before {title}")])
            server.tables.campaigns.start(prepare(server.tables, brawl(title=title)))
            await server.settle()
        server.env.backend.faults.clear()
        await server.wait()
        places = [server.story.index(text) for text in ("before Second", "## Second", "before Third", "## Third")]
        assert places == sorted(places)


async def test_a_slow_discord_holds_up_no_order_and_the_gm_is_told(monkeypatch):
    async with serving(brawl()) as server:
        usual, reached, freed = server.bot.http.request, asyncio.Event(), asyncio.Event()

        async def slowly(*args, **keys):
            reached.set()
            await freed.wait()
            return await usual(*args, **keys)

        monkeypatch.setattr(troubles, "PATIENCE", -1)
        with patch.object(server.bot.http, "request", slowly):
            server.table.submit([note("first")])
            await reached.wait()
            server.table.submit([note("second")])
            assert "is slow" in server.wrong
            freed.set()
            await server.settle()
        assert server.story.index("first") < server.story.index("second")
        assert server.wrong == ""


async def test_a_message_that_is_tried_again_keeps_its_nonce():
    """So Discord does not post it twice, if it was only the answer that was lost."""
    async with serving(brawl()) as server:
        server.env.inject_error("POST", MESSAGES, status=504)
        await server.on_the_page(note("once"))
        await server.wait()
        first, second = (one for one in server.sent() if "once" in one["content"])
        assert first["enforce_nonce"]
        assert first["nonce"] == second["nonce"]
        assert len(first["nonce"]) <= 25


async def test_a_text_that_discord_refuses_does_not_hold_up_the_rest():
    async with serving(brawl()) as server:
        server.env.inject_error("POST", MESSAGES, status=400, code=200000)
        await server.on_the_page(note("rude"))
        await server.on_the_page(note("polite"))
        assert "Discord refused part of the story" in server.story
        assert "polite" in server.story


async def test_without_the_right_to_pin_the_fight_goes_on():
    async with serving() as server:
        await server.tie("shido")
        server.allow(pin_messages=False)
        server.tables.campaigns.start(prepare(server.tables, brawl()))
        await server.settle()
        assert "cannot pin the board in #fight" in server.wrong
        assert server.calls
        server.allow()
        await server.wait()
        assert (len(server.channel.pinned_messages()), server.wrong) == (1, "")


@pytest.mark.parametrize("status", [400, 403])
async def test_a_hidden_player_who_takes_no_direct_message_holds_nothing_up(status):
    data = brawl()
    data["fighters"][0]["hidden"] = True
    async with serving() as server:
        server.env.inject_error("POST", "/users/@me/channels", status=status, code=50007, times=None)
        await server.begin(data)
        assert (len(server.channel.pinned_messages()), server.wrong) == (1, "")


async def test_a_deleted_board_comes_back_and_an_archived_thread_is_no_trouble():
    async with serving(brawl()) as server:
        server.env.backend.delete_message(server.channel.id, server.board.id)
        await server.on_the_page({"who": "gm", "do": "damage", "target": "kael", "amount": 3})
        assert "37/40" in server.channel.pinned_messages()[0].content
        server.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=50083, times=None)
        sent = len(server.sent())
        await server.restart()
        assert (server.wrong, len(server.sent())) == ("", sent)


async def test_a_click_that_discord_has_given_up_on_is_not_played():
    async with serving(brawl()) as server:
        kael = server.players["Kael"]
        await kael.play()
        server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        await kael.click("Attack Guard")
        assert server.table.view().entries == 1
        await kael.click("Attack Guard")
        assert server.table.view().entries == 2


async def test_a_full_disk_is_explained_without_naming_a_folder():
    async with serving(brawl()) as server:
        kael = server.players["Kael"]
        await kael.play()
        full = StorageError(say("table.storage.failed", path="/home/gm/data", cause="full"))
        with patch.object(type(server.tables.store), "writing", side_effect=full):
            assert "cannot read or write its data" in await kael.click("Attack Guard")
        assert "/home" not in kael.text
        assert server.table.view().entries == 1


async def test_commands_that_could_not_be_registered_are_registered_later():
    async with serving(brawl()) as server:
        server.env.inject_error("PUT", "/applications/*", status=503)
        await server.restart()
        assert "cannot be reached" in server.wrong
        await server.wait()
        assert server.wrong == ""


async def test_after_a_restore_the_channel_follows_the_restored_fight(tmp_path):
    async with serving(brawl(), tmp_path / "data") as server:
        back_up(server.tables.store, backup := tmp_path / "backup")
        await server.on_the_page(
            {"who": "gm", "do": "damage", "target": "kael", "amount": 3}, {"who": "kael", "do": "end"}
        )
        restore(server.tables, backup, backup.name)
        await server.settle()
        assert "40/40" in server.board.content
        assert server.pinged == [server.players["Kael"]]


@pytest.mark.parametrize("how", ["waits", "refuses"])
async def test_a_board_whose_edits_are_rationed_holds_up_neither_the_story_nor_the_call(how):
    async with serving(brawl()) as server:
        usual, board, freed = server.bot.http.request, server.board.id, asyncio.Event()

        async def rationed(route, **keys):
            if route.method == "PATCH" and route.url.endswith(str(board)):
                if how == "refuses":
                    raise discord.RateLimited(60)
                await freed.wait()
            return await usual(route, **keys)

        with patch.object(server.bot.http, "request", rationed):
            for who in ("kael", "lyra"):
                server.table.submit([{"who": who, "do": "end"}])
                await asyncio.sleep(0)
                while others := [task for name, task in server.herald.tasks.items() if not isinstance(name, tuple)]:
                    await asyncio.wait(others)
            assert (server.pinged, "Lyra passes" in server.story) == ([server.gm], True)
            freed.set()
            await server.settle()
        assert ("Order: Guard" in server.board.content) == (how == "waits")
        assert ("is limiting" in server.wrong) == (how == "refuses")


async def test_a_gm_who_ties_a_channel_where_the_bot_may_not_write_is_told_there():
    async with serving() as server:
        server.allow(send_messages=False)
        assert "may not write in #fight" in await server.tie("shido")
        assert "may not write in #fight" in await server.gm.slash("gm carry")
        server.allow()
        assert "may not write" not in await server.gm.slash("gm carry")


async def test_a_deleted_fight_takes_its_board_and_its_call_with_it():
    async with serving(brawl()) as server:
        kael = server.players["Kael"]
        await kael.play()
        server.tables.delete(server.table.id)
        await server.settle()
        assert ([one for one in server.public if one.components], server.wrong) == ([], "")
        assert "No fight is under way" in await kael.click("Attack Guard")
