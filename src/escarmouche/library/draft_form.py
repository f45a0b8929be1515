"""The menus in which an ability is written, for any game: all that they offer comes from its vocabulary."""

from collections.abc import Iterable, Sequence
from typing import Any

from escarmouche.abilities.entries import ACTIVATIONS, Activation, Entry, Way
from escarmouche.abilities.formulas import OTHER, split_other
from escarmouche.abilities.keys import THIS, known_words
from escarmouche.abilities.language import ABOUT_EITHER, CHANGES, Outcome, Rule
from escarmouche.abilities.voice import Voice
from escarmouche.engine.forms import Option, Term, Wording
from escarmouche.engine.ruleset import Ruleset
from escarmouche.library.draft_controls import (
    Addition,
    Box,
    Line,
    Menu,
    Path,
    Switch,
    Typed,
    key_word,
    menu_of,
    word_menus,
)
from escarmouche.library.drafts import COPIED, Key, keys_of
from escarmouche.library.formula_drafts import Draft, list_in, text_in
from escarmouche.library.formula_form import FormulaForm
from escarmouche.messages import say
from escarmouche.reader.entries import entry_type

_NEVER_OFFERED = ("id", "replaces", "chosen", "active", "label", "refusal", "per", "change", *CHANGES)
_AIMING = ("target", "targets", "range", "area", "radius")
_IDLE = {
    "tick": ("event", "round_start", "rounds", "lasts", *_AIMING),
    "use": ("rolls", "event"),
    "ask": ("rolls", "round_start", "action"),
    "spell": ("rolls", "event", "round_start", "action", "price", "slot", "ruling", "choices", "group"),
}
_TABLES = {
    **{"to": "stat", "forbid": "action", "allow": "allow", "ignore": "ignorable", "what": "what", "conditions": "what"},
    **{
        "roll": "stat",
        "rolls": "ticked",
        "action": "cost",
        "target": "target",
        "per": "per",
        "keywords": "keyword",
        "group": "group",
    },
    **dict.fromkeys(("trait", "against_trait", "skill", "against_skill", "ring"), "term"),
}
"""Where a description finds the words of each key. The others are under `prepare`."""
_PREFIXES = {"do": "outcome"}


def _called(part: type[Any], key: str) -> str:
    """An entry's own `value` is the one that a sheet gives. Outside an activation, `target` is the cost of one more."""
    if key == "value" and issubclass(part, Entry):
        return "given_value"
    return "further_target" if key == "target" and not issubclass(part, Activation) else key


