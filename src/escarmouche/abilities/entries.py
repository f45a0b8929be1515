"""An entry: a whole technique, advantage or power, from a compendium or written by a GM."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from escarmouche.abilities.language import (
    FormulaText,
    Lasts,
    Outcome,
    Outcomes,
    Rules,
    Test,
    Words,
    Written,
    subjects_of,
)
from escarmouche.abilities.rulebook import Label
from escarmouche.engine.events import EventName
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_POINTS, SHORT_LIST, Metres, Name, Rank, Text
from escarmouche.messages import Message, say

ENTRY = "U1"
"""The rule that every line of an entry cites."""
Period = Literal["turn", "round", "fight", "day"]
Cost = Literal["free", "simple", "complex"]
Target = Literal["self", "ally", "other_ally", "foe", "other", "anyone"]
Ticks = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=200, extra={"pairs": True})], ...], SHORT_LIST]
Number = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
ACTIVATIONS = ("tick", "use", "ask", "spell")


class Way(Written, frozen=True, kw_only=True):
    """One of the choices that an ability offers. It may have its own action and price, and a roll to make first."""

    name: Name
    action: Cost | None = None
    price: Rank | None = None
    when: Test | None = None
    skill: Name | None = None
    trait: Name | None = None
    tn: FormulaText | None = None


class Activation(Written, frozen=True, kw_only=True):
    """How an ability is ticked on a roll, used in a turn, or asked as a question, and what it then does.

    A tick's `rules` hold for its roll and what follows from it. Those of the others are an effect on their owner.
    The first of the `choices` is the default. Within a `group`, one ends or excludes another.
    """

    rolls: Words = ()
    """For a tick: the commands that take it. An attack, if there are none."""
    event: EventName | None = None
    """For a question: when it is asked."""
    round_start: bool = False
    """For a use: it comes at a round's start, even out of turn, and takes no action."""
    action: Cost | None = None
    price: Rank = 0
    slot: bool = False
    """It is also paid with a spell slot, of the Ring that is its choice."""
    ruling: bool = False
    when: Test | None = None
    choices: Annotated[tuple[Name | Way, ...], SHORT_LIST] = ()
    group: Name | None = None

    target: Target | None = None
    targets: FormulaText = 1
    range: FormulaText | None = None
    area: bool = False
    """It falls on all those named, who must be in range: a cone or a line."""
    radius: Metres | None = None
    """It falls on all within this distance of its owner or, if it has a range, of its first target."""

    rules: Rules = ()
    rounds: FormulaText | None = None
    lasts: Lasts | None = None
    then: Outcomes = ()

    @property
    def ways(self) -> tuple[Way, ...]:
        return tuple(Way(name=way) if isinstance(way, str) else way for way in self.choices)

    @property
    def is_area(self) -> bool:
        return self.area or self.radius is not None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """For all but a tick."""
        if not self.rules:
            return self.then
        return Outcome(do="effect", rules=self.rules, rounds=self.rounds, lasts=self.lasts), *self.then

    def way(self, choice: str | None) -> Way | None:
        """With its action and its price filled in. None for a choice that it does not offer."""
        return _way(self, choice)


@lru_cache(maxsize=1024)
def _way(activation: Activation, choice: str | None) -> Way | None:
    ways = activation.ways or (Way(name="-"),)
    way = next((way for way in ways if not choice or fold(way.name) == fold(choice)), None)
    return way and Way(
        name=fold(way.name) if activation.choices else "",
        action=way.action or activation.action,
        price=activation.price if way.price is None else way.price,
        when=way.when,
        skill=way.skill,
        trait=way.trait,
        tn=way.tn,
    )


class Entry(Written, frozen=True, kw_only=True):
    """Its `rules` are passive. One from a compendium has an `id`, and its name and `reminder` are in the catalogues.

    `uses` limits its tick and its question or, if it has neither, its use; or with none of those, what its
    rules set off or allow.
    With `counts: targets` a second use on the same target is free, and with `each_target` the limit is each target's.
    `takes` is the kind of value that a sheet may give it, and `value` stands for one that is left out.
    """

    name: Name | None = None
    id: Name | None = None
    replaces: Name | None = None
    """The entry of the compendium whose place it takes, on the sheets that hold it."""
    kind: Name | None = None
    takes: Literal["number", "numbers", "ring", "trait", "skills"] | None = None
    value: Number = 1
    values: Annotated[dict[Name, Number], SHORT_LIST] = {}
    """For one that takes `numbers`: each, with its default. Formulas read them as `value.NAME`."""
    chosen: Words = ()
    """For one that takes words: those of the sheet that holds it."""
    active: bool = False
    """On the sheet that holds it, it was used before the fight."""
    uses: FormulaText | None = None
    per: Period = "fight"
    counts: Literal["uses", "targets", "each_target"] = "uses"
    rules: Rules = ()
    tick: Activation | None = None
    use: Activation | None = None
    ask: Activation | None = None
    reminder: Text | bool = False
    """What is left to the GM."""

    def __hash__(self) -> int:
        return hash(self.key)  # Its mappings cannot be hashed.

    @property
    def key(self) -> str:
        """What commands and reports call it."""
        return self.replaces or self.id or fold(self.name or "")

    @property
    def shown(self) -> str:
        """For a blank of the form `{ability:powers.name}`."""
        return self.name or self.key

    @property
    def label(self) -> Label:
        return label_for(self.key, self.shown)

    @property
    def title(self) -> Message:
        return say("powers.named", ability=self.shown)

    @property
    def reminder_text(self) -> Message | None:
        if self.reminder is True:
            return say(f"powers.reminder.{self.key}")
        return say("common.verbatim", text=self.reminder) if self.reminder else None

    @property
    def subjects(self) -> frozenset[str]:
        """Those of its passive rules, and the event of its question."""
        return subjects_of(self.rules).union([self.ask.event] if self.ask and self.ask.event else ())

    @property
    def can_be_active(self) -> bool:
        return self.use is not None and any(outcome.do == "effect" for outcome in self.use.outcomes)

    def activations(self) -> Iterator[tuple[str, Activation]]:
        for key, activation in (("tick", self.tick), ("use", self.use), ("ask", self.ask)):
            if activation:
                yield key, activation


def joined(entries: Iterable[Entry], more: Iterable[Entry]) -> tuple[Entry, ...]:
    """One of the same key takes the other's place."""
    return tuple({entry.key: entry for entry in (*entries, *more)}.values())


def label_for(key: str, shown: str) -> Label:
    if "." in key:  # It is no entry, but one of the game's own rules, known by its catalogue key.
        return Label(key, ENTRY)
    return Label(f"powers.name.{key}", ENTRY, "" if shown == key else shown, key)


def split_tick(tick: str) -> tuple[str, str | None]:
    """A tick is an ability, or an ability and its choice as one word: `ability=choice`."""
    ability, mark, choice = tick.rpartition("=")
    return (ability, choice) if mark else (tick, None)


def joined_tick(ability: str, choice: str | None) -> str:
    return f"{ability}={choice}" if choice else ability
