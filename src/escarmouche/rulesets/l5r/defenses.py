"""Armor TN and Reduction (F2, K3, and what stances, Guards and conditions do to them)."""

from functools import lru_cache

from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.rulesets.l5r.form import CACHE_SIZE, Form, form_of
from escarmouche.rulesets.l5r.state import CLOSE, L5rFight, L5rFighter, within

_BASE = Modifier("l5r.part.base", "F2", 5, rank=5)


def armor_tn(fight: L5rFight, fighter: L5rFighter, ranged: bool = False, armor_factor: int = 1) -> Tally:
    """`armor_factor` is how many times the armour counts against the weapon that strikes."""
    form = form_of(fight, fighter)
    guarding, guarded = guard_ties(fight, fighter) if fight.guards else (False, False)
    return armor_tn_of(form, fighter.evasion, fighter.void_armor, guarding, guarded, ranged, armor_factor)


def guard_ties(fight: L5rFight, fighter: L5rFighter) -> tuple[bool, bool]:
    """Whether it is guarding someone, and whether it is guarded (M1)."""
    guarding = guarded = False
    for guard, ward in fight.guards:
        if fighter.id in (guard, ward) and within(fight.fighters[guard].at, fight.fighters[ward].at, CLOSE):
            guarding |= guard == fighter.id
            guarded |= ward == fighter.id
    return guarding, guarded


@lru_cache(maxsize=CACHE_SIZE)
def reduction(form: Form) -> Tally:
    if not form.setting.options.reduction:
        return tally([])
    sheet = form.sheet
    if sheet.reduction is None:
        own = Modifier("l5r.part.armor", "K3", sheet.worn.reduction)
    else:
        own = Modifier("l5r.part.stat_block", "F3", sheet.reduction)
    return tally([own, *form.bonuses("reduction")], at_least=0, rule="K3")


@lru_cache(maxsize=CACHE_SIZE)
def armor_tn_of(
    form: Form, evasion: int | None, void: bool, guarding: bool, guarded: bool, ranged: bool, armor_factor: int
) -> Tally:
    worn = form.sheet.worn
    bonus = worn.tn + (worn.mounted_bonus if form.mounted else 0)
    armor = Modifier("l5r.part.armor", "F2", bonus)
    against_weapon = Modifier("l5r.part.against_weapon", "armor", bonus * (armor_factor - 1))
    helpless = tally([_BASE, armor, against_weapon])
    if form.level in ("out", "dead"):
        return helpless
    parts = [
        *_starting_parts(form, armor),
        against_weapon,
        *_stance_parts(form, evasion),
        *([] if ranged else form.condition_parts("prone", flat=-10)),
        Modifier("l5r.level.down", "W3", -10 if form.level == "down" else 0),
        Modifier("l5r.part.guarded", "M1", 10 if guarded else 0),
        Modifier("l5r.part.guarding", "M1", -5 if guarding else 0),
        Modifier("l5r.part.void_point", "V3", 10 if void else 0),
        *form.bonuses("armor_tn"),
    ]
    total = tally(parts, at_least=5, rule="F2")
    if "stunned" in form.conditions and helpless.total < total.total:
        return tally([*total.parts, *form.condition_parts("stunned", flat=helpless.total - total.total)])
    return total


def _starting_parts(form: Form, armor: Modifier) -> list[Modifier]:
    reflexes = form.sheet.ranks["reflexes"]
    if "blinded" in form.conditions:
        return [_BASE, Modifier("l5r.part.blind_reflexes", "blinded", reflexes), armor]
    if form.sheet.armor_tn is not None:
        return [Modifier("l5r.part.stat_block", "F3", form.sheet.armor_tn, rank=form.sheet.armor_tn)]
    return [_BASE, Modifier("l5r.part.reflexes", "F2", 5 * reflexes), armor]


def _stance_parts(form: Form, evasion: int | None) -> list[Modifier]:
    ranks = form.sheet.ranks
    mastery = Modifier("l5r.part.defense_mastery", "K5", 3 if form.masters("defense", 5) else 0)
    if form.stance == "full_attack":
        return [Modifier("l5r.stance.full_attack", "S2", -10)]
    if form.stance == "defense":
        air = Modifier("l5r.ring.air", "S3", ranks["air"])
        return [air, Modifier("l5r.skill.defense", "S3", form.skill("defense")), mastery]
    if form.stance == "full_defense":
        rolled = max(evasion or 0, 0)
        if form.setting.options.full_defense == "half":
            roll = Modifier("l5r.part.half_evasion", "S4", (rolled + 1) // 2)
        else:
            roll = Modifier("l5r.part.evasion", "S4", rolled)
        return [roll, Modifier("l5r.ring.earth", "S4", ranks["earth"]), mastery]
    return []
