"""What a fighter's ticks, uses and questions are worth now. It is all read from their data, by trial."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from escarmouche.abilities.entries import Activation, joined_tick, split_tick
from escarmouche.abilities.language import Outcome
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.rulesets.common.activations import bound, is_eligible, is_tick_of
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.l5r.combat.attack import Attack, RollDamage, RollToHit, deals_no_damage
from escarmouche.rulesets.l5r.model.powers import Owned
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import Cause, Effect, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.outcomes.rerolls import fallen
from escarmouche.rulesets.l5r.outcomes.use import AskAbility, RollToUse, UseAbility
from escarmouche.rulesets.l5r.powers.aiming import targets_of
from escarmouche.rulesets.l5r.powers.terms import Activated, activated, activation_tn, found_activated
from escarmouche.rulesets.l5r.powers.ticks import ticks_of
from escarmouche.rulesets.l5r.rolls.abilities import standing_stats, stats_of, ticking
from escarmouche.rulesets.l5r.rolls.defenses import stopping
from escarmouche.rulesets.l5r.rolls.paring import in_a_blow
from escarmouche.rulesets.l5r.rolls.restrictions import attacks_a_turn
from escarmouche.rulesets.l5r.status.uses import has_use, lending, owned_by, powers_with
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.profiles import Profile, harm_to, mean, profile_of, reaches
from escarmouche.rulesets.l5r.tactics.routine import nearest
from escarmouche.rulesets.l5r.tactics.trials import Gain, is_idle, trial

_WORTH_THE_TROUBLE = 0.02
"""The share of its own worth, or of a blow's, that a fighter will stir for."""
_POOR_ROLL = 0.7
_TYPICAL_DAMAGE = 20
_MOST_TARGETS = 4


def rated_aims(
    fight: L5rFight,
    me: L5rFighter,
    cause: Cause,
    activation: Activation,
    foes: Sequence[L5rFighter],
    friends: Sequence[L5rFighter],
) -> list[tuple[float, tuple[str, ...]]]:
    """Whom it could name, the best first, each with what that would gain."""
    mine, (cause, outcomes, idle) = _own_profile(fight, me), _to_try(cause, activation)
    if idle and "effect" not in mine.stats.rules.reads:
        return []
    rival = profile_of(fight, nearest(me, foes)).fresh

    def on(other: L5rFighter) -> Gain:
        if other is me:
            return trial(cause, outcomes, mine, None, False, rival)
        return trial(cause, outcomes, mine.fresh, _own_profile(fight, other), other.side != me.side, rival)

    def of_all(named: tuple[str, ...]) -> tuple[float, tuple[str, ...]]:
        struck = [fight.fighters[who] for who in targets_of(fight, me, activation, named)]
        gains = [(one, on(one)) for one in struck if one.side == me.side or not one.unseen]
        own = next((gain.own for one, gain in gains if one is me), min((gain.own for _, gain in gains), default=0))
        return own + sum(gain.target for _, gain in gains), named

    if activation.target in (None, "self"):
        return [(on(me).own, ())]
    reach = activation.range if isinstance(activation.range, int | float) else inf
    able = [one for one in (*foes, *friends) if is_eligible(activation, me, one) and within(me.at, one.at, reach)]
    if activation.radius is not None and me.at:
        centres = [(one.id,) for one in able[: 2 * _MOST_TARGETS]] if activation.range is not None else [()]
        return sorted(map(of_all, centres), key=lambda aim: -aim[0])
    each = sorted(((sum(on(one)), one.id) for one in able), key=lambda pair: -pair[0])
    good = tuple(who for gain, who in each if gain > 0)[:_MOST_TARGETS]
    if activation.is_area:  # With no word on where people stand, a GM would hardly allow more than a few.
        return [of_all(good)] if good else [of_all(())] * (not able)
    alone = [(gain, (who,)) for gain, who in each[:_MOST_TARGETS]]
    return [*alone[:1], *(of_all(good[:count]) for count in range(2, len(good) + 1)), *alone[1:]]


@lru_cache(maxsize=1024)
def _to_try(cause: Cause, activation: Activation) -> tuple[Cause, tuple[Outcome, ...], bool]:
    return replace(cause, who=""), activation.outcomes, is_idle(cause, activation.outcomes)


def _own_profile(fight: L5rFight, fighter: L5rFighter) -> Profile:
    profile = profile_of(fight, fighter)
    return profile if fighter.stance == "full_attack" else profile.in_attack