class DraftForm:
    def __init__(self, rules: Ruleset, draft: Any) -> None:
        self._vocabulary = rules.vocabulary
        self._voice = Voice(rules.vocabulary.section, THIS, other="other")
        self._draft: Draft = draft if isinstance(draft, dict) else {}
        self._entry = entry_type(rules).cls
        self._formulas = FormulaForm(self._vocabulary, self._voice, self._draft)
        self._aimed = False

    def box(self) -> Box:
        draft, keys = self._draft, keys_of(self._entry, self._draft, self._vocabulary)
        rows: list[Line | Box] = [
            Line(key_word("name"), [Typed(("name",), text_in(draft, "name"), key_word("name"), size="wide")], ("name",))
        ]
        if id := text_in(draft, "replaces") or text_in(draft, COPIED):
            options = [Option("", say("prepare.abilities.replaces_nothing")), Option(id, Term("powers.name", id))]
            menu = Menu(
                ("replaces",), text_in(draft, "replaces"), options, key_word("replaces"), {"": [((COPIED,), id)]}
            )
            rows.append(Line(key_word("replaces"), [menu], ("replaces",)))
        doings = [name for name in ("rules", *ACTIVATIONS) if name in keys]
        others = [name for name in keys if name not in ("name", "replaces", "per", *doings)]
        for name in (*doings, *others):
            rows += self._rows(self._entry, draft, keys[name], ()) if name in draft else ()
        adds = self._rule_additions(draft, ())
        adds += [self._addition(keys[name], ()) for name in doings[1:] if name not in draft]
        details = [self._addition(keys[name], ()) for name in others if name not in (*draft, *_NEVER_OFFERED)]
        return Box(
            "", (), rows, [*adds[:2], *adds[len(self._purposes()) :]], [*adds[2 : len(self._purposes())], *details]
        )

    # Parts.

    def _part(self, part: type[Any], draft: Any, path: Path, title: Wording) -> Box:
        draft = draft if isinstance(draft, dict) else {}
        keys, fixed = keys_of(part, draft, self._vocabulary), self._fixed(part, draft, path)
        aimed = self._aimed
        if issubclass(part, Activation | Rule):
            self._aimed = _faces_someone(draft, path)
        rows: list[Line | Box] = []
        shown = [name for name in dict.fromkeys((*fixed, *keys)) if name in keys and name in (*fixed, *draft)]
        for name in sorted(shown, key=lambda name: keys[name].widget == "parts"):
            rows += self._rows(part, draft, keys[name], path, removable=name not in fixed)
        idle = {*_IDLE.get(str(path[-1]), ()), *_NEVER_OFFERED, *fixed, *draft, "rules", "then"}
        if part is Rule:
            idle |= {*ABOUT_EITHER, "event", "tags"}
        elif part is Outcome:
            idle -= {"at_most"} - set(draft)
        offered = [self._addition(key, path) for name, key in keys.items() if name not in idle or name == "when"]
        adds, details = (
            [one for one in offered if one.path[-1] == "when"],
            [one for one in offered if one.path[-1] != "when"],
        )
        if "when" in draft and adds:
            clauses = list_in(draft["when"], "clauses")
            adds = [Addition((*path, "when", "clauses", len(clauses)), {}, key_word("when"))]
        if "rules" in keys:
            first, *rest = self._rule_additions(draft, path)
            adds, details = [first, *adds], [*rest, *details]
        if "then" in keys and (part is not Rule or "event" in draft):
            blank = self._blank_outcome(
                on_other=self._aimed if part is not Outcome else text_in(draft, "who") != "self"
            )
            more = Addition((*path, "then", len(list_in(draft, "then"))), blank, say("prepare.abilities.add.then"))
            adds.insert(0, more) if part is not Outcome or "then" in fixed else details.append(more)
        if "choices" in draft and "choices" in keys:
            adds.append(
                Addition((*path, "choices", len(list_in(draft, "choices"))), {}, say("prepare.abilities.choice"))
            )
        self._aimed = aimed
        return Box(title, path, rows, adds, details, drop=path)

    def _fixed(self, part: type[Any], draft: Draft, path: Path) -> tuple[str, ...]:
        """The keys that it always shows."""
        if part is Outcome:
            kind = self._vocabulary.outcomes.get(text_in(draft, "do"))
            lasting = ("rounds",) if text_in(draft, "do") == "effect" else ()
            return "do", "who", *(kind.needs if kind else ()), *lasting
        if part is Rule:
            return tuple(name for name in (*ABOUT_EITHER, "event") if name in draft)
        if part is Way:
            return ("name",)
        lasting = ("rounds",) if list_in(draft, "rules") else ()
        return {
            "tick": ("rolls", "price"),
            "use": ("action", "price", "target", *lasting),
            "ask": ("event", "price", *lasting),
            "spell": ("ring", "mastery", "target", *lasting),
        }.get(str(path[-1]), tuple(keys_of(part, draft, self._vocabulary)))

    def _purposes(self) -> list[str]:
        return [name for name in ("to", "event", *ABOUT_EITHER[1:]) if self._known(Rule, name, {})]

    def _rule_additions(self, draft: Draft, path: Path) -> list[Addition]:
        place = (*path, "rules", len(list_in(draft, "rules")))
        blanks = {"event": {"event": "hit", "then": [self._blank_outcome(on_other=True)]}}
        table = "add" if path else "start"
        return [
            Addition(place, blanks.get(name, {name: []}), say(f"prepare.abilities.{table}.{name}"))
            for name in self._purposes()
        ]

    def _blank_outcome(self, *, on_other: bool) -> Draft:
        return {"who": "other" if on_other else "self"}

    def _addition(self, key: Key, path: Path) -> Addition:
        blanks: dict[str, Any] = {"test": {"clauses": [{}]}, "amount": {}, "words": [], "flag": True, "part": {}}
        blanks |= {"parts": [{}, {}], "pairs": []}
        starts = {"use": {"action": "simple"}, "ask": {"event": "attacked"}, "tick": {"rules": [{"to": []}]}}
        if not path and key.name in ACTIVATIONS:
            return Addition((key.name,), starts.get(key.name, {}), say(f"prepare.abilities.start.{key.name}"))
        return Addition((*path, key.name), blanks.get(key.widget, ""), key_word(key.name))

    # Keys.

    def _rows(self, part: type[Any], draft: Draft, key: Key, at: Path, *, removable: bool = True) -> list[Line | Box]:
        path, value, label = (*at, key.name), draft.get(key.name), key_word(_called(part, key.name))
        controls: list[Any]
        match key.widget:
            case "part":
                return [self._part(key.inner, value, path, Term("prepare.abilities.title", key.name))]
            case "parts":
                return [
                    self._part(key.inner, one, (*path, index), _title(key.name, one, at))
                    for index, one in enumerate(list_in(draft, key.name))
                ]
            case "test":
                return list(self._formulas.clauses(value, path))
            case "amount":
                controls = self._formulas.amount(value, path, label, dice=self._takes_dice(draft, key.name))
            case "flag":
                controls = [Switch(path, value is True, label)]
            case "pairs":
                controls = _pairs(list_in(draft, key.name), path, label)
            case "word" | "words" | "choice":
                controls = self._menus(part, draft, key, at)
            case _ if key.name == "ring":
                controls = [menu_of(path, text_in(draft, "ring"), self._options("ring", self._vocabulary.slots), label)]
            case _:
                size = "prose" if key.name == "reminder" else "wide" if key.widget == "text" else "short"
                hint = key.default if type(key.default) in (int, float) else ""
                controls = [Typed(path, text_in(draft, key.name), label, hint, size)]
        lines: list[Line | Box] = [Line(self._label(part, key.name), controls, path, path if removable else None)]
        if key.name == "uses":
            controls += self._menus(part, draft, keys_of(part, draft, self._vocabulary)["per"], at)
        elif key.name == "to":
            lines.append(self._change(draft, at))
        return lines

    def _label(self, part: type[Any], name: str) -> Wording:
        if name == "price":
            return [key_word(name), " (", self._voice.say("price_unit"), ")"]
        return key_word(_called(part, name))

    def _change(self, rule: Draft, at: Path) -> Line:
        change = text_in(rule, "change") or "add"
        stats = [split_other(str(stat)).name for stat in list_in(rule, "to")]
        dice = change == "add" and all(self._vocabulary.stats.get(stat) != "number" for stat in stats)
        dice = dice and "dice" in self._vocabulary.stats.values()
        menu = Menu(
            (*at, "change"), change, [Option(one, Term("prepare.change", one)) for one in CHANGES], key_word("change")
        )
        amount = self._formulas.amount(rule.get("amount"), (*at, "amount"), key_word("amount"), dice=dice)
        return Line(key_word("amount"), [menu, *amount], (*at, change))

    def _takes_dice(self, draft: Draft, name: str) -> bool:
        kind = self._vocabulary.outcomes.get(text_in(draft, "do"))
        return bool(kind and kind.dice and name in ("amount", "value", "attack"))

    def _known(self, part: type[Any], name: str, draft: Draft) -> tuple[str, ...]:
        known = known_words(part, name, self._vocabulary, text_in(draft, "do"))
        return known.words if known else ()

    def _menus(self, part: type[Any], draft: Draft, key: Key, at: Path) -> list[Any]:
        name, path, label = key.name, (*at, key.name), key_word(key.name)
        known = known_words(part, name, self._vocabulary, text_in(draft, "do"))
        words = [
            one for one in (known.words if known else key.inner) if f"{name}={one}" not in self._vocabulary.unplayed
        ]
        options = self._options(name, words, of_entry=issubclass(part, Entry))
        if name in ABOUT_EITHER and name != "allow":
            theirs = say("prepare.abilities.of_other")
            options += [Option(f"{OTHER}{one.value}", [one.label, " (", theirs, ")"], theirs) for one in options]
        if key.widget == "word" and known and known.open and text_in(draft, name) not in (*words, *[""] * bool(words)):
            return [Typed(path, text_in(draft, name).strip("-"), label, size="wide")]
        if key.widget == "word" and known and known.open:
            options.append(Option("-", say("prepare.abilities.another")))
        if key.widget != "words":
            default = key.default if isinstance(key.default, str) else ""
            also = {str(one.value): [((*at, "what"), "")] for one in options} if name == "do" else {}
            blank = (
                None if default else Term("prepare.abilities.blank", name if name in ("target", "action") else "any")
            )
            return [menu_of(path, text_in(draft, name) or default, options, label, blank)._replace(also=also)]
        first = Term("prepare.abilities.blank", "rolls" if name == "rolls" else "any")
        menus: list[Any] = list(word_menus(list_in(draft, name), path, options, label, first, "and"))
        if known and known.open:
            more = f"more_{name}"
            menus.append(Typed((*at, more), text_in(draft, more), label, say("prepare.form.other_words"), "wide"))
        return menus

    def _options(self, name: str, words: Iterable[str], *, of_entry: bool = False) -> list[Option]:
        def label(word: str) -> Wording:
            if name == "event":
                return self._voice.say(f"event.{word}", who=self._voice.party("self"), other=self._voice.party("other"))
            if name == "who":
                return say("prepare.who.other") if word == "other" else self._voice.party(word)
            if name == "tags":
                return self._voice.named("has_tag", word) if of_entry else Term("prepare.tag", word)
            if (name, word) == ("target", "self"):
                return say("prepare.abilities.blank.target")
            return (
                self._voice.named(_TABLES[name], word)
                if name in _TABLES
                else Term(f"prepare.{_PREFIXES.get(name, name)}", word)
            )

        return [Option(word, label(word)) for word in words]


def _faces_someone(draft: Draft, path: Path) -> bool:
    """Whether an outcome that is added here most likely falls on the other party."""
    return (
        path[-1] == "tick"
        or text_in(draft, "target") not in ("", "self")
        or text_in(draft, "event") in ("hit", "wounds")
    )


def _title(key: str, draft: Any, at: Path) -> Wording:
    if key != "rules":
        return Term("prepare.abilities.title", key)
    if isinstance(draft, dict) and "event" in draft:
        return say("prepare.abilities.title.event")
    return say(f"prepare.abilities.title.{'always' if not at else 'on_roll' if at[-1] == 'tick' else 'lasting'}")


def _pairs(pairs: Sequence[Any], path: Path, label: Wording) -> list[Any]:
    controls: list[Any] = []
    for index, pair in enumerate(pairs):
        controls += [Typed((*path, index, "name"), text_in(pair, "name"), label, size="medium"), "→"]
        controls.append(Typed((*path, index, "value"), text_in(pair, "value"), label, size="medium"))
    return [*controls, Addition((*path, len(pairs)), {}, label)]
