"""The menus in which an ability is written, for any game: all that they offer comes from its vocabulary.

A control's `path` leads into the draft. A page puts there what is typed or picked, and draws the form again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from escarmouche.abilities.entries import Activation, Entry, Way
from escarmouche.abilities.evaluation import CHOICE
from escarmouche.abilities.formulas import COMPARISONS, OTHER, SKILL, Is, Name, split_other, written
from escarmouche.abilities.keys import NAMING_ABILITIES, THIS, known_words, number_terms, worded_terms
from escarmouche.abilities.language import ABOUT_EITHER, CHANGES, Outcome, Rule
from escarmouche.abilities.voice import Voice
from escarmouche.engine.forms import Notation, Option, Term, Wording
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.library.drafts import COPIED, Key, keys_of
from escarmouche.library.formula_drafts import UNITS, Draft, list_in, text_in
from escarmouche.messages import say
from escarmouche.reader.entries import entry_type

Path = tuple[str | int, ...]

_ACTIVATIONS = ("tick", "use", "ask", "spell")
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
_NOTATION = re.compile(r"[-+ 0-9k]*")


class Menu(NamedTuple):
    """`also` is what else a choice puts in the draft, by its value: each a path and a value."""

    path: Path
    value: str
    options: Sequence[Option]
    label: Wording
    also: dict[str, list[tuple[Path, Any]]] = {}


class Typed(NamedTuple):
    path: Path
    value: Wording
    label: Wording
    hint: Wording = ""
    size: str = "short"


class Switch(NamedTuple):
    path: Path
    value: bool
    label: Wording


class Addition(NamedTuple):
    path: Path
    value: Any
    label: Wording


class Line(NamedTuple):
    """`field` is where its faults are. With a `drop`, it can be taken out."""

    label: Wording
    controls: Sequence["Menu | Typed | Switch | Addition | Wording"]
    field: Path
    drop: Path | None = None


class Box(NamedTuple):
    """`adds` are in sight, and `details` in one menu."""

    title: Wording
    field: Path
    rows: Sequence["Line | Box"]
    adds: Sequence[Addition] = ()
    details: Sequence[Addition] = ()
    drop: Path | None = None


def _called(part: type[Any], key: str) -> str:
    """Outside an activation, `target` is what one more target costs."""
    return "further_target" if key == "target" and not issubclass(part, Activation) else key


def _word(key: str) -> Wording:
    """A game may have its own word for a round."""
    return say("prepare.key.rounds") if key == "rounds" else Term("prepare.key", key)


class DraftForm:
    def __init__(self, rules: Ruleset, draft: Any) -> None:
        self._vocabulary = rules.vocabulary
        self._voice = Voice(rules.vocabulary.section, THIS, other="other")
        self._draft: Draft = draft if isinstance(draft, dict) else {}
        self._entry = entry_type(rules).cls
        self._aimed = False

    def box(self) -> Box:
        draft, keys = self._draft, keys_of(self._entry, self._draft, self._vocabulary)
        rows: list[Line | Box] = [
            Line(_word("name"), [Typed(("name",), text_in(draft, "name"), _word("name"), size="wide")], ("name",))
        ]
        if id := text_in(draft, "replaces") or text_in(draft, COPIED):
            options = [Option("", say("prepare.abilities.replaces_nothing")), Option(id, Term("powers.name", id))]
            menu = Menu(("replaces",), text_in(draft, "replaces"), options, _word("replaces"), {"": [((COPIED,), id)]})
            rows.append(Line(_word("replaces"), [menu], ("replaces",)))
        doings = [name for name in ("rules", *_ACTIVATIONS) if name in keys]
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
            adds = [Addition((*path, "when", "clauses", len(clauses)), {}, _word("when"))]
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
        if not path and key.name in _ACTIVATIONS:
            return Addition((key.name,), starts.get(key.name, {}), say(f"prepare.abilities.start.{key.name}"))
        return Addition((*path, key.name), blanks.get(key.widget, ""), _word(key.name))

    # Keys.

    def _rows(self, part: type[Any], draft: Draft, key: Key, at: Path, *, removable: bool = True) -> list[Line | Box]:
        path, value, label = (*at, key.name), draft.get(key.name), _word(_called(part, key.name))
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
                return list(self._clauses(value, path))
            case "amount":
                controls = self._amount(value, path, label, dice=self._takes_dice(draft, key.name))
            case "flag":
                controls = [Switch(path, value is True, label)]
            case "pairs":
                controls = _pairs(list_in(draft, key.name), path, label)
            case "word" | "words" | "choice":
                controls = self._menus(part, draft, key, at)
            case _ if key.name == "ring":
                controls = [
                    self._menu(path, text_in(draft, "ring"), self._options("ring", self._vocabulary.slots), label)
                ]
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
            return [_word(name), " (", self._voice.say("price_unit"), ")"]
        return _word(f"given_{name}" if issubclass(part, Entry) and name == "value" else _called(part, name))

    def _change(self, rule: Draft, at: Path) -> Line:
        change = text_in(rule, "change") or "add"
        stats = [split_other(str(stat)).name for stat in list_in(rule, "to")]
        dice = change == "add" and all(self._vocabulary.stats.get(stat) != "number" for stat in stats)
        dice = dice and "dice" in self._vocabulary.stats.values()
        menu = Menu(
            (*at, "change"), change, [Option(one, Term("prepare.change", one)) for one in CHANGES], _word("change")
        )
        amount = self._amount(rule.get("amount"), (*at, "amount"), _word("amount"), dice=dice)
        return Line(_word("amount"), [menu, *amount], (*at, change))

    def _takes_dice(self, draft: Draft, name: str) -> bool:
        kind = self._vocabulary.outcomes.get(text_in(draft, "do"))
        return bool(kind and kind.dice and name in ("amount", "value", "attack"))

    def _known(self, part: type[Any], name: str, draft: Draft) -> tuple[str, ...]:
        known = known_words(part, name, self._vocabulary, text_in(draft, "do"))
        return known.words if known else ()

    def _menus(self, part: type[Any], draft: Draft, key: Key, at: Path) -> list[Any]:
        name, path, label = key.name, (*at, key.name), _word(key.name)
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
            return [self._menu(path, text_in(draft, name) or default, options, label, blank)._replace(also=also)]
        first = Term("prepare.abilities.blank", "rolls" if name == "rolls" else "any")
        menus: list[Any] = list(self._word_menus(list_in(draft, name), path, options, label, first, "and"))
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

    def _menu(
        self, path: Path, value: str, options: Sequence[Option], label: Wording, blank: "Wording | None" = "…"
    ) -> Menu:
        """A word that it does not offer, but that the entry has, stays."""
        kept = [Option(value, value)] if value and all(one.value != value for one in options) else []
        return Menu(path, value, [*([] if blank is None else [Option("", blank)]), *kept, *options], label)

    def _word_menus(
        self, words: Sequence[Any], path: Path, options: Sequence[Option], label: Wording, first: Wording, joint: str
    ) -> Iterator[Menu]:
        """One for each word, and a blank one for the next."""
        given = [(index, word) for index, word in enumerate(words) if word and isinstance(word, str)]
        for index, word in given:
            yield self._menu((*path, index), word, options, label, say("prepare.abilities.take_out"))
        left = [one for one in options if one.value not in words]
        if left:
            yield self._menu(
                (*path, len(words)), "", left, label, say(f"prepare.abilities.{joint}_word") if given else first
            )

    # Formulas.

    def _amount(self, draft: Any, path: Path, label: Wording, *, dice: bool) -> list[Any]:
        fixed = text_in(draft, "fixed")
        is_plain = bool(_NOTATION.fullmatch(fixed))
        hint: Wording = Notation("1k0") if dice else ""
        controls: list[Any] = [
            Typed(
                (*path, "fixed"),
                Notation(fixed) if is_plain else fixed,
                label,
                hint,
                "short" if len(fixed) < 9 else "wide",
            )
        ]
        terms = [Option(term, self._voice.named("term", term)) for term in self._number_terms()]
        terms += [Option(SKILL, say("prepare.abilities.any_skill"))] if self._vocabulary.any_skill else []
        theirs = say("prepare.abilities.of_other")
        terms += [
            Option(f"{OTHER}{one.value}", [one.label, " (", theirs, ")"], theirs)
            for one in terms
            if one.value in (*self._vocabulary.terms, SKILL)
        ]
        term_label, drafts = say("prepare.abilities.term"), list_in(draft, "terms")
        for index, term in enumerate(drafts):
            if name := text_in(term, "term"):
                at, unit = (*path, "terms", index), text_in(term, "unit")
                controls += [
                    "+",
                    Typed((*at, "times"), text_in(term, "times"), say("prepare.abilities.times"), 1, "tiny"),
                    "×",
                ]
                controls.append(self._menu((*at, "term"), name, terms, term_label, say("prepare.abilities.take_out")))
                if name.endswith(SKILL):
                    hint = say("prepare.abilities.as_on_sheet")
                    controls.append(Typed((*at, "skill"), text_in(term, "skill"), _word("skill"), hint, "medium"))
                units = [Option(one, say(f"prepare.unit.{one or 'points'}")) for one in UNITS]
                controls += [Menu((*at, "unit"), unit, units, say("prepare.abilities.unit"))] if dice or unit else []
        return [
            *controls,
            self._menu(
                (*path, "terms", len(drafts), "term"), "", terms, term_label, say("prepare.abilities.plus_term")
            ),
        ]

    def _number_terms(self) -> list[str]:
        own = (fold(text_in(one, "name")) for one in list_in(self._draft, "values"))
        return [*number_terms(self._vocabulary), *(f"value.{name}" for name in own if name)]

    def _clauses(self, draft: Any, path: Path) -> Iterator[Line]:
        joins = [Option(one, say(f"prepare.abilities.{one}")) for one in ("and", "or")]
        for index, clause in enumerate(list_in(draft, "clauses")):
            at = (*path, "clauses", index)
            join = [Menu((*path, "join"), text_in(draft, "join") or "and", joins, _word("when"))] if index else []
            if formula := text_in(clause, "formula"):
                controls: list[Any] = [Typed((*at, "formula"), formula, _word("when"), size="wide")]
            else:
                controls = self._clause(clause, at)
            yield Line("" if index else _word("when"), [*join, *controls], path, at)

    def _clause(self, clause: Any, at: Path) -> list[Any]:
        vocabulary, name, is_other = self._vocabulary, text_in(clause, "subject"), bool(text_in(clause, "whose"))
        worded = [one for one in worded_terms(vocabulary) if one != "known_as"] + [CHOICE] * bool(self._choices())
        subjects = [Option(one, Term("prepare.subject", one)) for one in worded]
        numbers = say("prepare.abilities.numbers")
        subjects += [Option(one, self._voice.named("term", one), numbers) for one in self._number_terms()]
        cleared: list[tuple[Path, Any]] = [((*at, "words"), []), ((*at, "others"), "")]
        also = {str(one.value): [*cleared, ((*at, "sign"), ">=" if one.heading else "")] for one in subjects}
        polarity = [Option("", say("prepare.abilities.if")), Option("yes", say("prepare.abilities.unless"))]
        controls: list[Any] = [
            Menu((*at, "negated"), text_in(clause, "negated"), polarity, _word("when")),
            self._menu((*at, "subject"), name, subjects, say("prepare.abilities.subject"))._replace(also=also),
        ]
        if name in vocabulary.terms and name != "other":
            parties = [Option("", say("prepare.abilities.of_self")), Option("other", say("prepare.abilities.of_other"))]
            controls.append(Menu((*at, "whose"), "other" * is_other, parties, _word("who")))
        if sign := text_in(clause, "sign"):
            signs = [Option(one, one.replace(">=", "≥").replace("<=", "≤")) for one in COMPARISONS]
            amount = self._amount(clause.get("amount"), (*at, "amount"), _word("amount"), dice=False)
            return [*controls, Menu((*at, "sign"), sign, signs, _word("change")), *amount]
        if name not in worded:
            return controls
        term, given = (
            vocabulary.terms.get(name),
            [one for one in list_in(clause, "words") if one and isinstance(one, str)],
        )
        words = [THIS] if name in NAMING_ABILITIES else []
        words += (
            [one for one in term.words or () if one not in vocabulary.compendium() or name not in NAMING_ABILITIES]
            if term
            else self._choices()
        )
        options = [
            Option(word, self._voice.test(written(Is(Name(name, is_other), (word[:100],)))))
            for word in dict.fromkeys((*words, *given))
        ]
        controls += self._word_menus(list_in(clause, "words"), (*at, "words"), options, _word("what"), "…", "or")
        if term and term.open:
            hint = say("prepare.abilities.other_name")
            controls.append(Typed((*at, "others"), text_in(clause, "others"), hint, hint, "medium"))
        return controls

    def _choices(self) -> list[str]:
        ways = (way for name in _ACTIVATIONS for way in list_in(self._draft.get(name), "choices"))
        return [fold(name) for way in ways if (name := text_in(way, "name"))]


_PREFIXES = {"do": "outcome"}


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
