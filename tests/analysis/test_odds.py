"""Exact odds against actions played with the real roller, and against sums done by hand."""

import pytest

from escarmouche.analysis.odds import action_odds, odds_message
from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.codec import encode_fight
from escarmouche.engine.loop import apply, questions
from escarmouche.engine.offers import offers
from escarmouche.engine.outcomes import begun, outcomes, preview
from escarmouche.messages import Refused
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import ADEPT, BANDIT, BRUTE, MASTER, NOVICE, SAMURAI, SHUGENJA, command, red_to_act, roller

TRIALS = 1000
ATTACK = {"who": "red-1", "do": "attack", "target": "blue-1"}


def played(rules, fight, order, *, second_attack=False):
    """What happens in each of many trials, read from the fighters rather than from the facts."""
    roll, before = roller(7), fight.fighters["blue-1"]
    for _ in range(TRIALS):
        after = apply(rules, fight, order, roll)
        hit = any(fact.key in ("l5r.fact.hits", "l5r.fact.casts", "shido.fact.passes") for fact in after.facts)
        while after.agenda and (asked := questions(rules, after)) and asked[0].optional:
            again = second_attack and asked[0].kind == "second_attack" and after.fighters["blue-1"].status == "fighting"
            after = apply(rules, after, (Accept if again else Decline)(who=asked[0].who), roll)
        target = after.fighters["blue-1"]
        yield {
            "hit": hit,
            "mean_damage": rules.harm(target) - rules.harm(before),
            "takes_out": target.status != "fighting",
            "knocks_down": "prone" in getattr(target, "conditions", ()),
            "disarms": getattr(target, "held", None) != getattr(before, "held", None),
            "mean_return": rules.harm(after.fighters["red-1"]),
        }


def assert_agree(odds, trials, but=()):
    trials = list(trials)
    for name in trials[0].keys() - but:
        mean = sum(trial[name] for trial in trials) / TRIALS
        error = (sum((trial[name] - mean) ** 2 for trial in trials)) ** 0.5 / TRIALS
        assert getattr(odds, name) == pytest.approx(mean, abs=4 * error + 0.002), name


@pytest.mark.parametrize(
    "manoeuvre",
    [
        {},
        {"increased_damage": 2},
        {"feint": True},
        {"knockdown": True},
        {"disarm": True},
        {"disarm": True, "throw_far": 1},
        {"extra_attack": True},
        {"pull": True},
        {"void": "attack", "feint": True},
        {"void": "damage"},
        {"void": "contest", "knockdown": True, "feint": True, "increased_damage": 1},
    ],
    ids=str,
)
def test_each_manoeuvre_agrees_with_the_roller(manoeuvre):
    rules, fight = red_to_act("l5r", [MASTER], [NOVICE | {"wounds": 12}])
    order = command(rules, "attack", target="blue-1", **manoeuvre)
    assert_agree(action_odds(rules, fight, order), played(rules, fight, order))


@pytest.mark.parametrize("manoeuvre", [{}, {"knockdown": True}], ids=str)
def test_a_second_attack_agrees_with_the_roller(manoeuvre):
    rules, fight = red_to_act("l5r", [MASTER], [BANDIT | {"traits": {"stamina": 3, "willpower": 3}}])
    order = command(rules, "attack", target="blue-1", extra_attack=True, **manoeuvre)
    odds = action_odds(rules, fight, order)
    assert odds.followed_up.takes_out > odds.takes_out + 0.1
    assert_agree(odds.followed_up, played(rules, fight, order, second_attack=True))


def test_tied_contests_that_are_rolled_again():
    rules, fight = red_to_act("l5r", [SAMURAI], [SAMURAI | {"armor": "none"}], options={"contest_tie": "reroll"})
    odds = action_odds(rules, fight, command(rules, "attack", target="blue-1", knockdown=True))
    assert odds.hit / 2 < odds.knocks_down < odds.hit
    assert_agree(odds, played(rules, fight, command(rules, "attack", target="blue-1", knockdown=True)))


def test_a_spell_agrees_with_the_roller():
    rules, fight = red_to_act("l5r", [SHUGENJA], [NOVICE])
    order = command(rules, "cast", spell="Blaze", target="blue-1", faster=1)
    assert_agree(action_odds(rules, fight, order), played(rules, fight, order))


@pytest.mark.parametrize("options", [{}, {"counter_damage": True, "tie": "attacker", "critical": "damage"}], ids=str)
@pytest.mark.parametrize("reaction", ["dodge", "counter", "endure", "technique", "none"])
def test_each_reaction_agrees_with_the_roller(reaction, options):
    rules, fight = red_to_act("shido", [ADEPT | {"health": 99}], [ADEPT | {"health": 99}], [ATTACK], options=options)
    order = command(rules, "react", who="blue-1", **{"with": reaction})
    assert_agree(action_odds(rules, fight, order), played(rules, fight, order))


