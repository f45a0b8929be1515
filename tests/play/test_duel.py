"""A duel at a table: what happens half-way through one, who may know what, its odds, and the tactics."""

import os
from random import Random

import msgspec
import pytest

from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds
from escarmouche.analysis.simulation import simulate
from escarmouche.dice.rolling import throw
from escarmouche.engine import loop, offers
from escarmouche.engine.codec import decode_fight, encode_fight
from escarmouche.messages import Refused
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.play.viewers import ONLOOKER
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View
from tests.engine.test_properties import frozen
from tests.playing import next_command, open_random
from tests.rules.runner import encounter_of
from tests.tables import asked, give, seat, seen
from tests.text.reading_out import read_out_facts, read_out_message, read_out_offer

FIRST = {"blade": {"focus": [27]}, "rival": {"focus": [18]}}  # 30 to 20
TOGETHER = {"blade": {"focus": [17]}, "rival": {"focus": [18]}}
BOTH = ("blade", "rival")


def table(dice=FIRST, both=None, **own):
    """Two players, and a thug who keeps the fight going."""
    sheets = {who: {"player": True, "stance": "attack", **(both or {}), **own.get(who, {})} for who in BOTH}
    fighters = sheets | {"thug": {"stance": "attack"}}
    encounter = encounter_of({"rules": "l5r", "fighters": fighters, "dice": dice})
    return open_at_table(read_encounter(encounter), 1, store=Store())


def dueling(dice=FIRST, until="boost", to="first_blood", **own):
    session = table(dice, **own)
    give(session, "gm", "duel", fighters=list(BOTH), to=to)
    decline_until(session, until)
    return session


def decline_until(session, kind):
    while (first := asked(session)[0])[1] != kind:
        give(session, first[0], "decline")


def command(session, who, do, **arguments):
    return read_command(session.rules, {"who": who, "do": do, **arguments})


def told(part):
    return [Translator("en")(remark.text) for remark in part.remarks]


def test_each_stage_asks_both_and_only_the_leader_strikes():
    session, stages = dueling(), []
    while (questions := asked(session))[0][1] != "strike":
        stages.append(questions)
        for who, _ in questions:
            give(session, who, "decline", by=seat(who))
    assert stages == [[(who, kind) for who in BOTH] for kind in ("boost", "concede", "boost")]
    assert questions == [("blade", "strike")]


def test_two_who_strike_at_once_both_declare_before_any_die_is_thrown():
    session = dueling(TOGETHER, "strike")
    give(session, "rival", "attack", target="blade", by=seat("rival"))
    assert asked(session) == [("blade", "strike")]
    assert "attack" not in [roll["kind"] for roll in seen(session)["rolls"]]
    with pytest.raises(Refused, match="question_open"):
        give(session, "rival", "attack", target="blade")


@pytest.mark.parametrize("until", ["boost", "concede", "strike"])
@pytest.mark.parametrize("dice", [FIRST, TOGETHER])
@pytest.mark.parametrize(
    ("do", "arguments"), [("remove", {}), ("damage", {"amount": 99}), ("set", {"status": "yielded"})]
)
def test_a_duel_stops_with_no_winner_when_the_gm_takes_a_duellist_out(until, dice, do, arguments):
    session = dueling(dice, until)
    give(session, "gm", do, target="rival", **arguments)
    report = seen(session)
    assert (report["duel"]["winner"], report["upcoming"], asked(session)) == (None, ["thug"], [("thug", "turn")])
    assert (report["fighters"]["blade"]["stance"], report["fighters"]["blade"]["void_points"]) == ("attack", 3)


def test_the_gms_wounds_count_in_the_rolls_but_are_no_first_blood():
    session = dueling(FIRST | {"blade": {"focus": [27], "attack": [5]}}, "strike")
    give(session, "gm", "damage", target="blade", amount=11)
    give(session, "blade", "accept")
    assert seen(session)["rolls"][-1]["tn"] == 20 - 5 + 3
    assert asked(session) == [("rival", "strike")]


