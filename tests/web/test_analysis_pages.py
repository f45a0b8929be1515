import html
import json
import os
import re
import signal
import uuid
from pathlib import Path

import pytest

from escarmouche.analysis.simulation import simulate
from escarmouche.analysis.variations import fight_to_simulate
from escarmouche.importers.encounters import load_encounter
from escarmouche.library.prepared import load_prepared, prepared_from, save_prepared
from escarmouche.reader.encounter import read_encounter
from escarmouche.service.variations import subjects, variant, variations
from escarmouche.text.catalogue import LANGUAGES, Translator
from tests.serving import Server, bearer
from tests.web.sessions import session_of

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))
ARMED = {"skills": {"kenjutsu": 3}, "weapons": ["katana"]}
REN = {"name": "Ren", "side": "Clan", "player": True, "traits": {"agility": 4, "reflexes": 4}, **ARMED}
BANDITS = {"name": "M. <Bandit>", "id": "bandit", "side": "Band", "count": 2, "weapons": ["yari"]}
NINJA = {"name": "Ninja", "side": "Band", "traits": {"agility": 8, "strength": 8}, **ARMED}
AIKO = {"name": "Aiko", "side": "Clan", "player": True, "traits": {"agility": 5, "strength": 4}}
THUG = {"name": "Thug", "side": "Band", "traits": {"agility": 4, "strength": 3}}
GHOST = {"name": "Ghost", "side": "Band", "traits": {"agility": 4, "strength": 12}}


def l5r(*fighters):
    return {"rules": "l5r", "fighters": [{**one, "stance": "attack"} for one in fighters]}


def ren_first(*others):
    return l5r({**REN, "initiative": "1k1+500"}, *others)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def opened(gm, encounter):
    reply = gm.post("/api/fights", json=encounter)
    assert reply.status_code == 201, reply.text
    fight = reply.json()
    return f"/fights/{fight['id']}", fight["seats"]


def order(gm, base, *commands):
    reply = gm.post(f"{base}/orders", json={"id": uuid.uuid4().hex, "commands": commands})
    assert reply.status_code == 200, reply.text


def at_rens_turn(gm, site, encounter):
    base, seats = opened(gm, encounter)
    while (question := session_of(site, base.rpartition("/")[2]).asking()[0].question).kind != "turn":
        answer = {"do": "stance", "stance": "attack"} if question.kind == "stance" else {"do": "decline"}
        order(gm, base, {"who": question.who, **answer})
    return base, seats


def frames(gm, address):
    reply = gm.get(address)
    assert reply.status_code == 200, reply.text
    return [json.loads(line.removeprefix("data: ")) for line in reply.text.split("\n") if line]


@pytest.fixture
def prepared(site):
    encounter = read_encounter(l5r(REN, BANDITS) | {"foes": "cunning"})
    return f"/encounters/{save_prepared(site.store, prepared_from(encounter))}/simulate"


def test_the_dice_page_gives_exact_chances_and_one_bad_row_hides_no_other(gm):
    query = {"dice0": "6g3", "dice1": "6k3", "emphasis1": "on", "dice2": "<b>", "dice3": "d20+5", "tn": "25"}
    reply = gm.get("/dice/odds", params=query).json()
    assert re.findall(r'<td class="number asked">(.*?)<', reply["html"]) == ["51.6%", "57.3%", "5%"]
    assert list(reply["faults"]) == ["dice2"]
    assert "<b>" in reply["faults"]["dice2"]
    assert "&lt;b&gt;" in gm.get("/dice", params=query).text


@pytest.mark.parametrize("dice", ["", "1k1", "d2", "d2-9999", "100k100+9999", "20d100", "0k0", "k" * 5000])
@pytest.mark.parametrize("tn", ["", "-999999", "1e9"])
def test_the_dice_page_draws_any_roll_or_says_why_not(gm, dice, tn):
    reply = gm.get("/dice/odds", params={"dice0": dice, "dice1": "d4", "explode0": "7", "tn": tn}).json()
    assert ("series-0" in reply["html"]) == (bool(dice) and "dice0" not in reply["faults"])
    assert ("tn" in reply["faults"]) == (tn == "1e9")
    assert len(reply["html"]) < 40_000


def test_advice_can_be_played_and_played_out(gm, site):
    base, _ = at_rens_turn(gm, site, ren_first(BANDITS))
    assert "in simulation" not in gm.get(f"{base}/advice?who=ren").text
    assert gm.post(f"{base}/advice?who=ren").json() == {"refresh": True}
    dialog = gm.get(f"{base}/advice?who=ren").text
    assert dialog.count('class="win"') == 3
    assert "<Bandit>" not in dialog
    order(gm, base, *json.loads(html.unescape(re.search(r'data-commands="(.*?)"', dialog)[1])))
    assert "Ren attacks" in words(gm.get(base).text)
    assert 'class="win"' not in gm.get(f"{base}/advice?who=ren").text