def test_a_plain_attack_by_hand():
    rules, fight = red_to_act("l5r", [NOVICE], [NOVICE])
    odds, damage = action_odds(rules, fight, command(rules, "attack", target="blue-1")), distribution(Dice(5, 2))
    hit = distribution(Dice(5, 3)).at_least(25)
    assert odds.hit == pytest.approx(hit, abs=1e-12)
    assert odds.mean_damage == pytest.approx(hit * sum(max(n - 3, 0) * p for n, p in damage.items()), abs=1e-10)
    assert odds.takes_out == pytest.approx(hit * damage.at_least(35 + 3), abs=1e-12)


def test_a_dodge_by_hand():
    rules, fight = red_to_act("shido", [ADEPT], [ADEPT | {"health": 20}], [ATTACK])
    odds = action_odds(rules, fight, command(rules, "react", who="blue-1", **{"with": "dodge"}))
    blows = [
        (mine + 6) * (2 if mine == 20 else 1) - 4
        for mine in range(2, 21)
        for theirs in range(1, 21)
        if mine == 20 or mine + 6 > theirs + 4
    ]
    assert (odds.kind, odds.hit) == ("reaction", pytest.approx(len(blows) / 400))
    assert odds.mean_damage == pytest.approx(sum(blows) / 400)
    assert odds.takes_out == pytest.approx(sum(blow >= 20 for blow in blows) / 400)


def test_a_shido_attack_meets_the_best_reaction():
    rules, fight = red_to_act("shido", [ADEPT], [BRUTE])
    order = command(rules, "attack", target="blue-1")
    pending = apply(rules, fight, order, roller(1))
    reactions = [offer.command for offer in offers(rules, pending, "blue-1") if not offer.refusal]
    each = {reaction: action_odds(rules, pending, reaction) for reaction in reactions}
    odds = action_odds(rules, fight, order)
    assert {reaction.reaction for reaction in each} == {"dodge", "counter", "endure", "technique", "none"}
    assert odds.against.reaction == "endure"
    assert odds.mean_damage == pytest.approx(min(one.mean_damage for one in each.values()))


def test_a_skill_roll_has_only_a_chance_of_success():
    rules, fight = red_to_act("l5r", [SAMURAI], [BANDIT])
    odds = action_odds(rules, fight, command(rules, "skill", skill="defense", trait="agility", tn=20, raises=1))
    assert (odds.kind, odds.hit) == ("roll", pytest.approx(distribution(Dice(5, 3)).at_least(25)))
    assert Translator("en")(odds_message(odds)) == "42% to succeed"


@pytest.mark.parametrize(("manoeuvre", "said"), [("disarm", "to be disarmed"), ("throw", "to be knocked down")])
def test_a_reaction_to_a_manoeuvre_says_what_is_at_stake(manoeuvre, said):
    armed = BRUTE | {"health": 90, "equipment": [{"name": "Club", "type": "weapon"}]}
    rules, fight = red_to_act("shido", [ADEPT], [armed])
    fight = apply(rules, fight, command(rules, "attack", target="blue-1", **{manoeuvre: True}), roller(1))
    odds = action_odds(rules, fight, command(rules, "react", who="blue-1", **{"with": "endure"}))
    told = Translator("en")(odds_message(odds))
    assert said in told
    assert "taken out" not in told


def test_real_dice_do_not_stop_it_and_nothing_changes():
    rules, fight = red_to_act("l5r", [SAMURAI], [NOVICE])
    order = command(rules, "attack", target="blue-1", knockdown=True)
    expected = action_odds(rules, fight, order)
    for who in fight.fighters:
        fight = apply(rules, fight, command(rules, "set", who="gm", target=who, real_dice=True), roller(1))
    before = encode_fight(fight)
    assert action_odds(rules, fight, order) == expected
    assert sum(chance for chance, _ in outcomes(rules, begun(rules, fight, order))) == pytest.approx(1, abs=1e-12)
    assert encode_fight(fight) == before


def test_no_odds_without_a_roll_and_none_for_a_refusal():
    rules, fight = red_to_act("l5r", [SAMURAI], [NOVICE])
    assert action_odds(rules, fight, command(rules, "end")) is None
    out_of_turn = command(rules, "attack", who="blue-1", target="red-1")
    assert preview(rules, fight, out_of_turn) == []
    with pytest.raises(Refused):
        action_odds(rules, fight, out_of_turn)


def test_preview_lists_the_rolls_of_a_success():
    rules, fight = red_to_act("l5r", [SAMURAI], [NOVICE])
    rolls = preview(rules, fight, command(rules, "attack", target="blue-1", increased_damage=1, knockdown=True))
    assert [(roll.kind, str(roll.pool.dice), roll.tn and roll.tn.total) for roll in rolls] == [
        ("attack", "7k3", 40),
        ("damage", "8k2", None),
        ("contest", "3k3", None),
        ("contest", "2k2", None),
    ]
    rules, fight = red_to_act("shido", [ADEPT], [BRUTE])
    rolls = preview(rules, fight, command(rules, "attack", target="blue-1", technique="Wave"))
    assert [(roll.kind, roll.pool.flat) for roll in rolls] == [("attack", 7)]
