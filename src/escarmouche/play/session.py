"""A fight in play: its present state, its history, and its open questions."""

import copy
import json
import secrets
import sqlite3
from contextlib import closing
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.engine.memo import Memo
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question, QuestionKind
from escarmouche.messages import Message, Refused, say
from escarmouche.play.notices import notice, notice_message
from escarmouche.play.pending import but_for, put_back, replaced
from escarmouche.play.plans import drop_void_plans
from escarmouche.play.sight import players_sight
from escarmouche.play.transaction import Transaction, resolved, suspended
from escarmouche.reader.encounter import Encounter, encounter_data
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.journal import Head, Journal
from escarmouche.storage.records import Opening, Pending, Plan, Record, Request, TableState, signature, stored_command
from escarmouche.storage.store import Store

_RESULTS_KEPT = 5000
_LOGS_KEPT = 64


class RefusedLine(NamedTuple):
    """The line of a script that stopped it, counted from 1."""

    line: int
    message: Message


class Asked(NamedTuple):
    """An open question and its id. A consent or a ruling has the `request` that it is about."""

    id: str
    question: Question
    request: Request | None = None


class Session:
    """Every change is on disk before it shows here, so a write that fails leaves the session as it was.

    Its `memo` is for what its viewers work out from it as it stands. Any change gives it a new one.
    Its `logs` outlast changes, and hold the lines that each kind of viewer was last told.
    """

    def __init__(self, store: Store, fight_id: str, *, new: tuple[Head, Record, Fight[Any]] | None = None) -> None:
        """A `new` fight is taken as it has just been written, which spares reading it back."""
        self.journal = Journal(store, fight_id)
        self.id = fight_id
        self.refused: RefusedLine | None = None
        self.logs = Memo(_LOGS_KEPT)
        if new:
            self._take(new[0], [new[1]], new[2])
        else:
            self._load()

    def _load(self) -> None:
        head = self.journal.head()
        self._take(head, self.journal.records(), self.journal.state(RULESETS[head.rules], head.position))

    def _take(self, head: Head, records: list[Record], state: Fight[Any]) -> None:
        self.head, self.rules, self._records, self.state = head, RULESETS[head.rules], records, state
        self.memo = Memo(_RESULTS_KEPT)

    def refresh(self) -> None:
        """Catch up with whatever another process has done to this fight."""
        if self.journal.revision() != self.head.revision:
            self._load()

    def snapshot(self) -> "Session":
        """The fight as it stands, only to be read. Later changes do not show in it, so any thread may keep it."""
        return copy.copy(self)

    @property
    def table_state(self) -> TableState:
        return self.head.table_state

    @property
    def records(self) -> list[Record]:
        """Those in force, oldest first."""
        return self._records[: self.head.position] if self.undone else self._records

    @property
    def undone(self) -> int:
        return len(self._records) - self.head.position

    @property
    def can_undo(self) -> bool:
        return self.head.position > 1

    def resolved(self, command: Command) -> Command:
        return resolved(self.state, command)

    def asking(self) -> list[Asked]:
        ids = self.table_state.open_questions
        asked = [Asked(ids[signature(question)], question) for question in loop.questions(self.rules, self.state)]
        for request in self.table_state.requests:
            who = request.awaiting[0]
            kind: QuestionKind = "ruling" if who == GM else "consent"
            asked.append(Asked(request.id, Question(who, kind, self._prompt(request), optional=True), request))
        return asked

    def _prompt(self, request: Request) -> Message:
        fighters, awaited = self.state.fighters, request.awaiting[0]
        author = fighters[request.who].name
        if awaited != GM:
            return say("table.ask.consent", who=author, partner=fighters[awaited].name)
        turn = [] if self.state.over else self.rules.upcoming(self.state)[:1]
        pair = [fighters[who] for one in turn if one.partner for who in (one.who, one.partner)]
        if any(one.id == request.who for one in pair) and not any(one.unseen for one in pair):
            return say("table.ask.joint_ruling", who=pair[0].name, partner=pair[1].name)
        return say("table.ask.ruling", who=author)

    def notices(self) -> dict[str, Message]:
        """By fighter, what whoever plays it should be told. None names a fighter that the players cannot see."""
        if self.state.over:
            return {}
        return {who: notice_message(self.rules, self.state, who, one) for who, one in self.table_state.notices.items()}

    def begin(self) -> Transaction:
        return Transaction(
            self.rules, self.state, self.table_state, self.head.opening, self._records[self.head.position - 1]
        )

    def commit(self, transaction: Transaction, receipt: str | None = None) -> None:
        """A transaction in which nothing happened changes only the table state, and cannot be undone."""
        table_state = transaction.table_state
        self._tidy(table_state, transaction.fight)
        if not transaction.commands and not transaction.facts:
            self._change_table_state(self.head._replace(table_state=table_state), receipt)
            return
        table_state.for_redo = ()
        # A fighter whose arrival was undone is gone for good, and another may take its id.
        table_state.seated = tuple(who for who in table_state.seated if who in self.state.fighters)
        table_state.standing = {
            who: orders for who, orders in table_state.standing.items() if who in self.state.fighters
        }
        if self.undone:
            transaction.facts.insert(0, undo_fact(self.undone))
        transaction.table_state.copied = min(transaction.table_state.copied, self.head.position)
        head = self.head._replace(table_state=transaction.table_state, position=self.head.position + 1)
        self._move(head, transaction.fight, receipt, transaction.record(replaced(self.table_state, table_state)))

    def undo(self, receipt: str | None = None) -> None:
        if not self.can_undo:
            raise Refused(say("common.refusal.nothing_to_undo"))
        record, table_state = self._records[self.head.position - 1], self.table_state.copy()
        old = record.replaced or Pending()
        put_back(table_state, old)
        for who, plan in self.table_state.plans.items():
            if who in old.plans and not plan.batch and plan.commands and _queued_since(plan, old.plans[who]):
                table_state.notices[who] = notice("dropped", plan.commands, say("table.reason.undone"))
        state = self._arrive(self.head.position - 1, table_state, record)
        table_state.for_redo += (replaced(self.table_state, table_state),)
        self._move(self.head._replace(table_state=table_state, position=self.head.position - 1), state, receipt)

    def redo(self, receipt: str | None = None) -> None:
        if not self.undone:
            raise Refused(say("common.refusal.nothing_to_redo"))
        record, table_state = self._records[self.head.position], self.table_state.copy()
        put_back(table_state, table_state.for_redo[-1] if table_state.for_redo else Pending())
        table_state.for_redo = table_state.for_redo[:-1]
        if record.shared_draws:
            table_state.kept_draws = {}
        state = self._arrive(self.head.position + 1, table_state, record)
        self._move(self.head._replace(table_state=table_state, position=self.head.position + 1), state, receipt)

    def amend(self, *, title: str | None = None, archived: bool | None = None, **fields: Any) -> None:
        """Change the title, the archive mark, or fields of the table state."""
        head = self.head._replace(
            title=self.head.title if title is None else title,
            archived=self.head.archived if archived is None else archived,
            table_state=replace(self.table_state.copy(), **fields),
        )
        self._tidy(head.table_state, self.state)
        self._change_table_state(head, None)

    def _change_table_state(self, head: Head, receipt: str | None) -> None:
        """What is queued, dropped or asked for after an undo is not overwritten by the redo."""
        newer = replaced(self.table_state, head.table_state)
        head.table_state.for_redo = tuple(but_for(old, newer) for old in head.table_state.for_redo)
        self._move(head, self.state, receipt)

    def _arrive(self, position: int, table_state: TableState, crossed: Record) -> Fight[Any]:
        """The fight after that entry, once the `crossed` one is undone or redone. `table_state` is made to suit it."""
        state = self.journal.state(self.rules, position)
        table_state.open_questions = self._untouched_questions(state, crossed, is_undo=position < self.head.position)
        typing = takewhile(lambda one: one.commands and one.commands[0]["do"] == "dice", self._records[position:])
        table_state.kept_draws = dict(
            next((one.shared_draws for one in typing if one.shared_draws), table_state.kept_draws)
        )
        self._tidy(table_state, state)
        return state

    def _untouched_questions(self, state: Fight[Any], crossed: Record, *, is_undo: bool) -> dict[str, str]:
        """After an undo or a redo every question has a new id, unless that would reveal a secret entry."""
        playing = {command["who"] for command in crossed.commands}
        after = self.state if is_undo else state
        in_the_open = not crossed.facts and any(who != GM and not after.fighters[who].unseen for who in playing)
        if in_the_open or state.round != self.state.round or any(map(players_sight(after).fact, crossed.facts)):
            return {}
        ids = self.table_state.open_questions
        here, there = loop.questions(self.rules, self.state), loop.questions(self.rules, state)
        kept = {signature(one) for one in here if one in there}
        kept |= suspended(ids, self.state, here) | suspended(ids, state, there)
        return {key: id for key, id in ids.items() if key in kept and key.rpartition(" ")[0] not in playing}

    def _move(self, head: Head, state: Fight[Any], receipt: str | None, record: Record | None = None) -> None:
        if state.finished != self.state.finished:  # Ending a fight archives it, and undoing that brings it back.
            head = head._replace(archived=state.finished)
        head = head._replace(revision=head.revision + 1)
        with self.journal.store.writing() as db:
            self.journal.move_on(db, head, state, receipt)
            if record:
                self.journal.append(db, head.position, record, state)
                if self.undone or len(state.fighters) != len(self.state.fighters):
                    self._unseat_the_undone(db)
        self.head, self.state, self.memo = head, state, Memo(_RESULTS_KEPT)
        if record:
            self._records = [*self._records[: head.position - 1], record]

    def _unseat_the_undone(self, db: sqlite3.Connection) -> None:
        for token, listed in db.execute("SELECT token, fighters FROM seats WHERE fight = ?", (self.id,)).fetchall():
            fighters = json.loads(listed)
            left = [who for who in fighters if who in self.state.fighters]
            if left != fighters:
                db.execute("UPDATE seats SET fighters = ? WHERE token = ?", (json.dumps(left), token))
                db.execute("DELETE FROM seats WHERE token = ? AND fighters = '[]'", (token,))

    def _tidy(self, table_state: TableState, state: Fight[Any]) -> None:
        """Number the new questions, and drop what could no longer be played or granted."""
        questions, fighters = loop.questions(self.rules, state), state.fighters
        number_questions(table_state, state, questions)
        if not any(question.kind == "roll" for question in questions):
            table_state.kept_draws = {}
        for request in table_state.requests:
            refusal = loop.why_not(state, stored_command(self.rules, request.command))
            if refusal and refusal.code != "question_open":
                table_state.requests = tuple(other for other in table_state.requests if other is not request)
                table_state.notices[request.who] = notice("lapsed", [request.command])
        drop_void_plans(table_state, state)
        table_state.notices = {who: one for who, one in table_state.notices.items() if who in fighters}


