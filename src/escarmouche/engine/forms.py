"""What a rule set declares so that a front end can draw its sheets and its setting without knowing the game.

A control's `key` is a dotted path into the form's data, counted from the row that holds it. With no `label`, it is
called what the catalogues call its key.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from escarmouche.messages import Message


class Term(NamedTuple):
    """A word looked up under a prefix of the catalogues, and left as it is if they do not have it."""

    prefix: str
    value: object


class Notation(NamedTuple):
    dice: str


class Signed(NamedTuple):
    number: int


class SkillName(NamedTuple):
    """Any skill of a sheet, even one that no rule uses."""

    skill: str


Wording: TypeAlias = "str | float | Message | Term | SkillName | Notation | Signed | list[Wording]"
"""Something to put into the reader's language. The parts of a list are joined."""


class Option(NamedTuple):
    value: object
    label: Wording
    heading: Wording = ""


def terms(prefix: str, values: Iterable[object]) -> tuple[Option, ...]:
    return tuple(Option(value, Term(prefix, value)) for value in values)


@dataclass(frozen=True)
class Control:
    key: str
    label: Wording = field(default="", kw_only=True)


@dataclass(frozen=True, kw_only=True)
class Number(Control):
    """`hint_from` is a path into the setting. `at_most` is the key of the control that this one may not exceed."""

    hint: Wording = ""
    hint_from: str = ""
    least: int | None = 0
    at_most: str = ""
    fractional: bool = False


@dataclass(frozen=True, kw_only=True)
class Words(Control):
    """Free text. It suggests the form's `vocabularies` under `prefix`. With `spaced`, underscores show as spaces."""

    hint: Wording = ""
    prefix: str = ""
    spaced: bool = False
    narrow: bool = False


@dataclass(frozen=True, kw_only=True)
class Prose(Control):
    """Text of any length, on several lines."""

    hint: Wording = ""


@dataclass(frozen=True, kw_only=True)
class Roll(Control):
    hint: str = ""


@dataclass(frozen=True)
class Choice(Control):
    """A `blank` offers to leave the key out. A `bare` one has its label for screen readers alone."""

    options: Sequence[Option]
    blank: Wording = ""
    default: object = None
    bare: bool = False


@dataclass(frozen=True, kw_only=True)
class Flag(Control):
    default: bool = False


@dataclass(frozen=True)
class Ticks(Control):
    """An `open` one takes other words too."""

    options: Sequence[Option]
    open: bool = False


@dataclass(frozen=True)
class Counts(Control):
    """A number for each word that the data has under its key, named under `prefix`."""

    prefix: str


@dataclass(frozen=True)
class Entries:
    """The abilities that it `admits`, picked by name. The compendium's go under `key`."""

    key: str
    admits: Callable[[Any], bool] = lambda entry: True


@dataclass(frozen=True)
class Granted:
    """Where the form's `granted` entries are described."""


@dataclass(frozen=True)
class Note:
    text: Wording


@dataclass(frozen=True)
class Group:
    """Faults at `key` are shown under it. A group `if_blank` shows only while its row's choice is left blank."""

    layout: Literal["row", "tiles", "ranks", "beside", "stack", "block", "if_blank"]
    parts: Sequence["Part"]
    key: str = ""


@dataclass(frozen=True)
class Section:
    title: Wording
    parts: Sequence["Part"]
    key: str = ""


class Pattern(NamedTuple):
    """A row that is ready to be added and then changed. It takes its `name` in the reader's language."""

    name: Wording
    data: Mapping[str, Any]
    about: Wording
    heading: Wording


@dataclass(frozen=True)
class Rows:
    """A list, with the `parts` of each row. `to_top` names the button that moves a row first, if the order counts."""

    key: str
    parts: Sequence["Part"]
    blank: object = field(default_factory=dict)
    layout: Literal["", "boxed", "half", "snug", "chosen"] = ""
    to_top: Wording = ""
    patterns: Sequence[Pattern] = ()


