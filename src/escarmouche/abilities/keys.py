"""What each key of an entry's parts holds, for whatever reads one or draws its form."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from escarmouche.abilities.entries import Entry
from escarmouche.abilities.evaluation import VALUES
from escarmouche.abilities.language import CHANGES, Rule, Written
from escarmouche.abilities.vocabulary import Vocabulary

W = TypeVar("W", bound=Written)
TEST = "when"
_AMOUNTS = (*CHANGES, "amount", "value", "attack", "rounds", "stacks", "tn", "targets", "range", "uses")
NAMING_ABILITIES = ("effect", "ticked")
"""The terms whose words are the keys of entries."""
RESISTED = "against"
"""A term whose word may be the key of the entry that is being resisted."""
THIS = "this"
"""After one of those, the entry that is being written."""


class Known(NamedTuple):
    """The words that a key may hold. An `open` one may hold others."""

    words: tuple[str, ...]
    open: bool = False


def is_amount(part: type[Written], key: str) -> bool:
    return key in _AMOUNTS and not (key == "value" and issubclass(part, Entry))


def known_words(part: type[Written], key: str, vocabulary: Vocabulary, do: str | None = None) -> Known | None:
    """None for a key that holds no word of the game. `do` is that of the outcome that has the key."""
    outcome = vocabulary.outcomes.get(do or "")
    closed = {
        "to": tuple(vocabulary.stats),
        "forbid": vocabulary.actions,
        "allow": vocabulary.permissions,
        "ignore": vocabulary.ignorable,
        "event": vocabulary.events,
        "do": tuple(vocabulary.outcomes),
        "what": outcome.words if outcome else (),
        "conditions": vocabulary.conditions,
        "roll": vocabulary.rolls,
        "rolls": vocabulary.ticked,
        "trait": vocabulary.traits,
        "against_trait": vocabulary.traits,
    }
    if key in closed:
        return Known(closed[key])
    if key in ("skill", "against_skill"):
        return Known(vocabulary.skills, open=True)
    if key == "keywords":
        return Known(vocabulary.keywords, open=True)
    if key == "tags":
        of_fighters = vocabulary.terms["tag"].words if "tag" in vocabulary.terms else None
        of_parts = vocabulary.ignorable if part is Rule else vocabulary.outcome_tags
        return Known(of_fighters or () if issubclass(part, Entry) else of_parts, open=True)
    if key == "group":
        groups = (one.group for entry in vocabulary.compendium().values() for _, one in entry.activations())
        return Known(tuple(dict.fromkeys(filter(None, groups))), open=True)
    return Known(kinds_of(vocabulary), open=True) if key == "kind" else None


def choosable(takes: str | None, vocabulary: Vocabulary) -> Known:
    """The words that a sheet may give to an entry that `takes` that kind of value."""
    if takes == "skills":
        return Known(vocabulary.skills, open=True)
    rings = vocabulary.slots
    return Known(
        {"ring": rings, "trait": tuple(one for one in vocabulary.traits if one not in rings)}.get(takes or "", ())
    )


def kinds_of(vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(dict.fromkeys(entry.kind for entry in vocabulary.compendium().values() if entry.kind))


def number_terms(vocabulary: Vocabulary) -> tuple[str, ...]:
    own = (name for name, term in vocabulary.terms.items() if term.words is None)
    return tuple(dict.fromkeys((*own, *VALUES, *vocabulary.values)))


def worded_terms(vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(name for name, term in vocabulary.terms.items() if term.words is not None)


def parts_of(part: Written, path: str = "") -> Iterator[tuple[str, Written]]:
    """Itself and all that it holds, each with the path to it, which ends in a dot."""
    yield path, part
    for key in part.__struct_fields__:
        value = getattr(part, key)
        if isinstance(value, Written):
            yield from parts_of(value, f"{path}{key}.")
        elif isinstance(value, tuple):
            for number, item in enumerate(value, 1):
                if isinstance(item, Written):
                    yield from parts_of(item, f"{path}{key}[{number}].")


def formulas_of(part: Written) -> Iterator[tuple[str, str]]:
    """Its own, each with its key."""
    for key in part.__struct_fields__:
        if (key == TEST or is_amount(type(part), key)) and isinstance(text := getattr(part, key), str):
            yield key, text


def reworded(part: W, key: str, word: str) -> W:
    """With `word` wherever a formula names the entry that has this key."""
    naming = re.compile(
        rf"\b(?:{'|'.join((*NAMING_ABILITIES, RESISTED))})\s+is\s+(?:not\s+)?(?:\([^)]*\)|\"[^\"]*\"|\w+)"
    )
    own = re.compile(rf'(?<=[\s(,])"?{re.escape(key)}"?(?=\s*[,)]|$)')
    changes: dict[str, Any] = {
        name: naming.sub(lambda test: own.sub(lambda _: word, test[0]), text) for name, text in formulas_of(part)
    }
    for name in part.__struct_fields__:
        value = getattr(part, name)
        if isinstance(value, Written):
            changes[name] = reworded(value, key, word)
        elif isinstance(value, tuple):
            changes[name] = tuple(reworded(one, key, word) if isinstance(one, Written) else one for one in value)
    return replace(part, **changes)
