"""The loop: judging a command, carrying it out, and running the agenda until someone must choose."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.rolling import Throw
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.events import Event, Rolled
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.real_dice import TypeDice, awaited_dice
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Ask, Chance, Question
from escarmouche.messages import Message, Refused, say

Roller = Callable[[RollRequest], Throw]
FIGHTER_ARGUMENTS = ("target", "partner", "fighters", "opponent")
_REPLIES = (Accept, Decline)


def questions(rules: Ruleset, fight: Fight[Any]) -> list[Question]:
    if fight.over:
        return []
    if not fight.agenda:
        return rules.turn_questions(fight)
    step = fight.agenda[-1]
    if isinstance(step, Ask):
        return step.questions(fight)
    return [
        Question(
            request.who,
            "roll",
            say("common.ask.roll", who=fight.fighters[request.who].name, kind=request.purpose),
            default=TypeDice(who=request.who),
            request=request,
        )
        for request in awaited_dice(fight, step.requests(fight))
    ]


def answers(fight: Fight[Any], command: Command) -> bool:
    """Whether the command is meant for the step that the fight is waiting on."""
    step = fight.agenda[-1] if fight.agenda else None
    if not isinstance(step, Ask):
        return isinstance(command, TypeDice)
    if isinstance(command, _REPLIES):
        return command.who in [question.who for question in step.questions(fight)]
    return step.takes(command)


def named_fighters(command: Command) -> Iterator[str]:
    for argument in _fighter_arguments(type(command)):
        value = getattr(command, argument)
        if value is not None:
            yield from (value,) if isinstance(value, str) else value


@cache
def _fighter_arguments(kind: type[Command]) -> tuple[str, ...]:
    return tuple(name for name in FIGHTER_ARGUMENTS if name in kind.__struct_fields__)


def why_not(fight: Fight[Any], command: Command) -> Message | None:
    """The one place where legality is decided."""
    if type(command) is Accept:
        command = _spelled_out(fight, command)
    return _misaddressed(fight, command) or why_not_now(fight, command)


def why_not_now(fight: Fight[Any], command: Command) -> Message | None:
    """The rest of `why_not`, for a command whose fighters are known to exist, as a tactic's are."""
    if not command.by_gm:
        if fight.over:
            return say("common.refusal.fight_over")
        if fight.agenda and not answers(fight, command):
            return say("common.refusal.question_open")
    if command.is_action and (fighter := fight.fighters[command.who]).status != "fighting":
        return unless_fighting(fighter)
    refusal = command.impossible(fight)
    return refusal if refusal or command.force else command.out_of_turn(fight) or command.forbidden(fight)


def apply(rules: Ruleset, fight: Fight[Any], command: Command, roller: Roller) -> Fight[Any]:
    """The fight after a command and all that follows from it, with their facts. The one given is untouched."""
    if refusal := why_not(fight, command):
        raise Refused(refusal)
    after = fight.copy()
    perform(rules, after, command)
    advance(rules, after, roller)
    return after


def perform(rules: Ruleset, fight: Fight[Any], command: Command) -> None:
    """Carry out, in place, a command that `why_not` has let through."""
    if type(command) is Accept:
        command = _spelled_out(fight, command)
    if command.force and (rule := command.out_of_turn(fight) or command.forbidden(fight)):
        key, who = ("common.fact.overruled", None) if command.by_gm else ("common.fact.forced", command.who)
        fight.facts.append(Fact(key, who, args={"code": rule.code}))
    command.perform(fight)
    if command.by_gm:
        rules.settle(fight)


def advance(rules: Ruleset, fight: Fight[Any], roller: Roller) -> None:
    """Run the agenda, in place, until a choice or real dice are needed, or the fight is over."""
    while step := run_to_chance(rules, fight):
        requests = step.requests(fight)
        if awaited_dice(fight, requests):
            return
        typed = {(entry.who, entry.dice): entry.throw for entry in fight.typed}
        rolls = []
        for request in requests:
            given = typed.get((request.who, request.pool.dice))
            throw = given or roller(request)
            rolls.append(Roll(request, throw, throw.sum + request.pool.flat, typed=given is not None))
        fight.typed = ()
        resolve(fight, rolls)


def run_to_chance(rules: Ruleset, fight: Fight[Any]) -> Chance | None:
    """Run what needs nobody, in place. Return the step that needs dice, or None at a choice or at the end."""
    agenda = fight.agenda
    while not fight.finished:
        if not agenda:
            if not rules.proceed(fight):
                break
            continue
        step = agenda[-1]
        if not step.stands(fight):
            agenda.pop()
            if isinstance(step, Chance):
                fight.typed = ()
        elif (needs := step.needs) == "nothing":
            agenda.pop().run(fight)
        elif needs == "dice":
            return step  # type: ignore[no-any-return]
        elif needs == "abilities" and rules.on_event:
            rules.on_event(fight, agenda.pop())
        else:
            break
    return None


def resolve(fight: Fight[Any], rolls: Sequence[Roll]) -> None:
    """Give its rolls to the step that `run_to_chance` stopped at."""
    for roll in rolls:
        if roll.request.reviewed:
            events = (Event("rolled", one.request.who, amount=one.total) for one in rolls if one.request.reviewed)
            fight.then(*events, Rolled(tuple(rolls)))
            return
    fight.agenda.pop().resolve(fight, rolls)


def _spelled_out(fight: Fight[Any], command: Command) -> Command:
    if isinstance(step := head_step(fight), Ask) and answers(fight, command):
        meant = step.acceptance(fight, command.who)
        return replace(meant, force=command.force) if meant else command
    return command


def _misaddressed(fight: Fight[Any], command: Command) -> Message | None:
    if command.who == GM:
        if not command.by_gm and not isinstance(command, _REPLIES):
            return say("common.refusal.needs_fighter")
    elif command.by_gm:
        return say("common.refusal.gm_only")
    elif command.who not in fight.fighters:
        return say("common.refusal.unknown_fighter", name=command.who)
    for name in named_fighters(command) if _fighter_arguments(type(command)) else ():
        if name not in fight.fighters:
            return say("common.refusal.unknown_fighter", name=name)
    return None
