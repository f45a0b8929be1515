"""In a crowd, the odds leave bystanders uncopied. They are exactly those found with everyone copied."""

from random import Random

import pytest

from escarmouche.analysis import odds
from escarmouche.engine import bystanders
from escarmouche.engine.offers import offers
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.reader.encounter import read_encounter
from escarmouche.storage.store import Store
from tests.analysis.helpers import BANDIT, MASTER, OGRE, SAMURAI, command, red_to_act
from tests.playing import RULES, SIDES, legal_command, random_fighter

CROWD = [BANDIT] * 5


def both_ways(monkeypatch, rules, fight, order):
    before = repr(fight)
    quick = odds.action_odds(rules, fight, order)
    assert repr(fight) == before
    with monkeypatch.context() as patch:
        patch.setattr(odds, "among_bystanders", lambda fight, involved, work: work(fight))
        assert odds.action_odds(rules, fight, order) == quick
    return quick


def with_rule(sheet, rule):
    return sheet | {"own_abilities": [{"name": "Gift", "rules": [rule]}]}


def extra_attack(monkeypatch, red, blue, script=()):
    rules, fight = red_to_act("l5r", red, blue, script)
    return both_ways(monkeypatch, rules, fight, command(rules, "attack", target="blue-1", extra_attack=True))


def test_a_rule_still_counts_the_bystanders(monkeypatch):
    leader = with_rule(MASTER, {"to": "attack", "add": "ally_count"})
    few, many = (extra_attack(monkeypatch, [leader, *[BANDIT] * allies], [OGRE, *CROWD]) for allies in (4, 9))
    assert few.hit < many.hit


@pytest.mark.parametrize("others", [1, 3, 8])
def test_those_whom_an_ability_wounds_too_are_not_wounded_once_for_each_total(monkeypatch, others):
    splashing = with_rule(MASTER, {"event": "hit", "then": [{"do": "wound", "who": "foes", "amount": 3}]})
    blue = [OGRE | {"wound_levels": [{"up_to": 1000}]}, *[BANDIT] * others]
    fights = (red_to_act("l5r", [one, *CROWD * 2], blue) for one in (MASTER, splashing))
    plain, wide = (both_ways(monkeypatch, *one, command(one[0], "attack", target="blue-1")) for one in fights)
    assert wide.mean_damage == pytest.approx(plain.mean_damage + plain.hit * 3 * len(blue))


def test_a_guard_still_protects_its_ward(monkeypatch):
    guard = SAMURAI | {"school": "daidoji_bushi", "school_rank": 5}
    script = [{"who": "blue-2", "do": "guard", "target": "blue-1", "force": True}]
    alone, guarded = (extra_attack(monkeypatch, [MASTER, *CROWD], [OGRE, guard, *CROWD], one) for one in ((), script))
    assert guarded.hit < alone.hit


def test_a_fall_may_end_the_bystanders_fear_or_the_fight(monkeypatch):
    dying = OGRE | {"wounds": 70, "fear": 9}
    _, fight = red_to_act("l5r", [MASTER, *CROWD * 2], [dying])
    assert fight.fighters["red-2"].effects
    last, one_of_many = (extra_attack(monkeypatch, [MASTER, *CROWD * 2], [dying, *more]) for more in ([], CROWD))
    assert last.takes_out == one_of_many.takes_out > 0


def test_copies_share_the_bystanders_alone():
    _, fight = red_to_act("l5r", [MASTER, *CROWD], [OGRE, *CROWD])

    def shared(crowd):
        twin = crowd.copy()
        twin.fighters["red-3"].wounds += 1
        assert crowd.fighters["red-3"].wounds == 0
        return [who for who in twin.fighters if twin.fighters[who] is crowd.fighters[who]]

    found = bystanders.among_bystanders(fight, ["red-1"], shared)
    assert found == [who for who in fight.fighters if who not in ("red-1", "red-3")]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", RULES)
def test_whatever_is_on_offer_in_a_random_crowd(monkeypatch, rules, seed):
    random = Random(f"crowd {rules} {seed}")
    fighters = [random_fighter(rules, random) | {"name": f"F{n}", "side": SIDES[n % 2]} for n in range(10)]
    session, weighed = open_at_table(read_encounter({"rules": rules, "fighters": fighters}), seed, store=Store()), 0
    while weighed < 8 and not session.state.over:
        allowed = offers(session.rules, session.state, session.asking()[0].question.who)
        for offer in [one for one in allowed if one.has_odds and not one.refusal][:2]:
            weighed += both_ways(monkeypatch, session.rules, session.state, offer.command) is not None
        submit(session, [legal_command(session, random)])
    assert weighed >= 8
