"""Whole fights, and each kind of choice, through the real discord.py."""

import re
from functools import partial
from itertools import pairwise
from random import Random

import discord
import pytest

from escarmouche.exports.markup import MARKDOWN
from escarmouche.service.news import common_view
from escarmouche.text.catalogue import language_tag
from escarmouche.text.narration import Narrator
from tests.discord.playing import example, fumble, to_the_end
from tests.discord.server import SELECT, controls, labels, options, prepare, serving
from tests.tables import ambush, brawl

SURE_HIT = {"ren": {"attack": [45] * 3, "damage": [12] * 3}}


def last_command(server, back=1):
    return server.table.view()._session.records[-back].commands


async def stances(server):
    await server.on_the_page(*(one.question.default for one in server.table.view().asking))


@pytest.mark.parametrize("encounter", [ambush, brawl, partial(example, "l5r-duel")], ids=["l5r", "shido", "duel"])
async def test_a_fight_is_played_to_its_end_and_told_whole(encounter):
    async with serving(encounter()) as server:
        await to_the_end(server)
        view = common_view(server.tables, server.table.id)
        assert view.over
        narrator = Narrator(language_tag("en", view.rules.name), view.names, MARKDOWN.escape)
        told = [line.strip("*") for line in server.story.splitlines()[1:] if line]
        assert told == [narrator.line(fact) for fact in view.facts()]
        assert bool(re.search(r"→ \d+.* = \d+", server.story)) == any(map(view.shows_numbers, view.names))
        assert "Victory" in server.board.content
        assert [one.id for one in server.channel.pinned_messages()] == [server.board.id]
        assert server.wrong == ""


async def test_an_attack_takes_its_target_raises_and_void_from_lists():
    async with serving(ambush(dice=SURE_HIT)) as server:
        ren = server.players["Ren"]
        assert set(server.pinged) == {ren, server.players["Aiko"]}
        await ren.play()
        await ren.click("Full Attack")
        await stances(server)
        assert server.pinged == [ren]
        await ren.play()
        assert "7k4" in ren.text
        await ren.click("Attack: another")
        await ren.pick("Target: Bandit 2")
        await ren.pick("Feint")
        await ren.pick("Void Point: attack")
        assert "8k5" in ren.text
        await ren.click("Attack")
        assert last_command(server)[0] == {
            "do": "attack", "who": "ren", "target": "bandit-2", "weapon": "katana", "feint": True, "void": "attack"
        }  # fmt: skip
        assert "8k5" in server.story


async def test_what_the_rules_refuse_cannot_be_sent_by_a_player_and_can_be_forced_by_the_gm():
    async with serving(ambush(options={"raise_cap": "void"})) as server:
        await stances(server)
        ren, gm = server.players["Ren"], server.gm
        await gm.play()
        await gm.pick("It is Ren's turn")
        await ren.play()
        for person in (ren, gm):
            await person.click("Attack: another")
            assert "⚠" in await person.pick("Increased Damage: 9")
        assert ren.menu.components[-1]["components"][0]["disabled"]
        await gm.click("Force it")
        assert "overrides the rules" in server.story


async def test_a_spell_is_cast_and_a_fighter_moves_towards_a_foe():
    async with serving(example("l5r-shrine")) as server:
        await stances(server)
        await server.on_the_page({"who": "gm", "do": "order", "fighters": ["kaede"]})
        kaede = server.players["Isawa Kaede"]
        await kaede.play()
        await kaede.pick("Move")
        await kaede.pick("Destination: Towards")
        await kaede.click("Move")
        assert last_command(server)[0]["do"] == "move"
        assert server.table.view().card("kaede").looks.at != (0, 0)
        spell = next(one for one in server.table.view().offers("kaede") if one.listed and not one.refusal)
        await kaede.pick(options(kaede.menu)[0]["label"])
        await kaede.click(labels(kaede.menu)[0])
        assert last_command(server)[0]["do"] == spell.command.do == "cast"


async def test_an_ability_is_ticked_on_an_attack_and_unticked():
    data = ambush()
    data["fighters"][0]["own_abilities"] = [
        {"name": "Fury", "tick": {"rolls": "attack", "rules": [{"to": "attack", "add": "2k1"}]}}
    ]
    async with serving(data) as server:
        await stances(server)
        ren = server.players["Ren"]
        await ren.play()
        await ren.click("Attack: another")
        assert "7k4" in await ren.pick("Fury")
        [ticks] = [one for one in controls(ren.menu, SELECT) if one["options"][0]["label"].startswith("Fury")]
        assert "5k3" in await ren.choose(ticks, [])
        await ren.pick("Fury")
        await ren.click("Attack")
        assert "Fury +2k1" in server.story