def _rated(
    fight: L5rFight,
    me: L5rFighter,
    owned: Owned,
    how: str,
    foes: Sequence[L5rFighter],
    friends: Sequence[L5rFighter],
) -> Iterator[tuple[float, Activated, UseAbility]]:
    """`how` is `use` or `ask`."""
    activation: Activation = getattr(owned.entry, how)
    for choice in [way.name for way in activation.ways] or [""]:
        one = activated(me, owned.entry.key, how, choice)
        assert isinstance(one, Activated)
        way = one.way
        if (
            activation.ruling
            or (way.price or 0) > me.void_points
            or (one.is_counted and not has_use(fight, me, one.entry.key))
        ):
            continue
        chance = 1.0
        if (tn := activation_tn(fight, me, one)) is not None:
            (request,) = RollToUse(me.id, "", way, tn).requests(fight)
            chance = reaches(request.pool, request.tn.total if request.tn else 0)
        for gain, named in rated_aims(fight, me, one.cause(me.id), activation, foes, friends):
            void_price = profile_of(fight, me).in_attack.void_price
            worth = chance * gain - (way.price or 0) * void_price
            if worth > _WORTH_THE_TROUBLE * void_price:
                yield worth, one, UseAbility(who=me.id, ability=one.entry.key, target=named, choice=choice or None)


def rated_uses(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], friends: Sequence[L5rFighter]
) -> list[tuple[float, bool, UseAbility]]:
    """The best first, each with whether it leaves the turn's actions whole. Some may be refused."""
    found = [
        (worth, use.round_start or one.way.action in (None, "free"), command)
        for owned in (owned_by(me).values() if foes else ())
        if (use := owned.entry.use) and not (use.round_start and fight.round_begun)
        if f"use {owned.entry.key}" not in fight.free_used
        for worth, one, command in _rated(fight, me, owned, "use", foes, friends)
    ]
    return sorted(found, key=lambda rated: -rated[0])


@lru_cache(maxsize=1024)
def _has_only_idle_uses(sheet: L5rSheet, lent: tuple[Effect, ...]) -> bool:
    uses = (found_activated(sheet, lent, key, "use", None) for key in powers_with(sheet, lent))
    return all(is_idle(one.cause(""), one.activation.outcomes) for one in uses if one)


def use_wishes(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], blow: float) -> Iterator[Command]:
    """`blow` is what its turn is worth otherwise."""
    if _has_only_idle_uses(me.sheet, lending(me)) and "effect" not in standing_stats(fight, me).rules.reads:
        return
    for worth, is_free, command in rated_uses(fight, me, foes, standing_with(fight, me)):
        if is_free or worth > blow:
            yield command


def standing_with(fight: L5rFight, me: L5rFighter) -> list[L5rFighter]:
    """Its side, with those who are out."""
    return [one for one in fight.fighters.values() if one.side == me.side and one.status in ("fighting", "out")]


def rated_answers(fight: L5rFight, me: L5rFighter) -> list[tuple[float, Command]]:
    """To the question of one of its abilities, the best first. Those worth more than 0 are better than declining."""
    step: AskAbility = head_step(fight)
    owned, foes = owned_by(me)[step.ability], foes_in_sight(fight, me)
    ask, legal = owned.entry.ask, list(step.answers(fight))
    assert ask
    doings = {outcome.do for outcome in ask.then}
    if roll := fallen(fight, me.id) if step.event.name == "rolled" else None:
        poor = not roll.succeeds or (roll.request.tn is None and roll.total < _POOR_ROLL * mean(roll.request.pool))
        wanted = poor if "roll_again" in doings else me.void_points > ask.price or owned.entry.uses is not None
        return [(1 if wanted else -1, command) for command in legal]
    if "intercept" in doings:
        return [(1 if me.level_penalty == 0 else -1, command) for command in legal]
    if step.event.other and not ask.target and fight.fighters[step.event.other].side != me.side:
        foes = [fight.fighters[step.event.other]]
    rated = _rated(fight, me, owned, "ask", foes, standing_with(fight, me)) if foes else ()
    worths = {command: worth for worth, _, command in rated}
    return sorted(((worths.get(command, -1), command) for command in legal), key=lambda pair: -pair[0])


