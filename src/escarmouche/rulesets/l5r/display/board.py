"""An L5R fight as boards, reports and summaries show it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.notation import Amount
from escarmouche.engine.cards import Gauge, Looks, Numbers, Ranges, Stat, Tag, Tone, Turn
from escarmouche.engine.modifiers import Pool
from escarmouche.engine.state import Fighter
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r import initiative
from escarmouche.rulesets.l5r.actions.movement import metres_left, stride
from escarmouche.rulesets.l5r.display.effect_tags import effect_tags
from escarmouche.rulesets.l5r.model.equipment import entry_for
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import RINGS, Condition, L5rSheet
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import lone_stats, stats_of
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context, initiative_context
from escarmouche.rulesets.l5r.rolls.defenses import armor_tn, reduction, void_worth
from escarmouche.rulesets.l5r.rolls.numbers import pool_of
from escarmouche.rulesets.l5r.rolls.scopes import wound_penalty
from escarmouche.rulesets.l5r.rolls.scores import initiative as score_of
from escarmouche.rulesets.l5r.rolls.weapons import bow_range, ready_weapons, weapon_message
from escarmouche.rulesets.l5r.status.conditions import SHAKEN_OFF, next_recovery_tn
from escarmouche.rulesets.l5r.status.fear import fear_of, is_called_for, worst_fear
from escarmouche.rulesets.l5r.status.slots import ANY_RING, all_slots, slots_left
from escarmouche.rulesets.l5r.status.uses import daily_uses, full_void, kept_void
from escarmouche.rulesets.l5r.status.wounds import felt_track, update_wound_level
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.rounds import EndEffects, StartRound, enlist

PUBLIC_KEYS = ("stance", "level", "conditions", "weapon", "off_hand", "at")


def phase(fight: L5rFight) -> str:
    if any(isinstance(step, StartRound | EndEffects) for step in fight.agenda):
        return "l5r.phase.reactions"
    opening = not fight.round_begun and any(isinstance(step, initiative.RollInitiative) for step in fight.agenda)
    dueling = fight.duel and fight.duel.stage not in ("called", "over")
    return "l5r.phase.initiative" if opening and not dueling else "l5r.phase.turns"


def upcoming(fight: L5rFight) -> list[Turn]:
    first = initiative.current(fight)
    others = [who for who in fight.to_act if who != first and fight.fighters[who].status == "fighting"]
    return [Turn(who) for who in [first, *others] if who]


def waiting(fight: L5rFight) -> list[str]:
    offered = initiative.current(fight)
    return [who for who in initiative.waiting(fight) if who != offered]


def report(fight: L5rFight, fighter: L5rFighter) -> dict[str, Any]:
    return {
        "initiative": None if fighter.score is None else score_of(fight, fighter).total,
        "stance": fighter.stance,
        "armor_tn": armor_tn(fight, fighter).total,
        "wounds": fighter.wounds,
        "level": fighter.level,
        "conditions": list(fighter.conditions),
        "void_points": fighter.void_points,
        "weapon": fighter.held.name if fighter.held else None,
        "off_hand": fighter.off_hand.name if fighter.off_hand else None,
        "effects": sorted(
            {one.ability or one.name for one in fighter.effects if not (one.cause and one.cause.passive)}
        ),
        "slots": all_slots(fighter),
        "grappling": fighter.grappling and {"with": fighter.grappling.other, "control": fighter.grappling.control},
        **({"at": list(fighter.at)} if fighter.at else {}),
    }


def looks(fight: L5rFight, fighter: L5rFighter) -> Looks:
    return Looks(f"l5r.level.{fighter.level}", tuple(_visible_tags(fight, fighter)), fighter.at)


def _stance_tag(stance: str) -> Tag:
    tones: dict[str, Tone] = {"attack": "plain", "full_attack": "exposed"}
    return Tag(say(f"l5r.stance.{stance}"), rule=f"l5r.rule.{stance}", tone=tones.get(stance, "guarded"))


def _visible_tags(fight: L5rFight, fighter: L5rFighter) -> Iterator[Tag]:
    undecided = any(isinstance(step, ChooseStances) and fighter.id in step.who for step in fight.agenda)
    if fighter.status == "fighting" and not undecided:
        yield _stance_tag(fighter.stance)
    for weapon in filter(None, (fighter.held, fighter.off_hand)):
        yield Tag(weapon_message(weapon))
    for condition in fighter.conditions:
        label, ends = say(f"l5r.condition.{condition}"), _condition_end(fight, fighter, condition)
        yield Tag(label, ends, f"l5r.rule.{condition}", "plain" if condition == "mounted" else "hindered")
    if (hold := fighter.grappling) and not (other := fight.fighters[hold.other]).unseen:
        yield Tag(say("l5r.tag.holds" if hold.control else "l5r.tag.held", target=other.name), rule="l5r.rule.control")
    for guard, ward in fight.guards:
        if guard == fighter.id and not fight.fighters[ward].unseen:
            label = say("l5r.tag.guards", target=fight.fighters[ward].name)
            yield Tag(label, say("l5r.ends.next_turn"), "l5r.rule.guard")
    if fighter.casting:
        yield Tag(say("l5r.tag.casting", spell=fighter.casting.spell.name), rule="l5r.rule.spells")
    for kept in fighter.sustained:
        entry = fighter.sheet.spell_entries.get(kept.spell)
        yield Tag(say("l5r.tag.sustaining", spell=entry.shown if entry else kept.spell), rule="l5r.rule.sustained")


def _condition_end(fight: L5rFight, fighter: L5rFighter, condition: Condition) -> Message:
    if condition not in SHAKEN_OFF:
        return say(f"l5r.ends.{condition}")
    tn = next_recovery_tn(fight, fighter, condition)
    return say("l5r.ends.reactions") if tn is None else say("l5r.ends.earth_roll", tn=tn)


def numbers(fight: L5rFight, fighter: L5rFighter) -> Numbers:
    own, track = stats_of(fight, fighter), felt_track(fight, fighter)
    bands = tuple(replace(band, key=f"l5r.level.{band.key}") for band in track)
    gauges = [Gauge("l5r.key.wounds", fighter.wounds, track[-1].up_to, "wounds", bands)]
    if most := max(full_void(fighter), fighter.void_points):
        gauges.append(Gauge("l5r.key.void_points", fighter.void_points, most, "void_points"))
    stats = [Stat(say("l5r.stat.armor_tn"), armor_tn(fight, fighter))]
    if fighter.score is not None:
        stats.append(Stat(say("l5r.stat.initiative"), score_of(fight, fighter)))
    if wound_penalty(own).total:
        stats.append(Stat(say("l5r.stat.wound_penalty"), wound_penalty(own)))
    details = []
    for weapon in dict.fromkeys((*ready_weapons(fighter), *fighter.carried)):
        details.append(Stat(say("l5r.stat.attack", weapon=weapon.name), pool_of(attack_context(own, weapon))))
        details.append(Stat(say("l5r.stat.damage", weapon=weapon.name), pool_of(damage_context(own, weapon))))
    details.append(Stat(say("l5r.part.reduction"), reduction(own)))
    tags = tuple(_private_tags(fight, fighter))
    return Numbers(tuple(gauges), tuple(stats), tuple(details), tags, _ranges(fight, fighter) if fighter.at else None)


def _private_tags(fight: L5rFight, fighter: L5rFighter) -> Iterator[Tag]:
    yield from effect_tags(fight, fighter, [effect for effect in fighter.effects if not fear_of(effect)])
    yield from _fear_tags(fighter)
    this_round = say("common.ends.rounds", rounds=1)
    if fighter.center_ready:
        yield Tag(say("l5r.tag.center_ready"), this_round, "l5r.rule.center", "guarded")
    if fighter.soak:
        yield Tag(say("l5r.tag.soak", amount=fighter.soak), tone="guarded")
    if fighter.void_armor:
        yield Tag(say("l5r.tag.void_armor", worth=void_worth(lone_stats(fighter))), this_round, "l5r.rule.void")
    if fighter.sheet.known_spells:
        rings = [ring for ring in RINGS if any(spell.ring == ring for spell in fighter.sheet.known_spells)]
        slots = [say("l5r.tag.slot", ring=ring, left=slots_left(fighter, ring)) for ring in (*rings, ANY_RING)]
        yield Tag(say("l5r.tag.slots", slots=slots), rule="l5r.rule.spells")


def _fear_tags(fighter: L5rFighter) -> Iterator[Tag]:
    if fighter.sheet.fear:
        yield Tag(say("l5r.tag.fearsome", fear=fighter.sheet.fear), rule="l5r.rule.fear")
    if effect := worst_fear(fighter):
        ends = say("common.ends.gm" if is_called_for(effect) else "l5r.ends.fear")
        yield Tag(say("l5r.tag.afraid", dice=f"{fear_of(effect)}k0"), ends, "l5r.rule.fear", "hindered")


def _ranges(fight: L5rFight, fighter: L5rFighter) -> Ranges:
    left, weapon = metres_left(fight, fighter), ready_weapons(fighter)[0]
    reach = bow_range(fighter.sheet, weapon) if weapon.ranged else weapon.reach
    free, simple = (min(stride(fight, fighter, span), left) for span in ("free", "simple"))
    if fight.active == fighter.id:
        free, simple = free * ("move" not in fight.free_used), simple * (fight.simple_left > 0)
    return Ranges(free, simple, left, reach, CLOSE)


def current_sheet(fight: L5rFight, fighter: L5rFighter) -> L5rSheet:
    conjured = [effect.weapon for effect in fighter.effects if effect.conjured]
    own = (one for one in fighter.carried if not one.attack and one not in conjured)
    weapons = sorted(own, key=lambda weapon: weapon != fighter.held)
    empty_handed = ("unarmed",) if weapons and (not fighter.held or fighter.held in conjured) else ()
    full = all_slots(replace(fighter, slots_spent=()))
    return replace(
        fighter.sheet,
        name=fighter.name,
        id=fighter.id,
        side=fighter.side,
        count=None,
        weapons=(*empty_handed, *map(entry_for, weapons)),
        stance=fighter.stance,
        wounds=fighter.wounds,
        # What an ability gave past its maximum goes with the fight.
        void_points=kept_void(fighter),
        slots={slot: left for slot, left in all_slots(fighter).items() if left != full[slot]},
        spent=daily_uses(fighter),
        off_hand=fighter.off_hand and fighter.off_hand.name,
        conditions=tuple(one for one in fighter.conditions if one != "grappled"),
        at=fighter.at,
    )


def alone(setting: Setting, sheet: L5rSheet) -> tuple[L5rFight, L5rFighter]:
    """The sheet as an unhurt fighter in Attaque, in a fight of its own."""
    fighter = enlist(Fighter(id="", name=sheet.name, side="", sheet=sheet))
    fighter.stance, fighter.wounds, fighter.conditions = "attack", 0, sheet.innate_conditions
    fight = L5rFight(setting=setting, fighters={"": fighter})
    update_wound_level(fight, fighter)
    return fight, fighter


def summary(setting: Setting, sheet: L5rSheet) -> dict[str, Any]:
    fight, fighter = alone(setting, sheet)
    stats = stats_of(fight, fighter)
    return {
        "name": sheet.name,
        "rank": sheet.rank,
        "traits": {trait: rank for trait, rank in sheet.ranks.items() if trait not in RINGS},
        "rings": {ring: sheet.ranks[ring] for ring in RINGS},
        "void": sheet.full_void_points,
        "armor_tn": armor_tn(fight, fighter).total,
        "reduction": reduction(stats).total,
        "initiative": notation(pool_of(initiative_context(stats))),
        "wound_levels": [
            {"level": band.key, "up_to": band.up_to, "penalty": band.penalty} for band in felt_track(fight, fighter)
        ],
        "weapons": [
            {
                "name": weapon.name,
                "attack": notation(pool_of(attack_context(stats, weapon))),
                "damage": notation(pool_of(damage_context(stats, weapon))),
            }
            for weapon in (*(one for one in fighter.carried if not one.attack), *sheet.stat_attacks)
        ],
    }


def notation(pool: Pool) -> str:
    return str(Amount(pool.dice.rolled, pool.dice.kept, pool.flat))
