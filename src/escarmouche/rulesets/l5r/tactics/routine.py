"""What any fighter does without thinking: getting up, finding a weapon, closing in."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import dist
from typing import Literal

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.l5r.actions.movement import Move, Stand, metres_left, step_towards, stride
from escarmouche.rulesets.l5r.actions.skills import BreakFree
from escarmouche.rulesets.l5r.combat.attack import SecondAttack
from escarmouche.rulesets.l5r.combat.hands import Draw, PickUp
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, Place, distance, within
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.restrictions import forbidding
from escarmouche.rulesets.l5r.rolls.weapons import bow_range, longest_reach, range_band
from escarmouche.rulesets.l5r.status.effects import escapes
from escarmouche.rulesets.l5r.tactics.profiles import potency, profile_of

_WORTH_THE_TROUBLE = 1.25
_SHORTEST_STEP = 0.1
_Span = Literal["free", "simple"]


def first_allowed(fight: L5rFight, wishes: Iterable[Command]) -> Command | None:
    for command in wishes:
        if not why_not(fight, command):
            return command
    return None


def chores(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    """What comes before any attack."""
    if "entangled" in me.conditions or (
        me.at and me.effects and escapes(me, "break_free") and not _has_a_foe_in_reach(fight, me)
    ):
        yield BreakFree(who=me.id)
    if me.casting:
        yield Cast(who=me.id, spell=me.casting.spell.name)
    if "prone" in me.conditions:
        yield Stand(who=me.id)
    if me.held is None and (me.carried or fight.ground):
        yield from _arming(fight, me)


def _has_a_foe_in_reach(fight: L5rFight, me: L5rFighter) -> bool:
    return bool(
        me.sheet.known_spells or within_a_step(fight, me, profile_of(fight, me).weapon, foes_in_sight(fight, me))
    )


def _arming(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    profile = profile_of(fight, me).in_attack
    ways: list[tuple[Weapon, Command]] = [(weapon, Draw(who=me.id, weapon=weapon.name)) for weapon in me.carried]
    for dropped in fight.ground:
        if dropped.owner != me.id:
            continue
        if within(me.at, dropped.at, CLOSE):
            ways.append((dropped.weapon, PickUp(who=me.id, weapon=dropped.weapon.name)))
        elif dropped.at and within(me.at, dropped.at, stride(fight, me, "simple")):
            ways += [(dropped.weapon, move) for move in steps_towards(fight, me, dropped.at, CLOSE)]
    bare_handed = potency(profile.stats, profile.weapon)
    for weapon, command in sorted(ways, key=lambda way: -potency(profile.stats, way[0])):
        if potency(profile.stats, weapon) > _WORTH_THE_TROUBLE * bare_handed:
            yield command


def good_reach(me: L5rFighter, weapon: Weapon) -> float:
    """How far it strikes at no penalty."""
    return bow_range(me.sheet, weapon) if weapon.ranged else weapon.reach


def within_a_step(fight: L5rFight, me: L5rFighter, weapon: Weapon, foes: Collection[L5rFighter]) -> list[L5rFighter]:
    """The foes that it can attack in this turn, if need be after a Free move."""
    step = min(stride(fight, me, "free"), metres_left(fight, me)) - _SHORTEST_STEP if _can_step(fight, me) else 0
    reach = longest_reach(me.sheet, weapon) + max(step, 0)
    return [foe for foe in foes if within(me.at, foe.at, reach)]


def nearest(me: L5rFighter, foes: Iterable[L5rFighter]) -> L5rFighter:
    return min(foes, key=lambda foe: distance(me.at, foe.at) or 0)


def steps_towards(
    fight: L5rFight, me: L5rFighter, goal: Place | None, reach: float, spans: Sequence[_Span] = ("free", "simple")
) -> Iterator[Move]:
    """A Free move, then a Simple one, for as long as the goal is out of reach."""
    if me.at is None or goal is None or within(me.at, goal, reach):
        return
    for span in spans:
        metres = min(stride(fight, me, span), metres_left(fight, me))
        to = step_towards(me.at, goal, metres, gap=max(reach - 0.5, reach / 2))
        if dist(to, me.at) >= _SHORTEST_STEP:
            yield Move(who=me.id, action=span, to=to)


def _can_step(fight: L5rFight, me: L5rFighter) -> bool:
    return not (fight.active == me.id and "move" in fight.free_used) and not forbidding(stats_of(fight, me), "move")


def free_step(fight: L5rFight, me: L5rFighter, foe: L5rFighter, weapon: Weapon) -> list[Move]:
    """The move, if one helps, that still leaves time to attack: closer, or for an archer out of point-blank range."""
    if me.at is None or isinstance(head_step(fight), SecondAttack) or not _can_step(fight, me):
        return []
    closer = list(steps_towards(fight, me, foe.at, good_reach(me, weapon), ("free",)))
    return closer or (list(_step_back(fight, me, foe)) if weapon.ranged else [])


def band_from(me: L5rFighter, foe: L5rFighter, weapon: Weapon, moves: Sequence[Move] = ()) -> int:
    """The range of its attack, once it has made these moves."""
    return range_band(me.sheet, weapon, distance(moves[-1].to if moves else me.at, foe.at))


def _step_back(fight: L5rFight, me: L5rFighter, foe: L5rFighter) -> Iterator[Move]:
    if me.at and foe.at and within(me.at, foe.at, CLOSE):
        metres, gap = min(stride(fight, me, "free"), metres_left(fight, me)), dist(me.at, foe.at)
        east, south = ((mine - theirs) / gap for mine, theirs in zip(me.at, foe.at, strict=True)) if gap else (1, 0)
        to = step_towards(me.at, (me.at[0] + east * metres, me.at[1] + south * metres), metres, gap=0)
        if not within(to, foe.at, CLOSE):
            yield Move(who=me.id, action="free", to=to)
