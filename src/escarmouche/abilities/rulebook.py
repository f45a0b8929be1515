"""A fighter's abilities, checked and indexed by what they bear on, so that one with none pays nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from escarmouche.abilities.checking import rule_faults
from escarmouche.abilities.evaluation import Formula, Values, formula
from escarmouche.abilities.formulas import Name, split_other
from escarmouche.abilities.language import Change, Rule, listed
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.messages import Fault, Unreadable

Purpose = Literal["to", "forbid", "allow", "ignore", "event"]


class Label(NamedTuple):
    """How an ability is shown: a catalogue `key` or the user's own `name`, and the id of the rule that it cites.

    One that comes from an entry has that entry's key as its `entry`.
    """

    key: str
    cites: str
    name: str = ""
    entry: str = ""


class Element(NamedTuple):
    """A rule that is ready to play. `tags` are the words by which another rule can ignore it.

    `values` are those of its ability. `only` is a further test, which its ability puts on all its rules.
    `origin` is whatever its game wants to know it by, such as the effect that it belongs to.
    """

    rule: Rule
    label: Label
    tags: tuple[str, ...]
    when: Formula | None
    change: Change | None
    amount: Formula | None
    values: Values = {}
    only: Formula | None = None
    origin: Any = None
    about_other: bool = False

    @property
    def formulas(self) -> list[Formula]:
        return [one for one in (self.when, self.amount, self.only) if one]


@dataclass(frozen=True, eq=False)
class Ability:
    """A named set of rules: a condition, a stance, a mastery, a sheet's modifier, an effect."""

    elements: tuple[Element, ...]

    @cached_property
    def about(self) -> list[tuple[Purpose, Name, Element]]:
        """Each rule, once for each of its subjects."""
        return [(*subject, element) for element in self.elements for subject in _subjects(element.rule)]

    @cached_property
    def asks(self) -> frozenset[Name]:
        """The terms and words that its numbers and restrictions depend on."""
        return frozenset().union(*(one.read for one in self._formulas))

    @cached_property
    def terms_of_other(self) -> frozenset[str]:
        return frozenset(name.name for one in self._formulas for name in one.names if name.other)

    @property
    def _formulas(self) -> list[Formula]:
        return [one for element in self.elements if not element.rule.event for one in element.formulas]


def ability(
    rules: Sequence[Rule],
    vocabulary: Vocabulary,
    label: Label,
    tags: Iterable[str] = (),
    *,
    values: Values | None = None,
    only: str | None = None,
    origin: object = None,
) -> Ability:
    """Raises `Unreadable` with all that is wrong."""
    faults = [
        Fault(message, label.name or label.key, None, f"rules[{number}].{key}")
        for number, rule in enumerate(rules, start=1)
        for key, message in rule_faults(rule, vocabulary)
    ]
    if faults:
        raise Unreadable(*faults)
    tags = tuple(tags)
    shared: dict[str, Any] = {
        "values": values or {},
        "only": only and formula(only, vocabulary, "truth"),
        "origin": origin,
    }
    elements = (_element(rule, vocabulary, label, (*tags, *listed(rule.tags))) for rule in rules)
    return Ability(tuple(element._replace(**shared) for element in elements))


def _element(rule: Rule, vocabulary: Vocabulary, label: Label, tags: tuple[str, ...]) -> Element:
    when = None if rule.when is None else formula(rule.when, vocabulary, "truth")
    about_other = any(subject.other for purpose, subject in _subjects(rule) if purpose != "allow")
    if not rule.to:
        return Element(rule, label, tags, when, None, None, about_other=about_other)
    ((change, text),) = rule.changes()
    return Element(rule, label, tags, when, change, formula(text, vocabulary, "dice"), about_other=about_other)


def _subjects(rule: Rule) -> Iterator[tuple[Purpose, Name]]:
    yield from (("to", split_other(stat)) for stat in listed(rule.to))
    yield from (("forbid", split_other(action)) for action in listed(rule.forbid))
    yield from (("allow", split_other(permission)) for permission in listed(rule.allow))
    yield from (("ignore", split_other(tag)) for tag in listed(rule.ignore))
    if rule.event:
        yield "event", Name(rule.event)


class Rulebook:
    """Caches may leave the other party out, unless the owner `reads_other` or that party `changes_other`.

    `reads` has the terms and words that its numbers and restrictions depend on, and `asks` says of which party.
    """

    def __init__(self, abilities: Iterable[Ability]) -> None:
        self.abilities = tuple(abilities)
        self._index: dict[tuple[Purpose, str, bool], list[Element]] = {}
        self.ignoring: list[tuple[Name, Element]] = []
        self.changes_other = False
        for one in self.abilities:
            for purpose, subject, element in one.about:
                self._index.setdefault((purpose, *subject), []).append(element)
                self.changes_other |= subject.other
                if purpose == "ignore":
                    self.ignoring.append((subject, element))
        self.asks: frozenset[Name] = frozenset().union(*[one.asks for one in self.abilities])
        self.reads = frozenset([name.name for name in self.asks])
        self.reads_of_other: frozenset[str] = frozenset().union(*[one.terms_of_other for one in self.abilities])
        self.reads_other = bool(self.reads_of_other)
        self.permissions = frozenset(subject for purpose, subject, _ in self._index if purpose == "allow")
        self.stats = frozenset(subject for purpose, subject, _ in self._index if purpose == "to")
        self.events = frozenset(subject for purpose, subject, _ in self._index if purpose == "event")

    def depends(self, term: str, *stats: str) -> bool:
        """Whether what it does to any of these stats may depend on the term."""
        return term in self.reads and any(
            term == name.name
            for purpose, subject, element in self
            if purpose == "ignore" or (purpose == "to" and subject.name in stats)
            for one in element.formulas
            for name in one.read
        )

    def __iter__(self) -> Iterator[tuple[Purpose, Name, Element]]:
        for (purpose, subject, of_other), elements in self._index.items():
            yield from ((purpose, Name(subject, of_other), element) for element in elements)

    def about(self, purpose: Purpose, subject: str, *, of_other: bool = False) -> Sequence[Element]:
        return self._index.get((purpose, subject, of_other), ())
