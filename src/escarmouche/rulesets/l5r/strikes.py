"""The numbers of an attack: its pool, its TN, its damage (K1 to K5, M2 to M6)."""

from functools import lru_cache
from math import ceil

from msgspec import Struct

from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.engine.names import fold
from escarmouche.rulesets.l5r.equipment import ARROWS, WEAPONS, Weapon
from escarmouche.rulesets.l5r.form import CACHE_SIZE, Form
from escarmouche.rulesets.l5r.pools import dice_part
from escarmouche.rulesets.l5r.raises import RAISE, raise_part
from escarmouche.rulesets.l5r.sheet import L5rSheet
from escarmouche.rulesets.l5r.state import CLOSE, SLACK

FEINT_RAISES = 2
DISARM_RAISES = 3
EXTRA_ATTACK_RAISES = 5
RANGE_STEP = 15
POINT_BLANK = -1


class Manoeuvres(Struct, frozen=True, cache_hash=True):
    """The raises declared for each."""

    increased_damage: int = 0
    feint: int = 0
    knockdown: int = 0
    disarm: int = 0
    throw_far: int = 0
    extra_attack: int = 0

    @property
    def raises(self) -> int:
        return self.increased_damage + self.feint + self.knockdown + self.disarm + self.throw_far + self.extra_attack


_RULES = {
    "increased_damage": "M2",
    "feint": "M3",
    "knockdown": "M4",
    "disarm": "M5",
    "throw_far": "M5",
    "extra_attack": "M6",
}


def knockdown_raises(target: Form) -> int:
    return 4 if target.sheet.legs >= 4 and not target.mounted else 2


def is_skilled(form: Form, weapon: Weapon) -> bool:
    return weapon.attack is not None or form.skill(weapon.skill) > 0


def takes_void(weapon: Weapon) -> bool:
    """Whether a Void Point may go on its damage (V2)."""
    return weapon.kind == "katana"


def armor_factor(sheet: L5rSheet, weapon: Weapon) -> int:
    """How many times the target's armour counts against it."""
    if weapon.range is not None:
        return ARROWS[sheet.arrows].armor_factor
    return 2 if weapon.skill == "staves" else 1


def bow_range(sheet: L5rSheet, weapon: Weapon) -> float:
    return (weapon.range or 0) * ARROWS[sheet.arrows].range_factor


def longest_reach(sheet: L5rSheet, weapon: Weapon) -> float:
    return 2 * bow_range(sheet, weapon) if weapon.ranged else weapon.reach


def range_band(sheet: L5rSheet, weapon: Weapon, metres: float | None) -> int:
    """POINT_BLANK, 0 within range, or the number of stretches of 15 m begun past it (K4)."""
    if metres is None or weapon.range is None:
        return 0
    if metres <= CLOSE + SLACK:
        return POINT_BLANK
    return max(ceil((metres - bow_range(sheet, weapon) - SLACK) / RANGE_STEP), 0)


@lru_cache(maxsize=CACHE_SIZE)
def attack_pool(
    form: Form,
    weapon: Weapon,
    on_rider: bool = False,
    band: int = 0,
    bonus: str | None = None,
    boosts: tuple[str, ...] = (),
) -> Pool:
    trait = _attack_trait(weapon)
    if weapon.attack is None:
        parts = form.skill_parts(weapon.skill, trait)
    else:
        parts = [dice_part("l5r.part.stat_block", "F3", weapon.attack, weapon.name)]
    if form.stance == "full_attack":
        parts.append(Modifier("l5r.stance.full_attack", "S2", 0, 2, 1))
    blind = -3 if weapon.ranged else -1
    parts += [
        *form.dazed_parts(),
        *form.condition_parts("blinded", rolled=blind, kept=blind),
        *form.condition_parts("prone", rolled=-2),
        *form.condition_parts("mounted", rolled=0 if on_rider else 1),
        Modifier("l5r.part.point_blank", "K4", -10 if band == POINT_BLANK else 0),
        Modifier("l5r.part.long_range", "K4", 0, -max(band, 0)),
        *form.footing_parts(trait),
        *form.bonuses("attack", weapon),
        dice_part("common.part.gm_bonus", "GM", bonus or "0"),
    ]
    skilled = is_skilled(form, weapon)
    emphasis = any(map(weapon.is_called, form.sheet.emphases))
    return form.pool(parts, boosts, explode=10 if skilled else 0, emphasis=emphasis)


@lru_cache(maxsize=CACHE_SIZE)
def free_raises(form: Form, weapon: Weapon, knockdown: bool) -> int:
    if not is_skilled(form, weapon):
        return 0
    mastery = knockdown and weapon.skill == "heavy_weapons" and form.masters("heavy_weapons", 5)
    return max(sum(part.flat for part in form.bonuses("free_raises", weapon)), 0) + mastery


