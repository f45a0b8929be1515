"""A rule, and what it can lead to, as they are written in data. docs/abilities.md describes the language."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from escarmouche.engine.events import EventName
from escarmouche.engine.schema import SHORT_LIST, Metres, Name

FormulaText = Annotated[str, Meta(max_length=2000)] | int | float
Test = Annotated[str, Meta(max_length=2000)]
Words = Name | Annotated[tuple[Name, ...], SHORT_LIST]
Change = Literal["add", "set", "times", "at_least", "at_most"]
CHANGES: tuple[Change, ...] = ("add", "set", "times", "at_least", "at_most")
ABOUT_EITHER = ("to", "forbid", "allow", "ignore")
"""The keys whose words may be about the other party."""
Who = Literal["self", "other", "grappler", "allies", "foes"]
Lasts = Literal["attack", "turn", "round", "next_turn", "until_next_turn", "held"]
"""How long an effect lasts, if not for a number of rounds or for the fight.

- `attack`: until the attack under way has been rolled.
- `turn`: until the turn of whoever laid it ends.
- `round`: until the next round starts.
- `next_turn`: until its bearer's next turn ends, or with `rounds` so many of its turns.
- `until_next_turn`: until the next turn of whoever laid it begins.
- `held`: until the weapon leaves its bearer's hand.
"""


class Written(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """A part of an ability."""


class Outcome(Written, frozen=True, kw_only=True):
    """One thing that an ability does. A game's `OutcomeKind` says which keys go with each `do`.

    Its formulas read the ability's owner, and as `other` the one on whom it falls, or else the party faced.
    """

    do: Name
    who: Who = "self"
    within: Metres | None = None
    when: Test | None = None
    amount: FormulaText | None = None
    what: Name | None = None
    at_most: FormulaText | None = None
    tags: Words = ()
    by_source: bool = False
    """In an effect: its dice are rolled by whoever laid it, and not by its bearer."""

    # An effect.
    rules: Annotated[tuple["Rule", ...], SHORT_LIST] = ()
    conditions: Words = ()
    value: FormulaText | None = None
    """Worked out once, as the effect is laid. Its rules read it as `value`."""
    rounds: FormulaText | None = None
    lasts: Lasts | None = None
    stacks: FormulaText | None = None
    against: Literal["self", "other"] | None = None
    """Its rules hold only while its bearer faces that one."""
    on_weapon: bool = False
    ends_by: Literal["recovery", "break_free"] | None = None

    # A roll.
    roll: Name | None = None
    trait: Name | None = None
    skill: Name | None = None
    against_trait: Name | None = None
    against_skill: Name | None = None
    tn: FormulaText | None = None
    attack: FormulaText | None = None
    reach: Metres | None = None
    then: Annotated[tuple["Outcome", ...], SHORT_LIST] = ()

    @property
    def opposing(self) -> tuple[str | None, str | None]:
        """The skill and the Trait of the other side of a contest: the owner's own, unless it names others."""
        skill = self.against_skill or (None if self.against_trait else self.skill)
        return skill, self.against_trait or self.trait


class Rule(Written, frozen=True, kw_only=True):
    """It changes a stat (`to`), forbids, allows or ignores something, or answers an event, `when` that holds.

    `tags` are further words by which it can be ignored.
    `label` and `refusal` are catalogue keys: of its line in a breakdown, and of the sentence that refuses an action.
    """

    to: Words = ()
    add: FormulaText | None = None
    set: FormulaText | None = None
    times: FormulaText | None = None
    at_least: FormulaText | None = None
    at_most: FormulaText | None = None
    forbid: Words = ()
    allow: Words = ()
    ignore: Words = ()
    event: EventName | None = None
    then: Annotated[tuple[Outcome, ...], SHORT_LIST] = ()
    when: Test | None = None
    tags: Words = ()
    label: Name | None = None
    refusal: Name | None = None

    def changes(self) -> list[tuple[Change, str]]:
        return [(change, str(text)) for change in CHANGES if (text := getattr(self, change)) is not None]


Rules = Annotated[tuple[Rule, ...], SHORT_LIST]
Outcomes = Annotated[tuple[Outcome, ...], SHORT_LIST]


def subjects_of(rules: Iterable[Rule]) -> frozenset[str]:
    """All that they change, forbid, allow, ignore or wait for, as it is written."""
    return frozenset(
        word
        for rule in rules
        for words in (rule.to, rule.forbid, rule.allow, rule.ignore, rule.event or ())
        for word in listed(words)
    )


def listed(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words
