"""A transaction in the making: commands played on a private copy, of which nothing counts until it is committed."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.rolling import Throw, given_throw, throw
from escarmouche.engine import loop
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.events import Rolled
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.names import fold
from escarmouche.engine.real_dice import TypeDice
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question
from escarmouche.engine.table_commands import FreeRoll, Redo, Undo
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.play.past_effects import with_witnesses
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.expressions import expression_pool
from escarmouche.storage.records import Opening, Pending, Record, TableState, signature


class Transaction:
    """If `do` raises anything but `Refused`, throw the whole transaction away."""

    def __init__(
        self, rules: Ruleset, fight: Fight[Any], table_state: TableState, opening: Opening, last: Record | None
    ) -> None:
        self.rules = rules
        self.fight = fight.copy()
        self.table_state = table_state.copy()
        self.commands: list[Command] = []
        self.facts: list[Fact] = []
        self.opening = opening
        self._given_used = dict(last.given_used) if last else {}
        self._beside_typed: set[str] = set()
        self._shared_draws: dict[str, int] = {}
        self._held: list[tuple[int, Roll]] = []
        self._waiting = _waiting_rolls(fight)
        self._harm: dict[int, dict[str, int]] = {}
        self._known_harm = {key: rules.harm(fighter) for key, fighter in fight.fighters.items()} if last else {}
        self.questions: list[Question] = loop.questions(rules, self.fight) if last else []
        self._set_aside = self.questions

    def start(self) -> None:
        """Play the fight's opening."""
        self._note_harm(0)
        self._carry_on(1)

    def do(self, command: Command) -> None:
        if isinstance(command, Undo | Redo):
            raise Refused(say("table.refusal.alone"))
        if refusal := loop.why_not(self.fight, command):
            raise Refused(refusal, forceable=not loop.why_not(self.fight, replace(command, force=True)))
        self.commands.append(command)
        if isinstance(command, FreeRoll):
            self._roll_freely(command)
            return
        round = self.fight.round
        if isinstance(command, TypeDice):
            requests = head_step(self.fight).requests(self.fight)
            self._beside_typed = {_stream(request) for request in requests if request.who != command.who}
        loop.perform(self.rules, self.fight, command)
        self._carry_on(round, answered_by=command.who)
        self._beside_typed = set()

    def record(self, replaced: Pending | None = None) -> Record:
        self._note_harm(self.fight.round)
        commands = tuple(map(plain_data, self.commands))
        facts, held = tuple(self.facts), tuple(self._held)
        return Record(commands, facts, self._given_used, self._harm, replaced, self._shared_draws, held)

    def _carry_on(self, round: int, answered_by: str | None = None) -> None:
        fight = self.fight
        loop.advance(self.rules, fight, self._throw)
        if fight.round != round:
            self._note_harm(round)
        for fact in fight.facts:
            named = (*fact.named, fact.source)
            unseen = tuple(who for who in named if who and fight.fighters[who].unseen)
            self.facts.append(with_witnesses(fight, replace(fact, unseen=unseen) if unseen else fact))
        fight.facts = []
        before, self._waiting = list(map(as_fallen, self._waiting)), _waiting_rolls(fight)
        self._held += [(len(self.facts), roll) for roll in self._waiting if as_fallen(roll) not in before]
        self.questions = loop.questions(self.rules, fight)
        # A question keeps its id only while it stays open and unanswered. A passing aside does not close it.
        if self.questions and all(question.aside for question in self.questions):
            standing = [*self._set_aside, *self.questions]
        else:
            standing = self._set_aside = self.questions
        if answered_by != GM:
            standing = [question for question in standing if question.who != answered_by]
        still_open = set(map(signature, standing)) if self.table_state.open_questions else set()
        if fight.round == round:
            still_open |= suspended(self.table_state.open_questions, fight, self._set_aside) - {f"{answered_by} turn"}
        self.table_state.open_questions = {
            key: id for key, id in self.table_state.open_questions.items() if key in still_open
        }

    def _note_harm(self, round: int) -> None:
        for key, fighter in self.fight.fighters.items():
            if (harm := self.rules.harm(fighter)) != self._known_harm.get(key):
                self._harm.setdefault(round, {})[key] = self._known_harm[key] = harm

    def _throw(self, request: RollRequest) -> Throw:
        """The encounter's own dice while they last, then a stream for each fighter and kind of roll."""
        stream, dice = _stream(request), request.pool.dice
        given = self.opening.encounter.get("dice", {}).get(request.who, {}).get(request.kind, ())
        if (used := self._given_used.get(stream, 0)) < len(given):
            self._given_used[stream] = used + 1
            try:
                return given_throw(dice, given[used])
            except Unreadable as error:
                field = f"dice.{request.who}.{request.kind}[{used + 1}]"
                raise Unreadable(Fault(error.faults[0].message, field=field)) from None
        draw = self.table_state.kept_draws.pop(stream, None)
        if draw is None:
            draw = self.table_state.draws[stream] = self.table_state.draws.get(stream, 0) + 1
        if stream in self._beside_typed:
            self._shared_draws.setdefault(stream, draw)
        return throw(dice, Random(f"{self.opening.seed} {stream} {draw}"))

    def _roll_freely(self, command: FreeRoll) -> None:
        request = RollRequest(GM, "free", expression_pool(command.dice))
        thrown = self._throw(request)
        key = "named_roll" if command.text else "secret_roll" if command.secret else "free_roll"
        args: dict[str, Value] = {"text": command.text}
        roll = Roll(request, thrown, thrown.sum + request.pool.flat)
        self.facts.append(Fact(f"common.fact.{key}", args=args, roll=roll, secret=command.secret))


def suspended(keys: Iterable[str], fight: Fight[Any], questions: Sequence[Question]) -> set[str]:
    """The keys of the turns that wait, unanswered, while only the unseen are asked. A new id would tell of that."""
    if not questions or any(one.who == GM or not fight.fighters[one.who].unseen for one in questions):
        return set()
    return {f"{one.id} turn" for one in fight.fighting() if not one.unseen}.intersection(keys)


def _waiting_rolls(fight: Fight[Any]) -> list[Roll]:
    """Dice that an ability may still change: they have fallen, and are in no fact yet."""
    return [roll for step in fight.agenda if isinstance(step, Rolled) for roll in step.rolls if not roll.repeated]


def as_fallen(roll: Roll) -> tuple[str, Throw]:
    """What tells a roll from the others, whatever an ability has done to it since."""
    return _stream(roll.request), roll.fell or roll.throw


def _stream(request: RollRequest) -> str:
    return f"{request.who} {request.kind}"


def resolved(fight: Fight[Any], command: Command, known: Collection[str] | None = None) -> Command:
    """The command with ids for the fighters that it names, in whatever case, by id or by name.

    One who is not `known` is refused exactly as if it did not exist.
    """

    def id_of(name: str) -> str:
        if name == GM or (name in fight.fighters and (known is None or name in known)):
            return name
        fighters = [one for one in fight.fighters.values() if known is None or one.id in known]
        found = [one.id for one in fighters if fold(one.id) == fold(name)]
        found += [one.id for one in fighters if fold(one.name) == fold(name)]
        if not found:
            raise Refused(say("common.refusal.unknown_fighter", name=name))
        return str(found[0])

    named = {key: getattr(command, key, None) for key in ("who", *loop.FIGHTER_ARGUMENTS)}
    ids = {
        key: id_of(value) if isinstance(value, str) else tuple(map(id_of, value))
        for key, value in named.items()
        if value
    }
    return replace(command, **ids)
