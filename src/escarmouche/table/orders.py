"""Taking an order from someone at the table: who may give it, and all that it sets off."""

from collections.abc import Sequence
from typing import Any

from escarmouche.engine import loop
from escarmouche.engine.commands import Accept, Command, Decline, GmCommand, Redo, TypeDice, Undo
from escarmouche.engine.state import GM
from escarmouche.files.encounter import plain_data
from escarmouche.files.reading import read
from escarmouche.messages import Refused, say
from escarmouche.table.approvals import put_to_approval, settle_request, withdraw
from escarmouche.table.automation import by_tactics, follow_up
from escarmouche.table.gesture import Gesture, resolved
from escarmouche.table.records import Data, Plan
from escarmouche.table.seats import GM_VIEWER, NotAllowed, Viewer
from escarmouche.table.session import Asked, Session
from escarmouche.table.sight import Sight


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
    """Play the commands as one gesture, or raise and change nothing. A `receipt` seen before does nothing.

    `question` is the id of the one being answered. `changes` amend a request that the GM accepts.
    Real dice that look like a slip are refused, unless they come from a program and so are taken `on_trust`.
    """
    if receipt and session.journal.has_receipt(receipt := f"{viewer.id} {receipt}"):
        return
    commands = [vetted(session, command, viewer) for command in commands]
    first = commands[0]
    answered = _question_answered(session, first, viewer, question)
    if len(commands) == 1 and isinstance(first, Undo | Redo) and first.who == GM:
        (session.undo if isinstance(first, Undo) else session.redo)(receipt)
        return
    gesture = session.begin()
    if answered and answered.request:
        amended = (changes or {}) if viewer.is_gm else {}
        settle_request(gesture, answered.request, granted=isinstance(first, Accept), changes=amended)
    else:
        for command in commands:
            if isinstance(command, TypeDice) and not on_trust and (doubt := command.doubtful(gesture.fight)):
                raise Refused(doubt)
            _play(gesture, command, viewer)
    _set_off(session, gesture, receipt)


def plan(
    session: Session,
    commands: Sequence[Command],
    viewer: Viewer = GM_VIEWER,
    *,
    receipt: str | None = None,
    together: bool = False,
) -> None:
    """Have each fighter play its commands when its turn comes, if they are still legal then.

    With `together`, the first is being asked now: if its command is refused, so is the whole order.
    """
    if receipt and session.journal.has_receipt(receipt := f"{viewer.id} {receipt}"):
        return
    commands = [vetted(session, command, viewer) for command in commands]
    if any(isinstance(command, GmCommand) or command.who == GM for command in commands):
        raise Refused(say("table.refusal.not_plannable"))
    gesture = session.begin()
    if together:
        gesture.do(commands[0])
    for who in dict.fromkeys(command.who for command in commands):
        own = tuple(plain_data(command) for command in commands[together:] if command.who == who)
        gesture.desk.plans[who] = Plan(own, by_gm=viewer.is_gm, batch=together)
        gesture.desk.notices.pop(who, None)
    _set_off(session, gesture, receipt)


def drop_plan(session: Session, who: str, viewer: Viewer = GM_VIEWER) -> None:
    _must_play(session, viewer, who)
    session.amend(plans={other: plan for other, plan in session.desk.plans.items() if other != who})


def leave_standing_orders(session: Session, who: str, orders: Any, viewer: Viewer = GM_VIEWER) -> None:
    _must_play(session, viewer, who)
    gesture = session.begin()
    gesture.desk.standing[who] = plain_data(read(orders, session.rules.standing_orders))
    _set_off(session, gesture)


def hand_to_tactics(session: Session, question: str) -> None:
    """Let the automatic tactics answer a question and, if it is a turn, play all of it."""
    asked = next((asked for asked in session.asking() if asked.id == question), None)
    if asked is None or asked.request or asked.question.who == GM:
        raise Refused(say("table.refusal.question_gone"))
    gesture = session.begin()
    gesture.do(by_tactics(gesture, asked.question))
    if asked.question.kind == "turn":
        gesture.desk.plans[asked.question.who] = Plan(by_gm=True, by_tactics=True, batch=True)
    _set_off(session, gesture)


def play_to_the_end(session: Session) -> None:
    """Tactics play everyone, until the fight is over or has lasted too long."""
    gesture = session.begin()
    follow_up(gesture, everyone=True)
    session.commit(gesture)


def _set_off(session: Session, gesture: Gesture, receipt: str | None = None) -> None:
    follow_up(gesture)
    session.commit(gesture, receipt)


def _play(gesture: Gesture, command: Command, viewer: Viewer) -> None:
    if not viewer.is_gm:
        if refusal := loop.why_not(gesture.fight, command):
            raise Refused(refusal)
        if put_to_approval(gesture, command, viewer.fighters):
            return
    withdraw(gesture, command.who)
    gesture.do(command)


def _must_play(session: Session, viewer: Viewer, who: str) -> None:
    if not viewer.plays(who):
        raise NotAllowed(say("table.refusal.not_yours" if viewer.fighters else "table.refusal.read_only"))
    if who not in session.state.fighters:
        raise Refused(say("common.refusal.unknown_fighter", name=who))


def vetted(session: Session, command: Command, viewer: Viewer) -> Command:
    """The command with its names resolved, if it is this viewer's to give."""
    if viewer.is_gm:
        return session.resolved(command)
    _must_play(session, viewer, command.who)
    given = plain_data(command)
    if reserved := [name for name in ("force", *command.gm_arguments) if name in given]:
        raise NotAllowed(say("table.refusal.gm_argument", name=reserved[0]))
    if isinstance(command, GmCommand):
        raise NotAllowed(say("common.refusal.gm_only"))
    types_dice = isinstance(command, TypeDice) and command != TypeDice(who=command.who)
    if types_dice and not session.state.fighters[command.who].sheet.real_dice:
        raise NotAllowed(say("table.refusal.no_real_dice"))
    return resolved(session.state, command, Sight(session.state, viewer).known)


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
