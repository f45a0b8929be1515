"""People note their Initiative, Armor TN and pools. Kept as given, those would make a stat block, and never change."""

from itertools import product
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.notation import Amount, parse_amount
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_ITEMS, choices_of
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.l5r_draft import L5rDraft, weapon_called
from escarmouche.rulesets.l5r.model.equipment import ARROWS, Weapon, off_hand_among, weapon_from
from escarmouche.rulesets.l5r.model.options import Options, Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet, SheetModifier, StatAttack, When
from escarmouche.rulesets.l5r.ruleset import L5R

WORKED_OUT = ("initiative", "armor_tn", "reduction")
_MULTIPLIERS = choices_of(Options)["wound_multiplier"]


def summary_of(sheet: L5rSheet) -> dict[str, Any]:
    return L5R.summary(L5R.setting(), sheet)


def unpowered(sheet: L5rSheet) -> L5rSheet:
    return replace(sheet, school=None, abilities=(), own_abilities=(), off_hand=None)


def difference(high: object, low: object) -> Amount:
    first, second = (one if isinstance(one, Amount) else parse_amount(str(one)) for one in (high, low))
    return Amount(first.rolled - second.rolled, first.kept - second.kept, first.flat - second.flat)


def without_totals(draft: Draft, sheet: L5rSheet) -> L5rSheet:
    """Only what the rules would not give stays on a character's sheet. A figure may count its abilities or not."""
    if isinstance(draft, L5rDraft) and draft.noted_track:
        _check_track(draft, sheet, *draft.noted_track)
    if "attack" in draft.noted:
        for attack in sheet.attacks:
            sheet = _with_one_weapon(draft, sheet, attack)
    noted = {key: getattr(sheet, key) for key in WORKED_OUT if key in draft.noted and getattr(sheet, key) is not None}
    if not noted or sheet.attacks or sheet.wound_levels:
        return sheet
    bare = replace(sheet, **dict.fromkeys(noted))
    totals, plain = summary_of(bare), summary_of(unpowered(bare))
    differing = {key: value for key, value in noted.items() if value not in (totals[key], plain[key])}
    for key, value in differing.items():
        draft.warn("total_differs", what=key, given=str(value), value=str(totals[key]))
    return replace(bare, **differing, void=bare.ranks["void"]) if differing else bare


def _check_track(draft: L5rDraft, sheet: L5rSheet, figures: list[int], text: str, line: int) -> None:
    for multiplier, counted in product(_MULTIPLIERS, (sheet, unpowered(sheet))):
        setting = Setting(options=Options(wound_multiplier=multiplier))
        usual = [level["up_to"] for level in L5R.summary(setting, counted)["wound_levels"]]
        if len(figures) >= len(usual) - 1 and figures == usual[: len(figures)]:
            draft.wound_multiplier(multiplier)
            return
    draft.unread(text, line, reason="track")


def _with_one_weapon(draft: Draft, sheet: L5rSheet, attack: StatAttack) -> L5rSheet:
    """Pools noted for a weapon that is carried: a character keeps the weapon, and a creature the pools."""
    weapons = [weapon_from(entry) for entry in sheet.weapons]
    kind = weapon_called(attack.name)
    at = next((at for at, w in enumerate(weapons) if fold(w.name) == fold(attack.name) or kind == w.kind != ""), None)
    if at is None:
        return sheet
    bare = replace(sheet, attacks=tuple(other for other in sheet.attacks if other is not attack))
    if not sheet.wound_levels and len(sheet.modifiers) < MAX_ITEMS - 2:
        given = {"attack": attack.attack, "damage": attack.damage}
        if attack.damage == (weapons[at].damage or ARROWS[sheet.arrows].damage):
            del given["damage"]  # The weapon's rating, without Strength.
        usual, plain = _pools(bare, at), _pools(unpowered(bare), at)
        given = {to: pool for to, pool in given.items() if pool != plain[to] or pool == usual[to]}
        differing = {to: pool for to, pool in given.items() if pool != usual[to]}
        mended = replace(
            bare, modifiers=(*bare.modifiers, *(_gap(weapons[at], to, differing[to], usual[to]) for to in differing))
        )
        is_skilled = weapons[at].skill in sheet.skills
        if not differing or (is_skilled and given.items() <= _pools(mended, at).items()):
            for to, pool in differing.items():
                draft.warn("pool_differs", weapon=attack.name, what=to, given=pool, value=usual[to])
            if attack.action == "simple" and sheet.attack_action != "simple" and not sheet.school:
                draft.left_out("simple_attacks", [attack.name])
            return mended
    left = (*sheet.weapons[:at], *sheet.weapons[at + 1 :])
    if sheet.off_hand and not off_hand_among([weapon_from(one) for one in left], sheet.off_hand):
        draft.warn("off_hand", weapon=sheet.off_hand)
        sheet = replace(sheet, off_hand=None)
    return replace(sheet, weapons=left)


def _pools(sheet: L5rSheet, at: int) -> dict[str, str]:
    return dict(summary_of(sheet)["weapons"][at])


def _gap(weapon: Weapon, to: str, given: str, usual: str) -> SheetModifier:
    return SheetModifier(to=to, add=str(difference(given, usual)), when=When(weapon=weapon.name))
