"""What a player may not do alone: commands that wait for a partner's consent or the GM's ruling."""

from collections.abc import Collection

from msgspec.structs import replace

from escarmouche.engine.commands import Command
from escarmouche.engine.state import GM
from escarmouche.files.encounter import plain_data, read_command
from escarmouche.table.gesture import Gesture, resolved
from escarmouche.table.notices import notice
from escarmouche.table.records import Data, Request


def put_to_approval(gesture: Gesture, command: Command, own: Collection[str]) -> bool:
    """If the command needs anyone's approval, ask for it and return True. `own` are the fighters of its author."""
    partner, ruling = command.consent_of(), command.ruling(gesture.fight)
    awaiting = [partner] if partner and partner not in own else []
    if awaiting and not gesture.fight.fighters[awaiting[0]].sheet.player:
        awaiting = [GM]
    if ruling and GM not in awaiting:
        awaiting.append(GM)
    if awaiting:
        _ask(gesture, command.who, plain_data(ruling.command if ruling else command), tuple(awaiting))
    return bool(awaiting)


def withdraw(gesture: Gesture, who: str) -> None:
    """A fighter's new command replaces the one that it was waiting on."""
    gesture.desk.requests = tuple(request for request in gesture.desk.requests if request.who != who)
    gesture.desk.notices.pop(who, None)


def settle_request(gesture: Gesture, request: Request, *, granted: bool, changes: Data) -> None:
    """`changes` are the arguments that the GM has ruled otherwise."""
    withdraw(gesture, request.who)
    if not granted:
        kind = "refused" if request.awaiting[0] == GM else "unwilling"
        rest = gesture.desk.plans.pop(request.who).commands if _followed_by_plan(gesture, request) else ()
        gesture.desk.notices[request.who] = notice(kind, (request.command, *rest))
    elif len(request.awaiting) > 1:
        _ask(gesture, request.who, request.command, request.awaiting[1:])
    else:
        data = request.command | changes | {"do": request.command["do"]}
        command = read_command(gesture.rules, {key: value for key, value in data.items() if value not in (None, "")})
        gesture.do(resolved(gesture.fight, replace(command, who=request.who)))


def _followed_by_plan(gesture: Gesture, request: Request) -> bool:
    """Whether more was queued for the same turn, which counted on the request being granted."""
    plan = gesture.desk.plans.get(request.who)
    on_turn = any(question.who == request.who and question.kind == "turn" for question in gesture.questions)
    return plan is not None and on_turn


def _ask(gesture: Gesture, who: str, command: Data, awaiting: tuple[str, ...]) -> None:
    withdraw(gesture, who)
    desk = gesture.desk
    place = 1 + max((request.place for request in desk.requests), default=0)
    desk.requests += (Request(desk.next_question_id(who, "request"), who, command, awaiting, place),)
