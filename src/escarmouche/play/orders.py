"""Taking an order from someone at the table: who may give it, and all that it sets off."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Command, GmCommand
from escarmouche.engine.real_dice import TypeDice
from escarmouche.engine.sheets import GM
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.messages import Refused, say
from escarmouche.play.approvals import put_to_approval, settle_request, withdraw
from escarmouche.play.automation import follow_up
from escarmouche.play.plans import by_tactics, carry_out, enqueue, new_plans
from escarmouche.play.seats import NotAllowed
from escarmouche.play.session import Asked, Session
from escarmouche.play.transaction import Transaction, resolved
from escarmouche.play.viewers import GM_VIEWER, Viewer
from escarmouche.reader.encounter import plain_data
from escarmouche.reader.reading import read
from escarmouche.storage.records import Data, Plan, stored_command


def submit(
    session: Session,
    commands: Sequence[Command],
    viewer: Viewer = GM_VIEWER,
    *,
    receipt: str | None = None,
    question: str | None = None,
    changes: Data | None = None,
    on_trust: bool = False,
) -> None:
    """Play the commands as one transaction, or raise and change nothing. A `receipt` seen before does nothing.

    `question` is the id of the one being answered. `changes` amend a request that the GM accepts.
    Real dice that look like a slip are refused, unless they come from a program and so are taken `on_trust`.
    """
    if receipt and session.journal.has_receipt(receipt := receipt_of(viewer, receipt)):
        return
    commands = [vetted(session, command, viewer) for command in commands]
    first = commands[0]
    answered = _question_answered(session, first, viewer, question)
    if len(commands) == 1 and isinstance(first, Undo | Redo) and first.who == GM:
        (session.undo if isinstance(first, Undo) else session.redo)(receipt)
        return
    transaction = session.begin()
    if answered and answered.request:
        amended = (changes or {}) if viewer.is_gm else {}
        settle_request(transaction, answered.request, granted=isinstance(first, Accept), changes=amended)
    else:
        for command in commands:
            if isinstance(command, TypeDice) and not on_trust and (doubt := command.doubtful(transaction.fight)):
                raise Refused(doubt)
            _play(transaction, command, viewer)
    _set_off(session, transaction, receipt)


def plan(
    session: Session,
    commands: Sequence[Command],
    viewer: Viewer = GM_VIEWER,
    *,
    receipt: str | None = None,
    together: bool = False,
) -> None:
    """Have each fighter play its commands when its turn comes, if they are still legal then.

    They are added to what it has queued, where its turn has room for them.
    With `together`, the first is being asked now: if its command is refused, so is the whole order.
    """
    if receipt and session.journal.has_receipt(receipt := receipt_of(viewer, receipt)):
        return
    commands = [vetted(session, command, viewer) for command in commands]
    if any(isinstance(command, GmCommand) or command.who == GM for command in commands):
        raise Refused(say("table.refusal.not_plannable"))
    transaction = session.begin()
    by_fighter: dict[str, list[Command]] = {}
    for command in commands:
        by_fighter.setdefault(command.who, []).append(command)
    if together:
        plans = new_plans(transaction, by_fighter, Plan(by_gm=viewer.is_gm, batch=True))
        first = plans[commands[0].who]
        _lay_down(transaction, plans | {commands[0].who: replace(first, commands=first.commands[1:])})
        carry_out(transaction, stored_command(session.rules, first.commands[0]))
    else:
        for who, own in by_fighter.items():
            enqueue(transaction, who, own, by_gm=viewer.is_gm)
    _set_off(session, transaction, receipt)


def drop_plan(session: Session, who: str, viewer: Viewer = GM_VIEWER) -> None:
    """Empty a fighter's queue."""
    who = own_fighter(session, viewer, who)
    session.amend(
        plans={other: plan for other, plan in session.table_state.plans.items() if other != who},
        notices={other: one for other, one in session.table_state.notices.items() if other != who},
    )


def leave_standing_orders(session: Session, who: str, orders: Any, viewer: Viewer = GM_VIEWER) -> None:
    who = own_fighter(session, viewer, who)
    transaction = session.begin()
    transaction.table_state.standing[who] = plain_data(read(orders, session.rules.standing_orders))
    _set_off(session, transaction)


