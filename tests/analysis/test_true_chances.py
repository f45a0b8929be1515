"""What tactics take for their chance to hit is what the exact odds give, from the real steps."""

from collections import Counter
from random import Random

import pytest

from escarmouche.analysis.odds import action_odds
from escarmouche.analysis.playout import play
from escarmouche.engine import loop
from escarmouche.engine.loop import apply, questions, why_not
from escarmouche.rulesets.l5r.model.equipment import ARMORS, ARROWS
from escarmouche.rulesets.l5r.model.sheet import LAYABLE, STANCES
from escarmouche.rulesets.l5r.tactics.matchups import best_strike, plain_chance
from escarmouche.rulesets.l5r.tactics.profiles import profile_of
from escarmouche.rulesets.l5r.tactics.routine import band_from
from escarmouche.rulesets.l5r.tactics.sharp import means_against
from escarmouche.rulesets.shido.tactics.estimates import pass_chance
from escarmouche.rulesets.shido.tactics.estimates import profile_of as shido_profile
from escarmouche.rulesets.shido.tactics.plain import reaction_command
from tests.analysis import helpers as cast
from tests.analysis.helpers import command, odd_fight, rolled_open, roller, unopened
from tests.playing import some


def l5r_position(seed):
    """Archers and riders, near and far, in any stance and condition, a few commands into the fight."""
    random = Random(seed)

    def fighter(x):
        sheet = random.choice([cast.SAMURAI, cast.MASTER, cast.ARCHER, cast.ARCHER, cast.OGRE, cast.BANDIT])
        odd = {
            "conditions": [random.choice([*LAYABLE, "mounted", "mounted", "prone"])],
            "stance": random.choice(STANCES),
            "armor": random.choice(list(ARMORS)),
            "arrows": random.choice(list(ARROWS)),
            "wounds": random.randint(0, 25),
            "terrain": "difficult",
        }
        return sheet | some(random, 0.5, odd) | {"at": [x, random.randint(0, 1)]}

    sides = [fighter(0), fighter(0)], [fighter(1), fighter(random.choice([1, 3, 40, 85, 120]))]
    rules, fight = unopened("l5r", *sides, terrain_penalty=5)
    fight = rolled_open(rules, fight, roll := roller(seed))
    while not fight.over and (fight.agenda or fight.active or random.random() < 0.7):
        fight = apply(rules, fight, rules.tactics["sharp"](fight, questions(rules, fight)[0]), roll)
    if not fight.over and random.random() < 0.4:  # With its Free move spent, an archer cannot step back.
        me = fight.fighters[questions(rules, fight)[0].who]
        fight = after(rules, fight, [command(rules, "move", me.id, action="free", to=me.at)]) or fight
    return rules, fight


def after(rules, fight, commands):
    """None unless all are allowed."""
    for one in commands:
        if why_not(fight, one):
            return None
        fight = apply(rules, fight, one, roller(0))
    return fight


def test_every_l5r_attack_that_is_weighed_has_its_exact_chance():
    met = Counter()
    for seed in range(90):
        rules, fight = l5r_position(seed)
        if fight.over:
            continue
        me = fight.fighters[questions(rules, fight)[0].who]
        attacks = [one for one in rules.coach.candidates(fight, me, fight.fighters) if one.chance is not None]
        for candidate in Random(seed).sample(attacks, min(len(attacks), 4)):
            *first, attack = candidate.commands
            if (ready := after(rules, fight, first)) and not why_not(ready, attack):
                assert candidate.chance == pytest.approx(action_odds(rules, ready, attack).hit, abs=1e-9), (
                    seed,
                    attack,
                )
                attacker, target = ready.fighters[me.id], ready.fighters[attack.target]
                band = band_from(attacker, target, profile_of(ready, attacker).weapon)
                met.update([*attacker.conditions, *(f"target {one}" for one in (*target.conditions, target.stance))])
                met.update(["point blank"] * (band < 0) + ["long range"] * (band > 0))
    wanted = {"point blank", "long range", "mounted", "target mounted", "target prone", "target full_defense"}
    assert wanted | {"blinded", "fatigued", "dazed"} <= set(met)


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_the_attack_that_an_l5r_tactic_makes_has_the_chance_that_it_reckoned(tactic):
    checked = 0
    for seed in range(90):
        rules, fight = l5r_position(seed)
        for _ in range(0 if fight.over else 3):
            chosen = rules.tactics[tactic](fight, questions(rules, fight)[0])
            if chosen.do == "attack":
                me, foe = fight.fighters[chosen.who], fight.fighters[chosen.target]
                mine, theirs, weapon = profile_of(fight, me), profile_of(fight, foe), chosen.weapon_used(me)
                acting = apply(rules, fight, command(rules, "end", me.id), roller(0)).fighters[me.id].stance
                if tactic == "plain":
                    reckoned = plain_chance(mine.taking(acting).stats, weapon, theirs, band_from(me, foe, weapon))
                else:
                    means = means_against(fight, me, foe, bool(chosen.void))
                    reckoned = best_strike(mine.in_attack, acting, theirs, means).chance
                assert reckoned == pytest.approx(action_odds(rules, fight, chosen).hit, abs=1e-9), (seed, chosen)
                checked += 1
                break
            fight = apply(rules, fight, chosen, roller(seed))
            if fight.over or fight.agenda:
                break
    assert checked > 25


def test_every_shido_attack_and_reaction_has_its_exact_chance():
    checked = 0
    for seed in range(25):
        rules, fight = odd_fight("shido", random := Random(seed))
        fight = rolled_open(rules, fight, roller(seed))
        if fight.agenda or not (foes := fight.foes_of(me := fight.fighters[fight.slots[0].who])):
            continue
        slow = {"name": "Mud", "bonus": {"agility": -2, "strength": 1}, "no_dodge": random.random() < 0.5}
        fight = apply(rules, fight, command(rules, "effect", "gm", target=foes[0].id, **slow), roller(seed))
        effort = random.choice(shido_profile(fight, fight.fighters[me.id]).attacks)
        attack = command(rules, "attack", me.id, target=foes[0].id, technique=effort.named, force=True)
        if struck := after(rules, fight, [attack]):
            for reaction in shido_profile(struck, struck.fighters[foes[0].id]).reactions(effort.no_dodge):
                exact = action_odds(rules, struck, reaction_command(foes[0].id, reaction)).hit
                assert pass_chance(effort.bonus, reaction, fight.setting.options) == pytest.approx(exact, abs=1e-9)
                checked += 1
    assert checked > 40


@pytest.mark.parametrize("name", ["l5r", "shido"])
def test_the_simulator_plays_no_command_that_a_new_rule_forbids(name, monkeypatch):
    rules, fight = unopened(name, *[[cast.SAMURAI if name == "l5r" else cast.ADEPT] * 2] * 2)
    attack = next(kind for kind in rules.commands if kind.__struct_config__.tag == "attack")
    usual = attack.forbidden
    monkeypatch.setattr(attack, "forbidden", lambda self, at: loop.say("x") if self.who == "red-1" else usual(self, at))
    facts = [fact for seed in range(5) for fact in play(rules, fight, seed, told=True)[0].facts]
    declared = ("l5r.fact.hits", "l5r.fact.misses", "shido.fact.attacks")
    attackers = {fact.who for fact in facts if fact.key in declared}
    assert attackers and "red-1" not in attackers
