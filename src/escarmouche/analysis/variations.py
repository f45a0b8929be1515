"""An encounter as odds, advice and the simulator take it: its position, and its variations."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.engine.state import Fight
from escarmouche.messages import Refused, Unreadable, say
from escarmouche.play.scripts import open_encounter
from escarmouche.play.session import Session
from escarmouche.reader import words
from escarmouche.reader.encounter import Encounter, encounter_data, read_encounter
from escarmouche.rulesets.common.fighters import name_fighters

MAX_VARIATIONS = 200
SCRIPT_SEED = 0
"""A script's own rolls are the same in every study of it, unless a seed is given."""
_RANGE = re.compile(r"(-?[0-9]{1,6}) *\.\.+ *(-?[0-9]{1,6})")


def after_script(encounter: Encounter, seed: int | None = None, *, stop_before_last: bool = False) -> Session:
    """A line that is refused raises `Refused`."""
    session = open_encounter(encounter, SCRIPT_SEED if seed is None else seed, stop_before_last=stop_before_last)
    if refused := session.refused:
        raise Refused(say("analysis.refusal.script_refused", line=refused.line, reason=refused.message))
    return session


def fight_to_simulate(encounter: Encounter) -> Fight[Any]:
    """Where its script ends. With no script, stances and Initiative are still to come, so each fight has its own."""
    if encounter.script:
        return after_script(encounter).state
    return encounter.rules.open(encounter.setting, encounter.fighters)


def variations(encounter: Encounter, asked: Sequence[str]) -> list[tuple[str, Encounter]]:
    """Every combination of texts such as `bandit.count=2..6`, each with its label."""
    axes = [_axis(text) for text in asked]
    if (count := prod(len(values) for _, values in axes)) > MAX_VARIATIONS:
        raise Unreadable(say("analysis.fault.vary_too_many", count=count, limit=MAX_VARIATIONS))
    found = []
    for values in product(*(values for _, values in axes)):
        changes = [(path, str(value)) for (path, _), value in zip(axes, values, strict=True)]
        variant = encounter
        for path, value in changes:
            variant = varied(variant, path, value)
        found.append((" ".join(f"{path}={value}" for path, value in changes), variant))
    return found


def varied(encounter: Encounter, path: str, value: object) -> Encounter:
    """With one key changed: `options.KEY`, `FIGHTER.KEY`, `FIGHTER.traits.KEY`, or one such as `terrain`."""
    data = encounter_data(encounter if encounter.script else replace(encounter, dice={}))
    head, *rest = (word.strip() for word in path.split("."))
    bases: dict[str, Any] = {}
    if not rest:
        data[_key(head, data)] = value
    elif words.resolve(head, ("options",)) and len(rest) == 1:
        data["options"][_key(rest[0], data["options"])] = value
    else:
        for key in reversed(rest):
            value = {key: value}
        assert isinstance(value, dict)
        # Overriding through `from` reads French keys, and merges traits and skills.
        for index in sheets_called(encounter, head):
            bases[f"#{index}"] = data["fighters"][index]
            data["fighters"][index] = {"from": f"#{index}", **value}
    return read_encounter(data, source=path, library=lambda _rules, name: bases.get(name))


def fights_by_count(encounter: Encounter, name: str) -> Callable[[int], Fight[Any]]:
    """For the search of a fair fight: the encounter with any number of one fighter, before any script."""
    sheets_called(encounter, name)
    bare = replace(encounter, script=(), live=False)
    return lambda count: fight_to_simulate(varied(bare, f"{fold(name)}.count", count))


def sheets_called(encounter: Encounter, name: str) -> list[int]:
    """The places in the encounter of the fighter with this id or name or, failing that, of all those of this side."""
    fighters, sheets, wanted = name_fighters(encounter.fighters), encounter.fighters, fold(name)
    own = {one.sheet for one in fighters if wanted == fold(one.id) and one.group is None}
    own = own or {sheet for sheet in sheets if wanted in (fold(sheet.name), fold(sheet.id or ""))}
    own = own or {one.sheet for one in fighters if wanted == fold(one.side)}
    if not own:
        names = [sheet.id or sheet.name for sheet in sheets[:20]]
        raise Unreadable(say("analysis.fault.vary_unknown", name=words.shown(name), names=names))
    return [index for index, sheet in enumerate(sheets) if sheet in own]


def _key(word: str, keys: Iterable[str]) -> str:
    """An unknown word is left as it is, for the reader to say so."""
    return words.resolve(word, tuple(keys)) or word


def _axis(text: str) -> tuple[str, Sequence[object]]:
    path, _, listed = (part.strip() for part in text.partition("="))
    values: Sequence[object] = [value.strip() for value in listed.split(",")]
    if ends := _RANGE.fullmatch(listed):
        values = range(int(ends[1]), int(ends[2]) + 1)
    if not values or values[0] == "" or values[-1] == "" or not all(path.split(".")):
        raise Unreadable(say("analysis.fault.vary_form", text=words.shown(text)))
    return path, values


def own_summary(rules: Ruleset, setting: Any, sheet: Sheet) -> dict[str, Any]:
    """The values that follow from a sheet's own ranks, with no bonus from what it carries."""
    return rules.summary(setting, sheet.without(*rules.forms.sheet.bonus_keys))