def _queued_since(plan: Plan, earlier: Plan | None) -> bool:
    """Whether it holds more than what is left of the earlier one."""
    return earlier is None or earlier.commands[-len(plan.commands) :] != plan.commands or earlier.round != plan.round


def number_questions(table_state: TableState, fight: Fight[Any], questions: list[Question]) -> None:
    known = table_state.open_questions
    table_state.open_questions = {
        signature(question): known.get(signature(question)) or table_state.next_question_id(question.who, question.kind)
        for question in questions
    } | {key: known[key] for key in sorted(suspended(known, fight, questions))}


def undo_fact(count: int) -> Fact:
    return Fact("common.fact.undone", args={"count": count}, secret=True)


def opening_transaction(encounter: Encounter, seed: int | str | None) -> Transaction:
    """The fight's first transaction, played as far as its first questions."""
    data = encounter_data(replace(encounter, script=(), live=False))
    opening = Opening(data, secrets.token_hex(16) if seed is None else str(seed))
    fight = encounter.rules.open(encounter.setting, encounter.fighters)
    transaction = Transaction(encounter.rules, fight, TableState(), opening, None)
    transaction.start()
    return transaction


def create_session(store: Store, encounter: Encounter, first: Transaction) -> Session:
    journal = Journal(store)
    number_questions(first.table_state, first.fight, first.questions)
    head = Head(encounter.rules.name, encounter.title, first.opening, first.table_state, 1, 1, False)
    record = first.record()
    with store.writing() as db:
        journal.create(db, head.rules, head.title, encounter.source, head.opening)
        journal.move_on(db, head, first.fight, None)
        journal.append(db, 1, record, first.fight)
    return Session(store, journal.id, new=(head, record, first.fight))


def moved_into(session: Session, store: Store) -> Session:
    """A fight is opened in memory, then written at once: a bad file leaves nothing, and a long one locks nothing."""
    with closing(session.journal.store) as draft, store.writing() as db:
        for table in ("fights", "entries", "sheets"):
            for row in draft.rows(f"SELECT * FROM {table}"):
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    session.journal.store = store
    return session
