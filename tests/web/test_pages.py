"""What the pages show beside the forms of a turn."""

import asyncio
import html
import json
import re

import msgspec
import pytest

from escarmouche.messages import say
from escarmouche.service import Tables, View
from escarmouche.web.fight.screen import seat_screen
from tests.serving import bearer
from tests.tables import ambush, brawl, give, opened, seat
from tests.web.preparing import done, duel, new_fight, started


def order(client, base, id, **command):
    return done(client.post(f"{base}/orders", json={"id": id, "commands": [command]}))["screen"]


def test_fights_are_opened_off_the_event_loop(gm, site, monkeypatch):
    take, taken = Tables._take, []

    def checked(tables, session):
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        taken.append(session.id)
        return take(tables, session)

    monkeypatch.setattr(Tables, "_take", checked)
    done(gm.post("/examples/l5r-bridge/play"))
    fight = started(gm, site, duel(gm))
    done(gm.post("/open", content=gm.get(f"/fights/{fight.id}/export/fight").content))
    assert len(taken) == 3


def test_the_home_page_tells_of_a_damaged_database(gm, site):
    site.store.tell(say("common.verbatim", text="A setting was lost."))
    assert "A setting was lost." in gm.get("/").text


def test_a_refused_stunt_can_be_sent_again(gm):
    fight = done(gm.post("/api/fights", json=brawl()))
    base, player = f"/fights/{fight['id']}", bearer(fight["seats"]["kael"])
    stunt = {"who": "kael", "do": "attack", "target": "guard", "text": "From the chandelier"}
    done(gm.post(f"{base}/orders", json={"id": "1", "commands": [stunt]}, headers=player))
    assert "Send it again" not in order(gm, base, "2", who="gm", do="decline")
    screen = done(gm.get(f"{base}/screen", headers=player))["screen"]
    again = json.loads(html.unescape(re.search(r'data-command="([^"]*)">Send it again', screen)[1]))
    assert again == stunt
    done(gm.post(f"{base}/orders", json={"id": "3", "commands": [again]}, headers=player))
    assert "From the chandelier" in done(gm.get(f"{base}/screen"))["screen"]


def test_real_dice_for_a_healing_spell_are_asked_as_healing(gm):
    encounter = ambush()
    spell = {"name": "Balm", "ring": "water", "mastery": 1, "heal": "2k2"}
    encounter["fighters"][0] |= {"spells": [spell], "prompts": False}
    base = f"/fights/{done(gm.post('/api/fights', json=encounter))['id']}"
    order(gm, base, "1", who="gm", do="set", target="ren", real_dice=True)
    order(gm, base, "2", who="ren", do="cast", spell="Balm")
    assert "Ren rolls: healing." in order(gm, base, "3", who="ren", do="dice", sum=20, sure=True)


def test_shido_counts_in_tours_on_every_french_page(gm):
    gm.cookies.set("lang", "fr")
    here = new_fight(gm, "shido")
    done(gm.post(f"{here}/add/new", json={"name": "Kael", "player": True, "traits": {"agility": 3}}))
    done(gm.post(f"{here}/add/new", json={"name": "Garde", "arrives": 2, "traits": {"agility": 3}}))
    base = f"/fights/{done(gm.post('/api/fights', json=brawl()))['id']}"
    for path, words in (
        ("/", "tour 1"),
        (here, "arrive au tour 2"),
        (f"{here}/add/new", "Arrive au tour"),
        (f"{base}/simulate", "à partir du tour 1"),
        (f"{base}/simulate/run?fights=5", "Tour où le combat finit"),
        (f"{here}/simulate/replay?fight=1", "Tour 2"),
    ):
        assert words in gm.get(path).text, path


def test_a_form_refuses_more_void_points_than_void_but_keeps_those_that_the_gm_set(gm, site):
    here = duel(gm)
    for form in ({"void": 2, "void_points": 9}, {"void_points": 3}):
        for path in (f"{here}/add/new", "/library/l5r/new"):
            (fault,) = gm.post(path, json={"name": "Sora", **form}).json()["faults"]
            assert (fault["field"], fault["message"]) == ("void_points", "at most 2")
    done(gm.post(f"{here}/add/new", json={"name": "Sora", "void": 3, "void_points": 3}))

    fight = started(gm, site, here)
    order(gm, f"/fights/{fight.id}", "1", who="gm", do="set", target="sora", void_points=9)
    path = f"/fights/{fight.id}/fighters/sora/sheet"
    before = site.tables.table(fight.id).sheets.of("sora")
    form = {"before": msgspec.json.encode(before).decode(), "name": "Sora", "side": before.side, "void": 3}
    assert gm.post(path, json=form | {"void_points": 8}).status_code == 422
    done(gm.post(path, json=form | {"void_points": 9, "wounds": 4}))
    assert (fight.state.fighters["sora"].void_points, fight.state.fighters["sora"].wounds) == (9, 4)


def test_the_gms_cards_have_hidden_foes_only_when_asked(gm):
    encounter = ambush({"name": "Ninja", "side": "bandits", "hidden": True})
    base = f"/fights/{done(gm.post('/api/fights', json=encounter))['id']}"
    assert "Ninja" not in gm.get(f"{base}/export/cards?for=gm").text
    assert f"{base}/export/cards?all" in gm.get(f"{base}/dialog/exports").text
    assert "Ninja" in gm.get(f"{base}/export/cards?all").text


def test_a_phone_names_those_who_have_a_question_to_answer_and_does_not_put_it():
    session = opened(ambush({"name": "Oni", "side": "bandits", "fear": 2}, live=True))
    for who in session.state.fighters:
        give(session, who, "stance", stance="attack")
    give(session, "ren", "decline")
    phone, projector = (html.unescape(seat_screen(View(session, one), "en")) for one in (seat("ren"), seat()))
    assert ("Waiting for Aiko." in phone, "faces Fear" in phone, "faces Fear" in projector) == (True, False, True)
