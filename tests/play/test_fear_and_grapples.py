"""Checks, Fear and grapples at a table: who is asked, who sees what, the odds, and the tactics."""

import pytest

from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds
from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice
from escarmouche.engine.loop import questions
from escarmouche.play.orders import play_to_the_end
from escarmouche.play.scripts import open_at_table
from escarmouche.play.session import Session
from escarmouche.reader.encounter import plain_data, read_command, read_encounter
from escarmouche.service import Forecast
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View
from tests.tables import ambush, give, opened, seat, seen
from tests.text.reading_out import read_out_board, read_out_facts

ONI = {"name": "Oni", "side": "bandits", "fear": 3}
HELD = {"ren": {"attack": [20], "contest": [15, 15]}, "bandit-1": {"contest": [5, 5]}}


def at_table(encounter):
    for fighter in encounter["fighters"]:
        fighter.setdefault("stance", "attack")
    return open_at_table(read_encounter(encounter), 1, store=Store())


def asked(session):
    return [(one.question.who, one.question.kind) for one in session.asking()]


def reloaded(session):
    return Session(session.journal.store, session.id)


def holding(*more, **ren):
    """Ren's second turn, with the first bandit in his grip."""
    encounter = ambush(*more, dice=HELD)
    encounter["fighters"][0] |= ren
    script = [{"who": "ren", "do": "grapple", "target": "bandit-1"}]
    script += [{"who": who, "do": "end"} for who in ("ren", "aiko", "bandit-1", "bandit-2", "bandit-3")]
    session = opened(encounter | {"script": script})
    assert not session.refused
    return session


def test_a_boost_against_fear_shows_the_dice_with_and_without_it():
    encounter = ambush(ONI, dice={"oni": {"initiative": [3]}})
    encounter["fighters"][0] |= {"honor": 6.5}
    session = at_table(encounter)
    offers = View(session, seat("ren")).offers("ren")
    assert any(Translator("fr")(offer.label).endswith("+1g1 (2g2+6\u00a0→\u00a03g3+6)") for offer in offers)
    assert session.state.fighters["ren"].boosts == ()


def facing_fear(honor):
    encounter = ambush(ONI, dice={"oni": {"initiative": [3]}})
    encounter["fighters"][0] |= {"honor": honor}
    return at_table(encounter)


def test_advice_before_fear_gives_the_chance_with_and_without_void():
    session = facing_fear(6.5)
    advised = [(one.commands[0].do, one.odds.kind, one.odds.hit) for one in advise(session.rules, session.state, "ren")]
    boosted, plain = (distribution(Dice(count, count, explode=10)).at_least(20 - 6) for count in (3, 2))
    assert advised == [("boost", "roll", pytest.approx(boosted)), ("decline", "roll", pytest.approx(plain))]


@pytest.mark.parametrize("allowed", [False, True])
def test_the_chance_against_fear_is_a_players_only_where_players_have_odds(allowed):
    session = facing_fear(6.5)
    session.table_state.player_odds = allowed
    boost = next(offer.command for offer in View(session, seat("ren")).offers("ren") if offer.command.do == "boost")
    forecast = Forecast(session, seat("ren"), boost)
    assert (forecast.odds() is not None, forecast.rolls) == (allowed, [])
    no = next(offer for offer in View(session, seat("ren")).offers("ren") if offer.command.do == "decline")
    odds = Forecast(session, seat("ren"), no.command).odds()
    plain = pytest.approx(distribution(Dice(2, 2, explode=10)).at_least(20 - 6))
    assert (no.has_odds, odds and odds.hit) == (True, plain if allowed else None)


def test_fear_asks_each_player_for_its_boost_and_its_dice_and_the_gm_about_panic():
    encounter = ambush(dict(ONI, hidden=True), dice={"aiko": {"fear": [25]}, "oni": {"initiative": [3]}})
    session = at_table(encounter)
    give(session, "gm", "set", target="ren", real_dice=True)
    give(session, "gm", "set", target="oni", hidden=False)
    assert asked(session) == [("ren", "boost"), ("aiko", "boost")]
    give(session := reloaded(session), "ren", "accept", by=seat("ren"))
    give(session := reloaded(session), "aiko", "decline", by=seat("aiko"))
    assert [(one["who"], one["dice"]) for one in seen(session, seat("ren"))["asking"]] == [("ren", "3k3")]
    give(session := reloaded(session), "ren", "dice", by=seat("ren"), faces=[1, 2, 2])
    assert asked(session) == [("gm", "panic")]
    assert seen(session, seat("ren"))["asking"] == []
    give(session := reloaded(session), "gm", "accept")
    assert (seen(session)["fighters"]["ren"]["status"], asked(session)) == ("fled", [("aiko", "turn")])


def test_a_check_keeps_the_real_dice_already_typed_for_another_roll():
    session = at_table(ambush())
    for who in ("ren", "aiko"):
        give(session, "gm", "set", target=who, real_dice=True, void_points=0)
    give(session, "gm", "check", fighters=["ren", "aiko"], trait="stamina", tn=10)
    give(session, "ren", "dice", sum=17)
    give(session, "gm", "check", fighters=["ren"], trait="willpower", tn=10)
    assert asked(session) == [("ren", "roll")]
    give(session := reloaded(session), "ren", "dice", sum=4)
    assert asked(session) == [("aiko", "roll")]
    give(session, "aiko", "dice", sum=9)
    assert [(roll.request.who, roll.total) for roll in View(session).rolls(3)] == [("ren", 4), ("ren", 17), ("aiko", 9)]


