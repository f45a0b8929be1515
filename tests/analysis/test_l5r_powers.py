"""L5R's abilities in the odds, the advice and the simulator."""

from math import sqrt
from random import Random

import pytest

from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds, odds_message
from escarmouche.analysis.playout import play
from escarmouche.analysis.simulation import simulate
from escarmouche.dice.rolling import Throw
from escarmouche.engine.answers import Decline
from escarmouche.engine.loop import apply, questions, why_not
from escarmouche.engine.outcomes import preview
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import BANDIT, OGRE, SAMURAI, command, red_to_act, rolled_open, roller, unopened
from tests.analysis.test_true_chances import after
from tests.playing import random_powers

HIDA = SAMURAI | {"school": "hida_bushi", "school_rank": 4, "skills": {"heavy_weapons": 4}, "weapons": ["tetsubo"]}
MONK = SAMURAI | {"skills": {"jiujutsu": 4, "meditation": 2}, "weapons": []}
RINGS = dict.fromkeys(("agility", "intelligence", "stamina", "willpower", "reflexes", "awareness", "strength"), 3)
CASTER = {"rank": 3, "traits": RINGS | {"perception": 3}}
ATTACK = {"do": "attack", "target": "blue-1"}


def cast(spell, **more):
    return {"do": "cast", "spell": spell, "target": "blue-1", **more}


