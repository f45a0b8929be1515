"""What the journal keeps of a fight beside its states. These fields are stored: see migrations.py."""

from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.engine.codec import command_union
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact, Roll
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.steps import Question
from escarmouche.storage.posted import Post

Data = dict[str, Any]


class Opening(Struct, frozen=True):
    """The encounter as plain data, without its script, and the seed of the rolls that it does not give."""

    encounter: Data
    seed: str


class Plan(Struct, frozen=True, omit_defaults=True):
    """What a fighter will do when its turn comes. With `by_tactics`, the automatic tactics play that turn."""

    commands: tuple[Data, ...] = ()
    by_gm: bool = False
    by_tactics: bool = False
    batch: bool = False
    """Part of one order of the GM's for several fighters."""
    waiting: bool = False
    """Tactics have yet to begin the turn."""
    round: int = 0
    """It is not played before this round, whatever is undone."""
    fallen: dict[str, str] = {}
    """The status of each target that was already out of the fight when the order was given, or else `helpless`."""
    allied: dict[str, bool] = {}
    """Whether each target was on the fighter's side then."""


class Request(Struct, frozen=True):
    """A player's command that waits for a partner's consent, the GM's ruling, or one then the other."""

    id: str
    who: str
    command: Data
    awaiting: tuple[str, ...]
    place: int = 0
    """Requests are put in this order."""


class Reason(Struct, frozen=True, omit_defaults=True):
    """A message. `parts` are those of its arguments that are messages themselves."""

    key: str
    args: Data = {}
    parts: "dict[str, Reason]" = {}


class Notice(Struct, frozen=True, omit_defaults=True):
    """Commands that were not played, and why. `kind` ends a catalogue key under `table.notice`."""

    kind: str
    commands: tuple[Data, ...]
    reason: Reason | None = None


class Pending(Struct, frozen=True, omit_defaults=True):
    """By fighter, what the table state held before something changed it. None where it held nothing."""

    plans: dict[str, Plan | None] = {}
    requests: dict[str, Request | None] = {}
    notices: dict[str, Notice | None] = {}


class Record(Struct, frozen=True, omit_defaults=True):
    """One transaction, which is what one undo takes back: a command and all that followed from it."""

    commands: tuple[Data, ...]
    facts: tuple[Fact, ...]
    given_used: dict[str, int] = {}
    """How many of the encounter's own dice have been used so far, by fighter and kind of roll."""
    harm: dict[int, dict[str, int]] = {}
    """By round: the wounds or damage, at its end or at the transaction's, of those for whom they changed."""
    replaced: Pending | None = None
    """What an undo puts back on the table state."""
    shared_draws: dict[str, int] = {}
    """The referee's rolls that were made together with the real dice that this transaction typed in."""
    held: tuple[tuple[int, Roll], ...] = ()
    """Dice that fell and waited on a question, to be told later or never. Each fell after so many of the facts."""


class TableState(Struct, omit_defaults=True):
    """What a table knows beside the fight itself. Undo touches only its plans, requests and notices."""

    draws: dict[str, int] = {}
    """Rolls made so far by fighter and kind, so that a command after an undo rolls afresh."""
    asked: dict[str, int] = {}
    """Questions put so far by fighter and kind: no shared counter can reveal a hidden fighter."""
    open_questions: dict[str, str] = {}
    requests: tuple[Request, ...] = ()
    plans: dict[str, Plan] = {}
    standing: dict[str, Data] = {}
    notices: dict[str, Notice] = {}
    """By fighter, something that its player should be told."""
    seated: tuple[str, ...] = ()
    copied: int = 0
    """The number of entries that the last copy for a post covered."""
    auto_end: bool = False
    player_odds: bool = False
    posts: tuple[Post, ...] = ()
    for_redo: tuple[Pending, ...] = ()
    """What each undo in force took off the table state, the latest last."""
    kept_draws: dict[str, int] = {}
    """The `shared_draws` of real dice that were undone: typing them again leaves the others' rolls alone."""

    def copy(self) -> "TableState":
        fields = (getattr(self, name) for name in self.__struct_fields__)
        return TableState(*(value.copy() if isinstance(value, dict) else value for value in fields))  # type: ignore[arg-type]

    def next_question_id(self, who: str, kind: str) -> str:
        number = self.asked[f"{who} {kind}"] = self.asked.get(f"{who} {kind}", 0) + 1
        return f"{who}.{kind}.{number}"


def signature(question: Question) -> str:
    """What an open question is stored under. Nobody has two questions of one kind at a time."""
    return f"{question.who} {question.kind}"


def stored_command(rules: Ruleset, data: Data) -> Command:
    command: Command = msgspec.convert(data, command_union(rules))
    return command