def test_one_stunned_while_it_is_asked_loses_its_strike():
    session = dueling(until="strike")
    give(session, "gm", "condition", target="blade", add="stunned")
    assert asked(session) == [("rival", "strike")]


def test_a_second_duel_must_wait_for_the_first():
    with pytest.raises(Refused, match="duel_under_way"):
        give(dueling(), "gm", "duel", fighters=["blade", "thug"])


def test_a_duel_opened_in_the_middle_of_an_attack_waits_for_its_end():
    session = table({"blade": {"attack": [30], "damage": [12]}})
    give(session, "blade", "attack", target="rival")
    give(session, "gm", "duel", fighters=list(BOTH))
    assert asked(session) == [("rival", "void_wounds")]
    give(session, "rival", "decline")
    decline_until(session, "concede")
    assert seen(session)["duel"] == {"first": None, "winner": None}
    assert seen(session)["rolls"][-1] == {"who": "rival", "kind": "assessment", "dice": "4k2", "total": 15, "tn": 23}


def test_a_duel_that_opens_the_fight_asks_its_duellists_no_stance_and_comes_after_fear():
    session = table(both={"stance": None}, rival={"fear": 1})
    give(session, "gm", "duel", fighters=list(BOTH))
    decline_until(session, "concede")
    kinds = [roll["kind"] for roll in seen(session)["rolls"] if roll["who"] == "blade"]
    assert kinds == ["initiative", "fear", "assessment"]


def opening(*script, thug=None, rival=None):
    """Nobody has a stance yet."""
    fighters = {"blade": {"player": True}, "rival": {"player": True, **(rival or {})}, "thug": thug or {}}
    duel = {"who": "gm", "do": "duel", "fighters": list(BOTH)}
    encounter = encounter_of({"rules": "l5r", "fighters": fighters, "dice": FIRST, "script": [duel, *script]})
    return open_at_table(read_encounter(encounter | {"live": True}), 1, store=Store())


def rolls_of(session, who):
    return [roll["kind"] for roll in seen(session)["rolls"] if roll["who"] == who]


def test_onlookers_choose_their_opening_stance_once_the_duel_is_over():
    session = opening()
    assert asked(session) == [(who, "boost") for who in BOTH]
    decline_until(session, "concede")
    give(session, "rival", "yield")
    assert (asked(session), rolls_of(session, "thug")) == ([("thug", "stance")], [])
    give(session, "thug", "stance", stance="full_defense")
    assert rolls_of(session, "thug") == ["full_defense", "initiative"]
    assert rolls_of(session, "blade") == ["initiative", "assessment"]
    assert (seen(session)["round"], seen(session)["upcoming"]) == (1, ["thug"])


def test_no_stance_is_asked_once_an_opening_duel_has_ended_the_fight():
    session = opening(thug={"side": "samurai"})
    decline_until(session, "concede")
    give(session, "rival", "yield")
    assert (seen(session)["winner"], asked(session)) == ("samurai", [])


def test_an_onlooker_faces_fear_after_its_own_initiative():
    session = opening(thug={"side": "samurai"}, rival={"fear": 1})
    decline_until(session, "concede")
    assert (rolls_of(session, "blade"), rolls_of(session, "thug")) == (["initiative", "fear", "assessment"], [])
    give(session, "blade", "yield")
    give(session, "thug", "stance", stance="attack")
    assert rolls_of(session, "thug") == ["initiative", "fear"]


def test_a_script_may_still_give_the_onlookers_stances_before_the_duel_is_played():
    before_initiative = [{"who": who, "do": "decline"} for who in (*BOTH, "thug")]
    stance = {"who": "thug", "do": "stance", "stance": "defense"}
    session = opening(stance, *before_initiative, {"who": "blade", "do": "decline"})
    assert (session.refused, asked(session)) == (None, [("rival", "boost")])
    assert (seen(session)["fighters"]["thug"]["stance"], rolls_of(session, "thug")) == ("defense", ["initiative"])


