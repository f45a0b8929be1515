"""A fight in play: its present state, its history, and its open questions."""

import secrets
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.engine.state import GM, Fight
from escarmouche.engine.steps import Question
from escarmouche.files.encounter import Encounter, encounter_data
from escarmouche.messages import Message, Refused, say
from escarmouche.rulesets.registry import RULESETS
from escarmouche.table.gesture import Gesture, resolved, signature, stored_command
from escarmouche.table.journal import Head, Journal
from escarmouche.table.records import Desk, Opening, Record, Request
from escarmouche.table.store import Store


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

    def __init__(self, store: Store, fight_id: str) -> None:
        self.journal = Journal(store, fight_id)
        self.id = fight_id
        self.refused: RefusedLine | None = None
        self._load()

    def _load(self) -> None:
        self.head: Head = self.journal.head()
        self.rules = RULESETS[self.head.rules]
        self._records = self.journal.records()
        self.state: Fight[Any] = self.journal.state(self.rules, self.head.position)

    def refresh(self) -> None:
        """Catch up with whatever another process has done to this fight."""
        if self.journal.revision() != self.head.revision:
            self._load()

    @property
    def desk(self) -> Desk:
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
            kind = "ruling" if who == GM else "consent"
            names = {
                "who": self.state.fighters[request.who].name,
                "partner": who if who == GM else self.state.fighters[who].name,
            }
            asked.append(
                Asked(request.id, Question(who, kind, say(f"table.ask.{kind}", **names), optional=True), request)
            )
        return asked

    def notices(self) -> dict[str, Message]:
        """By fighter, what whoever plays it should be told. None names a fighter that the players cannot see."""
        return {who: say(key) for who, key in self.desk.notices.items()}

    def begin(self) -> Gesture:
        return Gesture(self.rules, self.state, self.desk, self.head.opening, self._records[self.head.position - 1])

    def commit(self, gesture: Gesture, receipt: str | None = None) -> None:
        """A gesture in which nothing happened changes only the desk, and cannot be undone."""
        if not gesture.commands and not gesture.facts:
            self._move(self.head._replace(desk=gesture.desk), self.state, receipt)
            return
        if self.undone:
            gesture.facts.insert(0, undo_fact(self.undone))
        gesture.desk.copied = min(gesture.desk.copied, self.head.position)
        head = self.head._replace(desk=gesture.desk, position=self.head.position + 1)
        self._move(head, gesture.fight, receipt, gesture.record())

    def undo(self, receipt: str | None = None) -> None:
        if not self.can_undo:
            raise Refused(say("common.refusal.nothing_to_undo"))
        # A player's plan that the undone gesture used is waiting again.
        plans = self._records[self.head.position - 1].plans_used | self.desk.plans
        self._travel(-1, {who: plan for who, plan in plans.items() if not plan.batch}, receipt)

    def redo(self, receipt: str | None = None) -> None:
        if not self.undone:
            raise Refused(say("common.refusal.nothing_to_redo"))
        used = self._records[self.head.position].plans_used
        self._travel(1, {who: plan for who, plan in self.desk.plans.items() if used.get(who) != plan}, receipt)

    def amend(self, *, title: str | None = None, archived: bool | None = None, **desk: Any) -> None:
        """Change the title, the archive mark, or fields of the desk."""
        head = self.head._replace(
            title=self.head.title if title is None else title,
            archived=self.head.archived if archived is None else archived,
            desk=replace(self.desk.copy(), **desk),
        )
        self._move(head, self.state, None)

    def _travel(self, step: int, plans: dict[str, Any], receipt: str | None) -> None:
        position = self.head.position + step
        state = self.journal.state(self.rules, position)
        plans = {who: plan for who, plan in plans.items() if who in state.fighters}
        desk = replace(self.desk.copy(), open_questions={}, plans=plans, notices={})
        self._move(self.head._replace(desk=desk, position=position), state, receipt)

    def _move(self, head: Head, state: Fight[Any], receipt: str | None, record: Record | None = None) -> None:
        self._tidy(head.desk, state)
        if state.finished != self.state.finished:  # Ending a fight archives it, and undoing that brings it back.
            head = head._replace(archived=state.finished)
        head = head._replace(revision=head.revision + 1)
        with self.journal.store.writing() as db:
            self.journal.move_on(db, head, state, receipt)
            if record:
                self.journal.append(db, head.position, record, state)
        self.head, self.state = head, state
        if record:
            self._records[head.position - 1 :] = [record]

    def _tidy(self, desk: Desk, state: Fight[Any]) -> None:
        """Number the new questions, and drop the requests that could no longer be granted."""
        number_questions(desk, loop.questions(self.rules, state))
        for request in desk.requests:
            refusal = loop.why_not(state, stored_command(self.rules, request.command))
            if refusal and refusal.code != "question_open":
                desk.requests = tuple(other for other in desk.requests if other is not request)
                desk.notices[request.who] = "table.notice.request_lapsed"


def number_questions(desk: Desk, questions: list[Question]) -> None:
    known = desk.open_questions
    desk.open_questions = {
        signature(question): known.get(signature(question)) or desk.next_question_id(question.who, question.kind)
        for question in questions
    }


def undo_fact(count: int) -> Fact:
    return Fact("common.fact.undone", args={"count": count}, secret=True)


def opening_gesture(encounter: Encounter, seed: int | str | None) -> Gesture:
    """The fight's first gesture, played as far as its first questions."""
    data = encounter_data(replace(encounter, script=(), live=False))
    opening = Opening(data, secrets.token_hex(16) if seed is None else str(seed))
    fight = encounter.rules.open(encounter.setting, encounter.fighters)
    gesture = Gesture(encounter.rules, fight, Desk(), opening, None)
    gesture.start()
    return gesture


def create_session(store: Store, encounter: Encounter, first: Gesture) -> Session:
    journal = Journal(store)
    number_questions(first.desk, first.questions)
    head = Head(encounter.rules.name, encounter.title, first.opening, first.desk, 1, 1, False)
    with store.writing() as db:
        journal.create(db, head.rules, head.title, encounter.source, head.opening)
        journal.move_on(db, head, first.fight, None)
        journal.append(db, 1, first.record(), first.fight)
    return Session(store, journal.id)
