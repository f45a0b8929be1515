"""Opening an encounter: playing its script, and answering what a script need not."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.engine.sheets import Sheet
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.messages import Fault, Refused, Unreadable
from escarmouche.play.automation import follow_up, waits_on_auto
from escarmouche.play.session import RefusedLine, Session, create_session, moved_into, opening_transaction
from escarmouche.play.transaction import Transaction, resolved
from escarmouche.reader.encounter import Encounter
from escarmouche.storage.store import Store


def open_encounter(
    encounter: Encounter, seed: int | str | None = None, *, store: Store | None = None, stop_before_last: bool = False
) -> Session:
    """The fight at the end of the script, or at the line that was refused (see `Session.refused`).

    With `stop_before_last`, the last line is not played, and the question that it answers stays open.
    """
    session = _scripted(encounter, seed, stop_before_last=stop_before_last)
    return moved_into(session, store) if store else session


def open_for_program(encounter: Encounter, seed: int | str | None = None, *, store: Store) -> Session:
    """As `open_encounter`, and then the fighters left to `auto` play until someone else is asked."""
    session = _scripted(encounter, seed, with_auto=not encounter.script)
    transaction = session.begin()
    if encounter.script and waits_on_auto(transaction):
        follow_up(transaction)
        session.commit(transaction)
    return moved_into(session, store)


def open_at_table(
    encounter: Encounter, seed: int | str | None = None, *, store: Store, auto_end: bool = True
) -> Session:
    """For people to play. With no script, nothing is answered for them: they choose their opening stances."""
    if encounter.script:
        session = _scripted(encounter, seed)
        transaction = session.begin()
        transaction.table_state.auto_end = auto_end
        if session.refused:
            transaction.facts.append(
                Fact("common.fact.script_stopped", args={"line": session.refused.line}, secret=True)
            )
        follow_up(transaction)
        session.commit(transaction)
        return moved_into(session, store)
    first = opening_transaction(encounter, seed)
    first.table_state.auto_end = auto_end
    follow_up(first)
    return moved_into(create_session(Store(), encounter, first), store)


def for_one_screen(encounter: Encounter, *, real_dice: bool) -> Encounter:
    """A file that marks no player does not say who the heroes are, so all but the groups get their questions."""
    no_players = not any(sheet.player for sheet in encounter.fighters)

    def adapted(sheet: Sheet) -> Sheet:
        prompts = True if no_players and sheet.prompts is None and (sheet.count or 1) == 1 else sheet.prompts
        return replace(sheet, prompts=prompts, real_dice=sheet.real_dice or (real_dice and not encounter.live))

    return replace(encounter, fighters=tuple(map(adapted, encounter.fighters)))


def _scripted(
    encounter: Encounter, seed: int | str | None, *, stop_before_last: bool = False, with_auto: bool = False
) -> Session:
    script = encounter.script
    line = 0
    try:
        first = opening_transaction(encounter, seed)
        _answer_for_author(encounter, first, 0)
        if with_auto and waits_on_auto(first):
            follow_up(first)
        session = create_session(Store(), encounter, first)
        implied: set[int] = set()
        for line, command in _in_playing_order(session, script[:-1] if stop_before_last else script):
            try:
                _play_line(encounter, session, command, line, implied)
            except Refused as refusal:
                session.refused = RefusedLine(line, refusal.message)
                _catch_up(encounter, session, len(script))
                break
    except Unreadable as error:
        place = encounter.script_lines[line - 1] if 0 < line <= len(encounter.script_lines) else None
        raise Unreadable(*(Fault(f.message, encounter.source, place, f.field) for f in error.faults)) from None
    return session


def _in_playing_order(session: Session, script: Sequence[Command]) -> Iterator[tuple[int, Command]]:
    """With their numbers. A line of the GM's that would put off a poll waits for the answers that follow it."""
    held: list[tuple[int, Command]] = []
    for line, command in enumerate(script, start=1):
        if held and not _poll_is_answered_next(session, script[line - 1 :]):
            yield from held
            held = []
        if command.by_gm and _poll_is_answered_next(session, script[line:]) and _puts_off_poll(session, command):
            held.append((line, command))
        else:
            yield line, command
    yield from held


def _poll_is_answered_next(session: Session, lines: Sequence[Command]) -> bool:
    if not any(question.poll for question in loop.questions(session.rules, session.state)):
        return False
    following = next((command for command in lines if not command.by_gm), None)
    return not isinstance(following, Accept | Decline) and _answers(session.begin(), following)


def _puts_off_poll(session: Session, command: Command) -> bool:
    trial = session.begin()
    try:
        trial.do(session.resolved(command))
    except (Refused, Unreadable):  # It fails again when it is played.
        return False
    return not any(question.poll for question in trial.questions)


def _play_line(encounter: Encounter, session: Session, command: Command, line: int, implied: set[int]) -> None:
    """`implied` numbers the entries that only decline what an undo asked again. They go with the entry before."""
    if isinstance(command, Undo | Redo):
        if refusal := loop.why_not(session.state, session.resolved(command)):
            raise Refused(refusal)
        if isinstance(command, Undo):
            while session.head.position in implied:
                session.undo()
            session.undo()
        else:
            session.redo()
            while session.undone and session.head.position + 1 in implied:
                session.redo()
        if not isinstance(_line_after(encounter, line), Undo | Redo) and _catch_up(encounter, session, line):
            implied.add(session.head.position)
        return
    transaction = session.begin()
    transaction.do(session.resolved(command))
    _answer_for_author(encounter, transaction, line)
    session.commit(transaction)
    implied.discard(session.head.position)


def _catch_up(encounter: Encounter, session: Session, line: int) -> bool:
    transaction = session.begin()
    _answer_for_author(encounter, transaction, line)
    if transaction.commands:
        session.commit(transaction)
    return bool(transaction.commands)


def _line_after(encounter: Encounter, line: int) -> Command | None:
    return encounter.script[line] if line < len(encounter.script) else None


def _answer_for_author(encounter: Encounter, transaction: Transaction, line: int) -> None:
    """Give the default answers, and decline each optional question unless the next line answers it."""
    following = _line_after(encounter, line)
    while transaction.fight.agenda and transaction.questions and not encounter.live:
        question = transaction.questions[0]
        # Nobody sees a quiet question, so a bare yes or no cannot be meant for it. But only by declining
        # an ability on one roll can a script keep it for the next.
        strays = Accept if question.kind == "ability" else Accept | Decline
        stray = question.quiet and isinstance(following, strays)
        if question.kind != "stance" and not stray and _answers(transaction, following):
            return
        answer = question.default or (Decline(who=question.who) if question.optional else None)
        if answer is None:
            return
        transaction.do(answer)


def _answers(transaction: Transaction, command: Command | None) -> bool:
    try:
        return command is not None and loop.answers(transaction.fight, resolved(transaction.fight, command))
    except Refused:  # It names someone unknown, and will be refused when its turn comes.
        return False