async def test_a_combo_waits_for_the_partner_and_a_described_action_for_the_gm():
    async with serving(brawl()) as server:
        kael, lyra, gm = *server.players.values(), server.gm
        await kael.play()
        await kael.pick("Describe an action")
        await kael.type("Type", Description="I swing from the lamp")
        await kael.click("Describe an action")
        assert server.pinged == [gm]
        assert "swing from the lamp" in await gm.play()
        await gm.click("Refuse")
        assert server.pinged == [kael]
        assert "did not allow" in await kael.play()

        await kael.pick("Declare a combo")
        await kael.click("Declare a combo")
        assert server.pinged == [lyra]
        assert "Declare a combo · Partner: Lyra" in server.call.content
        assert "someone else's" in await kael.click("Allow", on=server.call)
        await lyra.click("Allow", on=server.call)
        if server.pinged == [gm]:
            await gm.play()
            await gm.click("Allow")
        assert "Lyra + Kael" in server.board.content


async def test_the_gm_amends_what_a_player_asks():
    async with serving(ambush()) as server:
        await stances(server)
        ren, gm = server.players["Ren"], server.gm
        await ren.play()
        await ren.pick("Skill roll")
        await ren.click("Skill roll")
        await gm.play()
        assert "- TN: 35" in await gm.type("Type", TN="35")
        await gm.click("Allow")
        assert "against TN 35" in server.story


async def test_real_dice_are_typed_and_a_slip_is_asked_about():
    async with serving(ambush()) as server:
        await stances(server)
        await server.on_the_page({"who": "gm", "do": "set", "target": "ren", "real_dice": True})
        ren = server.players["Ren"]
        await ren.play()
        await ren.click("Attack Bandit")
        assert "does not read as dice" in await ren.type("Type my dice", Dice="many")
        assert "less than once" in await ren.type("Type my dice", Dice="864")
        await ren.click("No, type them again")
        await ren.type("Type my dice", Dice="9 8 7 2 1")
        assert "9, 8, 7 = 24" in server.story
        await ren.click("Roll for me")
        assert "Bandit 1" in server.story.splitlines()[-1]


async def test_the_gm_gives_one_order_to_a_group_or_leaves_it_to_tactics():
    async with serving(ambush()) as server:
        gm = server.gm
        assert "Bandit × 3" in await gm.play()
        await gm.click("Full Attack")
        assert server.board.content.count("Full Attack") == 3
        await stances(server)
        await server.on_the_page({"who": "gm", "do": "order", "fighters": ["bandit-1", "bandit-2", "bandit-3"]})
        await gm.play()
        await gm.pick("Bandit 2")
        await gm.click("End turn")
        assert "Bandit 3's turn" in gm.text
        await gm.click("Auto")
        assert "Bandit 3 " in server.story.split("Round 1")[-1]
        assert server.pinged != [gm]


async def test_the_gm_wounds_heals_lays_an_effect_and_undoes():
    async with serving(ambush()) as server:
        gm = server.gm
        await gm.slash("gm wound", target="aik", points=9)
        await gm.slash("gm heal", target="Aiko", points=2)
        assert "7/" in server.board.content
        assert "~~" in await gm.slash("gm undo")
        assert "9/" in server.board.content
        assert "Taken back by the GM" in server.story
        await gm.slash("gm redo")
        assert "7/" in server.board.content
        assert "Several match" in await gm.slash("gm wound", target="bandit", points=1)

        await gm.slash("play", fighter="Ren")
        await gm.pick("Lay an effect")
        await gm.pick("attack")
        await gm.type("Type", Name="Blessing", attack="1k0")
        await gm.click("Lay an effect")
        [effect] = last_command(server)
        assert (effect["name"], effect["modifiers"]) == ("Blessing", [{"to": "attack", "add": "1k0"}])


async def test_a_queued_action_and_a_standing_answer_are_played_when_their_moment_comes():
    async with serving(brawl()) as server:
        lyra = server.players["Lyra"]
        await lyra.slash("queue")
        await lyra.pick("Attack")
        assert "Queued" in await lyra.click("Queue")
        await lyra.slash("standing")
        await lyra.pick(next(one["label"] for one in options(lyra.menu) if "endure" in one["label"].lower()))
        assert server.table.view().standing_orders("lyra") == {"react": "endure"}
        await server.on_the_page({"who": "kael", "do": "end"})
        assert "Lyra attacks" in server.story


