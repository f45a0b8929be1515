"""Queued actions and group orders: how they are laid down, and what they answer when their fighter is asked."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.rolling import Throw, throw
from escarmouche.engine import loop
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight, Fighter
from escarmouche.engine.steps import Question
from escarmouche.engine.temper import tactic_for
from escarmouche.messages import Message, say
from escarmouche.play.approvals import put_to_approval
from escarmouche.play.notices import OUT_OF_SIGHT, notice
from escarmouche.play.transaction import Transaction
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Plan, TableState, stored_command

_NO_ROOM = ("free_action_used", "only_simple_left", "no_action_left", "one_offensive_action")
"""The codes of the refusals that an earlier action of the same turn causes."""
_LONGEST_QUEUE = 12


def new_plans(transaction: Transaction, commands: dict[str, list[Command]], like: Plan) -> dict[str, Plan]:
    """By fighter, a plan for its next turn, which knows how its targets stand today."""
    fight, rules = transaction.fight, transaction.rules
    to_act = None if fight.agenda else {*_to_act(rules, fight), *rules.waiting(fight)}
    plans = {}
    for who, own in commands.items():
        if any(command.do == "delay" for command in own):  # A stance would begin the turn that is being put off.
            own = [command for command in own if command.do != "stance"]
        named = [fight.fighters[name] for command in own for name in loop.named_fighters(command)]
        plans[who] = replace(
            like,
            commands=tuple(map(plain_data, own)),
            round=fight.round + (to_act is not None and who not in to_act),
            fallen={one.id: shape for one in named if (shape := _shape(rules, one)) != "fighting"},
            allied={one.id: one.side == fight.fighters[who].side for one in named},
        )
    return plans


def enqueue(transaction: Transaction, who: str, commands: list[Command], *, by_gm: bool) -> None:
    """After what is queued already if the turn has room for it all, and otherwise in its place."""
    table_state, rules = transaction.table_state, transaction.rules
    table_state.notices.pop(who, None)
    old = table_state.plans.get(who)
    if old and old.commands and not old.batch:
        queued = [stored_command(rules, data) for data in old.commands]
        stance = [command for command in (*queued, *commands) if command.do == "stance"][-1:]
        first, added = ([command for command in some if command.do != "stance"] for some in (queued, commands))
        if not first or not added or _has_room(rules, transaction.fight, [*first, *added]):
            (plan,) = new_plans(transaction, {who: [*stance, *first, *added]}, Plan(by_gm=by_gm and old.by_gm)).values()
            # One who fell or changed sides after the first action was queued must still stop it.
            aimed = {name for command in first for name in loop.named_fighters(command)}
            fallen = {name: status for name, status in plan.fallen.items() if name not in aimed}
            table_state.plans[who] = replace(plan, fallen=fallen | old.fallen, allied=plan.allied | old.allied)
            return
        commands = [*stance, *added]
        table_state.notices[who] = notice("replaced", list(map(plain_data, first)))
    table_state.plans |= new_plans(transaction, {who: commands}, Plan(by_gm=by_gm))


def drop_void_plans(table_state: TableState, fight: Fight[Any]) -> None:
    """A plan does not outlive its fighter's fall, nor a group order the fight."""
    for who, plan in list(table_state.plans.items()):
        fighter = fight.fighters.get(who)
        if fighter is None or (plan.batch and fight.over):
            del table_state.plans[who]
        elif fighter.status not in ("fighting", "due"):
            del table_state.plans[who]
            if plan.commands:
                reason = say("table.reason.fell", who=fighter.name)
                table_state.notices[who] = notice("dropped", plan.commands, reason)


def by_tactics(rules: Ruleset, fight: Fight[Any], question: Question) -> Command:
    return tactic_for(rules, fight, question.who, "plain")(fight, question)


def planned(transaction: Transaction, question: Question) -> Command | None:
    """The next step of a plan. Once it is played, the turn ends, unless a player still has something to do with it."""
    who, fight, table_state = question.who, transaction.fight, transaction.table_state
    plan = table_state.plans[who]
    if fight.round < plan.round or any(request.who == who for request in table_state.requests):
        return None
    if plan.by_tactics:
        return _left_to_tactics(transaction, question, plan)
    if question.kind == "stance" and plan.commands and plan.commands[0]["do"] == "stance":
        command = stored_command(transaction.rules, plan.commands[0])
        if not loop.why_not(fight, command):
            table_state.plans[who] = replace(plan, commands=plan.commands[1:])
            return command
    if question.kind != "turn":
        return None
    if not plan.commands:
        del table_state.plans[who]
        return transaction.rules.closing(fight) if plan.batch or transaction.rules.turn_is_spent(fight) else None
    return _next_step(transaction, who, plan)


def carry_out(transaction: Transaction, command: Command) -> None:
    """Play a command, and put away its fighter's plan if nothing is left of it."""
    who, fight, rules, plans = command.who, transaction.fight, transaction.rules, transaction.table_state.plans
    plan = plans.get(who)
    turns = None
    if plan and plan.waiting and not fight.agenda:
        turns = (fight.round, _to_act(rules, fight).count(who))
    transaction.do(command)
    if plan is None or plan.commands:
        return
    under_way = _under_way(transaction, who)
    if plan.waiting:
        # Some commands, such as declaring a combo, leave the turn still to be taken.
        if turns is None or not (under_way or fight.agenda or turns != (fight.round, _to_act(rules, fight).count(who))):
            return
        plans[who] = replace(plan, waiting=False)
    if not under_way:
        del plans[who]


