"""How foes fight when nobody plays them: the encounter's setting, and morale."""

import pytest

import escarmouche
from escarmouche.analysis.variations import fight_to_simulate
from escarmouche.engine.temper import tactic_name
from escarmouche.messages import Unreadable
from escarmouche.reader.encounter import encounter_data, read_encounter
from escarmouche.service import Position, Tables, search_fair_count
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import MASTER

STRONG = {
    "l5r": {"traits": {"agility": 4, "reflexes": 4, "strength": 3}, "skills": {"kenjutsu": 4}, "weapons": ["katana"]},
    "shido": {"traits": {"agility": 4, "strength": 6, "endurance": 4}},
}
WEAK = {"l5r": {"skills": {"spears": 2}, "weapons": ["yari"]}, "shido": {"traits": {"agility": 4, "strength": 3}}}
both_games = pytest.mark.parametrize("rules", STRONG)


def raid(rules, bandit=(), **more):
    fighters = [
        {"name": "Ren", "side": "heroes", "player": True, **STRONG[rules]},
        {"name": "Guide", "side": "heroes", **WEAK[rules]},
        {"name": "Goro", "side": "bandits", "leader": True, **WEAK[rules]},
        {"name": "Bandit", "side": "bandits", "count": 3, **WEAK[rules], **dict(bandit)},
    ]
    return {"rules": rules, "fighters": fighters, **more}


def at_the_table(data, seed=1):
    tables = Tables(Store(), seed=seed)
    return tables.table(tables.start(read_encounter(data), for_program=True))


def gm(table, do, **arguments):
    table.submit([{"who": "gm", "do": do, **arguments}])


def turn_of(table, who):
    """Whoever comes before passes."""
    while (asked := table.view().asking[0]).question.who != who or asked.question.kind != "turn":
        table.submit([{"who": asked.question.who, "do": "end"}])
    return asked


def first_move(table, who):
    table.hand_to_tactics(turn_of(table, who).id)
    return table.view().card(who).status


@both_games
@pytest.mark.parametrize(
    ("foes", "table", "simulator"),
    [(None, "plain", "sharp"), ("careless", "plain", "plain"), ("rusés", "sharp", "sharp")],
)
def test_one_setting_rules_the_foes_at_the_table_and_in_the_simulator(rules, foes, table, simulator):
    data = raid(rules, **({"foes": foes} if foes else {}))
    fight = fight_to_simulate(read_encounter(data))
    assert [tactic_name(fight, "goro", default) for default in ("plain", "sharp")] == [table, simulator]
    assert [tactic_name(fight, "guide", default) for default in ("plain", "sharp")] == ["plain", "sharp"]
    assert ("foes" in encounter_data(read_encounter(data))) == bool(foes)


@pytest.mark.parametrize(
    ("foes", "auto", "buyers"), [("cunning", True, {"goro"}), ("careless", True, set()), ("cunning", False, set())]
)
def test_at_the_table_only_a_cunning_automatic_foe_buys_initiative(foes, auto, buyers):
    fighters = [
        {**MASTER, "name": "Ren", "side": "heroes", "player": True},
        {**MASTER, "name": "Goro", "side": "bandits", "auto": auto},
    ]
    bought = set()
    for seed in range(12):
        table = at_the_table({"rules": "l5r", "foes": foes, "fighters": fighters}, seed)
        while (question := table.view().asking[0].question).kind == "stance":
            table.submit([{"who": question.who, "do": "stance", "stance": "attack"}])
        bought |= {fact.who for fact in table.view().facts() if fact.key == "l5r.fact.void_initiative"}
    assert bought == buyers


@both_games
def test_automatic_play_follows_the_setting_and_the_gm_can_change_it(rules):
    def story(table):
        table.play_to_the_end()
        return [fact for fact in table.view().facts() if fact.key != "common.fact.set_foes"]

    def with_tactics(tactics):
        data = raid(rules, {"tactics": tactics})
        data["fighters"][2]["tactics"] = tactics
        return story(at_the_table(data))

    changed = at_the_table(raid(rules))
    gm(changed, "foes", foes="cunning")
    assert story(at_the_table(raid(rules, foes="cunning"))) == story(changed) == with_tactics("sharp")
    assert story(at_the_table(raid(rules))) == with_tactics("plain") != with_tactics("sharp")


@both_games
def test_a_forecast_says_what_it_assumed_and_gives_both(rules):
    results = {
        foes: escarmouche.load(raid(rules, **({"foes": foes} if foes else {})), lang="en").simulate(60, seed=1)
        for foes in (None, "careless", "cunning")
    }
    both = {foes: results[foes]["wins"]["heroes"] for foes in ("careless", "cunning")}
    assert [one["wins_by_foes"] for one in results.values()] == [both] * 3
    assert [one["foes"] for one in results.values()] == ["cunning", "careless", "cunning"]
    assert "assumes careless foes" in results["careless"]["assumption"]