async def test_a_stance_and_an_attack_are_queued_one_after_the_other():
    async with serving(ambush()) as server:
        await stances(server)
        aiko = server.players["Aiko"]
        await aiko.slash("queue")
        for label in ("Stance: Attack", "Attack"):
            await aiko.pick(label)
            await aiko.click("Queue")
        assert [one.do for one in server.table.view().plan("aiko")] == ["stance", "attack"]
        await aiko.click("Withdraw all")
        assert server.table.view().plan("aiko") == []


async def test_sheets_odds_advice_and_rolls():
    async with serving(ambush()) as server:
        await stances(server)
        ren = server.players["Ren"]
        assert "Kenjutsu 2" in await ren.slash("sheet")
        assert "%" not in await ren.slash("odds", target="Bandit 2")
        assert "5k3" in ren.text
        assert "GM has not allowed" in await ren.slash("advice")
        server.table.change_settings(player_odds=True)
        assert "%" in await ren.slash("odds", target="Bandit 2")
        await ren.slash("advice")
        await ren.click("1. ")
        assert last_command(server)[0]["who"] == "ren"

        assert "Chance of reaching 11: 50%" in await server.stranger.slash("odds", dice="d20", tn=11)
        assert re.fullmatch(r"🎲 Luck: 3k2 → .*", await ren.slash("roll", dice="3k2", text="Luck"))
        assert not ren.menu.ephemeral
        for given in ({"dice": "3k2", "secret": True}, {"dice": "nonsense"}):
            await ren.slash("roll", **given)
            assert ren.menu.ephemeral


async def test_a_player_on_a_phone_is_awaited_and_nobody_is_pinged():
    async with serving(brawl()) as server:
        await server.gm.slash("gm release", member=server.players["Lyra"].actor)
        await server.on_the_page({"who": "kael", "do": "end"})
        assert (server.call.content, server.pinged) == ("**It is Lyra's turn.**", [])
        [phone] = [one for one in server.table.seats.all() if one.viewer.fighters == ("lyra",)]
        server.tables.table(server.table.id, phone.viewer).submit([{"who": "lyra", "do": "end"}])
        await server.settle()
        assert server.pinged == [server.gm]


async def test_wounds_carry_over_and_the_next_fight_takes_the_channel():
    async with serving(ambush(title="First")) as server:
        gm, first_board = server.gm, server.board.id
        prepare(server.tables, ambush(title="Second"))
        await gm.slash("gm wound", target="Ren", points=6)
        assert "under way" in await gm.slash("gm start", fight="Second")
        await gm.slash("gm finish")
        await gm.click("End the fight")
        assert "ends the fight" in server.story
        await gm.click("Undo")
        assert server.story.count("Round 1") == 1
        assert server.calls
        await gm.slash("gm finish")
        await gm.click("End the fight")
        assert "Kenjutsu 2" in await server.players["Ren"].slash("sheet")
        assert "not on the sheets" in await gm.slash("gm start", fight="Second")
        assert "6/" in await gm.slash("gm carry")
        assert "Carried over for" in await gm.click("Carry over")
        await gm.pick("Second")
        assert server.board.id != first_board
        assert "Second" in server.board.content
        assert "6/" in server.board.content
        assert [one.id for one in server.channel.pinned_messages()] == [server.board.id]


async def test_the_channel_speaks_the_gms_language_and_each_reply_its_readers():
    async with serving() as server:
        server.gm.locale = "fr"
        await server.begin(brawl())
        assert "À Kael de jouer" in server.call.content
        assert labels(server.board)[0] == "Jouer"
        assert "It is Kael's turn" in await server.players["Kael"].play()
        [registered] = [one.json for one in server.env.http_requests if one.path.endswith("/commands")]

        def every(commands):
            return [found for one in commands for found in (one, *every(one.get("options", ())))]

        for one in every(registered):
            assert re.fullmatch(r"[-_\w]{1,32}", french := one["name_localizations"]["fr"])
            assert french == french.lower()
            assert max(len(one["description"]), len(one["description_localizations"]["fr"])) <= 100
        words = [one[key] for one in every(registered) for key in ("name", "description")]
        french = [one[f"{key}_localizations"]["fr"] for one in every(registered) for key in ("name", "description")]
        assert len("".join(words + french)) <= 8000
        assert {"jouer", "préparer", "mj"} <= {one["name_localizations"]["fr"] for one in registered}


