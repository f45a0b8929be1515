"""What a GM may vary in a prepared fight, as lists to pick from."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import inspect as types
from msgspec.structs import replace

from escarmouche.analysis.fairness import Fairness, fair_counts
from escarmouche.analysis.playout import DEFAULT_TACTIC
from escarmouche.analysis.variations import fights_by_count, own_summary, varied
from escarmouche.engine.temper import TACTICS
from escarmouche.reader.encounter import Encounter
from escarmouche.reader.reading import type_of
from escarmouche.rulesets.common.fighters import name_fighters
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import key_label

OPTIONS = "options"
VARIED = "varied-fighter"
"""The id given to the sheet being varied: its name may be another's too."""
_OFFERED, _SUGGESTED = 10, 5


class Variation(NamedTuple):
    """`values` gives the name of each, by the text that stands for it. `current` is one of those texts, or blank."""

    label: str
    values: dict[str, str]
    current: str

    @property
    def suggested(self) -> list[str]:
        """A few, around the present one."""
        texts = list(self.values)
        place = texts.index(self.current) if self.current in texts else 0
        first = max(min(place - _SUGGESTED // 2, len(texts) - _SUGGESTED), 0)
        return texts[first : first + _SUGGESTED]


def subjects(encounter: Encounter, t: Translator) -> dict[str, str]:
    """Each sheet by its place, the GM's first, and then the options."""
    sheets = sorted(enumerate(encounter.fighters), key=lambda entry: (entry[1].player, not entry[1].count))
    return {str(place): sheet.name for place, sheet in sheets} | {OPTIONS: t("charts.compare.options")}


def variations(encounter: Encounter, subject: str, t: Translator) -> dict[str, Variation]:
    found = _option_variations(encounter, t) if subject == OPTIONS else _sheet_variations(encounter, int(subject), t)
    return {key: variation for key, variation in found if len(variation.values) > 1}


def singled_out(encounter: Encounter, subject: str) -> Encounter:
    """From its start, with that sheet called `VARIED`. A script is left out: it may name fighters who are gone."""
    sheets = list(encounter.fighters)
    if subject != OPTIONS:
        sheet = sheets[int(subject)]
        side = next(one.side for one in name_fighters(sheets) if one.sheet is sheet)
        sheets[int(subject)] = replace(sheet, id=VARIED, side=side)
    return replace(encounter, fighters=tuple(sheets), script=(), dice={}, live=False)


def variant(encounter: Encounter, subject: str, key: str, value: str) -> Encounter:
    return varied(singled_out(encounter, subject), f"{OPTIONS if subject == OPTIONS else VARIED}.{key}", value)


def _option_variations(encounter: Encounter, t: Translator) -> Iterator[tuple[str, Variation]]:
    for field in type_of(encounter.rules.options).fields:
        words, current = f"{encounter.rules.name}.option.{field.name}", getattr(encounter.setting.options, field.name)
        yield field.name, _variation(t, t(f"{words}.label"), field.type, current, words)


def _sheet_variations(encounter: Encounter, place: int, t: Translator) -> Iterator[tuple[str, Variation]]:
    rules, sheet = encounter.rules, encounter.fighters[place]
    kinds = {field.name: field.type for field in type_of(rules.sheet).fields}
    foes = encounter.setting.foes
    tactics = TACTICS[foes] if foes and not sheet.player else DEFAULT_TACTIC
    implied = {"count": 1, "arrives": 1, "tactics": tactics} | own_summary(rules, encounter.setting, sheet)
    for key, prefix, step, if_given in rules.forms.sheet.varied:
        if if_given and getattr(sheet, key) is None:
            continue
        kind, own = kinds[key], getattr(sheet, key)
        if isinstance(kind := _first(kind), types.DictType):
            for name, rank in (implied.get(key, {}) | own).items():
                label = t.term(f"{rules.name}.{key.removesuffix('s')}", name)
                if "." not in name:
                    yield f"{key}.{name}", _variation(t, label, kind.value_type, rank)
        else:
            current, words = implied.get(key) if own is None else own, prefix or f"{rules.name}.{key}"
            yield key, _variation(t, key_label(t, key), kind, current, words, step)


def _first(kind: Any) -> Any:
    """Of a union, its usual kind."""
    kind = kind.types[0] if isinstance(kind, types.UnionType) else kind
    return kind.type if isinstance(kind, types.Metadata) and isinstance(kind.type, types.DictType) else kind


def _variation(t: Translator, label: str, kind: Any, current: object, words: str = "", step: int = 1) -> Variation:
    values = _values(_first(kind), current, step)
    names = {str(one).lower(): t.term("common.bool" if isinstance(one, bool) else words, one) for one in values}
    text = str(current).lower()
    return Variation(label, names, text if text in names else "")


def _values(kind: Any, current: object, step: int) -> Sequence[object]:
    if isinstance(kind, types.BoolType):
        return (True, False)
    if isinstance(kind, types.LiteralType):
        return kind.values
    if isinstance(kind, types.Metadata):
        return tuple((kind.extra or {}).get("terms", ()))
    middle = current if isinstance(current, int) else kind.ge
    allowed = range(kind.ge + (middle - kind.ge) % step, kind.le + 1, step)
    first = max(allowed.index(middle) - _OFFERED // 2 + 1, 0)
    return allowed[first : first + _OFFERED]


def fair_numbers(encounter: Encounter, subject: str, fights: int | None, seed: int) -> Iterator[Fairness]:
    """The search for how many of that sheet make a fair fight, after each count that it tries."""
    return fair_counts(encounter.rules, fights_by_count(singled_out(encounter, subject), VARIED), fights, seed=seed)
