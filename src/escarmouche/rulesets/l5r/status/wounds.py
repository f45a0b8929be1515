"""Wounds and wound levels (W1 to W4), and what a wound does to a casting (P3)."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.cards import Band
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value, meets
from escarmouche.engine.modifiers import Modifier, Tally
from escarmouche.engine.state import Status
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.common.fighters import set_status
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.vocabulary import scope_of
from escarmouche.rulesets.l5r.status.conditions import end_guard
from escarmouche.rulesets.l5r.status.events import announce

_CONSCIOUS = {"healthy": 0, "nicked": 3, "grazed": 5, "hurt": 10, "injured": 15, "crippled": 20}
PENALTIES = {**_CONSCIOUS, "down": 30, "out": 0}
_FALLEN: dict[str, Status] = {"out": "out", "dead": "dead"}


def wound_track(fight: L5rFight, fighter: L5rFighter) -> tuple[Band, ...]:
    """Its levels, each keyed by its name. Past the last it is dead."""
    return track_of(stats_of(fight, fighter))


@lru_cache(maxsize=CACHE_SIZE)
def track_of(stats: Stats) -> tuple[Band, ...]:
    scope = scope_of(Context(stats, "wounds_per_level"))
    each, first = (int(adjusted(scope, stat, 0)) for stat in ("wounds_per_level", "healthy_wounds"))
    return _track(stats.character, stats.setting.options.wound_multiplier, each, first)


@lru_cache(maxsize=1024)
def _track(character: L5rCharacter, multiplier: int, each: int, first: int) -> tuple[Band, ...]:
    """`each` widens every level, and `first` the first alone."""
    if character.wound_levels:
        levels = [(_level_reached(level.penalty), level.up_to, level.penalty) for level in character.wound_levels]
    else:
        earth = character.ranks["earth"]
        levels = [(name, earth * (5 + multiplier * n), penalty) for n, (name, penalty) in enumerate(PENALTIES.items())]
    return tuple(
        Band(name, max(up_to + first + each * n, n), penalty)
        for n, (name, up_to, penalty) in enumerate(levels, start=1)
    )


def _level_reached(penalty: int) -> str:
    """F3."""
    return [name for name, threshold in _CONSCIOUS.items() if threshold <= penalty][-1]


def update_wound_level(fight: L5rFight, fighter: L5rFighter) -> None:
    """Bring its level and status in line with its wounds."""
    level, fighter.level_penalty = _level_at(stats_of(fight, fighter), fighter.wounds)
    fallen = _FALLEN.get(level)
    if level != fighter.level:
        fighter.level = level
        if not fallen:
            fight.tell("l5r.fact.level", fighter.id, level=level)
    if fallen or fighter.yielded or fighter.status != "fighting":
        set_status(fight, fighter, fallen)
    if fighter.status != "fighting":
        end_guard(fight, fighter)
        fighter.casting = None


@lru_cache(maxsize=2 * CACHE_SIZE)
def _level_at(stats: Stats, wounds: int) -> tuple[str, int]:
    return next(((band.key, band.penalty) for band in track_of(stats) if wounds <= band.up_to), ("dead", 0))


def wound(fight: L5rFight, fighter: L5rFighter, wounds: Tally, source: str | None = None, chain: int = 0) -> None:
    amount = wounds.total
    fighter.wounds += amount
    if not fight.silent:
        key = "l5r.fact.wounded" if amount else "l5r.fact.unhurt"
        args: dict[str, Value] = {"amount": amount, "total": fighter.wounds}
        fight.facts.append(Fact(key, fighter.id, None, args, None, wounds, source=source, harm=amount))
    update_wound_level(fight, fighter)
    if amount and fighter.casting:
        fight.then(offer_boosts((fighter.id,), "concentration"), RollConcentration(fighter.id, amount))
    if amount:
        announce(fight, "wounded", fighter, source, amount, chain)


def heal(fight: L5rFight, fighter: L5rFighter, amount: int) -> None:
    healed = min(max(amount, 0), fighter.wounds)
    fighter.wounds -= healed
    fight.tell("l5r.fact.healed", fighter.id, amount=healed, total=fighter.wounds)
    update_wound_level(fight, fighter)


class RollConcentration(Chance, frozen=True, tag="roll_concentration"):
    who: str
    wounds: int

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].casting is not None

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        caster = fight.fighters[self.who]
        tn = (base_tn("P3", 5), Modifier("l5r.part.wounds_taken", "P3", self.wounds))
        return (roll_request(caster, Context(stats_of(fight, caster), "concentration", trait="willpower", tn=tn)),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return meets(requests[0], totals[0])

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        caster, (roll,) = fight.fighters[self.who], rolls
        record(fight, "l5r.fact.concentrates" if roll.succeeds else "l5r.fact.distracted", roll)
        if not roll.succeeds and caster.casting:
            slots = list(caster.slots_spent)
            slots.remove(caster.casting.slot)
            caster.slots_spent, caster.casting = tuple(slots), None