def test_real_dice_are_asked_at_each_stage():
    session = table(both={"void_points": 0})
    for who in BOTH:
        give(session, "gm", "set", target=who, real_dice=True)
    give(session, "gm", "duel", fighters=list(BOTH))
    for kind, sums in (("roll", (25, 12)), ("concede", ()), ("roll", (30, 20))):
        assert asked(session) == [(who, kind) for who in BOTH]
        for place, who in enumerate(BOTH):
            give(session, who, "dice", sum=sums[place]) if sums else give(session, who, "decline")
    give(session, "blade", "accept")
    give(session, "blade", "dice", sum=12)
    give(session, "blade", "dice", sum=8)
    assert seen(session)["duel"] == {"first": "blade", "winner": "blade"}
    assert seen(session)["fighters"]["rival"]["wounds"] == 8


def test_a_player_sees_its_own_rolls_and_only_the_results_of_a_foes():
    session = dueling({"blade": {"assessment": [30], "focus": [27]}, "rival": {"focus": [18]}}, "strike")
    assessment, focus, _ = View(session, seat("rival")).scene.acts
    assert [(part.rolls, told(part)) for part in (assessment.parts[0], focus.parts[0])] == [
        ((), ["Success"]),
        ((), ["Secret roll", "Strikes first"]),
    ]
    assert [(roll.total, roll.request.tn) for roll in assessment.parts[1].rolls] == [(15, None)]
    assert told(View(session, seat("blade")).scene.acts[0].parts[0]) == ["Success", "Upper hand"]
    assert "Void 2, Reflexes 3, Iaijutsu 2" in told(View(session).scene.acts[0].parts[0])[1]
    assert told(View(session).scene.acts[1].parts[0]) == ["Strikes first", "1 free raise"]


def test_nothing_that_a_player_sees_depends_on_a_foes_numbers():
    def known(rank, skill):
        dice = {"blade": {"assessment": [40], "focus": [5]}, "rival": {"assessment": [5], "focus": [30 + skill]}}
        session = dueling(dice, rival={"player": False, "rank": rank, "skills": {"iaijutsu": skill}})
        views = [View(session, seat("blade"))]
        decline_until(session, "strike")
        views.append(View(session, seat("blade")))
        return msgspec.to_builtins([(view.scene, view.facts()) for view in views])

    assert known(1, 2) == known(3, 7)


def test_a_duellist_hidden_half_way_is_named_to_no_player():
    session = dueling(until="strike", rival={"player": False})
    give(session, "gm", "set", target="rival", hidden=True)
    view = View(session, seat("blade"))
    assert view.scene is None
    assert [offer.command.do for offer in view.offers("blade") if not offer.refusal] == ["accept"]


def test_the_scene_stays_until_something_else_happens():
    session = dueling(until="concede")
    give(session, "rival", "yield")
    scene = View(session, ONLOOKER).scene
    assert (scene.winner, [act.state for act in scene.acts]) == ("blade", ["done", "skipped", "skipped"])
    give(session, "thug", "end")
    assert View(session).scene is None
    give(session, "gm", "undo")
    assert View(session, ONLOOKER).scene == scene


@pytest.mark.parametrize("dice", [FIRST, TOGETHER])
@pytest.mark.parametrize("arguments", [{"increased_damage": 2}, {"center": "damage", "void": "attack"}])
def test_the_odds_of_a_strike_are_those_of_played_strikes(dice, arguments):
    session = dueling(dice, "strike", "death", rival={"void_points": 0, "wounds": 0})
    rules, strike, random = session.rules, command(session, "blade", "attack", target="rival", **arguments), Random(1)
    odds, wounds = action_odds(rules, session.state, strike), []
    for _ in range(600):
        fight = loop.apply(rules, session.state, strike, lambda request: throw(request.pool.dice, random))
        if dice is TOGETHER:
            reply = command(session, "rival", "accept")
            fight = loop.apply(rules, fight, reply, lambda request: throw(request.pool.dice, random))
            if fight.agenda:  # Blade is offered its Void Point.
                fight = loop.apply(rules, fight, command(session, "blade", "decline"), None)
        wounds.append(fight.fighters["rival"].wounds)
    assert sum(map(bool, wounds)) / 600 == pytest.approx(odds.hit, abs=0.06)
    assert sum(wounds) / 600 == pytest.approx(odds.mean_damage, rel=0.1)


