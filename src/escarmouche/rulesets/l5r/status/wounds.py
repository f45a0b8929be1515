"""Wounds and wound levels (W1 to W4), and what a wound does to a casting (P3)."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from escarmouche.abilities.entries import ENTRY
from escarmouche.abilities.formulas import Name
from escarmouche.abilities.queries import ignoring, line
from escarmouche.abilities.rulebook import Element, Label
from escarmouche.engine.cards import Band
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value, meets
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.engine.state import Status
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.common.fighters import set_status
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import DISTRACTION, Blow, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, may_have, stats_of
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, stat, wound_penalty
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.status.conditions import end_guard, remove_condition
from escarmouche.rulesets.l5r.status.fear import calm
from escarmouche.rulesets.l5r.status.uses import spend_use

_CONSCIOUS = {"healthy": 0, "nicked": 3, "grazed": 5, "hurt": 10, "injured": 15, "crippled": 20}
PENALTIES = {**_CONSCIOUS, "down": 30, "out": 0}
_FALLEN: dict[str, Status] = {"out": "out", "dead": "dead"}


def wound_track(fight: L5rFight, fighter: L5rFighter) -> tuple[Band, ...]:
    """Its levels, each keyed by its name. Past the last it is dead."""
    return track_of(stats_of(fight, fighter))


def felt_track(fight: L5rFight, fighter: L5rFighter) -> tuple[Band, ...]:
    """The same, with the penalty that each level would really give, once its abilities and effects have their say."""

    def felt(band: Band) -> int:
        there = replace(fighter, wounds=band.up_to, level=band.key, level_penalty=band.penalty)
        return 0 if band.key == "out" else wound_penalty(stats_of(fight, there)).total

    return tuple(replace(band, penalty=felt(band)) for band in wound_track(fight, fighter))


@lru_cache(maxsize=CACHE_SIZE)
def track_of(stats: Stats) -> tuple[Band, ...]:
    each, first = stat(stats, "wounds_per_level", 0), stat(stats, "healthy_wounds", 0)
    earth = max(stat(stats, "wounds_earth", stats.ranks["earth"]), 1)
    track = _track(stats.character, earth, stats.setting.options.wound_multiplier, each, first)
    if not _ignores(stats, "out"):
        return track
    return tuple(
        Band("crippled", band.up_to, _CONSCIOUS["crippled"]) if band.key in ("down", "out") else band for band in track
    )


def _ignores(stats: Stats, what: str) -> Element | None:
    return ignoring(scope_of(Context(stats, "wounds_per_level")), what) if stats.rules.ignoring else None


@lru_cache(maxsize=1024)
def _track(character: L5rCharacter, earth: int, multiplier: int, each: int, first: int) -> tuple[Band, ...]:
    """`each` widens every level, and `first` the first alone."""
    if character.wound_levels:
        levels = [(_level_reached(level.penalty), level.up_to, level.penalty) for level in character.wound_levels]
    else:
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
    stats = stats_of(fight, fighter)
    if "least_wounds" in stats.rules.stats:
        fighter.wounds = max(fighter.wounds, stat(stats, "least_wounds", 0))
    level, fighter.level_penalty = _level_at(stats, fighter.wounds)
    fallen = _FALLEN.get(level)
    if level != fighter.level:
        fighter.level = level
        if not fallen:
            fight.tell("l5r.fact.level", fighter.id, level=level)
    if fallen or fighter.yielded or fighter.status != "fighting":
        set_status(fight, fighter, fallen)
    if fighter.status != "fighting":
        end_guard(fight, fighter)
        fighter.casting, fighter.sustained = None, ()
        if fighter.sheet.fear:
            calm(fight)
        if fighter.grappling:
            remove_condition(fight, fighter, "grappled")


@lru_cache(maxsize=2 * CACHE_SIZE)
def _level_at(stats: Stats, wounds: int) -> tuple[str, int]:
    track = track_of(stats)
    band = next((band for band in track if wounds <= band.up_to), track[-1] if _ignores(stats, "death") else None)
    return (band.key, band.penalty) if band else ("dead", 0)


def wound(
    fight: L5rFight, fighter: L5rFighter, wounds: Tally, source: str | None = None, blow: Blow | None = None
) -> int:
    """Return those that it really takes."""
    special = has_own_rules(fighter)
    if fighter.soak or (special and may_have(fighter, "killing_blow")):
        wounds = _spared(fight, fighter, wounds)
    amount = wounds.total
    fighter.wounds += amount
    if not fight.silent:
        key = "l5r.fact.wounded" if amount else "l5r.fact.unhurt"
        args: dict[str, Value] = {"amount": amount, "total": fighter.wounds}
        fight.facts.append(Fact(key, fighter.id, None, args, None, wounds, source=source, harm=amount))
    update_wound_level(fight, fighter)
    if fight.duel and amount:
        fight.duel = fight.duel.after_wound(source, fighter.id, fighter.level in _FALLEN)
    if amount and fighter.sustained and amount > stats_of(fight, fighter).ranks["earth"]:
        for kept in fighter.sustained:
            fight.then(
                offer_boosts((fighter.id,), "concentration"), RollToSustain(fighter.id, kept.spell, kept.mastery)
            )
    if amount and fighter.casting:
        step = RollConcentration(fighter.id, amount, blow.distraction if blow else DISTRACTION)
        fight.then(offer_boosts((fighter.id,), "concentration"), step)
    if amount and special:
        announce(fight, "wounded", fighter, source, amount, weapon=blow.weapon if blow else None)
    return amount


def _spared(fight: L5rFight, fighter: L5rFighter, wounds: Tally) -> Tally:
    """What is soaked up, and what would kill one whose time has not come."""
    if soaked := min(fighter.soak, wounds.total):
        fighter.soak -= soaked
        label = _soaking(fighter)
        wounds = tally([*wounds.parts, Modifier(label.key, label.cites, -soaked, name=label.name)])
    stats = stats_of(fight, fighter)
    excess = fighter.wounds + wounds.total - track_of(stats)[-1].up_to
    if not 0 < excess <= wounds.total or _ignores(stats, "death"):
        return wounds
    for subject, rule in stats.rules.ignoring:
        if subject == Name("killing_blow") and spend_use(fight, fighter, rule.label.entry):
            return tally([*wounds.parts, line(rule, -excess)])
    return wounds


def _soaking(fighter: L5rFighter) -> Label:
    """Its own ability that soaks wounds, if it has one."""
    for owned in fighter.sheet.powers.values():
        if any(outcome.do == "soak" for rule in owned.entry.rules for outcome in rule.then):
            return owned.entry.label
    return Label("l5r.part.soaked", ENTRY)


def heal(fight: L5rFight, fighter: L5rFighter, amount: int) -> None:
    least = stat(stats_of(fight, fighter), "least_wounds", 0)
    healed = max(min(amount, fighter.wounds - least), 0)
    fighter.wounds -= healed
    if healed:
        fight.tell("l5r.fact.healed", fighter.id, amount=healed, total=fighter.wounds)
    else:  # The care is seen, and there is no figure to give.
        fight.tell("l5r.fact.healed_veiled", fighter.id)
    update_wound_level(fight, fighter)
    if healed:
        announce(fight, "healed", fighter, amount=healed)


class RollToSustain(AgainstTn, frozen=True, tag="roll_to_sustain"):
    spell: str
    mastery: int

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        caster, tn = fight.fighters[self.who], (base_tn("P5", 20 + 5 * self.mastery),)
        return (roll_request(caster, Context(stats_of(fight, caster), "concentration", trait="willpower", tn=tn)),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        caster, (roll,) = fight.fighters[self.who], rolls
        record(fight, "l5r.fact.concentrates" if roll.succeeds else "l5r.fact.lets_go", roll)
        if not roll.succeeds:
            caster.sustained = tuple(kept for kept in caster.sustained if kept.spell != self.spell)


class RollConcentration(Chance, frozen=True, tag="roll_concentration"):
    who: str
    wounds: int
    base: int = DISTRACTION

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].casting is not None

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        caster = fight.fighters[self.who]
        tn = (base_tn("P3", self.base), Modifier("l5r.part.wounds_taken", "P3", self.wounds))
        return (roll_request(caster, Context(stats_of(fight, caster), "concentration", trait="willpower", tn=tn)),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return meets(requests[0], totals[0])

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        caster, (roll,) = fight.fighters[self.who], rolls
        record(fight, "l5r.fact.concentrates" if roll.succeeds else "l5r.fact.distracted", roll)
        if not roll.succeeds and caster.casting:
            slots = list(caster.slots_spent)
            if caster.casting.slot in slots:
                slots.remove(caster.casting.slot)
            caster.slots_spent, caster.casting = tuple(slots), None