@lru_cache(maxsize=CACHE_SIZE)
def attack_tn(form: Form, weapon: Weapon, armor_tn: int, manoeuvres: Manoeuvres, tn_bonus: int) -> Tally:
    rest = _beyond_armor(form, weapon, manoeuvres, tn_bonus)
    return Tally(armor_tn + rest.total, (Modifier("l5r.part.armor_tn", "F2", armor_tn, rank=armor_tn), *rest.parts))


@lru_cache(maxsize=CACHE_SIZE)
def _beyond_armor(form: Form, weapon: Weapon, manoeuvres: Manoeuvres, tn_bonus: int) -> Tally:
    awkward_bow = weapon.kind in (("yumi", "han-kyu") if form.mounted else ("dai-kyu",))
    parts = [
        *(raise_part(f"l5r.arg.{name}", rule, getattr(manoeuvres, name)) for name, rule in _RULES.items()),
        raise_part("l5r.part.free_raises", "D7", -free_raises(form, weapon, manoeuvres.knockdown > 0)),
        form.wound_part(),
        *form.defensive_parts(),
        *form.fatigue_parts(),
        *form.armor_drawback_parts(weapon.skill, _attack_trait(weapon)),
        Modifier("l5r.part.bow_mounted" if form.mounted else "l5r.part.bow_on_foot", "K4", 10 if awkward_bow else 0),
        Modifier("l5r.arg.tn_bonus", "GM", tn_bonus),
    ]
    return tally(parts)


def feint_threshold(tn: Tally, margin: str) -> int:
    """`tn` comes from `attack_tn`, whose first part is the Armor TN."""
    return tn.total if margin == "final_tn" else tn.parts[0].flat + RAISE * FEINT_RAISES


def feint_bonus(total: int, tn: Tally, margin: str, rank: int) -> int:
    return min(max((total - feint_threshold(tn, margin)) // 2, 0), 5 * rank)


@lru_cache(maxsize=CACHE_SIZE)
def damage_pool(
    form: Form,
    weapon: Weapon,
    increased: int = 0,
    feint: int = 0,
    disarm: bool = False,
    pull: bool = False,
    boosts: tuple[str, ...] = (),
) -> Pool:
    parts = [Modifier("l5r.arg.disarm", "M5", 0, 2, 1)] if disarm else _weapon_parts(form, weapon)
    parts += [
        Modifier("l5r.arg.increased_damage", "M2", 0, increased),
        Modifier("l5r.arg.feint", "M3", feint),
        *form.bonuses("damage", weapon),
    ]
    on_nines = not disarm and weapon.skill in ("kenjutsu", "heavy_weapons") and form.masters(weapon.skill, 7)
    return form.pool(parts, boosts, explode=9 if on_nines else 10, low=pull)


def reduction_ignored(form: Form, weapon: Weapon) -> int:
    return 2 if weapon.skill == "heavy_weapons" and form.masters("heavy_weapons", 3) else 0


def weapon_label(weapon: Weapon) -> tuple[str, str]:
    """Its catalogue key, and the name that the user gave it, if any."""
    stock = weapon.attack is None and weapon.name in WEAPONS
    return f"l5r.weapon.{weapon.kind or fold(weapon.name)}", "" if stock else weapon.name


def _attack_trait(weapon: Weapon) -> str:
    return "reflexes" if weapon.ranged else "agility"


def _weapon_parts(form: Form, weapon: Weapon) -> list[Modifier]:
    key, name = weapon_label(weapon)
    if weapon.damage is None or (weapon.ranged and form.sheet.arrows != "willow-leaf"):
        rating = dice_part(f"l5r.arrow.{form.sheet.arrows}", "K4", ARROWS[form.sheet.arrows].damage)
    else:
        rating = dice_part(key, "K2", weapon.damage, name)
    if weapon.attack is not None:
        return [rating]
    strength = form.sheet.ranks["strength"]
    if weapon.strength is not None and weapon.strength < strength:
        arm = Modifier("l5r.part.bow_strength", "K4", 0, weapon.strength)
    else:
        arm = Modifier("l5r.trait.strength", "K2", 0, strength)
    rolled = weapon.skill in ("kenjutsu", "jiujutsu") and form.masters(weapon.skill, 3)
    kept = weapon.skill == "jiujutsu" and form.masters("jiujutsu", 7)
    return [rating, arm, Modifier("l5r.part.mastery", "K5", 0, int(rolled), int(kept))]
