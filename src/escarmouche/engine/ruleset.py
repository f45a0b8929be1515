"""What the engine, and everything above it, may ask of a rule set."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from escarmouche.engine.cards import Chapter, Looks, Numbers, Turn
from escarmouche.engine.coach import Coach
from escarmouche.engine.commands import Command
from escarmouche.engine.events import Event
from escarmouche.engine.facts import Fact
from escarmouche.engine.fields import Field
from escarmouche.engine.forms import Forms
from escarmouche.engine.handouts import Handouts
from escarmouche.engine.resting import Resting
from escarmouche.engine.scenes import Scene
from escarmouche.engine.sheets import Sheet
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question, Step
from escarmouche.messages import Message

Tactic = Callable[[Any, Question], Command]


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """Functions take the rule set's own kind of fight, and then one of its fighters where they say so."""

    name: str

    # What files hold, and what is stored.
    sheet: type[Sheet]
    options: type[Struct]
    setting: type[Struct]
    fight: type[Fight[Any]]
    commands: Sequence[type[Command]]
    steps: Sequence[type[Step]]
    roll_kinds: tuple[str, ...]
    vocabulary: Any = None
    """The `Vocabulary` that its abilities are written in."""

    # Playing.
    open: Callable[[Any, Sequence[Any]], Fight[Any]]
    """From the setting and the sheets, a fight whose agenda holds its opening."""
    proceed: Callable[[Any], bool]
    """With nothing on the agenda, move on. False once it is someone's turn, or the fight is over."""
    on_event: Callable[[Any, Event], None] | None = None
    """Put on the agenda what the abilities that wait for this event do. A game that announces none needs none."""
    turn_questions: Callable[[Any], list[Question]]
    settle: Callable[[Any], None]
    """Draw the consequences of whatever the GM has just changed."""
    closing: Callable[[Any], Command | None]
    """The command that would end the turn under way, where turns need ending."""
    turn_is_spent: Callable[[Any], bool]
    is_helpless: Callable[[Any], bool] = lambda fighter: False
    """Whether a fighter who is still in the fight can no longer fight back."""
    levels: tuple[str, ...]
    """The wound levels of a fighter who is hurt and still in the fight, from the lightest."""
    level: Callable[[Any], str]
    tactics: Mapping[str, Tactic]
    """Each made with `tactics.legal`, so that whoever drives them need check nothing."""
    coach: Coach
    standing_answer: Callable[[Any, Question, Any], Command | None]
    """The answer that a player's standing orders give to a question, if they cover it."""
    standing_orders: type[Struct]
    standing_fields: Callable[[Any], list[Field]]
    """A fighter's standing orders. `a.b` is the key `b` within `a`, and the `own` ones are for its abilities."""
    loss_by: Callable[[Any, Sequence[Command]], Message | None] = lambda fight, commands: None
    """A question to confirm, if these commands would lose what an offer has `at_stake`."""

    # Between fights.
    resting: Resting
    unwritten: Mapping[str, int]
    """For each mapping of ranks on a sheet, the rank of a word that is left out of it."""
    sheet_terms: Mapping[str, str]
    """For the keys of a sheet that hold terms of the game, the prefixes that name them, as in `a|b`."""

    # Showing.
    upcoming: Callable[[Any], list[Turn]]
    waiting: Callable[[Any], list[str]]
    phase: Callable[[Any], str]
    scene: Callable[[Any, Iterator[Sequence[Fact]]], Scene | None] = lambda fight, entries: None
    """What holds everyone's attention, if anything, from the journal's entries as a viewer knows them, newest first."""
    looks: Callable[[Any, Any], Looks]
    numbers: Callable[[Any, Any], Numbers]
    chapters: Callable[[Any, Any], list[Chapter]]
    """A fighter's whole sheet as it stands, to read."""
    report: Callable[[Any, Any], dict[str, Any]]
    fight_report: Callable[[Any, Collection[str]], dict[str, Any]] = lambda fight, known: {}
    """Its own keys at the top of a report, for a viewer who knows of these fighters."""
    public_keys: tuple[str, ...]
    """The keys of `report` that anyone who sees the fighter may know."""
    harm: Callable[[Any], int]
    """A fighter's wounds or damage."""
    current_sheet: Callable[[Any, Any], Sheet]
    """The sheet that would put a fighter back as it is now."""
    summary: Callable[[Any, Any], dict[str, Any]]
    """From the options and a sheet, the values that follow from it."""
    handouts: Handouts
    forms: Forms