@dataclass(frozen=True)
class More:
    """The seldom used part of a row. It starts open if one of the keys `open_with` has a value."""

    title: Wording
    parts: Sequence["Part"]
    open_with: tuple[str, ...]


@dataclass(frozen=True)
class Fold:
    """The same for a whole form. One that is `for_wear` is also open in a fight, and for a worn character."""

    name: str
    parts: Sequence["Part"]
    open_with: tuple[str, ...] = ()
    for_wear: bool = False


Part: TypeAlias = Control | Note | Group | Section | Rows | More | Fold | Entries | Granted


class Figure(NamedTuple):
    label: Wording
    value: Wording


class Brief(NamedTuple):
    """A sheet in a list: two lines of figures, then as many of its `attacks` as there is room for."""

    first: Sequence[Figure]
    second: Sequence[Figure] = ()
    attacks: Sequence[Figure] = ()
    tags: Sequence[Wording] = ()


class Totals(NamedTuple):
    figures: Sequence[Figure]
    minor: bool = False


class Table(NamedTuple):
    """Each row is a name and its figures, of which the first `stressed` stand out."""

    headings: Sequence[Wording]
    rows: Sequence[Sequence[Wording]]
    stressed: int = 1


class Varied(NamedTuple):
    """A key of a sheet that a comparison may vary. One that is `if_given` is offered only where the sheet has it."""

    key: str
    prefix: str = ""
    step: int = 1
    if_given: bool = False


class Reading(NamedTuple):
    """A house rule that the game's text leaves open, with one worked case and what each answer makes of it."""

    option: str
    question: Message
    case: Message
    outcomes: Mapping[object, Message]


@dataclass(frozen=True, kw_only=True)
class SheetForm:
    parts: Sequence[Part]
    first_draft: Mapping[str, Any]
    to_form: Callable[[dict[str, Any]], dict[str, Any]]
    """From a sheet's plain data, the data that the controls show."""
    from_form: Callable[[dict[str, Any], Any], dict[str, Any]] = lambda data, extras: data
    """The way back, given the `extras` apart."""
    extras: type[Struct] = Struct
    """The controls that are no key of the sheet."""
    vocabularies: Mapping[str, Iterable[str]] = field(default_factory=dict)
    group_flags: tuple[str, ...] = ()
    """The keys that are switched on when a sheet becomes a group."""
    brief: Callable[[Any, dict[str, Any]], Brief]
    """From a sheet and its summary."""
    details: Callable[[Any, dict[str, Any]], Sequence[Figure]]
    """From the same, what the brief leaves out: the GM checks it after an import."""
    derived: Callable[[dict[str, Any]], Sequence[Totals | Table]]
    """From a summary, what is shown beside the form."""
    varied: Sequence[Varied]
    bonus_keys: tuple[str, ...] = ()
    """The keys whose bonuses a summary counts in the sheet's own ranks."""
    warnings: Callable[[Any], Sequence[Message]] = lambda sheet: ()
    """What a sheet that was read may say, and most likely did not mean."""
    rested: Callable[[Any], Mapping[str, Mapping[str, int]]] = lambda sheet: {}
    """For each mapping of a sheet's state, what a word that is left out of it stands for, if not 0."""
    granted: Callable[[Any], Sequence[Any]] = lambda sheet: ()
    """The entries that a sheet has without naming them."""


@dataclass(frozen=True, kw_only=True)
class SettingForm:
    ground: Sequence[Part] = ()
    has_map: bool = False
    open_options: int
    """How many of the house rules are in sight before the rest is unfolded."""
    readings: Sequence[Reading]
    warnings: Callable[[Any, Sequence[Any]], Sequence[Message]] = lambda setting, sheets: ()
    """From the setting and the sheets, what is set to no effect."""


class Forms(NamedTuple):
    sheet: SheetForm
    setting: SettingForm