def test_a_seat_gets_advice_only_for_its_fighter_and_only_if_allowed(gm, site):
    base, seats = at_rens_turn(gm, site, ren_first(BANDITS))
    seat = bearer(seats["ren"])

    def allowed():
        status = gm.get(f"{base}/advice?who=ren", headers=seat).status_code
        assert ("/advice?" in gm.get(f"{base}/screen", headers=seat).text) == (status == 200)
        return status == 200

    assert not allowed()
    gm.post(f"{base}/settings", json={"player_odds": True})
    assert allowed()
    assert gm.get(f"{base}/advice?who=bandit-1", headers=seat).status_code == 403
    assert gm.post(f"{base}/advice?who=ren", headers=seat).status_code == 403
    assert gm.get(f"{base}/simulate", headers=seat).status_code == 403
    gm.post(f"{base}/settings", json={"player_odds": False})
    for bandit, expected in (("bandit-1", False), ("bandit-2", True)):
        order(gm, base, {"who": "gm", "do": "set", "target": bandit, "show": "numbers"})
        assert allowed() == expected


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"arrives": 3}])
def test_the_unseen_leave_no_trace_in_a_seats_advice(gm, site, unseen):
    def advice(encounter, who):
        base, seats = at_rens_turn(gm, site, encounter)
        reply = gm.get(f"{base}/advice?who={who}", headers=bearer(seats[who]))
        assert "data-commands" in reply.text
        return words(reply.text)

    bandits, thug = {**BANDITS, "show": "numbers"}, {**THUG, "show": "numbers"}
    assert advice(ren_first(bandits, NINJA | unseen), "ren") == advice(ren_first(bandits), "ren")
    alone, haunted = ({"rules": "shido", "fighters": [AIKO, thug, *more]} for more in ([], [GHOST | unseen]))
    assert advice(haunted, "aiko") == advice(alone, "aiko")


def test_a_hidden_guard_adds_nothing_to_its_ward_in_a_seats_advice(gm, site):
    def advice(first):
        ninja = {**NINJA, "hidden": True, "initiative": "1k1+900"}
        base, seats = at_rens_turn(gm, site, ren_first({**BANDITS, "count": 1, "show": "numbers"}, ninja))
        order(gm, base, *first, {"who": "ninja", "do": "end"})
        return [words(gm.get(f"{base}/advice?who=ren", headers=who).text) for who in ({}, bearer(seats["ren"]))]

    guarded, unguarded = advice([{"who": "ninja", "do": "guard", "target": "bandit"}]), advice([])
    assert guarded[0] != unguarded[0]
    assert guarded[1] == unguarded[1]


def test_a_seat_gets_no_odds_against_a_hidden_attacker(gm):
    ghost = {**GHOST, "hidden": True, "traits": {"agility": 6, "strength": 12}}
    base, seats = opened(gm, {"rules": "shido", "fighters": [AIKO, {**THUG, "show": "numbers"}, ghost]})
    order(gm, base, {"who": "ghost", "do": "attack", "target": "aiko"})
    assert "%" in words(gm.get(f"{base}/advice?who=aiko").text)
    assert words(gm.get(f"{base}/advice?who=aiko", headers=bearer(seats["aiko"])).text).endswith("just now.")


def test_a_simulation_shows_the_simulators_figures_and_its_fights_can_be_read(gm, prepared):
    last = frames(gm, f"{prepared}/run?fights=150&seed=4")[-1]
    encounter = read_encounter(l5r(REN, BANDITS))
    result = simulate(encounter.rules, fight_to_simulate(encounter), 150, seed=4, jobs=1)
    assert (last["done"], last["total"]) == (150, 150)
    assert words(last["html"]).startswith(Translator("en")(result.verdict))
    assert "<Bandit>" not in last["html"]
    links = [html.unescape(link) for link in re.findall(r'href="(.*?)"', last["html"])]
    for side, link in zip(("Clan", "Band"), links, strict=False):
        assert f"Victory for {side}" in words(gm.get(link).text)


def test_a_forecast_is_for_the_foes_that_the_table_would_play_and_shows_the_others(gm, site, prepared):
    base, _ = at_rens_turn(gm, site, ren_first(BANDITS))
    for path, foes in ((f"{base}/simulate", "careless"), (prepared, "cunning")):
        page = words(frames(gm, f"{path}/run?fights=20&seed=4")[-1]["html"])
        assert f"assumes {foes} foes" in page
        assert re.search(r"careless (this fight )?[\d.]+%.* cunning (this fight )?[\d.]+%", page)


