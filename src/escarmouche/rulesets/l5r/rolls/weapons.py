"""What a weapon can do in a given hand: how far it reaches, and how armour counts against it (K4)."""

from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from escarmouche.abilities.queries import permission
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import (
    ARROWS,
    KNIFE_THROW,
    THROWN_DAMAGE,
    THROWS,
    UNARMED,
    WEAPONS,
    Style,
    Weapon,
)
from escarmouche.rulesets.l5r.model.powers import SPELLS
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import CLOSE, SLACK, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.scopes import scope_of

RANGE_STEP = 15
POINT_BLANK = -1


def takes_void(weapon: Weapon) -> bool:
    """Whether a Void Point may go on its damage (V2)."""
    return weapon.kind == "katana"


def armor_factor(character: L5rCharacter, weapon: Weapon) -> int:
    """How many times the target's armour counts against it."""
    if weapon.range is not None and weapon.is_bow:
        return ARROWS[character.arrows].armor_factor
    return 2 if weapon.skill == "staves" else 0 if "grapple" in weapon.style else 1


def bow_range(character: L5rCharacter, weapon: Weapon) -> float:
    return (weapon.range or 0) * (ARROWS[character.arrows].range_factor if weapon.is_bow else 1)


def longest_reach(character: L5rCharacter, weapon: Weapon) -> float:
    return (1 + weapon.is_bow) * bow_range(character, weapon) if weapon.ranged else weapon.reach


def range_band(character: L5rCharacter, weapon: Weapon, metres: float | None) -> int:
    """POINT_BLANK, 0 within range, or the number of stretches of 15 m begun past it (K4)."""
    if metres is None or weapon.range is None:
        return 0
    if metres <= CLOSE + SLACK:
        return POINT_BLANK
    return max(ceil((metres - bow_range(character, weapon) - SLACK) / RANGE_STEP), 0)


def weapon_label(weapon: Weapon) -> tuple[str, str]:
    """Its catalogue key, and the name that the user gave it, if any."""
    if weapon.name in SPELLS:
        return f"powers.name.{weapon.name}", ""
    stock = weapon.attack is None and weapon.name in WEAPONS
    return f"l5r.weapon.{weapon.kind or fold(weapon.name)}", "" if stock else weapon.name


def ready_weapons(fighter: L5rFighter) -> tuple[Weapon, ...]:
    """What it can strike with now, the usual one first."""
    character, held = fighter.sheet, fighter.held
    attacks = character.stat_attacks
    if character.held_attacks:
        attacks = tuple(one for one in attacks if one in fighter.carried or one not in character.held_attacks)
    natural = attacks or (UNARMED,)
    if fighter.effects:
        natural = (
            *(one.weapon for one in fighter.effects if one.conjured and one.weapon and one.weapon.attack),
            *natural,
        )
    return (held, *natural) if held and held not in attacks else natural


def longest_throw(weapon: Weapon) -> float | None:
    """H3."""
    return (
        None if weapon.attack or weapon.ranged else KNIFE_THROW if weapon.skill == "knives" else THROWS.get(weapon.kind)
    )


@lru_cache(maxsize=1024)
def styled(weapon: Weapon, style: Style) -> Weapon:
    """The weapon as it is used in one attack."""
    if style == "thrown":
        stock = weapon.kind in WEAPONS and weapon.damage == WEAPONS[weapon.kind].damage
        damage = THROWN_DAMAGE.get(weapon.kind, weapon.damage) if stock else weapon.damage
        weapon = replace(weapon, range=longest_throw(weapon) or KNIFE_THROW, damage=damage)
    return replace(weapon, style=(*weapon.style, style))


def needs_both_hands(stats: Stats, weapon: Weapon) -> bool:
    """H1."""
    big = weapon.is_bow or weapon.two_handed
    return big and not permission(scope_of(Context(stats, "draw", weapon=weapon)), "one_hand")


def weapon_message(weapon: Weapon) -> Message:
    return say("l5r.named_weapon", weapon=weapon.name)