@pytest.mark.parametrize("name", ["l5r-shrine", "l5r-oni", "l5r-duel", "shido-boss"])
async def test_no_control_used_at_random_meets_a_bug_or_a_limit(name):
    random = Random(name)
    async with serving(example(name)) as server:
        for _ in range(8):
            person = random.choice([*server.pinged, *server.pinged, server.gm])
            person.locale = random.choice(["fr", "en-US"])
            await person.slash("play")
            for _ in range(6):
                await fumble(person, random, avoid=("Advice", "Conseil"))
                assert person.menu.ephemeral
        assert server.table.view().entries > 3
        assert server.wrong == ""


async def test_a_button_names_the_technique_that_one_tap_pays_for_and_a_healer_sees_who_is_hurt():
    async with serving(example("shido-boss")) as server:
        await server.on_the_page({"who": "gm", "do": "damage", "target": "daichi", "amount": 20})
        await server.on_the_page({"who": "aiko", "do": "end"}, {"who": "roi", "do": "end"})
        yuna = server.players["Yuna"]
        await yuna.play()
        assert labels(yuna.menu)[0] == "Attack Roi des cendres · Trait de givre (reserve −2)"
        for technique in ("Eau vive", "Ondée"):
            await yuna.pick(technique)
            assert "25/45" in next(one["description"] for one in options(yuna.menu) if "Daichi" in one["label"])
            await yuna.click("Back")
        assert "- Eau vive (reserve −3): " in await yuna.slash("sheet")


async def test_void_against_fear_is_offered_with_its_odds():
    async with serving(example("l5r-oni")) as server:
        await stances(server)
        server.table.change_settings(player_odds=True)
        assert re.search(r"Void Point.*%.*\n- No.*%", await server.players["Kakita Sayuri"].play())


async def test_a_raise_shows_its_tn_and_the_button_for_more_names_whole_fields():
    async with serving(ambush()) as server:
        await stances(server)
        server.table.change_settings(player_odds=True)
        gm = server.gm
        await gm.play()
        await gm.pick("It is Ren's turn")
        await gm.click("Attack: another")
        notes = {one["label"]: one.get("description") for one in options(gm.menu)}
        assert notes["Increased Damage: 2"].startswith("5k3 against TN 25, ")
        await gm.click("More")
        assert "More: Target, Increased Damage…" in labels(gm.menu)


async def test_a_partner_refuses_a_combo_from_the_call():
    async with serving(brawl()) as server:
        kael, lyra = server.players.values()
        await kael.play()
        await kael.pick("Declare a combo")
        await kael.click("Declare a combo")
        await lyra.click("Refuse", on=server.call)
        assert server.pinged == [kael]
        assert "Lyra + Kael" not in server.board.content


async def test_the_gm_who_opens_the_menu_reads_what_a_players_blow_did():
    async with serving(ambush(dice=SURE_HIT)) as server:
        await stances(server)
        await server.on_the_page({"who": "ren", "do": "attack", "target": "bandit-1"})
        assert "> Bandit 1 takes 12 wounds" in await server.gm.play()
        assert ">" not in await server.players["Aiko"].play()


async def test_whoever_is_called_twice_running_is_notified_once():
    async with serving(ambush()) as server:
        await stances(server)
        start = len(server.sent())
        for who in ("ren", "aiko"):
            await server.on_the_page({"who": who, "do": "end"})
        for who in ("bandit-1", "bandit-2", "bandit-3"):
            await server.on_the_page({"who": who, "do": "attack", "target": "ren"})
            while "ren" in [one.question.who for one in server.table.view().asking if one.question.kind != "turn"]:
                await server.on_the_page({"who": "ren", "do": "decline"})
        calls = [one for one in server.sent()[start:] if one.get("components")]
        users = [one["allowed_mentions"]["users"] for one in calls]
        silent = [one.get("flags") == discord.MessageFlags(suppress_notifications=True).value for one in calls]
        assert silent == [False, *(now == before for before, now in pairwise(users))]
        assert any(silent)


async def test_carrying_over_during_a_fight_says_why_there_is_nothing_to_do():
    async with serving(ambush()) as server:
        assert "nothing to carry over until the fight ends" in await server.gm.slash("gm carry")


async def test_after_a_victory_the_gm_is_called_until_the_wounds_are_carried_over():
    async with serving(ambush()) as server:
        gm = server.gm
        gm.locale = "fr"
        await stances(server)
        await server.on_the_page(*({"who": "gm", "do": "damage", "target": f"bandit-{n}", "amount": 99} for n in "123"))
        assert server.pinged == [gm]
        assert "Points de Vide 2/2\n" in await gm.click("After the fight", on=server.call)
        assert labels(gm.menu)[:3] == ["Reporter sur les fiches", "Ne rien reporter", "Annuler la dernière action"]
        await gm.click("Reporter")
        assert server.calls == []
