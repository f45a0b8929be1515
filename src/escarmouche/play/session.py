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
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question, QuestionKind
from escarmouche.messages import Message, Refused, say
from escarmouche.play.notices import notice, notice_message
from escarmouche.play.pending import but_for, put_back, replaced
from escarmouche.play.transaction import Transaction, resolved
from escarmouche.reader.encounter import Encounter, encounter_data
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.journal import Head, Journal
from escarmouche.storage.records import Opening, Pending, Plan, Record, Request, TableState, signature, stored_command
from escarmouche.storage.store import Store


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
    """Every change is on disk before it shows here, so a write that fails leaves the session as it was."""

    def __init__(self, store: Store, fight_id: str, *, new: tuple[Head, Record, Fight[Any]] | None = None) -> None:
        """A `new` fight is taken as it has just been written, which spares reading it back."""
        self.journal = Journal(store, fight_id)
        self.id = fight_id
        self.refused: RefusedLine | None = None
        if new:
            self._take(new[0], [new[1]], new[2])
        else:
            self._load()

    def _load(self) -> None:
        head = self.journal.head()
        self._take(head, self.journal.records(), self.journal.state(RULESETS[head.rules], head.position))

    def _take(self, head: Head, records: list[Record], state: Fight[Any]) -> None:
        self.head, self.rules, self._records, self.state = head, RULESETS[head.rules], records, state

    def refresh(self) -> None:
        """Catch up with whatever another process has done to this fight."""
        if self.journal.revision() != self.head.revision:
            self._load()

    def snapshot(self) -> "Session":
        """The fight as it stands, only to be read. Later changes do not show in it, so any thread may keep it."""
        return copy.copy(self)

    @property
    def desk(self) -> TableState:
        return self.head.desk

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
        ids = self.desk.open_questions
        asked = [Asked(ids[signature(question)], question) for question in loop.questions(self.rules, self.state)]
        for request in self.desk.requests:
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
        return {who: notice_message(self.rules, self.state, who, told) for who, told in self.desk.notices.items()}

    def begin(self) -> Transaction:
        return Transaction(self.rules, self.state, self.desk, self.head.opening, self._records[self.head.position - 1])

    def commit(self, transaction: Transaction, receipt: str | None = None) -> None:
        """A transaction in which nothing happened changes only the desk, and cannot be undone."""
        desk = transaction.desk
        self._tidy(desk, transaction.fight)
        if not transaction.commands and not transaction.facts:
            self._change_desk(self.head._replace(desk=desk), receipt)
            return
        desk.for_redo = ()
        # A fighter whose arrival was undone is gone for good, and another may take its id.
        desk.seated = tuple(who for who in desk.seated if who in self.state.fighters)
        desk.standing = {who: orders for who, orders in desk.standing.items() if who in self.state.fighters}
        if self.undone:
            transaction.facts.insert(0, undo_fact(self.undone))
        transaction.desk.copied = min(transaction.desk.copied, self.head.position)
        head = self.head._replace(desk=transaction.desk, position=self.head.position + 1)
        self._move(head, transaction.fight, receipt, transaction.record(replaced(self.desk, desk)))

    def undo(self, receipt: str | None = None) -> None:
        if not self.can_undo:
            raise Refused(say("common.refusal.nothing_to_undo"))
        record, desk = self._records[self.head.position - 1], self.desk.copy()
        old = record.replaced or Pending()
        put_back(desk, old)
        for who, plan in self.desk.plans.items():
            if who in old.plans and not plan.batch and plan.commands and _queued_since(plan, old.plans[who]):
                desk.notices[who] = notice("dropped", plan.commands, say("table.reason.undone"))
        state = self._arrive(self.head.position - 1, desk, record)
        desk.for_redo += (replaced(self.desk, desk),)
        self._move(self.head._replace(desk=desk, position=self.head.position - 1), state, receipt)

    def redo(self, receipt: str | None = None) -> None:
        if not self.undone:
            raise Refused(say("common.refusal.nothing_to_redo"))
        record, desk = self._records[self.head.position], self.desk.copy()
        put_back(desk, desk.for_redo[-1] if desk.for_redo else Pending())
        desk.for_redo = desk.for_redo[:-1]
        if record.shared_draws:
            desk.kept_draws = {}
        state = self._arrive(self.head.position + 1, desk, record)
        self._move(self.head._replace(desk=desk, position=self.head.position + 1), state, receipt)

    def amend(self, *, title: str | None = None, archived: bool | None = None, **desk: Any) -> None:
        """Change the title, the archive mark, or fields of the desk."""
        head = self.head._replace(
            title=self.head.title if title is None else title,
            archived=self.head.archived if archived is None else archived,
            desk=replace(self.desk.copy(), **desk),
        )
        self._tidy(head.desk, self.state)
        self._change_desk(head, None)

    def _change_desk(self, head: Head, receipt: str | None) -> None:
        """What is queued, dropped or asked for after an undo is not overwritten by the redo."""
        newer = replaced(self.desk, head.desk)
        head.desk.for_redo = tuple(but_for(old, newer) for old in head.desk.for_redo)
        self._move(head, self.state, receipt)

    def _arrive(self, position: int, desk: TableState, crossed: Record) -> Fight[Any]:
        """The state after that entry, once the `crossed` one is undone or redone. The desk is made to suit it."""
        state = self.journal.state(self.rules, position)
        desk.open_questions = self._untouched_questions(state, crossed)
        typing = takewhile(lambda one: one.commands and one.commands[0]["do"] == "dice", self._records[position:])
        desk.kept_draws = dict(next((one.shared_draws for one in typing if one.shared_draws), desk.kept_draws))
        self._tidy(desk, state)
        return state

    def _untouched_questions(self, state: Fight[Any], crossed: Record) -> dict[str, str]:
        """The ids of those that stayed open through that entry. New ones would reveal the undo of a secret."""
        if state.round != self.state.round:
            return {}
        playing = {command["who"] for command in crossed.commands}
        open_there = loop.questions(self.rules, state)
        kept = [one for one in loop.questions(self.rules, self.state) if one.who not in playing and one in open_there]
        return {key: self.desk.open_questions[key] for key in map(signature, kept)}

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
        self.head, self.state = head, state
        if record:
            self._records = [*self._records[: head.position - 1], record]

    def _unseat_the_undone(self, db: sqlite3.Connection) -> None:
        for token, listed in db.execute("SELECT token, fighters FROM seats WHERE fight = ?", (self.id,)).fetchall():
            fighters = json.loads(listed)
            left = [who for who in fighters if who in self.state.fighters]
            if left != fighters:
                db.execute("UPDATE seats SET fighters = ? WHERE token = ?", (json.dumps(left), token))
                db.execute("DELETE FROM seats WHERE token = ? AND fighters = '[]'", (token,))

    def _tidy(self, desk: TableState, state: Fight[Any]) -> None:
        """Number the new questions, and drop what could no longer be played or granted."""
        questions, fighters = loop.questions(self.rules, state), state.fighters
        number_questions(desk, questions)
        if not any(question.kind == "roll" for question in questions):
            desk.kept_draws = {}
        for request in desk.requests:
            refusal = loop.why_not(state, stored_command(self.rules, request.command))
            if refusal and refusal.code != "question_open":
                desk.requests = tuple(other for other in desk.requests if other is not request)
                desk.notices[request.who] = notice("lapsed", [request.command])
        for who, plan in list(desk.plans.items()):
            if who not in fighters or (plan.batch and (state.over or fighters[who].status not in ("fighting", "due"))):
                del desk.plans[who]
        desk.notices = {who: told for who, told in desk.notices.items() if who in fighters}


def _queued_since(plan: Plan, earlier: Plan | None) -> bool:
    """Whether it holds more than what is left of the earlier one."""
    return earlier is None or earlier.commands[-len(plan.commands) :] != plan.commands or earlier.round != plan.round


def number_questions(desk: TableState, questions: list[Question]) -> None:
    known = desk.open_questions
    desk.open_questions = {
        signature(question): known.get(signature(question)) or desk.next_question_id(question.who, question.kind)
        for question in questions
    }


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
    number_questions(first.desk, first.questions)
    head = Head(encounter.rules.name, encounter.title, first.opening, first.desk, 1, 1, False)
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