def hand_to_tactics(session: Session, question: str, companions: Sequence[str] = ()) -> None:
    """Let the automatic tactics answer a question and, if it is a turn, play all of it.

    They do the same for the `companions`: their turns as they come, or the same question if it is put to them too.
    """
    asked = next((asked for asked in session.asking() if asked.id == question), None)
    if asked is None or asked.request or asked.question.who == GM:
        raise Refused(say("table.refusal.question_gone"))
    fighters = dict.fromkeys([asked.question.who, *(own_fighter(session, GM_VIEWER, who) for who in companions)])
    transaction, kind = session.begin(), asked.question.kind
    if kind == "turn":
        like = Plan(by_gm=True, by_tactics=True, batch=True, waiting=True)
        _lay_down(transaction, new_plans(transaction, {who: [] for who in fighters}, like))
        carry_out(transaction, by_tactics(session.rules, transaction.fight, asked.question))
    else:
        for who in fighters:
            if same := next((one for one in transaction.questions if (one.who, one.kind) == (who, kind)), None):
                transaction.do(by_tactics(session.rules, transaction.fight, same))
    _set_off(session, transaction)


def play_to_the_end(session: Session) -> None:
    """Tactics play everyone, until the fight is over or has lasted too long."""
    transaction = session.begin()
    follow_up(transaction, everyone=True)
    session.commit(transaction)


def receipt_of(viewer: Viewer, receipt: str) -> str:
    """As it is stored: each viewer has receipts of its own."""
    return f"{viewer.id} {receipt}"


def _set_off(session: Session, transaction: Transaction, receipt: str | None = None) -> None:
    follow_up(transaction)
    session.commit(transaction, receipt)


def _lay_down(transaction: Transaction, plans: dict[str, Plan]) -> None:
    """The GM's order takes the place of whatever its fighters had queued or asked for."""
    for who, plan in plans.items():
        withdraw(transaction, who)
        transaction.table_state.plans[who] = plan


def _play(transaction: Transaction, command: Command, viewer: Viewer) -> None:
    if not viewer.is_gm:
        if refusal := loop.why_not(transaction.fight, command):
            raise Refused(refusal)
        if put_to_approval(transaction, command, viewer.fighters):
            return
    withdraw(transaction, command.who)
    transaction.do(command)


def own_fighter(session: Session, viewer: Viewer, name: str) -> str:
    """The id of a fighter, named by id or by name, if it is this viewer's to play."""
    if name in viewer.fighters and name not in session.state.fighters:  # Its arrival has been undone.
        raise Refused(say("common.refusal.unknown_fighter", name=name))
    try:
        who = resolved(session.state, Decline(who=name), None if viewer.is_gm else viewer.fighters).who
    except Refused:
        if viewer.is_gm:
            raise
        who = GM
    if who == GM and viewer.is_gm:
        raise Refused(say("common.refusal.unknown_fighter", name=name))
    if who == GM:
        raise NotAllowed(say("table.refusal.not_yours" if viewer.fighters else "table.refusal.read_only"))
    return who


def check_sender(session: Session, viewer: Viewer, data: object) -> None:
    """Refuse, before the work of reading it, a command that is plainly not this viewer's to give."""
    if viewer.is_gm:
        return
    if not viewer.fighters:
        raise NotAllowed(say("table.refusal.read_only"))
    if isinstance(data, dict) and isinstance(who := data.get("who"), str) and who.strip():
        own_fighter(session, viewer, who.strip())


def vetted(session: Session, command: Command, viewer: Viewer) -> Command:
    """The command with its names resolved, if it is this viewer's to give."""
    if viewer.is_gm:
        return session.resolved(command)
    command = replace(command, who=own_fighter(session, viewer, command.who))
    given = plain_data(command)
    if reserved := [name for name in ("force", *command.gm_arguments) if name in given]:
        raise NotAllowed(say("table.refusal.gm_argument", name=reserved[0]))
    if isinstance(command, GmCommand):
        raise NotAllowed(say("common.refusal.gm_only"))
    types_dice = isinstance(command, TypeDice) and command != TypeDice(who=command.who)
    if types_dice and not session.state.fighters[command.who].sheet.real_dice:
        raise NotAllowed(say("table.refusal.no_real_dice"))
    return resolved(session.state, command, viewer.known_in(session.state))


def _question_answered(session: Session, command: Command, viewer: Viewer, question: str | None) -> Asked | None:
    """The request that a yes or a no is meant for. Any other question only has to be still open."""
    own = [asked for asked in session.asking() if viewer.plays(asked.question.who)]
    if question is not None:
        own = [asked for asked in own if asked.id == question]
        if not own:
            raise Refused(say("table.refusal.question_gone"))
    if not isinstance(command, Accept | Decline):
        return None
    return next((asked for asked in own if asked.question.who == command.who and asked.question.optional), None)
