"""What a description can say once, of rules that a file has to write out several times."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from escarmouche.abilities.formulas import OTHER, Is, Name, Operation, Tree, parse, written
from escarmouche.abilities.language import Rule, listed

CHOSEN = "the_choice"
"""A term that stands for whichever choice was made."""
_CHOICE, _SIDE = Name("choice"), Name("self", other=True)


def terms_of(test: str | None) -> list[Tree]:
    """All that must hold."""
    if test is None:
        return []
    tree = parse(test)
    return list(tree.operands) if isinstance(tree, Operation) and tree.operator == "and" else [tree]


def _test(terms: Sequence[Tree]) -> str | None:
    return written(Operation("and", tuple(terms)) if len(terms) > 1 else terms[0]) if terms else None


def side_of(term: Tree) -> str | None:
    """`ally` or `foe`, if all that it asks is that the other be one."""
    asks = isinstance(term, Is) and term.term == _SIDE and term.words in (("ally",), ("foe",))
    return term.words[0] if asks and isinstance(term, Is) else None


def without_side(rule: Rule) -> tuple[Rule, str | None]:
    """A rule that changes a number of its allies, or of its foes: the rest of it, and which."""
    terms, stats = terms_of(rule.when), listed(rule.to)
    side = next(filter(None, map(side_of, terms)), None)
    rest = [term for term in terms if side_of(term) != side]
    is_theirs = stats and all(stat.startswith(OTHER) for stat in stats)
    formulas = (*rest, *(parse(text) for _, text in rule.changes()))
    if side and is_theirs and not any(map(_reads_other, formulas)) and not (rule.forbid or rule.allow or rule.ignore):
        return replace(rule, when=_test(rest)), side
    return rule, None


def _reads_other(tree: Tree) -> bool:
    if isinstance(tree, Operation):
        return any(map(_reads_other, tree.operands))
    name = tree.term if isinstance(tree, Is) else tree
    return isinstance(name, Name) and name.other


def by_choice(rules: Sequence[Rule], choices: Sequence[str]) -> Iterator[Rule]:
    """The same rules, but one for a run that takes each of the `choices` in turn for its amount."""
    for pattern, run in groupby(rules, lambda rule: _patterned(rule)[0]):
        alike = list(run)
        covers = len(choices) > 1 and [_patterned(rule)[1] for rule in alike] == list(choices)
        yield from [pattern] if covers else alike


def _patterned(rule: Rule) -> tuple[Rule, str | None]:
    terms = terms_of(rule.when)
    for change, text in rule.changes():
        if (asked := Is(_CHOICE, (text,))) in terms:
            return replace(rule, when=_test([one for one in terms if one != asked]), **{change: CHOSEN}), text
    return rule, None
