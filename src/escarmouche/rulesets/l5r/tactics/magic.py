"""What each spell on a sheet is worth now. A spell is given one target."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.loop import why_not
from escarmouche.rulesets.l5r.combat.damage import spell_blow
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.sheet import Condition, Spell
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.contexts import spell_amount_context, spell_context
from escarmouche.rulesets.l5r.rolls.defenses import stopping
from escarmouche.rulesets.l5r.rolls.numbers import pool_of
from escarmouche.rulesets.l5r.status.slots import ANY_RING, slots_left
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.profiles import chance_of, harm_to, mean, profile_of

_ROUNDS_AHEAD = 2
_TURNS_A_POINT = 0.035
"""The share of a turn that +1 on a roll or a TN is worth. A die rolled counts for 2, and one kept for 4 more."""
_HEALING = 0.6
"""Healing wins nothing by itself, so it counts for less than the same wounds dealt."""


def rated_casts(
    fight: L5rFight, me: L5rFighter, foes: Collection[L5rFighter], friends: Collection[L5rFighter], at_least: float = 0
) -> Iterator[tuple[float, Cast]]:
    """Each with its worth for each action that it takes, but for those refused or that cannot be worth `at_least`."""
    ready = fight.copy()
    if fight.active != me.id and me.last_turn:
        ready.fighters[me.id].stance = "attack"
    for spell in me.sheet.written_spells:
        if not (slots_left(me, spell.ring) or slots_left(me, ANY_RING)):
            continue
        hostile = bool(spell.damage) or (not spell.heal and _turns_given(spell) < 0)
        gains = [(_gain(fight, me, spell, target, foes), target.id) for target in (foes if hostile else friends)]
        gain, target = max(gains, key=lambda pair: pair[0], default=(0, ""))
        for faster in range(spell.mastery):
            command, worth = (
                Cast(who=me.id, spell=spell.name, target=target, faster=faster),
                gain / (spell.mastery - faster),
            )
            if worth > at_least and not why_not(ready, command):
                yield worth * chance_of(spell_context(stats_of(ready, ready.fighters[me.id]), spell, faster)), command


def _gain(fight: L5rFight, me: L5rFighter, spell: Spell, target: L5rFighter, foes: Collection[L5rFighter]) -> float:
    profile, hostile = profile_of(fight, target).in_attack, target.side != me.side
    caster = stats_of(fight, me)
    stop = stopping(profile.stats, caster, spell_blow().weapon)
    gain = harm_to(pool_of(spell_amount_context(caster, spell.damage)), profile, stop) if spell.damage else 0.0
    if spell.heal and not hostile:
        healed = target.wounds - round(mean(pool_of(spell_amount_context(caster, spell.heal))))
        gain += _HEALING * (profile.worth_at(healed) - profile.worth_at(target.wounds))
    laid = any(effect.name == spell.name for effect in target.effects)
    if (spell.modifiers or spell.conditions) and foes and target.status == "fighting" and not laid:
        rival = me if hostile else next(iter(foes))
        turns = _turns_given(spell, target.conditions)
        gain += (-turns if hostile else turns) * turn_harm(profile, profile_of(fight, rival).in_attack)
    return gain


@lru_cache(maxsize=1024)
def _turns_given(spell: Spell, already: tuple[Condition, ...] = ()) -> float:
    """What its effect adds to its target, or takes from it, in turns."""
    points = 0
    for modifier in spell.modifiers:
        rolled, kept, flat = parse_amount(modifier.add)
        weight = {"wound_penalty": -1, "free_raises": 5, "skill": 0, "contest": 0}.get(modifier.to, 1)
        points += weight * (2 * rolled + 4 * kept + flat)
    rounds = min(spell.rounds or _ROUNDS_AHEAD, _ROUNDS_AHEAD)
    lost = max((CONDITION_RULES[one].turns_lost for one in spell.conditions if one not in already), default=0)
    return max(_TURNS_A_POINT * points * rounds - lost, -rounds)
