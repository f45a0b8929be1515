"""A formula as the menus of a form hold it. What they cannot say stays as text, and what is untouched as it was typed.

An amount is `{fixed, terms: [{times, term, unit}]}`. A test is `{join, clauses}`, and each clause has a `subject` with
`words` or with a `sign` and an `amount`, or else a `formula`. A draft comes from a browser, and may be of any shape.
"""

import re
from collections.abc import Callable
from typing import Any

from escarmouche.abilities.formulas import (
    COMPARISONS,
    SKILL,
    Is,
    Name,
    Number,
    Operation,
    Tree,
    parse,
    split_other,
    written,
)
from escarmouche.engine.names import fold
from escarmouche.messages import Unreadable
from escarmouche.reader.words import number

Draft = dict[str, Any]
UNITS = ("", "rolled", "kept")
"""Points, dice that are only rolled, and dice that are rolled and kept."""
_TYPED = "typed"


def text_in(draft: Any, key: str) -> str:
    value = draft.get(key) if isinstance(draft, dict) else None
    return str(value).strip() if isinstance(value, str | int | float) else ""


def list_in(draft: Any, key: str) -> list[Any]:
    value = draft.get(key) if isinstance(draft, dict) else None
    return value if isinstance(value, list) else []


def amount_draft(text: str | float) -> Draft:
    return _amount(parse(str(text))) | {_TYPED: text}


def test_draft(text: str) -> Draft:
    tree = parse(text)
    if isinstance(tree, Operation) and tree.operator in ("and", "or"):
        return {"join": tree.operator, "clauses": list(map(_clause, tree.operands)), _TYPED: text}
    return {"join": "and", "clauses": [_clause(tree)], _TYPED: text}


def amount_text(draft: Any) -> Any:
    if _is_untouched(draft, amount_draft):
        return draft[_TYPED]
    fixed = text_in(draft, "fixed")
    parts = [fixed.replace(",", ".") if number(fixed) is not None else fixed, *map(_term_text, list_in(draft, "terms"))]
    return " + ".join(filter(None, parts)).replace(" + -", " - ")


def test_text(draft: Any) -> Any:
    if _is_untouched(draft, test_draft):
        return draft[_TYPED]
    clauses = list_in(draft, "clauses")
    texts = [_clause_text(clause, alone=len(clauses) == 1) for clause in clauses]
    return (" or " if text_in(draft, "join") == "or" else " and ").join(filter(None, texts))


def _is_untouched(draft: Any, drafted: Callable[[Any], Draft]) -> bool:
    try:
        return bool(text_in(draft, _TYPED)) and isinstance(draft[_TYPED], str) and drafted(draft[_TYPED]) == draft
    except Unreadable:
        return False


def _amount(tree: Tree) -> Draft:
    fixed, terms = "", []
    for sign, part in _summed(tree, 1):
        if term := _term(part, sign):
            terms.append(term)
        else:
            text = written(part)
            fixed += (f" {'+' if sign > 0 else '-'} " if fixed else "-" * (sign < 0)) + text
    return {"fixed": fixed, "terms": terms}


def _summed(tree: Tree, sign: int) -> list[tuple[int, Tree]]:
    if not isinstance(tree, Operation) or tree.operator not in ("+", "-"):
        return [(sign, tree)]
    later = sign if tree.operator == "+" else -sign
    first, *rest = tree.operands
    return [*_summed(first, sign if rest else later), *(part for one in rest for part in _summed(one, later))]


def _term(tree: Tree, sign: int) -> Draft | None:
    unit, times = "", float(sign)
    if isinstance(tree, Operation) and tree.operator == "k":
        rolled, kept = tree.operands
        if not isinstance(rolled, Name) or kept not in (rolled, Number(0)):
            return None
        unit, tree = "kept" if kept == rolled else "rolled", rolled
    elif isinstance(tree, Operation) and tree.operator == "*" and len(tree.operands) == 2:
        factor, tree = sorted(tree.operands, key=lambda one: isinstance(one, Name))
        (turned, figure), *more = _summed(factor, 1)
        if more or not isinstance(figure, Number):
            return None
        times *= turned * figure.value
    if not isinstance(tree, Name):
        return None
    whose, mark, skill = written(tree).partition(SKILL)
    named = {"term": whose + mark, "skill": skill.replace("_", " ")} if mark else {"term": whose}
    return {"times": "" if times == 1 else f"{times:g}", **named, "unit": unit}


def _term_text(draft: Any) -> str:
    term, times = text_in(draft, "term"), text_in(draft, "times").replace(",", ".").replace("−", "-") or "1"
    if term.endswith(SKILL):
        term = term + fold(skill) if (skill := text_in(draft, "skill")) else ""
    sign, factor = "-" * times.startswith("-"), times.lstrip("+- ") or "1"
    size = term if factor == "1" else f"{factor} * {term}"
    forms = {"rolled": f"({size})k0", "kept": f"({size})k({size})"}
    return term and sign + forms.get(text_in(draft, "unit"), size)


def _clause(tree: Tree) -> Draft:
    negated = isinstance(tree, Operation) and tree.operator == "not"
    test = tree.operands[0] if negated and isinstance(tree, Operation) else tree
    if isinstance(test, Is):
        subject, more = test.term, {"words": list(test.words)}
    elif isinstance(test, Operation) and test.operator in COMPARISONS and isinstance(test.operands[0], Name):
        subject, more = test.operands[0], {"sign": test.operator, "amount": _amount(test.operands[1])}  # type: ignore[dict-item]
    else:
        return {"formula": written(tree)}
    return {"negated": "yes" * negated, "whose": "other" * subject.other, "subject": subject.name, **more}


def _clause_text(draft: Any, *, alone: bool) -> str:
    if formula := text_in(draft, "formula"):
        return formula if alone else f"({formula})"
    if not (name := text_in(draft, "subject")):
        return ""
    subject, negated = split_other(name)._replace(other=bool(text_in(draft, "whose"))), bool(text_in(draft, "negated"))
    if sign := text_in(draft, "sign"):
        return f"{'not ' * negated}{written(subject)} {sign} {amount_text(draft.get('amount'))}"
    typed = [fold(word) for word in re.split("[,;]", text_in(draft, "others")) if word.strip()]
    words = [*(word for word in list_in(draft, "words") if word and isinstance(word, str)), *typed]
    test = written(Is(subject, tuple(words))) if words else f"{written(subject)} is "
    return test.replace(" is ", " is not ", negated)