# Each is red's sheet, blue's, what red does first, and what is weighed.
KINDS = {
    "added dice, by a relation": (SAMURAI | {"school": "kakita_bushi"}, OGRE, [], ATTACK),
    "a tick, with Reduction ignored": (HIDA, OGRE, [], ATTACK | {"use": ["hida_bushi_4"]}),
    "the other's TN": (SAMURAI, SAMURAI | {"school": "kitsuki_investigator"}, [], ATTACK | {"feint": True}),
    "a factor and a limit": (SAMURAI, OGRE | {"abilities": ["spirit", "invulnerability"]}, [], ATTACK),
    "a permission": (SAMURAI | {"abilities": ["akodo_bushi_5"]}, OGRE, [], ATTACK | {"increased_damage": 2}),
    "something ignored": (SAMURAI | {"abilities": ["undead"], "wounds": 40}, OGRE, [], ATTACK),
    "a Trait replaced": (
        HIDA | {"traits": {"strength": 5}, "abilities": [{"strength_in_arms_style": "active"}]},
        OGRE,
        [],
        ATTACK | {"use": ["strength_in_arms_style"]},
    ),
    "an event before the damage": (
        SAMURAI | {"abilities": ["utaku_battle_maiden_4"], "conditions": ["mounted"]},
        OGRE,
        [{"do": "move", "action": "simple", "distance": 3}],
        ATTACK | {"use": ["utaku_battle_maiden_4"]},
    ),
    "an effect": (MONK | {"abilities": ["tattoo_blaze"]}, BANDIT, [{"do": "use", "ability": "tattoo_blaze"}], ATTACK),
    "a check after a wound": (SAMURAI | {"abilities": ["poison"]}, OGRE, [], ATTACK),
    "a question declined": (SAMURAI | {"abilities": ["luck"]}, SAMURAI | {"abilities": ["hiruma_bushi_3"]}, [], ATTACK),
    "two weapons": (SAMURAI | {"off_hand": "wakizashi"}, BANDIT, [], ATTACK | {"off_hand": True}),
    "a spell with a step": (
        CASTER | {"spells": ["jade_strike"]},
        OGRE | {"tags": ["tainted"]},
        [],
        cast("jade_strike", stronger=1),
    ),
    "a spell with an opposed roll": (CASTER | {"spells": ["tempest_of_air"]}, BANDIT, [], cast("tempest_of_air")),
    "a use": (
        MONK | {"abilities": ["tattoo_dragon"]},
        BANDIT,
        [],
        {"do": "use", "ability": "tattoo_dragon", "target": "blue-1"},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_exact_mean_agrees_with_what_is_played(kind):
    red, blue, first, weighed = KINDS[kind]
    rules, fight = red_to_act("l5r", [red], [blue], [{"who": "red-1", **one} for one in first])
    deed, roll, dealt = command(rules, **weighed), roller(1), []
    for _ in range(500):
        end = apply(rules, fight, deed, roll)
        while end.agenda and not end.over:
            end = apply(rules, end, Decline(who=questions(rules, end)[0].who), roll)
        dealt.append(end.fighters["blue-1"].wounds)
    mean = sum(dealt) / len(dealt)
    error = sqrt(sum((one - mean) ** 2 for one in dealt) / len(dealt) ** 2)
    assert mean > 0
    assert action_odds(rules, fight, deed).mean_damage == pytest.approx(mean, abs=4 * error + 0.01)


def test_every_attack_that_is_weighed_has_its_exact_chance_whatever_the_abilities():
    checked = 0
    for seed in range(25):
        random = Random(seed)
        sides = [[random.choice((SAMURAI, HIDA, MONK)) | random_powers(random) | {"spells": []}] for _ in range(2)]
        rules, fight = unopened("l5r", *sides)
        fight = rolled_open(rules, fight, roll := roller(seed))
        while not fight.over and (fight.agenda or fight.active or (fight.round < 3 and random.random() < 0.6)):
            fight = apply(rules, fight, rules.tactics["plain"](fight, questions(rules, fight)[0]), roll)
        if fight.over:
            continue
        me = fight.fighters[questions(rules, fight)[0].who]
        attacks = [one for one in rules.coach.candidates(fight, me, fight.fighters) if one.chance is not None]
        for candidate in random.sample(attacks, min(len(attacks), 2)):
            *first, attack = candidate.commands
            if (ready := after(rules, fight, first)) and not why_not(ready, attack):
                assert candidate.chance == pytest.approx(action_odds(rules, ready, attack).hit, abs=1e-9), seed
                checked += 1
    assert checked > 15


def used_in_play(red, blue, tactic, fights=4):
    rules, fight = unopened("l5r", [one | {"tactics": tactic} for one in red], blue)
    facts = [fact for seed in range(fights) for fact in play(rules, fight, seed, told=True)[0].facts]
    named = ("l5r.fact.uses", "l5r.fact.uses_for", "l5r.fact.casts")
    return {fact.args.get("ability") or fact.args["spell"] for fact in facts if fact.key in named}


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
@pytest.mark.parametrize(
    ("sheet", "entry"),
    [
        (HIDA, "hida_bushi_4"),
        (SAMURAI | {"honor": 7, "abilities": ["akodo_bushi_2"]}, "akodo_bushi_2"),
        (SAMURAI | {"abilities": ["hiruma_bushi_3"]}, "hiruma_bushi_3"),
        (SAMURAI | {"abilities": ["luck"]}, "luck"),
        (MONK | {"abilities": ["tattoo_bamboo"]}, "tattoo_bamboo"),
        (CASTER | {"spells": ["envious_flames", "jade_strike"]}, "jade_strike"),
        (SAMURAI | {"own_abilities": [{"name": "Roar", "tick": {"rules": [{"to": "damage", "add": "2k1"}]}}]}, "Roar"),
    ],
)
def test_a_tactic_takes_what_pays(sheet, entry, tactic):
    assert entry in used_in_play([sheet], [OGRE | {"tags": ["tainted"]}], tactic)


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_a_tactic_leaves_what_would_do_nothing(tactic):
    assert used_in_play([CASTER | {"spells": ["envious_flames", "jade_strike"]}], [BANDIT], tactic) == {
        "envious_flames"
    }


def test_the_simulator_names_what_it_left_unused():
    red = SAMURAI | {"honor": 7, "abilities": ["akodo_bushi_2", "kharmic_tie_1", "brash", "large"]}
    notes = simulate(*unopened("l5r", [red], [BANDIT]), 10, seed=1, jobs=1).unmodelled
    assert Translator("en")(notes[-1]) == "Left unused in every fight: Brash, Kharmic Tie."


def test_advice_ticks_uses_and_answers():
    red = MONK | {"honor": 7, "abilities": ["akodo_bushi_2", "tattoo_bamboo", "luck"]}
    rules, fight = red_to_act("l5r", [red], [OGRE])
    deeds = [one for one in advise(rules, fight) if one.commands[-1].do != "void"]
    said = {language: [Translator(language)(one.message) for one in deeds] for language in ("en", "fr")}
    assert said["en"][0].startswith("Use Bamboo")
    assert "Strength of Purity" in said["en"][1] and "La Force de la pureté" in said["fr"][1]
    missed = apply(rules, fight, command(rules, **ATTACK, raises=9), roller(1))
    assert [one.commands[0].do for one in advise(rules, missed)] == ["use", "decline"]


def test_odds_give_up_on_abilities_that_keep_rolling_at_each_other(monkeypatch):
    monkeypatch.setattr("escarmouche.engine.outcomes._MOST_WAYS", 2000)
    thorns = {
        "name": "Thorns",
        "rules": [{"event": "wounded", "then": [{"do": "wound", "who": "other", "amount": "1k1"}]}],
    }
    prickly = OGRE | {"own_abilities": [thorns]}
    rules, fight = red_to_act("l5r", [prickly], [prickly])
    assert action_odds(rules, fight, command(rules, **ATTACK)) is None


@pytest.mark.parametrize(("way", "tn"), [("complex", 15), ("simple", 30)])
def test_a_kiho_has_the_odds_of_its_meditation_roll(way, tn):
    rules, fight = red_to_act("l5r", [MONK | {"abilities": ["air_fist"]}], [BANDIT])
    kiho = action_odds(rules, fight, command(rules, "use", ability="air_fist", **{"with": way}))
    same = action_odds(rules, fight, command(rules, "skill", skill="meditation", trait="void", tn=tn))
    assert 0 < kiho.hit == pytest.approx(same.hit)


SLOW = {"name": "Slow", "ring": "fire", "mastery": 3, "damage": "4k3"}


@pytest.mark.parametrize(("spell", "actions"), [(SLOW, 2), ("the_fires_from_within", 1)])
def test_a_long_spell_has_what_it_would_do_at_each_of_its_actions(spell, actions):
    rules, fight = red_to_act("l5r", [CASTER | {"spells": [spell]}], [BANDIT])
    deed = command(rules, **cast(spell["name"] if spell is SLOW else spell))
    first, ahead, rolls = action_odds(rules, fight, deed), [], preview(rules, fight, deed)
    assert [roll.kind for roll in rolls] == ["spell", "damage"]
    assert (first.kind, first.mean_damage, first.actions_left) == ("roll", 0, actions)
    for _ in range(actions):
        fight = apply(rules, fight, deed, lambda request: Throw(60))
        fight = apply(rules, fight, command(rules, "end"), roller(1)) if fight.active == "red-1" else fight
        while (question := questions(rules, fight)[0]).who != "red-1" or question.kind != "turn":
            answer = command(rules, "end", question.who) if question.kind == "turn" else Decline(who=question.who)
            fight = apply(rules, fight, answer, roller(1))
        ahead.append(action_odds(rules, fight, deed))
    *midway, last = ahead
    assert 0 < first.hit < 1 and last.takes_out > 0 and last.completed is None
    for figure in ("mean_damage", "takes_out"):
        assert getattr(first.completed, figure) == pytest.approx(first.hit * getattr(last, figure))
        assert [getattr(one.completed, figure) for one in midway] == [getattr(last, figure)] * (actions - 1)
    french = Translator("fr")
    assert f"de réussir ; après {actions} action" in french(odds_message(first)).replace("\u00a0", " ")
    assert all(french(odds_message(one)).startswith("après 1 action de plus, ") for one in midway)
