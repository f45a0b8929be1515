"""Values under a label, which is what a roster's row and a pasted post both come down to."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from escarmouche.engine.ruleset import Ruleset
from escarmouche.files import words
from escarmouche.files.decoding import unreadable
from escarmouche.files.importers import gear
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.samurai import Samurai
from escarmouche.files.reading import type_of
from escarmouche.rulesets.l5r import sheet as l5r
from escarmouche.rulesets.l5r.equipment import SKILLS
from escarmouche.rulesets.registry import RULESETS
from escarmouche.rulesets.shido import sheet as shido

TRAITS = {"l5r": l5r.TRAITS, "shido": shido.TRAITS}
_EXTRA_LABELS = {"l5r": (*SKILLS, *l5r.RING_TRAITS, "attack", "damage"), "shido": tuple(gear.SHIDO_PLACES)}
_ASIDE = re.compile(r"\s*\([^()]*\)\s*$")
_NOTHING = ("-", "–", "—", "−", "/", "n/a")
_FREE_TEXT = ("name", "id", "side", "notes")


class Entry(NamedTuple):
    """`place` is how a fault names it, beside its line."""

    label: str
    text: str
    line: int
    place: str


@cache
def keys_of(rules: Ruleset) -> tuple[str, ...]:
    fields = (field.encode_name for field in type_of(rules.sheet).fields)
    return (*fields, *TRAITS[rules.name], *_EXTRA_LABELS[rules.name], "rules", "more")


@lru_cache(maxsize=4096)
def key_of(label: str, rules: Ruleset) -> str | None:
    """`Force (FOR)` is `strength`."""
    if len(label) > 100:
        return None
    return words.resolve(label, keys_of(rules)) or words.resolve(_ASIDE.sub("", label), keys_of(rules))


def is_label(label: str) -> bool:
    return any(key_of(label, rules) for rules in RULESETS.values())


def rules_for(labels: Iterable[str], wanted: Ruleset | None, source: str, line: int | None) -> Ruleset:
    """The rules that know more of these labels. Force, Agilité and Endurance are in both, and so tell nothing."""
    distinct = set(labels)
    known = {rules: sum(key_of(label, rules) is not None for label in distinct) for rules in RULESETS.values()}
    best = [rules for rules, count in known.items() if count == max(known.values())]
    if wanted in best:
        return wanted
    if len(best) > 1:
        raise unreadable(source, "imports.which_rules", line)
    return best[0]


def draft_of(rules: Ruleset, entries: Sequence[tuple[str, Entry]], line: int, expected: Iterable[str]) -> Draft:
    """Each entry comes with the key that its label stands for. An `expected` Trait or rank that is missing is told."""
    given = {
        key: entry
        for key, entry in entries
        if entry.text.strip() and (key in _FREE_TEXT or entry.text.strip().lower() not in _NOTHING)
    }
    draft = Samurai(line) if rules.name == "l5r" else Draft(rules, line)
    if "name" in given:
        draft.put("name", given["name"].text)
    if isinstance(draft, Samurai):
        _l5r(draft, given)
    else:
        _shido(draft, given)
    basics = (*TRAITS[rules.name], "rank", "void")
    if missing := [key for key in expected if key in basics and key not in given]:
        draft.warn("usual_values", keys=missing)
    draft.noted.update(given)
    for key, entry in given.items():
        # People write the player's name there as often as a yes.
        text = "true" if key == "player" and words.truth(entry.text) is None else entry.text
        draft.put(f"traits.{key}" if key in TRAITS[rules.name] else key, text, entry.line, entry.place)
    return draft


def _l5r(draft: Samurai, given: dict[str, Entry]) -> None:
    """Takes out of `given` whatever is not simply a key of the sheet."""
    for ring, traits in l5r.RING_TRAITS.items():
        if entry := given.pop(ring, None):
            _ring(draft, ring, entry, [given.setdefault(trait, entry) for trait in traits])
    for key in (*SKILLS, "skills"):
        if entry := given.pop(key, None):
            for item in gear.items(entry.text) if key == "skills" else [f"{key} : {entry.text}"]:
                gear.skill(draft, item, entry.line, entry.place)
    if entry := given.pop("emphases", None):
        draft.emphases(gear.items(entry.text))
    weapons, attack, damage = (given.pop(key, None) for key in ("weapons", "attack", "damage"))
    if attack and damage and not (weapons and gear.all_in_catalogue(weapons.text)):
        pools = {"name": (weapons.text if weapons else attack.label), "attack": attack.text, "damage": damage.text}
        draft.add("attacks", pools, attack.line, f"{attack.place}, {damage.place}")
    else:
        draft.left_out("worked_out", [entry.label for entry in (attack, damage) if entry])
        for item in gear.items(weapons.text) if weapons else ():
            assert weapons
            gear.l5r_weapon(draft, item, weapons.line, weapons.place)
    if entry := given.pop("armor", None):
        gear.l5r_armor(draft, entry.text, entry.line, entry.place)
    for key in ("spells", "modifiers", "attacks", "wound_levels"):
        if entry := given.pop(key, None):
            draft.left_out("spells" if key == "spells" else "modifiers", gear.items(entry.text))


def _ring(draft: Draft, ring: str, entry: Entry, traits: Sequence[Entry]) -> None:
    """A Ring gives its Traits where they are missing. Where they are not, they win."""
    lowest = min(words.number(trait.text) or 0 for trait in traits)
    if words.number(entry.text) != lowest and entry not in traits:
        draft.warn("ring_differs", ring=ring, given=entry.text, value=lowest)


def _shido(draft: Draft, given: dict[str, Entry]) -> None:
    if entry := given.pop("techniques", None):
        for item in gear.items(entry.text):
            gear.technique(draft, item, entry.line, entry.place)
    for key in (*gear.SHIDO_PLACES, "equipment"):
        if entry := given.pop(key, None):
            for item in gear.items(entry.text):
                gear.shido_item(draft, key, item, entry.line, entry.place)
