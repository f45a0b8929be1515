"""What a player may not do alone: commands that wait for a partner's consent or the GM's ruling."""

from collections.abc import Collection

from msgspec.structs import replace

from escarmouche.engine.commands import Command
from escarmouche.engine.sheets import GM
from escarmouche.play.notices import notice
from escarmouche.play.transaction import Transaction, resolved
from escarmouche.reader.encounter import plain_data, read_command
from escarmouche.storage.records import Data, Request


def put_to_approval(transaction: Transaction, command: Command, own: Collection[str]) -> bool:
    """If the command needs anyone's approval, ask for it and return True. `own` are the fighters of its author."""
    partner, ruling = command.consent_of(), command.ruling(transaction.fight)
    awaiting = [partner] if partner and partner not in own else []
    if awaiting and not transaction.fight.fighters[awaiting[0]].sheet.player:
        awaiting = [GM]
    if ruling and GM not in awaiting:
        awaiting.append(GM)
    if awaiting:
        _ask(transaction, command.who, plain_data(ruling.command if ruling else command), tuple(awaiting))
    return bool(awaiting)


def withdraw(transaction: Transaction, who: str) -> None:
    """A fighter's new command replaces the one that it was waiting on."""
    transaction.table_state.requests = tuple(
        request for request in transaction.table_state.requests if request.who != who
    )
    transaction.table_state.notices.pop(who, None)


def settle_request(transaction: Transaction, request: Request, *, granted: bool, changes: Data) -> None:
    """`changes` are the arguments that the GM has ruled otherwise."""
    withdraw(transaction, request.who)
    if not granted:
        kind = "refused" if request.awaiting[0] == GM else "unwilling"
        rest = (
            transaction.table_state.plans.pop(request.who).commands if _followed_by_plan(transaction, request) else ()
        )
        transaction.table_state.notices[request.who] = notice(kind, (request.command, *rest))
    elif len(request.awaiting) > 1:
        _ask(transaction, request.who, request.command, request.awaiting[1:])
    else:
        data = request.command | changes | {"do": request.command["do"]}
        command = read_command(
            transaction.rules, {key: value for key, value in data.items() if value not in (None, "")}
        )
        transaction.do(resolved(transaction.fight, replace(command, who=request.who)))


def _followed_by_plan(transaction: Transaction, request: Request) -> bool:
    """Whether more was queued for the same turn, which counted on the request being granted."""
    plan = transaction.table_state.plans.get(request.who)
    on_turn = any(question.who == request.who and question.kind == "turn" for question in transaction.questions)
    return plan is not None and on_turn


def _ask(transaction: Transaction, who: str, command: Data, awaiting: tuple[str, ...]) -> None:
    withdraw(transaction, who)
    table_state = transaction.table_state
    place = 1 + max((request.place for request in table_state.requests), default=0)
    table_state.requests += (Request(table_state.next_question_id(who, "request"), who, command, awaiting, place),)
