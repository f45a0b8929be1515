"""What each answer to a duel's questions is worth, for the sharp tactic and for advice."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.dice.distributions import distribution
from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.coach import Candidate
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.engine.modifiers import Pool
from escarmouche.engine.outcomes import branches
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.attack import Attack, RollDamage
from escarmouche.rulesets.l5r.duel.course import duel_of, opponent
from escarmouche.rulesets.l5r.duel.stages import AskConcede, OfferDuelBoost, focus_request, lead_step
from escarmouche.rulesets.l5r.duel.strike import AskStrike, MakeStrikes, RollStrike, free_raises, plain_strike
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import Boost, has_void
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, stopping, void_worth, wounds_from
from escarmouche.rulesets.l5r.status.wounds import wound_track
from escarmouche.rulesets.l5r.tactics.powers import ticked
from escarmouche.rulesets.l5r.tactics.profiles import reaches
from escarmouche.rulesets.l5r.turn.commands import Yield

_MOST_PAID_RAISES = 3
_VOID_PRICE = 0.05
"""The share of its aim that a Void Point must add to a Strike."""


class RatedStrike(NamedTuple):
    worth: float
    attack: Attack


def strike_wishes(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    if rated := rated_strikes(fight, me):
        best = max(rated, key=lambda strike: strike.worth).attack
        yield ticked(fight, me, best)
        yield best


def rated_strikes(fight: L5rFight, me: L5rFighter) -> list[RatedStrike]:
    plain = plain_strike(fight, me.id)
    raises = range(min(free_raises(fight, me.id) + _MOST_PAID_RAISES, 10) + 1)
    rolls: tuple[Any, ...] = ("attack", "damage")
    attacks = (
        replace(plain, increased_damage=count, feint=feint, center=center, void=void)
        for void, center, feint, count in product((None, *rolls * has_void(me)), rolls, (False, True), raises)
    )
    return [RatedStrike(_worth(fight, attack), attack) for attack in attacks if not why_not(fight, attack)]


def _worth(fight: L5rFight, attack: Attack) -> float:
    """The share that it deals, on average, of the wounds that it needs. Its rolls are those of the real steps."""
    later = fight.copy()
    me, foe, duel = later.fighters[attack.who], later.fighters[attack.target], duel_of(fight)
    later.agenda.clear()
    MakeStrikes((attack,)).run(later)
    step = next(step for step in later.agenda if isinstance(step, RollStrike))
    (to_hit,) = step.requests(later)
    hits = [
        (way.effect, way.chance) for way in branches(step, (to_hit,)) if isinstance(way.effect, int) and way.effect >= 0
    ]
    chance = sum(share for _, share in hits)
    feint = round(sum(bonus * share for bonus, share in hits) / (chance or 1))
    step.attack.prepare(later, me, "damage")
    (damage,) = RollDamage(step.attack, step.weapon, feint).requests(later)
    theirs = stats_of(later, foe)
    conscious = max(band.up_to for band in wound_track(later, foe) if band.key != "out")
    needed = 1 if duel.to == "first_blood" and duel.first else max(conscious - foe.wounds, 0) + 1
    stop, softened = stopping(theirs, stats_of(later, me), step.weapon), void_worth(theirs) * has_void(foe)
    share = _mean_wounds(damage.pool, stop, softened, needed) / needed
    return chance * share - _VOID_PRICE * bool(attack.void)


@lru_cache(maxsize=1024)
def _mean_wounds(pool: Pool, stop: Stopping, softened: int, most: int) -> float:
    return sum(
        chance * min(max(wounds_from(total + pool.flat, stop).total - softened, 0), most)
        for total, chance in distribution(pool.dice).items()
    )


def focus_chances(fight: L5rFight, me: L5rFighter) -> tuple[float, float]:
    """That it strikes first, and that the other does, with what each has declared so far."""

    def leads(one: L5rFighter, other: L5rFighter) -> float:
        own, theirs, step = focus_request(fight, one).pool, focus_request(fight, other).pool, lead_step(fight, one)
        totals = distribution(theirs.dice).items()
        return sum(chance * reaches(own, total + theirs.flat + step) for total, chance in totals)

    other = opponent(fight, me.id)
    return leads(me, other), leads(other, me)


def duel_candidates(fight: L5rFight, me: L5rFighter) -> list[Candidate] | None:
    """None unless the open question is one that only a duel asks."""
    step, go_on = head_step(fight), Decline(who=me.id)
    if isinstance(step, AskStrike):
        return [_strike_candidate(me, *strike) for strike in rated_strikes(fight, me)]
    if isinstance(step, AskConcede):
        return [
            Candidate((go_on,), _with_chances(say("l5r.do.go_on"), fight, me), 1),
            Candidate((Yield(who=me.id),), say("l5r.do.concede"), 0, withdraws=True),
        ]
    if isinstance(step, OfferDuelBoost) and step.roll == "focus":
        boosted = _with_chances(say("analysis.l5r.boost_void"), fight, replace(me, boosts=("void",)))
        return [
            Candidate((Boost(who=me.id, boost="void"),), boosted, 1),
            Candidate((go_on,), _with_chances(say("analysis.l5r.no_boost"), fight, me), 0),
        ]
    return None


def _with_chances(choice: Message, fight: L5rFight, me: L5rFighter) -> Message:
    first, second = (min(max(round(chance, 2), 0.01), 0.99) for chance in focus_chances(fight, me))
    return say("analysis.l5r.focus_chances", choice=choice, first=first, second=second)


def _strike_candidate(me: L5rFighter, worth: float, attack: Attack) -> Candidate:
    extras = [say("analysis.l5r.with.center" if attack.center == "attack" else "analysis.l5r.with.center_damage")]
    if attack.feint:
        extras.append(say("analysis.l5r.with.feint"))
    if attack.increased_damage:
        extras.append(say("analysis.l5r.with.increased_damage", value=attack.increased_damage))
    if attack.void:
        extras.append(say(f"analysis.l5r.with.void_{attack.void}"))
    cost = say("analysis.l5r.void_left", points=me.void_points - 1) if attack.void else None
    return Candidate((attack,), say("analysis.l5r.duel_strike", extras=extras), worth, cost)
