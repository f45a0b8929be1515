"""An ability as its form holds it: the entry's own keys, with each formula taken apart and each word in a list."""

from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import inspect as types
from msgspec.structs import replace

from escarmouche.abilities.entries import Entry
from escarmouche.abilities.keys import TEST, THIS, is_amount, known_words, reworded
from escarmouche.abilities.language import CHANGES, Outcome, Rule
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.engine.ruleset import Ruleset
from escarmouche.library.formula_drafts import Draft, amount_draft, amount_text, list_in, test_draft, test_text, text_in
from escarmouche.reader.encounter import plain_data
from escarmouche.reader.entries import entry_type
from escarmouche.reader.nodes import node_of
from escarmouche.text.catalogue import Translator

Widget = Literal["test", "amount", "word", "words", "choice", "flag", "number", "text", "part", "parts", "pairs"]
COPIED = "copied"
"""In a draft, the id of the compendium's entry that it began as."""
_OF_ANY_OUTCOME = ("do", "who", "within", "when")


class Key(NamedTuple):
    """`inner` is the struct of a part, or the values of a choice."""

    name: str
    widget: Widget
    inner: Any
    default: Any


@cache
def _keys(part: Any, vocabulary: Vocabulary) -> dict[str, Key]:
    kind: Any = types.type_info(part)
    return {field.name: _key(part, field, vocabulary) for field in kind.fields if field.name not in vocabulary.unplayed}


def keys_of(part: Any, draft: Any, vocabulary: Vocabulary) -> dict[str, Key]:
    """Those that this draft may have. An outcome's depend on what it does."""
    keys = _keys(part, vocabulary)
    if part is not Outcome:
        return keys
    kind = vocabulary.outcomes.get(text_in(draft, "do"))
    wanted = (*_OF_ANY_OUTCOME[:2], *kind.needs, *kind.takes, *_OF_ANY_OUTCOME[2:]) if kind else _OF_ANY_OUTCOME
    return {name: keys[name] for name in wanted if name in keys}


def _key(part: type[Any], field: types.Field, vocabulary: Vocabulary) -> Key:
    bare = [_unmarked(one) for one in getattr(_unmarked(field.type), "types", (field.type,))]
    items = [_unmarked(one) for held in bare if hasattr(held, "item_type") for one in _options(held.item_type)]
    struct = next((one.cls for one in (*bare, *items) if isinstance(one, types.StructType)), None)
    values = next((one.values for one in bare if isinstance(one, types.LiteralType)), None)
    widget: Widget
    if field.name == TEST or is_amount(part, field.name):
        widget = "test" if field.name == TEST else "amount"
    elif struct:
        widget = "parts" if items else "part"
    elif known_words(part, field.name, vocabulary):
        widget = "words" if items else "word"
    elif values:
        widget = "choice"
    else:
        plain: dict[type, Widget] = {types.BoolType: "flag", types.StrType: "text", types.DictType: "pairs"}
        widget = plain.get(type(bare[0]), "number")
    return Key(field.name, widget, struct or values, field.default)


def _unmarked(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Metadata) else kind


def _options(kind: Any) -> Any:
    return getattr(kind, "types", (kind,))


def editable(entry: Entry) -> Entry:
    """It calls itself `this`, so that it can take another name."""
    return reworded(entry, entry.key, THIS)


def copy_of(entry: Entry, t: Translator) -> Entry:
    name = t("prepare.abilities.copy_name", name=t(entry.title)[:80])
    reminder = t(text) if (text := entry.reminder_text) else False
    return replace(editable(entry), name=name, id=None, replaces=None, reminder=reminder, chosen=(), active=False)


def draft_of(rules: Ruleset, entry: Entry) -> Draft:
    return _drafted(plain_data(entry), type(entry), rules.vocabulary)


def data_of(rules: Ruleset, draft: Any) -> dict[str, Any]:
    """As a file would give it. Each row stays in its place, so that a fault can find it."""
    node_of(draft)  # It refuses one that is too deep or too large.
    return _data(draft, entry_type(rules).cls, rules.vocabulary)


def _drafted(data: Any, part: Any, vocabulary: Vocabulary) -> Draft:
    draft: Draft = {}
    for name, value in (data if isinstance(data, dict) else {"name": data}).items():
        if (key := _keys(part, vocabulary).get(name)) is None:
            continue
        match key.widget:
            case "test":
                value = test_draft(value)
            case "amount":
                value = amount_draft(str(value))
            case "words":
                value = [value] if isinstance(value, str) else value
            case "part":
                value = _drafted(value, key.inner, vocabulary)
            case "parts":
                value = [_drafted(one, key.inner, vocabulary) for one in value]
            case "pairs":
                value = [{"name": word, "value": one} for word, one in value.items()]
        draft |= {"change": name, "amount": value} if part is Rule and name in CHANGES else {name: value}
    return draft


def _data(draft: Any, part: type[Any], vocabulary: Vocabulary) -> dict[str, Any]:
    draft = dict(draft) if isinstance(draft, dict) else {}
    if part is Rule and "to" in draft:
        draft[text_in(draft, "change") or "add"] = draft.get("amount")
    data = {}
    for name, key in keys_of(part, draft, vocabulary).items():
        if name in draft and (value := _value(draft, key, vocabulary)) not in ("", [], {}, None) and value is not False:
            data[name] = value
        elif key.widget == "part" and isinstance(draft.get(name), dict):
            data[name] = {}
    return data


def _value(draft: Draft, key: Key, vocabulary: Vocabulary) -> Any:
    match key.widget:
        case "test":
            return test_text(draft[key.name])
        case "amount":
            text = amount_text(draft[key.name])
            return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else text
        case "words":
            typed = text_in(draft, f"more_{key.name}").split(",")
            words = [
                word.strip() for word in (*list_in(draft, key.name), *typed) if isinstance(word, str) and word.strip()
            ]
            return words[0] if len(words) == 1 else words
        case "part":
            return _data(draft[key.name], key.inner, vocabulary)
        case "parts":
            parts = [_data(one, key.inner, vocabulary) for one in list_in(draft, key.name)]
            return [one["name"] if list(one) == ["name"] else one for one in parts]
        case "pairs":
            return {
                text_in(one, "name"): text_in(one, "value") for one in list_in(draft, key.name) if text_in(one, "name")
            }
        case "flag":
            return draft[key.name] is True
    return draft[key.name] if type(draft[key.name]) in (int, float) else text_in(draft, key.name)