def _left_to_tactics(transaction: Transaction, question: Question, plan: Plan) -> Command | None:
    who, fight = question.who, transaction.fight
    if plan.waiting and fight.round <= max(plan.round, 1):
        return by_tactics(transaction.rules, fight, question) if question.kind in ("turn", "stance") else None
    if plan.waiting or not _under_way(transaction, who):
        del transaction.table_state.plans[who]
        return None
    if question.kind == "roll":
        return None
    command = by_tactics(transaction.rules, fight, question)
    if command == transaction.rules.closing(fight):
        del transaction.table_state.plans[who]
    return command


def _next_step(transaction: Transaction, who: str, plan: Plan) -> Command | None:
    fight, table_state = transaction.fight, transaction.table_state
    command, rest = stored_command(transaction.rules, plan.commands[0]), replace(plan, commands=plan.commands[1:])
    if lost := _lost_target(transaction, who, plan):
        for other, its in list(table_state.plans.items()):
            if other == who or (plan.batch and its.batch and _lost_target(transaction, other, its) == lost):
                del table_state.plans[other]
        table_state.notices[who] = notice("stopped" if plan.batch else "dropped", plan.commands, lost)
        return None
    if refusal := loop.why_not(fight, command):
        if refusal.code != "stance_first_turn":
            del table_state.plans[who]
            table_state.notices[who] = notice("dropped", plan.commands, refusal)
            return None
        # The opening stance holds for the first turn. The action is still wanted.
        if plan.commands[0]["stance"] != transaction.rules.report(fight, fight.fighters[who]).get("stance"):
            table_state.notices[who] = notice("skipped", plan.commands[:1], refusal)
        table_state.plans[who] = rest
        return planned(transaction, next(question for question in transaction.questions if question.who == who))
    table_state.plans[who] = rest
    if not plan.by_gm and put_to_approval(transaction, command, (who,)):
        if not rest.commands:
            del table_state.plans[who]
        return None
    return command


def _lost_target(transaction: Transaction, who: str, plan: Plan) -> Message | None:
    """Why a target of the next action is not what it was when the order was given. A stance goes with its action."""
    data = next((data for data in plan.commands if data["do"] != "stance"), None)
    if data is None:
        return None
    fighter = transaction.fight.fighters[who]
    for name in loop.named_fighters(stored_command(transaction.rules, data)):
        target = transaction.fight.fighters.get(name)
        if target is None or (target.unseen and not plan.by_gm and name != who):
            return OUT_OF_SIGHT
        if target.status not in ("fighting", plan.fallen.get(name)):
            return say("table.reason.target_gone", target=target.name)
        is_ally = target.side == fighter.side
        if plan.allied.get(name, is_ally) != is_ally:
            return say("table.reason.target_ally" if is_ally else "table.reason.target_foe", target=target.name)
        # A friend who can no longer fight back needs its healing or its guard all the more.
        is_hostile = data["do"] == "attack" or not is_ally
        if is_hostile and _shape(transaction.rules, target) == "helpless" and name not in plan.fallen:
            is_secret = target.sheet.show == "name" and not is_ally
            if not is_secret or (plan.by_gm and not fighter.sheet.player):
                return say("table.reason.target_helpless", target=target.name)
            if plan.by_gm:  # A player reads the notice. Its own order goes on, since stopping would tell.
                return say("table.reason.not_allowed")
    return None


def _shape(rules: Ruleset, fighter: Fighter) -> str:
    return "helpless" if fighter.status == "fighting" and rules.is_helpless(fighter) else fighter.status


def _under_way(transaction: Transaction, who: str) -> bool:
    closing = transaction.rules.closing(transaction.fight)
    return closing is not None and closing.who == who


def _to_act(rules: Ruleset, fight: Fight[Any]) -> list[str]:
    turns = [] if fight.over else rules.upcoming(fight)
    return [who for turn in turns for who in (turn.who, turn.partner) if who]


def _has_room(rules: Ruleset, fight: Fight[Any], commands: Sequence[Command]) -> bool:
    """Whether one fighter can do all this within a round. The rules say, on a copy where everyone else passes."""
    if len(commands) > _LONGEST_QUEUE:
        return False
    who, fight, random = commands[0].who, fight.copy(), Random(0)

    def roller(request: RollRequest) -> Throw:  # Its own blows fail, so that none ends the fight.
        return Throw(request.pool.dice.kept) if request.who == who else throw(request.pool.dice, random)

    def play(command: Command) -> None:
        loop.perform(rules, fight, command)
        loop.advance(rules, fight, roller)

    def reach_turn(last_round: int) -> bool:
        while fight.round <= last_round and (questions := loop.questions(rules, fight)):
            question = questions[0]
            if question.kind == "turn" and question.who == who:
                return True
            if question.kind == "turn":
                play(stored_command(rules, {"who": question.who, "do": "end"}))
            elif question.optional:
                play(Decline(who=question.who))
            else:
                play(question.default or by_tactics(rules, fight, question))
        return False

    if not reach_turn(fight.round + 1):
        return True  # Its turn is too far off to tell. Each action is judged when it comes.
    round = fight.round
    for command in commands:
        if not reach_turn(round):
            return False
        if (refusal := loop.why_not(fight, command)) and refusal.code in _NO_ROOM:
            return False
        if not loop.why_not(fight, forced := replace(command, force=True)):
            play(forced)
    return True
