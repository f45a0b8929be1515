"""How abilities show in breakdowns and refusals."""

from escarmouche.engine.loop import why_not
from escarmouche.engine.outcomes import preview
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import breakdown
from tests.analysis.helpers import BANDIT, SAMURAI, command, red_to_act

CRAB = SAMURAI | {"armor": "heavy", "abilities": ["hida_bushi_1", "paragon_duty", "hida_bushi_4"]}


def tn_of(**arguments):
    rules, fight = red_to_act("l5r", [CRAB | {"wounds": 16}], [BANDIT])
    return preview(rules, fight, command(rules, "attack", target="blue-1", **arguments))[0].tn


def test_both_are_named():
    assert (
        breakdown(Translator("en"), tn_of().parts) == "Armor TN 15, Nicked +3, Heavy armour +5, The Way of the Crab −5"
    )


def test_a_penalty_is_not_lifted_twice():
    assert tn_of(use=["paragon_duty"]).total == 15


def test_a_refusal_says_which_term_is_not_met():
    rules, fight = red_to_act("l5r", [CRAB], [BANDIT])
    refusal = why_not(fight, command(rules, "attack", target="blue-1", use=["hida_bushi_4"]))
    assert (
        Translator("fr")(refusal)
        == "«\u00a0Coup dévastateur\u00a0» ne s'applique pas ici\u00a0: seulement avec une arme lourde."
    )


def test_an_ability_named_in_lower_case_has_its_line():
    keen = SAMURAI | {"own_abilities": [{"name": "keen", "rules": [{"to": "attack", "add": 2}]}]}
    rules, fight = red_to_act("l5r", [keen], [BANDIT])
    pool = preview(rules, fight, command(rules, "attack", target="blue-1"))[0].pool
    assert breakdown(Translator("fr"), pool.parts).endswith("keen +2")
