"""Values under a label, which is what a roster's row and a pasted post both come down to."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from escarmouche.engine.ruleset import Ruleset
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import FIGURE, POOL, has_figure, items
from escarmouche.importers.common.l5r_draft import POWER_KEYS, L5rDraft, weapon_called
from escarmouche.importers.fields import attack_lists, gear, shido_gear, skill_lists, techniques, wound_lists
from escarmouche.reader import words
from escarmouche.reader.decoding import unreadable
from escarmouche.reader.reading import type_of
from escarmouche.rulesets.l5r.model import sheet as l5r
from escarmouche.rulesets.l5r.model.equipment import SKILLS
from escarmouche.rulesets.registry import RULESETS
from escarmouche.rulesets.shido import sheet as shido

TRAITS = {"l5r": l5r.TRAITS, "shido": shido.TRAITS}
_EXTRA_LABELS = {"l5r": (*SKILLS, *l5r.RING_TRAITS, "attack", "damage", "equipment"), "shido": tuple(shido_gear.PLACES)}
_ASIDE = re.compile(r"\([^()]*+\)\s*+$")
NOTHING = ("-", "–", "—", "−", "/", "n/a")
_SPENT = {"health": "damage", "reserve": "spent"}
_LISTS = {
    "l5r": (
        *("skills", "emphases", "weapons", "equipment", "attack", "attacks", "damage"),
        *("wounds", "wound_levels", "modifiers"),
    ),
    "shido": ("techniques", *shido_gear.PLACES, "equipment"),
}
_FREE_TEXT = ("name", "id", "side", "notes")


class Entry(NamedTuple):
    """`place` is how an error names it, beside its line."""

    label: str
    text: str
    line: int
    place: str


_NO_LABELS = ("morale", "leader", "saved_id")
"""On a sheet or in a spreadsheet, such a word means something else."""


@cache
def keys_of(rules: Ruleset) -> tuple[str, ...]:
    """The labels that tell a sheet and its game. L5R's powers are apart: a Shīdo fighter may have a school too."""
    apart = (*_NO_LABELS, *(POWER_KEYS if rules.name == "l5r" else ()))
    fields = (field.encode_name for field in type_of(rules.sheet).fields if field.encode_name not in apart)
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


def draft_of(
    rules: Ruleset,
    entries: Sequence[tuple[str, Entry]],
    line: int,
    expected: Iterable[str],
    *,
    lenient: bool = False,
    powers: bool = True,
    is_exported: bool = False,
) -> Draft:
    """Each entry comes with the key of its label. An `expected` Trait or rank that is missing is reported."""
    draft = L5rDraft(line, with_powers=powers) if rules.name == "l5r" else Draft(rules, line, with_powers=powers)
    draft.lenient, draft.is_exported = lenient, is_exported
    given: dict[str, Entry] = {}
    lists: dict[str, list[Entry]] = {key: [] for key in _LISTS[rules.name]}
    for key, entry in entries:
        if not entry.text.strip() or (key not in _FREE_TEXT and entry.text.strip().lower() in NOTHING):
            continue
        if key in lists:
            lists[key].append(entry)
        else:
            given[key] = entry
    if isinstance(draft, L5rDraft):
        _l5r(draft, given, lists)
    else:
        _shido(draft, given, lists)
    is_creature = "wound_levels" in draft.data or ("attacks" in draft.data and "skills" not in draft.data)
    basics = (*TRAITS[rules.name], *(() if is_creature else ("rank", "void")))
    if missing := [key for key in expected if key in basics and key not in given]:
        draft.warn("usual_values", keys=missing)
    draft.noted.update(given)
    for key, entry in given.items():
        # People write the player's name there as often as a yes.
        text = "true" if key == "player" and words.truth(entry.text) is None else entry.text
        draft.put(f"traits.{key}" if key in TRAITS[rules.name] else key, text, entry.line, entry.place)
    return draft


def _l5r(draft: L5rDraft, given: dict[str, Entry], lists: dict[str, list[Entry]]) -> None:
    """Takes out of `given` whatever is not simply a key of the sheet."""
    for ring, traits in l5r.RING_TRAITS.items():
        if entry := given.pop(ring, None):
            _ring(draft, ring, entry, [given.setdefault(trait, entry) for trait in traits])
    for trait in l5r.TRAITS:
        # The book gives mindless creatures a Ring of 0, which no sheet here can have.
        if draft.lenient and trait in given and given[trait].text == "0":
            given[trait] = given[trait]._replace(text="1")
            draft.warn("zero_trait", trait=trait)
    for key in SKILLS:
        if (entry := given.pop(key, None)) and skill_lists.has_rank(f"{key} {entry.text}"):
            skill_lists.read_skills(draft, f"{key} {entry.text}", entry.line, entry.place)
        elif entry:
            draft.put(f"skills.{key}", entry.text, entry.line, entry.place)
    for entry in lists["skills"]:
        skill_lists.read_skills(draft, entry.text, entry.line, entry.place)
    draft.emphases(item for entry in lists["emphases"] for item in items(entry.text))
    _arms(draft, lists)
    if (entry := given.pop("armor", None)) and draft.lenient and re.fullmatch(r"[1-9][0-9]", entry.text):
        given.setdefault("armor_tn", entry)
    elif entry:
        gear.l5r_armor(draft, entry.text, entry.line, entry.place)
    armed = "attacks" in draft.data and "skills" not in draft.data
    for entry in lists["equipment"]:
        gear.l5r_equipment(draft, entry.text, entry.line, entry.place, armed=armed)
    _wounds(draft, given, lists["wounds"], lists["wound_levels"])
    draft.left_out("modifiers", [item for entry in lists["modifiers"] for item in items(entry.text)])