def answer_wishes(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    return (command for worth, command in rated_answers(fight, me) if worth > 0)


def with_ticks(fight: L5rFight, me: L5rFighter, attack: Attack) -> tuple[Attack, float]:
    """The attack with each tick that betters it, and the share of its worth that they add."""
    plain = worth = None
    for key, further, has_terms in _attack_ticks(me.sheet, lending(me)):
        if any(key == split_tick(other)[0] for other in attack.use) or not has_use(fight, me, key):
            continue
        ticked = replace(attack, use=(*attack.use, further))
        if has_terms and why_not(fight, ticked):  # It is judged sooner than it is weighed.
            continue
        if worth is None:
            pair = profile_of(fight, me).in_attack, profile_of(fight, fight.fighters[attack.target], me)
            plain = worth = _worth(fight, me, attack, *pair)
        more = _worth(fight, me, ticked, *pair)
        if more > worth + _WORTH_THE_TROUBLE * abs(worth) and (has_terms or not why_not(fight, ticked)):
            attack, worth = ticked, more
    return attack, (worth - plain) / plain if plain and worth and plain > 0 else 0


@lru_cache(maxsize=1024)
def _attack_ticks(sheet: L5rSheet, lent: tuple[Effect, ...]) -> list[tuple[str, str, bool]]:
    """Each with its entry's key, and whether it has a price or a test."""
    return [
        (key, joined_tick(key, way.name if way else None), bool(tick.when or tick.price))
        for key, owned in powers_with(sheet, lent).items()
        if (tick := owned.entry.tick) and not tick.ruling and is_tick_of(tick, "attack")
        for way in tick.ways or (None,)
    ]


def _worth(fight: L5rFight, me: L5rFighter, attack: Attack, mine: Profile, seen: Profile) -> float:
    """Of a turn that opens with it. Its numbers come from the very steps that would play it."""
    weapon, ticks = attack.wielded(fight, me), ticks_of(me, attack.use)
    own, theirs = ticking(fight, me, stats_of(fight, me), ticks), seen.exposed
    (to_hit,) = RollToHit(attack, weapon, 0, "", ticks).requests(fight)
    chance = reaches(to_hit.pool, to_hit.tn.total if to_hit.tn else 0)
    gain = price = 0.0
    if not deals_no_damage(own, weapon, theirs.stats):
        (damage,) = RollDamage(attack, weapon, 0, ticks).requests(fight)
        gain = harm_to(damage.pool, theirs.health, stopping(*in_a_blow(own, theirs.stats)[::-1], weapon))
    for key, choice in map(split_tick, ticks):
        one = activated(me, key, "tick", choice)
        assert isinstance(one, Activated)
        price += (one.way.price or 0) * mine.void_price
        if one.way.tn is not None:
            return -inf  # It may fail, and is then no better than the way that cannot.
        cause, sequels = _on_hit(one)
        if sequels:
            gain += (1 - gain / (theirs.worth or 1)) * sum(
                trial(cause, sequels, mine.fresh, theirs, True, theirs.fresh)
            )
    forgone = 0.0
    if (
        ticks
        and fight.simple_left > 1
        and not fight.agenda
        and attacks_a_turn(own, weapon) < attacks_a_turn(mine.stats, weapon)
    ):
        forgone = turn_harm(mine, seen) / attacks_a_turn(mine.stats, weapon)
    return chance * gain - price - forgone


@lru_cache(maxsize=1024)
def _on_hit(tick: Activated) -> tuple[Cause, tuple[Outcome, ...]]:
    cause = replace(tick.cause(""), values=bound({**tick.values, "amount": _TYPICAL_DAMAGE}))
    rules = (rule for rule in tick.activation.rules if rule.event in ("hit", "wounds"))
    return cause, tuple(outcome for rule in rules for outcome in rule.then)


def ticked(fight: L5rFight, me: L5rFighter, attack: Attack) -> Attack:
    return with_ticks(fight, me, attack)[0] if me.sheet.has_choices or me.effects else attack


def free_attacks(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    """What it may still try with no action left."""
    if me.off_hand:
        for foe in sorted(foes_in_sight(fight, me), key=lambda foe: -foe.wounds):
            yield Attack(who=me.id, target=foe.id, off_hand=True)


def unused(fight: L5rFight) -> set[str]:
    """The entries that did nothing: nobody activated them, or they are wholly the GM's."""
    sheets = {one.sheet for one in fight.fighters.values() if one.sheet.powers or one.sheet.spell_entries}
    idle = [one.entry for sheet in sheets for one in sheet.powers.values() if not _works_by_itself(one)]
    spells = [entry for sheet in sheets for entry in sheet.spell_entries.values()]
    return {entry.shown for entry in (*idle, *spells) if entry.key not in fight.activated}


def _works_by_itself(owned: Owned) -> bool:
    return bool(owned.running or owned.entry.rules or owned.entry.tags or owned.entry.conditions)
