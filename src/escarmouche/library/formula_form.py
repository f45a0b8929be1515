"""The menus in which an ability's amounts and tests are written, with no syntax."""

import re
from collections.abc import Iterator
from typing import Any

from escarmouche.abilities.entries import ACTIVATIONS
from escarmouche.abilities.evaluation import CHOICE
from escarmouche.abilities.formulas import COMPARISONS, OTHER, SKILL, Is, Name, written
from escarmouche.abilities.keys import NAMING_ABILITIES, THIS, number_terms, worded_terms
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.abilities.voice import Voice
from escarmouche.engine.forms import Notation, Option, Term, Wording
from escarmouche.engine.names import fold
from escarmouche.library.draft_controls import (
    Line,
    Menu,
    Path,
    Typed,
    key_word,
    menu_of,
    word_menus,
)
from escarmouche.library.formula_drafts import UNITS, Draft, list_in, text_in
from escarmouche.messages import say

_NOTATION = re.compile(r"[-+ 0-9k]*")


class FormulaForm:
    """A formula may name the values and the choices of the entry whose `draft` this is."""

    def __init__(self, vocabulary: Vocabulary, voice: Voice, draft: Draft) -> None:
        self._vocabulary, self._voice, self._draft = vocabulary, voice, draft

    def amount(self, draft: Any, path: Path, label: Wording, *, dice: bool) -> list[Any]:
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
                controls.append(menu_of((*at, "term"), name, terms, term_label, say("prepare.abilities.take_out")))
                if name.endswith(SKILL):
                    hint = say("prepare.abilities.as_on_sheet")
                    controls.append(Typed((*at, "skill"), text_in(term, "skill"), key_word("skill"), hint, "medium"))
                units = [Option(one, say(f"prepare.unit.{one or 'points'}")) for one in UNITS]
                controls += [Menu((*at, "unit"), unit, units, say("prepare.abilities.unit"))] if dice or unit else []
        return [
            *controls,
            menu_of((*path, "terms", len(drafts), "term"), "", terms, term_label, say("prepare.abilities.plus_term")),
        ]

    def _number_terms(self) -> list[str]:
        own = (fold(text_in(one, "name")) for one in list_in(self._draft, "values"))
        return [*number_terms(self._vocabulary), *(f"value.{name}" for name in own if name)]

    def clauses(self, draft: Any, path: Path) -> Iterator[Line]:
        joins = [Option(one, say(f"prepare.abilities.{one}")) for one in ("and", "or")]
        for index, clause in enumerate(list_in(draft, "clauses")):
            at = (*path, "clauses", index)
            join = [Menu((*path, "join"), text_in(draft, "join") or "and", joins, key_word("when"))] if index else []
            if formula := text_in(clause, "formula"):
                controls: list[Any] = [Typed((*at, "formula"), formula, key_word("when"), size="wide")]
            else:
                controls = self._clause(clause, at)
            yield Line("" if index else key_word("when"), [*join, *controls], path, at)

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
            Menu((*at, "negated"), text_in(clause, "negated"), polarity, key_word("when")),
            menu_of((*at, "subject"), name, subjects, say("prepare.abilities.subject"))._replace(also=also),
        ]
        if name in vocabulary.terms and name != "other":
            parties = [Option("", say("prepare.abilities.of_self")), Option("other", say("prepare.abilities.of_other"))]
            controls.append(Menu((*at, "whose"), "other" * is_other, parties, key_word("who")))
        if sign := text_in(clause, "sign"):
            signs = [Option(one, one.replace(">=", "≥").replace("<=", "≤")) for one in COMPARISONS]
            amount = self.amount(clause.get("amount"), (*at, "amount"), key_word("amount"), dice=False)
            return [*controls, Menu((*at, "sign"), sign, signs, key_word("change")), *amount]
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
        controls += word_menus(list_in(clause, "words"), (*at, "words"), options, key_word("what"), "…", "or")
        if term and term.open:
            hint = say("prepare.abilities.other_name")
            controls.append(Typed((*at, "others"), text_in(clause, "others"), hint, hint, "medium"))
        return controls

    def _choices(self) -> list[str]:
        ways = (way for name in ACTIVATIONS for way in list_in(self._draft.get(name), "choices"))
        return [fold(name) for way in ways if (name := text_in(way, "name"))]