def test_a_live_simulation_keeps_its_position_while_the_table_plays_on(gm, site):
    base, _ = at_rens_turn(gm, site, ren_first(BANDITS))
    stream = html.unescape(re.search(r'data-stream="(.*?)"', gm.get(f"{base}/simulate?fights=20").text)[1])
    link = html.unescape(re.search(r'href="(.*?)"', frames(gm, stream)[-1]["html"])[1])
    told = gm.get(link).text
    order(gm, base, {"who": "gm", "do": "remove", "target": "bandit-1"})
    assert gm.get(link).text == told

    stream = html.unescape(re.search(r'data-stream="(.*?)"', gm.get(f"{base}/simulate").text)[1])
    for command in ({"do": "undo"}, {"do": "remove", "target": "bandit-2"}):
        order(gm, base, {"who": "gm", **command})
        assert gm.get(stream).json()["code"] == "undone"


def test_the_fair_count_is_found_and_values_are_compared(gm, prepared):
    fair = frames(gm, f"{prepared}/run?mode=fair&subject=1&fights=20&seed=1")[-1]
    assert fair["done"] == fair["total"]
    assert "M. <Bandit>" in words(fair["html"])
    compared = frames(gm, f"{prepared}/run?mode=compare&subject=1&key=count&value=1&value=10&fights=20&seed=1")[-1]
    one, ten = (float(share) for share in re.findall(r"<b>([\d.]+)%</b>", compared["html"]))
    assert one > 70 > 30 > ten
    link = html.unescape(re.findall(r'href="(.*?)"', compared["html"])[-1])
    assert "M. <Bandit> 10" in words(gm.get(link).text)


def test_the_fair_count_can_be_put_in_the_fight(gm, site):
    encounter = read_encounter(l5r(REN, BANDITS | {"count": 30}) | {"foes": "cunning"})
    here = f"/encounters/{save_prepared(site.store, prepared_from(encounter))}"
    search = f"{here}/simulate/run?mode=fair&subject=1&fights=20&seed=1"
    offer = re.search(r'data-post="(.*?)" data-values="(.*?)"', frames(gm, search)[-1]["html"])
    address, values = offer[1], json.loads(html.unescape(offer[2]))
    assert 1 <= values["count"] < 10
    for _ in range(2):
        assert gm.post(address, json=values).json()["go"] == here
    for wrong in (0, "many", 500):
        assert gm.post(address, json={"count": wrong}).is_client_error
    sheets = load_prepared(site.store, here.rpartition("/")[2]).sheets()
    assert [sheet.count or 1 for sheet in sheets] == [1, values["count"]]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_whatever_the_form_offers_can_be_varied_and_has_a_name(path):
    encounter = load_encounter(path)
    for subject in subjects(encounter, Translator("en")):
        for language in LANGUAGES:
            offered = variations(encounter, subject, Translator(language))
            assert not [
                name
                for variation in offered.values()
                for name in (variation.label, *variation.values.values())
                if "_" in name
            ]
        for key, variation in offered.items():
            assert fight_to_simulate(variant(encounter, subject, key, list(variation.values)[-1])).fighters


@pytest.mark.parametrize(
    "tail",
    [
        "?fights=0",
        "/run?fights=200001",
        "?seed=-1",
        "?subject=7",
        "?mode=fair&subject=options",
        "?mode=compare&subject=1&key=count&value=9999",
        "/replay",
        f"/replay?fight={'9' * 5000}",
        "/replay?fight=1&subject=1&key=count&value=501",
        "/replay?fight=1&subject=1&key=void&value=x",
    ],
    ids=lambda tail: tail[:50],
)
def test_what_is_out_of_bounds_is_refused_with_a_reason(gm, prepared, tail):
    reply = gm.get(prepared + tail)
    assert (reply.status_code, reply.json()["code"]) == (422, "unreadable")


def test_a_fight_with_one_side_says_so(gm, site):
    lonely = save_prepared(site.store, prepared_from(read_encounter(l5r(REN))))
    assert "two sides" in frames(gm, f"/encounters/{lonely}/simulate/run")[-1]["error"]


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_server(tmp_path, how):
    server = Server(tmp_path)
    fight = server.open_fight(l5r(REN, BANDITS))
    with server.api.stream("GET", f"/fights/{fight['id']}/simulate/run?fights=200000", timeout=90) as stream:
        lines = stream.iter_lines()
        counts = (json.loads(line.removeprefix("data: "))["done"] for line in lines if line)
        first = next(counts)
        assert next(count for count in counts if count > first) < 200_000  # The workers are under way.
        server.process.send_signal(getattr(signal, how))
        # Workers share the server's error stream, so it ends only when they have all gone.
        printed = server.process.communicate(timeout=20)[0]
    server.stop()
    assert len(printed.splitlines()) <= 2, printed
    assert (server.process.returncode == 0) == (how == "SIGINT")
