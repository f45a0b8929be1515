"""A Shīdo fight as boards, reports and summaries show it."""

from typing import Any

from msgspec.structs import replace

from escarmouche.engine.cards import Gauge, Looks, Numbers, Stat, Tag, Turn
from escarmouche.engine.state import Fighter
from escarmouche.messages import say
from escarmouche.rulesets.shido.clash import RollClash
from escarmouche.rulesets.shido.descriptions import effect_tag
from escarmouche.rulesets.shido.lost_actions import is_thrown, to_be_played
from escarmouche.rulesets.shido.options import Setting
from escarmouche.rulesets.shido.powers.terms import ability_uses_left
from escarmouche.rulesets.shido.reactions import ChooseReaction, ChooseReactions
from escarmouche.rulesets.shido.rolls import trait
from escarmouche.rulesets.shido.rounds import enlist
from escarmouche.rulesets.shido.sheet import TRAITS, ShidoSheet
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.sweeps import RollSweep
from escarmouche.rulesets.shido.techniques import uses_left
from escarmouche.rulesets.shido.turn_order import RollTiebreaks, still_held

PUBLIC_KEYS = ("out", "level")
_PHASES: dict[type, str] = {
    ChooseReaction: "reaction",
    ChooseReactions: "reaction",
    RollClash: "resolution",
    RollSweep: "resolution",
    RollTiebreaks: "initiative",
}
_ON_THE_CARD = ("strength", "agility", "endurance", "mastery")


def phase(fight: ShidoFight) -> str:
    return f"shido.phase.{_PHASES.get(type(fight.agenda[-1]), 'action') if fight.agenda else 'action'}"


def upcoming(fight: ShidoFight) -> list[Turn]:
    slots = (fight.acting and still_held(fight, fight.acting), *to_be_played(fight))
    return [Turn(slot.who, slot.partner, slot.nth, slot.extra) for slot in slots if slot]


def health_word(fighter: ShidoFighter) -> str:
    """The game has no wound levels; these words are for players who may not know a foe's numbers."""
    share = fighter.health / fighter.sheet.full_health
    thresholds = (("unhurt", 1.0), ("scratched", 0.75), ("wounded", 0.5), ("badly_wounded", 0.25))
    return next((word for word, least in thresholds if share >= least), "failing" if share else "out")


def report(fight: ShidoFight, fighter: ShidoFighter) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        "health": fighter.health,
        "reserve": fighter.reserve,
        "out": fighter.status == "out",
        "level": health_word(fighter),
        "traits": {name: trait(fight, fighter, name).total for name in TRAITS},
        "effects": sorted(effect.name for effect in fighter.effects),
        "prepared": fighter.prepared,
        "uses": {
            **{
                one.shown: ability_uses_left(fight, fighter, one) for one in sheet.own_abilities if one.uses is not None
            },
            **{one.name: uses_left(fighter.used, one) for one in sheet.techniques if one.uses},
        },
    }


def looks(fight: ShidoFight, fighter: ShidoFighter) -> Looks:
    gear = tuple(Tag(say("common.verbatim", text=item.name)) for item in fighter.in_use if item.place)
    thrown = Tag(say("shido.tag.thrown"), rule="shido.rule.throw", tone="hindered")
    return Looks(f"shido.level.{health_word(fighter)}", (*gear, *[thrown] * is_thrown(fight, fighter)))


def numbers(fight: ShidoFight, fighter: ShidoFighter) -> Numbers:
    sheet = fighter.sheet
    gauges = [Gauge("shido.key.health", fighter.health, sheet.full_health, "damage")]
    if sheet.full_reserve:
        gauges.append(Gauge("shido.key.reserve", fighter.reserve, sheet.full_reserve, "spent"))
    stats = tuple(Stat(say(f"shido.short.{name}"), trait(fight, fighter, name)) for name in _ON_THE_CARD)
    details = tuple(
        Stat(say(f"shido.trait.{name}"), trait(fight, fighter, name)) for name in TRAITS if name not in _ON_THE_CARD
    )
    prepared = Tag(say("shido.tag.prepared", bonus=fighter.prepared), rule="shido.rule.prepare", tone="guarded")
    tags = (*map(effect_tag, fighter.effects), *[prepared] * bool(fighter.prepared))
    return Numbers(tuple(gauges), stats, details, tags)


def current_sheet(fight: ShidoFight, fighter: ShidoFighter) -> ShidoSheet:
    return replace(
        fighter.sheet,
        name=fighter.name,
        id=fighter.id,
        side=fighter.side,
        count=None,
        damage=fighter.damage,
        spent=fighter.spent,
        equipment=tuple(
            replace(item, worn=index in fighter.worn) for index, item in enumerate(fighter.sheet.equipment)
        ),
    )


def alone(setting: Setting, sheet: ShidoSheet) -> tuple[ShidoFight, ShidoFighter]:
    """A sheet's fighter, in a first round of its own."""
    fighter = enlist(Fighter(id="", name=sheet.name, side="", sheet=sheet))
    return ShidoFight(setting=setting, fighters={"": fighter}, round=1, gifted=bool(sheet.own_abilities)), fighter


def summary(setting: Setting, sheet: ShidoSheet) -> dict[str, Any]:
    fight, fighter = alone(setting, sheet)
    return {
        "name": sheet.name,
        "traits": {name: trait(fight, fighter, name).total for name in TRAITS},
        "health": sheet.full_health,
        "reserve": sheet.full_reserve,
    }