def test_advice_gives_the_chance_to_strike_first_and_fits_the_strike_to_the_stake():
    session = dueling(until="concede")
    go_on, concede = advise(session.rules, session.state, "blade")
    assert (go_on.commands[0].do, concede.commands[0].do) == ("decline", "yield")
    assert concede.exposure is None
    decline_until(session, "boost")
    rules, fight, random, firsts = session.rules, session.state, Random(1), []
    for _ in range(600):
        after = fight
        for who in BOTH:
            after = loop.apply(rules, after, command(session, who, "decline"), lambda one: throw(one.pool.dice, random))
        firsts.append(after.duel.first)
    assert firsts.count("blade") / 600 == pytest.approx(go_on.label.args["first"], abs=0.06)
    assert firsts.count("rival") / 600 == pytest.approx(go_on.label.args["second"], abs=0.06)

    def best(to):
        session = dueling(until="strike", to=to, rival={"void_points": 0})
        return advise(session.rules, session.state, "blade")[0].odds

    assert best("first_blood").hit > best("death").hit
    assert best("first_blood").mean_damage < best("death").mean_damage


@pytest.mark.parametrize("tactics", ["plain", "sharp"])
def test_automatic_fighters_and_the_simulator_play_a_duel_out(tactics):
    session = dueling({}, both={"tactics": tactics})
    result = simulate(session.rules, session.state, 60, seed=1, jobs=1)
    assert result.sides["samurai"].wins.share > 0.5
    for who in BOTH:
        give(session, "gm", "set", target=who, auto=True)
    assert session.state.duel.stage == "over"
    assert "attack" in [roll["kind"] for roll in seen(session)["rolls"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("ESCARMOUCHE_SEEDS", "6"))))
def test_any_duel_can_be_answered_told_stored_and_undone_at_every_step(seed):
    session, random, steps = open_random("l5r", seed), Random(seed), 0
    while steps < 40 and not session.state.finished:
        fight, steps = session.state, steps + 1
        standing = [one.id for one in fight.fighting()]
        order = next_command(session, random, 0.2)
        if len(standing) > 1 and (not fight.duel or fight.duel.stage == "over") and random.random() < 0.6:
            terms = random.choice(("first_blood", "death", "death"))
            order = command(session, "gm", "duel", fighters=random.sample(standing, 2), to=terms, force=True)
        if loop.why_not(fight, order) or order.do in ("undo", "redo"):
            continue
        before = frozen(fight)
        submit(session, [order])
        fight = session.state
        assert bool(session.asking()) != fight.over
        assert fight.over or fight.agenda or not fight.duel or fight.duel.stage == "over"
        for question in loop.questions(session.rules, fight)[:2]:
            assert not question.default or not loop.why_not(fight, question.default)
            open_offers = offers.offers(session.rules, fight, question.who)
            assert any(not offer.refusal for offer in open_offers)
            if question.kind in ("strike", "concede"):
                read_out_offer("l5r", open_offers[0])
                assert not loop.why_not(fight, session.rules.tactics["sharp"](fight, question))
                for advice in advise(session.rules, fight, question.who, limit=1):
                    read_out_message(advice.message)
        for view in (View(session), View(session, ONLOOKER)):
            read_out_facts(view.facts(since=session.head.position - 1), view.names)
            for remark in (
                one for act in getattr(view.scene, "acts", ()) for part in act.parts for one in part.remarks
            ):
                read_out_message(remark.text)
        encoded, sheets = encode_fight(fight)
        loaded = decode_fight(session.rules, encoded, sheets.__getitem__)
        assert (frozen(loaded), loaded.agenda) == (frozen(fight), fight.agenda)
        give(session, "gm", "undo")
        assert frozen(session.state) == before
        give(session, "gm", "redo")
