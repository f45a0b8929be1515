"""What each spell on a sheet is worth now. A spell is given one target."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.loop import why_not
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.pools import dice_part, pool
from escarmouche.rulesets.l5r.sheet import Spell
from escarmouche.rulesets.l5r.spells import ANY_RING, Cast, RollSpell, slots_left
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.tactics.duels import turn_toll
from escarmouche.rulesets.l5r.tactics.figures import figure_of, mean, reaches, toll

_TURNS_LOST = {"stunned": 1.3, "blinded": 1.2, "entangled": 1.1, "dazed": 1.0, "prone": 0.8, "fatigued": 0.5}
"""The turns' worth that a condition usually takes from its bearer, before it ends or the fight does."""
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
    for spell in me.sheet.spells:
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
                (request,) = RollSpell(me.id, spell, (target,), faster).requests(ready)
                assert request.tn
                yield worth * reaches(request.pool, request.tn.total), command


def _gain(fight: L5rFight, me: L5rFighter, spell: Spell, target: L5rFighter, foes: Collection[L5rFighter]) -> float:
    figure, hostile = figure_of(fight, target).at_ease, target.side != me.side
    gain = toll(_amount(spell.damage), figure) if spell.damage else 0.0
    if spell.heal and not hostile:
        healed = target.wounds - round(mean(_amount(spell.heal)))
        gain += _HEALING * (figure.worth_at(healed) - figure.worth_at(target.wounds))
    laid = any(effect.name == spell.name for effect in target.effects)
    if (spell.modifiers or spell.conditions) and foes and target.status == "fighting" and not laid:
        rival = me if hostile else next(iter(foes))
        turns = _turns_given(spell, target.conditions)
        gain += (-turns if hostile else turns) * turn_toll(figure, figure_of(fight, rival).at_ease)
    return gain


@lru_cache(maxsize=1024)
def _turns_given(spell: Spell, already: tuple[str, ...] = ()) -> float:
    """What its effect adds to its target, or takes from it, in turns."""
    points = 0
    for modifier in spell.modifiers:
        rolled, kept, flat = parse_amount(modifier.add)
        weight = {"wound_penalty": -1, "free_raises": 5, "skill": 0, "contest": 0}.get(modifier.to, 1)
        points += weight * (2 * rolled + 4 * kept + flat)
    rounds = min(spell.rounds or _ROUNDS_AHEAD, _ROUNDS_AHEAD)
    lost = max((_TURNS_LOST.get(one, 0) for one in spell.conditions if one not in already), default=0)
    return max(_TURNS_A_POINT * points * rounds - lost, -rounds)


@lru_cache(maxsize=256)
def _amount(text: str) -> Pool:
    return pool([dice_part("common.roll.spell", "P4", text)])