def _ring(draft: Draft, ring: str, entry: Entry, traits: Sequence[Entry]) -> None:
    """A Ring gives its Traits where they are missing. Where they are not, they win."""
    lowest = min(words.number(trait.text) or 0 for trait in traits)
    if words.number(entry.text) not in (lowest, None):
        draft.warn("ring_differs", ring=ring, given=entry.text, value=lowest)


def _arms(draft: L5rDraft, lists: dict[str, list[Entry]]) -> None:
    """A weapon listed with two pools is an attack too. Pools with no name are those of the weapons, in order."""
    rows = [entry for entry in lists["weapons"] if _has_both_pools(entry.text)]
    attacks = [*lists["attack"], *lists["attacks"], *rows]
    strikes = attack_lists.strikes_in(
        draft, [(one.text, one.line) for one in attacks], [(one.text, one.line) for one in lists["damage"]]
    )
    listed = [(item, one) for one in lists["weapons"] if not _has_both_pools(one.text) for item in items(one.text)]
    for at, strike in enumerate(strikes):
        strike.name = strike.name or (POOL.split(listed[at][0])[0].strip(" (:") if at < len(listed) else "")
        strike.name = strike.name or attacks[0].label or "?"
    names = {words.squash(strike.name) for strike in strikes}
    in_rows = {row.line: row for row in rows}
    carried = [(item, entry) for item, entry in listed if words.squash(item) not in names or weapon_called(item)]
    carried += [(s.name, in_rows[s.line]) for s in strikes if s.line in in_rows and weapon_called(s.name)]
    for item, entry in sorted(carried, key=lambda pair: pair[1].line):
        gear.l5r_weapons(draft, item, entry.line, entry.place)
    if strikes:
        attack_lists.add_attacks(draft, strikes, ", ".join(one.place for one in (*attacks[:1], *lists["damage"][:1])))
        draft.noted.add("attack")


def _has_both_pools(text: str) -> bool:
    """`Katana 7k3 6k2`, and not `Katana 3k2, Yari 2k2`."""
    parts = items(text)
    if any(len(POOL.findall(part)) > 1 for part in parts):
        return True
    said = {
        words.resolve(word, ("attack", "damage")) for word in text[:300].replace("(", " ").replace(":", " ").split()
    }
    return len(POOL.findall(text)) == 2 and ("attack" in said or (len(parts) == 2 and bool(POOL.fullmatch(parts[1]))))


def _wounds(draft: L5rDraft, given: dict[str, Entry], wounds: Sequence[Entry], levels: Sequence[Entry]) -> None:
    """Under `Wounds`, people write the levels as often as the wounds taken."""
    wounds, levels = ([_without_remarks(draft, entry) for entry in entries] for entries in (wounds, levels))
    taken = [] if wound_lists.is_a_track(" ; ".join(entry.text for entry in wounds)) else wounds
    if not taken and len(wounds) > 1 and wounds[0].text == "0":
        wounds = wounds[1:]
    if listed := [*(() if taken else wounds), *levels]:
        text, first = " ; ".join(entry.text for entry in listed), listed[0]
        track = wound_lists.read_track(text if wound_lists.is_a_track(text) else f"{text}: dead")
        if track.levels and (wound_lists.is_a_track(text) or "attacks" in draft.data):
            draft.put("wound_levels", track.levels, first.line, first.place)
            if not wound_lists.is_a_track(text):
                draft.warn("dead_at", text=f"{first.label} {text}", wounds=track.figures[-1])
        elif has_figure(text):
            draft.noted_track = track.figures, f"{first.label} {text}", first.line
    for at, entry in enumerate(taken):
        figure = FIGURE.match(entry.text)
        if not draft.lenient:
            given["wounds"] = entry
            if "attacks" in draft.data and "wound_levels" not in draft.data and words.number(entry.text):
                draft.warn("wounds_or_death", wounds=entry.text)
        elif at or not figure or not figure[1].isdecimal() or has_figure(figure[3]):
            draft.unread(f"{entry.label} {entry.text}", entry.line)
        elif figure[1] != "0" and not figure[2] and "attacks" in draft.data and "wound_levels" not in draft.data:
            _wounds(draft, given, (), [entry._replace(text=figure[1])])
        elif figure[1] != "0":
            given["wounds"] = entry._replace(text=figure[1])
            draft.warn("wounds_taken", text=f"{entry.label} {entry.text}", wounds=int(figure[1]))
        elif figure[2]:
            draft.unread(f"{entry.label} {entry.text}", entry.line, reason="first_figure")


def _without_remarks(draft: Draft, entry: Entry) -> Entry:
    text, remarks = wound_lists.without_remarks(entry.text)
    for remark in remarks:
        draft.unread(remark, entry.line)
    return entry._replace(text=text.strip())


def _shido(draft: Draft, given: dict[str, Entry], lists: dict[str, list[Entry]]) -> None:
    for key, spent in _SPENT.items():
        # `20/35` is what is left, then the maximum.
        entry = given.get(key)
        if entry and (figure := FIGURE.match(entry.text.strip())) and figure[2] and not figure[3]:
            gone = int(figure[2]) - (words.number(figure[1]) or 0)
            given[key] = entry._replace(text=figure[2])
            given.setdefault(spent, entry._replace(text=f"{gone:g}"))
    techniques.read_techniques(draft, [(entry.text, entry.line, entry.place) for entry in lists["techniques"]])
    for key in (*shido_gear.PLACES, "equipment"):
        for entry in lists[key]:
            shido_gear.read_items(draft, key, entry.text, entry.line, entry.place)
