"""The compendium, and the entries that a sheet can hold: techniques, kata, kiho, advantages, powers and spells."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from escarmouche.abilities.entries import Activation, Entry, Number
from escarmouche.abilities.evaluation import WORDS, Values
from escarmouche.abilities.language import Words, Written, listed
from escarmouche.engine.names import fold
from escarmouche.engine.schema import SHORT_LIST, Name, PositiveRank, Rank, term
from escarmouche.rulesets.l5r import data

RINGS = ("air", "earth", "fire", "water", "void")
Ring = Annotated[str, term("ring", RINGS)]
_FOLDER = Path(data.__file__).parent
_KINDS = {
    **dict.fromkeys(("bushi", "shugenja", "other_schools"), "technique"),
    **{"kata": "kata", "kiho": "kiho", "tattoos": "tattoo", "advantages": "advantage"},
    **{"disadvantages": "disadvantage", "powers": "power", "spells": "spell"},
}
KINDS = tuple(dict.fromkeys(_KINDS.values()))
NAMES: dict[str, dict[str, list[str]]] = tomllib.loads((_FOLDER / "names.toml").read_text(encoding="utf-8"))
SCHOOLS, ABILITIES, SPELLS = (tuple(NAMES[section]) for section in ("school", "ability", "spell"))
ACTIVE = "active"


@cache
def spellings(section: str) -> dict[str, str]:
    """Where a technique and a later entry have one name, the later one has it: a school gives its own techniques."""
    return {fold(name): id for id, names in NAMES[section].items() for name in names}


def _id_of(section: str) -> Meta:
    return term(section, NAMES[section], spellings=lambda: spellings(section))


School = Annotated[str, _id_of("school")]
AbilityId = Annotated[str, _id_of("ability")]
SpellId = Annotated[str, _id_of("spell")]
AbilityValue = Number | Name | Annotated[tuple[Name, ...], SHORT_LIST] | Annotated[dict[Name, Number], SHORT_LIST]


class Steps(Written, frozen=True, kw_only=True):
    """The raises that each step of a spell costs. One that is left out is not on offer."""

    stronger: PositiveRank | None = None
    longer: PositiveRank | None = None
    target: PositiveRank | None = None


class Magic(Activation, frozen=True, kw_only=True):
    """A spell. With no `target` it is its caster's own. One that is `hostile` is mostly cast on a foe."""

    ring: Ring
    mastery: Annotated[int, Meta(ge=1, le=10)] = 1
    keywords: Words = ()
    sustained: bool = False
    hostile: bool = False
    raises: Steps = Steps()
    most_targets: PositiveRank | None = None
    most_longer: Rank | None = None

    @property
    def is_maho(self) -> bool:
        return "maho" in map(fold, listed(self.keywords))

    @property
    def harms(self) -> bool:
        return self.hostile or any(one.do in ("damage", "wound") and one.who == "other" for one in self.then)


class Power(Entry, frozen=True, kw_only=True):
    """Its owner always has its `tags` and its `conditions`, and for it a weapon `counts_as` having a tag.

    The rules, tick, use and question of one with a `spell` belong to whoever bears that spell's effect.
    """

    tags: Words = ()
    conditions: Words = ()
    counts_as: Annotated[dict[Name, Name], SHORT_LIST] = {}
    spell: Magic | None = None

    def __hash__(self) -> int:
        return hash(self.key)

    def activations(self) -> Iterator[tuple[str, Activation]]:
        yield from super().activations()
        if self.spell:
            yield "spell", self.spell


class Owned(NamedTuple):
    """An entry as one fighter has it. One that is `running` was used before the fight."""

    entry: Power
    values: Values
    running: bool = False


class Leaning(msgspec.Struct, frozen=True):
    """A school allows no affinity for the Ring that it has `barred`."""

    affinity: str | None = None
    deficiency: str | None = None
    barred: str | None = None


@cache
def compendium() -> Mapping[str, Power]:
    """It is read when first needed, so a fight without any of it starts no slower."""
    return {
        id: replace(entry, id=id, kind=kind)
        for file, kind in _KINDS.items()
        for id, entry in _load(f"compendium/{file}", dict[str, Power]).items()
    }


@cache
def leaning(school: str) -> Leaning:
    found: Leaning = _load("schools", dict[str, Leaning]).get(school, Leaning())
    return found


def techniques(school: str, school_rank: int) -> list[str]:
    return [id for rank in range(1, school_rank + 1) if (id := f"{school}_{rank}") in NAMES["ability"]]


def is_called(entry: Entry, name: str) -> bool:
    return fold(name) in (entry.key, *map(fold, names_of(entry.key)))


def names_of(key: str) -> list[str]:
    return NAMES["ability"].get(key) or NAMES["spell"].get(key) or []


def owned(entry: Power, value: AbilityValue | Literal["active"] | None = None) -> Owned:
    values: dict[str, Any] = {"value": entry.value, **{f"value.{name}": one for name, one in entry.values.items()}}
    if isinstance(value, dict):
        values |= {f"value.{fold(name)}": one for name, one in value.items()}
    elif isinstance(value, int):
        values["value"] = value
    elif chosen := entry.chosen if value in (None, ACTIVE) else value:
        values[WORDS] = tuple(map(fold, listed(chosen)))
    return Owned(entry, values, value == ACTIVE or entry.active)


def _load(name: str, kind: Any) -> Any:
    return msgspec.yaml.decode((_FOLDER / f"{name}.yaml").read_bytes(), type=kind)