def test_players_learn_nothing_of_a_check_on_the_hidden_and_no_numbers_of_a_foes():
    session = at_table(ambush({"name": "Spy", "side": "bandits", "hidden": True}, dice={"spy": {"initiative": [3]}}))
    before = len(View(session, seat("ren")).facts())
    give(session, "gm", "check", fighters=["spy"], fear=1, damage=3)
    give(session, "gm", "rest", fighters=["spy"])
    assert len(View(session, seat("ren")).facts()) == before
    give(session, "gm", "check", fighters=["spy", "bandit-1"], trait="stamina", tn=90)
    told = View(session, seat("ren")).facts()[before:]
    assert [(fact.key, fact.named, fact.roll) for fact in told] == [
        ("l5r.fact.calls_check", ("bandit-1",), None),
        ("l5r.fact.fails_check_veiled", ("bandit-1",), None),
    ]


def test_a_hidden_grappler_is_not_named_to_its_victim():
    spy = {"name": "Spy", "side": "bandits", "hidden": True}
    session = at_table(ambush(spy, dice={"spy": {"initiative": [40], "attack": [20]}, "ren": {"contest": [19]}}))
    give(session, "gm", "set", target="ren", void_points=0)
    give(session, "spy", "grapple", target="ren")
    view = View(session, seat("ren"))
    assert view.fighter_report("ren")["conditions"] == ["grappled"]
    commands = [plain_data(offer.command) for offer in view.offers("ren")]
    assert "spy" not in str((seen(session, seat("ren")), view.card("ren"), view.facts(), commands)).lower()


def test_no_form_offers_to_lay_grappled():
    view = View(holding())
    forms = (*view.gm_offers("aiko"), *view.gm_forms("aiko"), *view.group_forms(), *view.blank_forms("aiko"))
    values = {choice.value for form in forms for field in form.fields for choice in field.choices}
    assert "prone" in values
    assert "grappled" not in values


def test_the_boards_show_fear_and_who_has_control():
    session = holding()
    give(session, "gm", "set", target="ren", void_points=0)
    give(session, "gm", "check", fighters=["ren"], fear=30)
    view = View(session, seat("ren"))
    assert {"l5r.tag.holds", "l5r.condition.grappled"} <= {tag.label.key for tag in view.card("ren").looks.tags}
    assert "l5r.tag.held" in {tag.label.key for tag in view.card("bandit-1").looks.tags}
    assert [tag.label.args for tag in view.card("ren").numbers.tags] == [{"dice": "30k0"}]
    read_out_board(view)
    read_out_facts(view.facts(), view.names)


def test_a_turn_in_control_is_not_ended_for_its_player_by_a_change_of_stance():
    session = holding()
    assert not session.rules.turn_is_spent(session.state)
    give(session, "ren", "stance", stance="defense")
    assert not session.rules.turn_is_spent(session.state)
    give(session, "ren", "grapple", **{"with": "hit"})
    assert session.state.active != "ren" or session.rules.turn_is_spent(session.state)


def odds(session, **command):
    return action_odds(session.rules, session.state, read_command(session.rules, {"do": "grapple", **command}))


def test_the_odds_of_seizing_are_those_of_its_roll():
    encounter = ambush()
    encounter["fighters"][0] |= {"skills": {"jiujutsu": 2}}
    encounter["fighters"][2] |= {"armor": "heavy"}
    session = opened(encounter)
    found, totals = odds(session, who="ren", target="bandit-1"), distribution(Dice(5, 3, 10, 10))
    assert (found.hit, found.mean_damage) == (pytest.approx(totals.between(15, 999)), 0)


def test_the_odds_of_a_hit_are_those_of_its_damage():
    found = odds(holding(), who="ren", **{"with": "hit"})
    mean = sum(total * chance for total, chance in distribution(Dice(2, 1, 10, 10)).items())
    assert (found.hit, found.mean_damage) == (pytest.approx(1), pytest.approx(mean))


def test_advice_fears_no_weapon_from_one_who_is_held():
    session = holding()
    ren = session.state.fighters["ren"]
    assert session.rules.coach.threat(session.state, ren, ["bandit-1"]) is None
    assert session.rules.coach.threat(session.state, ren, ["bandit-2"])[1].who == "bandit-2"


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_a_tactic_throws_when_outnumbered_and_holds_on_for_its_friends(tactic):
    def choice(session):
        return session.rules.tactics[tactic](session.state, questions(session.rules, session.state)[0]).way

    session = holding()
    assert choice(session) == "throw"
    for who in ("bandit-2", "bandit-3"):
        give(session, "gm", "remove", target=who)
    assert choice(session) == "hit"
    give(session, "gm", "set", target="bandit-1", side="samurai")
    give(session, "gm", "set", target="bandit-2", status="fighting")
    assert choice(session) == "break"


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_tactics_finish_a_fight_from_a_grapple_and_a_panic(tactic):
    session = holding(tactics=tactic)
    give(session, "gm", "add", fighter=dict(ONI, fear=9, tactics=tactic))
    play_to_the_end(session)
    assert session.state.winner
    assert "l5r.fact.afraid" in {fact.key for fact in View(session).facts()}
    assert all(fighter.status != "fled" for fighter in session.state.fighters.values())
