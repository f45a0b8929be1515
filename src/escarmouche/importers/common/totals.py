"""People note their Initiative, Armor TN and pools. Kept as given, those would make a stat block, and never change."""

from msgspec.structs import replace

from escarmouche.dice.notation import Amount, parse_amount
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_ITEMS, choices_of
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.l5r_draft import L5rDraft, weapon_called
from escarmouche.rulesets.l5r.model.equipment import ARROWS, Weapon, weapon_from
from escarmouche.rulesets.l5r.model.options import Options, Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet, SheetModifier, StatAttack, When
from escarmouche.rulesets.l5r.ruleset import L5R

_WORKED_OUT = ("initiative", "armor_tn", "reduction")
_MULTIPLIERS = choices_of(Options)["wound_multiplier"]


def without_totals(draft: Draft, sheet: L5rSheet) -> L5rSheet:
    """Only what the rules would not give stays on a character's sheet."""
    if isinstance(draft, L5rDraft) and draft.noted_track:
        _check_track(draft, sheet, *draft.noted_track)
    if "attack" in draft.noted:
        for attack in sheet.attacks:
            sheet = _with_one_weapon(draft, sheet, attack)
    noted = {key: getattr(sheet, key) for key in _WORKED_OUT if key in draft.noted and getattr(sheet, key) is not None}
    if not noted or sheet.attacks or sheet.wound_levels:
        return sheet
    bare = replace(sheet, **dict.fromkeys(noted))
    totals = draft.rules.summary(draft.rules.setting(), bare)
    differing = {key: value for key, value in noted.items() if value != totals[key]}
    for key, value in differing.items():
        draft.warn("total_differs", what=key, given=str(value), value=str(totals[key]))
    return replace(bare, **differing, void=bare.ranks["void"]) if differing else bare


def _check_track(draft: L5rDraft, sheet: L5rSheet, figures: list[int], text: str, line: int) -> None:
    for multiplier in _MULTIPLIERS:
        setting = Setting(options=Options(wound_multiplier=multiplier))
        usual = [level["up_to"] for level in L5R.summary(setting, sheet)["wound_levels"]]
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
        usual = _pools(draft, bare, at)
        differing = {to: pool for to, pool in given.items() if pool != usual[to]}
        mended = replace(
            bare, modifiers=(*bare.modifiers, *(_gap(weapons[at], to, differing[to], usual[to]) for to in differing))
        )
        is_skilled = weapons[at].skill in sheet.skills
        if not differing or (is_skilled and given.items() <= _pools(draft, mended, at).items()):
            for to, pool in differing.items():
                draft.warn("pool_differs", weapon=attack.name, what=to, given=pool, value=usual[to])
            return mended
    return replace(sheet, weapons=(*sheet.weapons[:at], *sheet.weapons[at + 1 :]))


def _pools(draft: Draft, sheet: L5rSheet, at: int) -> dict[str, str]:
    return dict(draft.rules.summary(draft.rules.setting(), sheet)["weapons"][at])


def _gap(weapon: Weapon, to: str, given: str, usual: str) -> SheetModifier:
    high, low = parse_amount(given), parse_amount(usual)
    gap = Amount(high.rolled - low.rolled, high.kept - low.kept, high.flat - low.flat)
    return SheetModifier(to=to, add=str(gap), when=When(weapon=weapon.name))
