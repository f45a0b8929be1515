"""What each control does. An `Act`'s verb is the name of a method of `_Acts`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from escarmouche.discord import limits, lookups
from escarmouche.discord.between_fights import before_starting, just_ended
from escarmouche.discord.board import whole_board
from escarmouche.discord.calls import answers_to
from escarmouche.discord.desk import Desk
from escarmouche.discord.edits import Edits
from escarmouche.discord.forms import filled
from escarmouche.discord.orders import opened, played, send_form, take_offer
from escarmouche.discord.panels import home, screen_at
from escarmouche.discord.screens import Act, Button, Place, Screen, go_to
from escarmouche.discord.sources import Stale, form_at, menu_at
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.sheets import GM
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.messages import EscarmoucheError, Refused, StorageError, say
from escarmouche.service import NotAllowed
from escarmouche.text.narration import Narrator


def act(desk: Desk, place: Place, acts: Sequence[Act], receipt: str) -> Screen:
    """What a private menu becomes. Its controls share one `receipt`, so that it gives one order at most."""
    desk.must_be_seated()
    doing = _Acts(desk, place, receipt)
    try:
        if place.fight != desk.campaign.fight:
            raise Stale
        if place.fight and desk.table.was_played(receipt):
            return home(desk).under(desk.t("discord.refusal.twice"))
        screens = [getattr(doing, one.verb)(one.what) for one in acts]
        return screens[-1] or doing.shown()
    except StorageError:
        raise
    except EscarmoucheError as error:
        desk.look_again()
        warnings = [f"⚠ {line}" for line in desk.t.error(error)]
        with suppress(Refused):
            if place.fight == desk.campaign.fight:
                return screen_at(desk, place).under(*warnings)
        return home(desk).under(*warnings)


def public_act(desk: Desk, control: str, receipt: str) -> Screen:
    """The private reply to a button of the channel."""
    if control == "board":
        return whole_board(desk.view, desk.t)
    if control == "sheet":
        return lookups.sheet(desk, None)
    if not control.startswith("answer:"):
        return opened(desk)
    desk.must_be_seated()
    _, fight, question, answer = control.split(":")
    is_open = fight == desk.campaign.fight and any(limits.digest(one.id) == question for one in desk.view.asking)
    if not is_open:
        return home(desk).under(f"⚠ {desk.t('discord.refusal.stale')}")
    menu = next((one for one in desk.view.menus() if limits.digest(one.asked.id) == question), None)
    if menu is None:
        raise NotAllowed(say("discord.refusal.not_yours"))
    if (command := answers_to(menu).get(answer)) is None:
        return home(desk).under(f"⚠ {desk.t('discord.refusal.stale')}")
    return played(desk, lambda: desk.table.submit([command], receipt=receipt, question=menu.asked.id))


def undo(desk: Desk, receipt: str, revision: int | None = None) -> Screen:
    """The GM is told what was taken back, secrets included."""
    desk.must_be_gm()
    table = desk.table if desk.campaign.fight else just_ended(desk) or desk.table
    view = table.view()
    narrator = Narrator(desk.t.tag, view.names, desk.t.escape)
    lines = [f"> ~~{narrator.line(fact)}~~" for fact in view.facts_between(view.entries - 1, view.entries)]
    table.submit([Undo(who=GM)], receipt=receipt, revision=revision)
    desk.look_again()
    return home(desk).under(limits.fitted([f"✓ {desk.t('play.undone')}", *lines], limits.MESSAGE // 2))


def redo(desk: Desk, receipt: str, revision: int | None = None) -> Screen:
    desk.must_be_gm()
    return played(desk, lambda: desk.table.submit([Redo(who=GM)], receipt=receipt, revision=revision))


def start(desk: Desk, prepared_id: str, *, anyway: bool = False) -> Screen:
    desk.must_be_gm()
    if not anyway and (question := before_starting(desk, prepared_id)):
        return question
    desk.tables.campaigns.start(prepared_id)
    desk.look_again()
    return home(desk).under(f"✓ {desk.t('discord.start.done')}")


class _Acts(Edits):
    """One that returns no screen has only changed the place, which is then shown."""

    def __init__(self, desk: Desk, place: Place, receipt: str) -> None:
        super().__init__(desk, place)
        self._receipt = receipt

    def shown(self) -> Screen:
        desk, place = self._desk, self._place
        if place.scope == "standing" and place.values:
            answers = filled(form_at(desk.view, place), place.values, desk.table, desk.view, desk.plain)
            desk.table.set_standing_answers(place.who, answers)
            desk.look_again()
        return screen_at(desk, place)

    # Going from one menu to another.

    def show(self, where: Mapping[str, Any]) -> None:
        self._place = msgspec.convert({"fight": self._place.fight, **where}, Place)

    def open(self, form: str) -> None:
        self._place = replace(self._place, form=form, values={}, pages={})

    def advise(self, who: str) -> Screen:
        return lookups.advice(self._desk, who)

    # Orders.

    def send(self, force: bool | None) -> Screen:
        return send_form(self._desk, self._place, self._receipt, force=bool(force))

    def take(self, offer: tuple[str, dict[str, Any]]) -> Screen:
        return take_offer(self._desk, replace(self._place, form=offer[0], values=offer[1]), self._receipt)

    def reply(self, yes: bool) -> Screen:
        who = menu_at(self._desk.view, self._place).asked.question.who
        return self._answer([(Accept if yes else Decline)(who=who)])

    def follow(self, commands: Sequence[object]) -> Screen:
        menu_at(self._desk.view, self._place)
        return self._answer(commands)

    def dice(self, typed: Mapping[str, Any]) -> Screen:
        desk = self._desk
        command = {"who": menu_at(desk.view, self._place).asked.question.who, "do": "dice", **typed}
        try:
            return self._answer([{key: value for key, value in command.items() if value}])
        except Refused as doubt:
            if doubt.code != "unlikely_sum":
                raise
            sure = Button(desk.plain("play.dice.sure"), Act("dice", {**typed, "sure": True}), "primary")
            again = Button(desk.plain("play.dice.again"), go_to("question", question=self._place.question))
            return Screen(desk.t.error(doubt), [[sure, again]], self._place)

    def defaults(self, _: None) -> Screen:
        view = self._desk.view
        menu_at(view, self._place)
        polled = {who for menu in view.menus() if self._desk.is_asked(menu) for who in menu.members}
        questions = (asked.question for asked in view.asking if asked.question.who in polled)
        return self._answer([question.default for question in questions if question.default])

    def tactics(self, _: None) -> Screen:
        desk, menu = self._desk, menu_at(self._desk.view, self._place)
        return played(desk, lambda: desk.table.hand_to_tactics(menu.asked.id, menu.members or self._place.companions))

    def unqueue(self, _: None) -> Screen:
        return played(self._desk, lambda: self._desk.table.empty_queue(self._place.who), self._place)

    def undo(self, revision: int) -> Screen:
        return undo(self._desk, self._receipt, revision)

    def redo(self, revision: int) -> Screen:
        return redo(self._desk, self._receipt, revision)

    def _answer(self, commands: Sequence[object]) -> Screen:
        table, question = self._desk.table, self._place.question
        return played(self._desk, lambda: table.submit(commands, receipt=self._receipt, question=question))

    # Between fights.

    def start(self, prepared_id: str) -> Screen:
        return start(self._desk, prepared_id)

    def start_anyway(self, prepared_id: str) -> Screen:
        return start(self._desk, prepared_id, anyway=True)

    def carry(self, choice: tuple[str, bool]) -> Screen:
        desk = self._desk
        desk.must_be_gm()
        carry_over = desk.tables.table(choice[0]).carry_over
        if carry_over.preview().stale:
            carry_over.take_back()
        names = carry_over.apply(None if choice[1] else ())
        return self._settled(desk.t("discord.carry.done", names=names) if names else desk.t("discord.carry.nobody"))

    def uncarry(self, fight_id: str) -> Screen:
        desk = self._desk
        desk.must_be_gm()
        left = desk.tables.table(fight_id).carry_over.take_back()
        return self._settled(desk.t("discord.carry.left", names=left) if left else desk.t("discord.carry.taken_back"))

    def _settled(self, notice: str) -> Screen:
        self._desk.look_again()
        return home(self._desk).under(f"✓ {notice}")
