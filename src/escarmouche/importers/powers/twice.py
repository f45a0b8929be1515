"""People add their techniques into their totals, or write them as modifiers. Once carried, each counts once."""

import re

from msgspec.structs import replace

from escarmouche.dice.notation import Amount, parse_amount
from escarmouche.importers.common.l5r_draft import L5rDraft
from escarmouche.importers.common.totals import WORKED_OUT, difference, summary_of, unpowered
from escarmouche.importers.powers.names import is_named_in
from escarmouche.importers.powers.schools import schools_in
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.sheet import L5rSheet, SheetModifier

_OF_A_SCHOOL = re.compile(r"(?:(?:school|ecole|technique|tech|rank|rang|de|d|r?\d)(?:_|$))+")


def counted_once(draft: L5rDraft, sheet: L5rSheet) -> L5rSheet:
    if not sheet.powers:
        return sheet
    if "modifiers" not in draft.verbatim:
        sheet = _without_their_modifiers(draft, sheet)
    return _under_its_totals(draft, sheet)


def _without_their_modifiers(draft: L5rDraft, sheet: L5rSheet) -> L5rSheet:
    gains = _gains(replace(sheet, modifiers=())) if draft.modifier_names else {}
    draft.forget("optional_modifier", "tn_modifier", about=lambda args: _names_a_power(args["modifier"], sheet))
    kept: list[SheetModifier] = []
    dropped, doubtful = [], []
    for modifier in sheet.modifiers:
        name, given = modifier.name or "", gains.get(modifier.to, set())
        is_same, is_named = parse_amount(modifier.add) in given, draft.modifier_names.get(name)
        is_vague = is_named is False or (is_named and _OF_A_SCHOOL.fullmatch(words.folded(name)))
        if (is_named and _names_a_power(name, sheet)) or (is_vague and is_same):
            dropped.append(f"{name} ({modifier.add})")
            continue
        kept.append(modifier)
        doubtful += [f"{name} ({modifier.add})"] if (is_named and is_same) or (is_vague and given) else []
    draft.left_out("counted_once", dropped)
    draft.left_out("maybe_twice", doubtful)
    return replace(sheet, modifiers=tuple(kept))


def _names_a_power(name: str, sheet: L5rSheet) -> bool:
    """`Force de la Terre`, or `Kakita R1`."""
    school = schools_in(re.sub(r"(?i)\btech(?:nique)?s?\b", "", name))
    is_taught = len(school) == 1 and sheet.school and school[0].school == sheet.school
    return bool(is_taught) or any(is_named_in(id, name) for id in sheet.powers)


def _gains(sheet: L5rSheet) -> dict[str, set[Amount]]:
    """What its abilities add to each number, with one weapon or another."""
    high, low = summary_of(sheet), summary_of(unpowered(sheet))
    pairs = [(key, high[key], low[key]) for key in WORKED_OUT]
    for own, bare in zip(high["weapons"], low["weapons"], strict=True):
        pairs += [(key, own[key], bare[key]) for key in ("attack", "damage")]
    for at, (own, bare) in enumerate(zip(high["wound_levels"], low["wound_levels"], strict=False)):
        pairs.append(
            ("wound_penalty", own["penalty"], bare["penalty"])
            if at
            else ("wounds_per_level", own["up_to"], bare["up_to"])
        )
    gains: dict[str, set[Amount]] = {}
    for key, own, bare in pairs:
        gains.setdefault(key, set()).update({difference(own, bare)} - {Amount()})
    return gains


def _under_its_totals(draft: L5rDraft, sheet: L5rSheet) -> L5rSheet:
    """A fixed figure is a total. What the abilities add comes off it, unless it is plainly the Traits' alone."""
    if not (sheet.is_stat_block or sheet.reduction is not None):
        return sheet
    bare = unpowered(sheet)
    high, low = summary_of(sheet), summary_of(bare)
    usual = summary_of(replace(bare, **dict.fromkeys(WORKED_OUT), wound_levels=()))
    for key in WORKED_OUT:
        if (given := getattr(sheet, key)) is not None and key not in draft.verbatim and low[key] != usual[key]:
            lowered = _less(str(given), difference(high[key], low[key]))
            sheet = replace(sheet, **{key: lowered if key == "initiative" else int(lowered)})
    if sheet.attacks and "attacks" not in draft.verbatim:
        pools = zip(sheet.attacks, *(one["weapons"][-len(sheet.attacks) :] for one in (high, low)), strict=True)
        attacks = [
            replace(
                one, **{key: _less(getattr(one, key), difference(own[key], plain[key])) for key in ("attack", "damage")}
            )
            for one, own, plain in pools
        ]
        sheet = replace(sheet, attacks=tuple(attacks))
    return sheet


def _less(given: str, gain: Amount) -> str:
    left, had_dice = difference(given, gain), parse_amount(given).rolled
    is_sound = left.rolled >= left.kept >= 1 if had_dice else left.flat >= 0 and not (left.rolled or left.kept)
    return str(left) if is_sound and gain != Amount() else given