def test_a_fighters_own_tactics_come_first_and_the_forecast_says_so():
    data = raid("l5r", {"tactics": "plain"}, foes="cunning")
    assert tactic_name(fight_to_simulate(read_encounter(data)), "bandit-1", "sharp") == "plain"
    assert "on their sheet: Bandit." in escarmouche.load(data, lang="en").simulate(5)["assumption"]
    data["fighters"][2]["tactics"] = "sharp"
    assert escarmouche.load(data).simulate(5)["wins_by_foes"] == {}


@pytest.mark.parametrize(
    ("rules", "level", "short_of_it", "enough"), [("l5r", "Blessé", 18, 19), ("shido", "blessures graves", 10, 11)]
)
@pytest.mark.parametrize(("then", "status"), [("flee", "fled"), ("se rend", "yielded")])
def test_morale_breaks_at_a_wound_level(rules, level, short_of_it, enough, then, status):
    for harm, expected in ((short_of_it, "fighting"), (enough, status)):
        table = at_the_table(raid(rules, {"moral": {"niveau": level, "alors": then}}))
        gm(table, "damage", target="bandit-1", amount=harm)
        assert first_move(table, "bandit-1") == expected


@both_games
@pytest.mark.parametrize(
    ("morale", "fallen", "status"),
    [
        ({"leader": True}, ["goro"], "fled"),
        ({"leader": True}, ["bandit-2", "bandit-3", "guide"], "fighting"),
        ({"half": True}, ["goro"], "fighting"),
        ({"half": True}, ["bandit-2", "bandit-3"], "fled"),
    ],
)
def test_morale_breaks_when_the_leader_or_half_the_side_falls(rules, morale, fallen, status):
    table = at_the_table(raid(rules, {"morale": morale}))
    for who in fallen:
        gm(table, "damage", target=who, amount=500)
    assert first_move(table, "bandit-1") == status


def test_a_foe_played_by_hand_stays_until_the_gm_says_and_no_player_knows_its_morale():
    table = at_the_table(raid("l5r", {"morale": {"leader": True}}))
    gm(table, "damage", target="goro", amount=500)
    turn_of(table, "bandit-1")
    view = table.view()
    assert Translator("en")(view.notices()["bandit-1"]).startswith("Its leader has fallen")
    assert [offer.place for offer in view.offers_now("bandit-1") if offer.command.do == "flee"] == ["usual"]
    assert view.card("bandit-1").status == "fighting"
    seat = table.seats.all()[0].viewer
    players = type(view)(view._session, seat)
    assert (players.chapters("bandit-1"), players.notices()) == ([], {})


@both_games
def test_the_simulator_counts_those_who_give_up(rules):
    def simulated(bandit):
        data = raid(rules, bandit)
        data["fighters"][0]["count"] = 3
        return Position.of(read_encounter(data)).simulate(40, seed=1, jobs=1)

    brave, timid = simulated({}), simulated({"morale": {"half": True, "leader": True}})
    assert brave.fighters["bandit-3"].gives_up == timid.fighters["goro"].gives_up == 0
    assert sum(timid.fighters[f"bandit-{n}"].gives_up for n in (1, 2, 3)) > 0.5
    assert sum(one.drops for one in timid.fighters.values()) < sum(one.drops for one in brave.fighters.values())


def test_a_morale_that_waits_on_no_leader_is_pointed_out():
    data = raid("l5r", {"morale": {"leader": True}})
    data["fighters"][2]["leader"] = False
    assert any("Nobody is marked" in note for note in escarmouche.load(data, lang="en").simulate(2)["not_modelled"])


@pytest.mark.parametrize(("morale", "said"), [({"then": "yield"}, "when it breaks"), ({"level": "injurd"}, "injured")])
def test_a_morale_that_cannot_be_played_is_refused(morale, said):
    with pytest.raises(Unreadable) as caught:
        read_encounter(raid("l5r", {"morale": morale}))
    assert said in " ".join(Translator("en").error(caught.value))


def test_the_fair_search_stops_early_where_the_answer_is_clear():
    encounter = read_encounter(raid("shido"))
    *_, early = search_fair_count(encounter, "bandit", None, seed=1)
    *_, whole = search_fair_count(encounter, "bandit", 300, seed=1, jobs=1)
    assert early.count == whole.count
    assert early.fights < whole.fights
    assert {one.fights for one in whole.trials.values()} == {300}


def test_a_stalemate_is_no_fair_fight():
    unhurtable = {"name": "Mur", "traits": {"agility": 1}, "health": 100_000}
    fighters = [unhurtable | {"side": "a", "player": True}, unhurtable | {"name": "Roc", "side": "b"}]
    *_, found = search_fair_count(read_encounter({"rules": "shido", "fighters": fighters}), "roc", 2, seed=1, jobs=1)
    assert found.trials[found.count].draws == 1
    assert found.message("Roc").code == "no_fair"


@both_games
def test_a_victory_is_told_once_when_the_gm_ends_the_fight(rules):
    table = at_the_table(raid(rules))
    for who in ("goro", "bandit-1", "bandit-2", "bandit-3"):
        gm(table, "remove", target=who)
    gm(table, "finish")
    assert [fact.key for fact in table.view().facts()].count("common.fact.won") == 1
