"""The loop of `play`: show the fight, put the open question, and do what is answered."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from escarmouche.cli.board import log_lines, print_lines
from escarmouche.cli.terminal import real_dice
from escarmouche.cli.terminal.choices import answer_entries, offer_entry, turn_entries
from escarmouche.cli.terminal.forms import filled_in
from escarmouche.cli.terminal.gm import gm_menu, group_name
from escarmouche.cli.terminal.prompts import Back, Entry, footer, no_words, yes_words
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.cli.terminal.sheets import sheet_lines, standing_entries
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.modifiers import Pool
from escarmouche.engine.sheets import GM
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.exports import telling
from escarmouche.messages import EscarmoucheError
from escarmouche.reader.encounter import plain_data
from escarmouche.service import Asked, Menu, UnknownFight
from escarmouche.text.commands import command_text
from escarmouche.text.rolls import detail, pool_text


class Referee:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.t = screen.t
        self._leaving = False
        self._one_by_one: set[str] = set()  # Those who answer apart from their group.

    def play(self) -> None:
        """Until the GM leaves. Every answer is on disk before the next question."""
        while not self._leaving:
            self.screen.show()
            try:
                with suppress(Back):
                    self._ask()
            except UnknownFight:
                raise
            except EscarmoucheError as error:
                self.screen.notices += self.t.error(error)

    def _ask(self) -> None:
        screen, t = self.screen, self.t
        menus = screen.view.menus()
        if not menus:
            screen.menu(telling.outcome(screen.view, t), [Entry(t("play.leave"), self._leave), *self._controls()])
            return
        menu = next((one for one in menus if one.requested), menus[0])
        asked, question = menu.asked, menu.asked.question
        if menu.requested:
            self._ask_approval(menu)
        elif question.request:
            self._ask_dice(asked)
        elif menu.members:
            self._ask_group(menu)
        elif question.kind == "turn":
            self._ask_turn(asked)
        else:
            always = standing_entries(screen, question.who) if question.kind == "ability" else []
            answers = answer_entries(screen, question.who)
            screen.menu(t(question.prompt), [*answers, *always, *self._controls(asked, answers)])

    def _ask_turn(self, asked: Asked) -> None:
        screen, t = self.screen, self.t
        entries = turn_entries(screen, asked.question.who)
        default = len(entries) - 1 if screen.view.turn_has_begun and entries[0].greyed else None
        for who in screen.view.waiting:
            label = t("play.resumes", name=screen.view.names[who])
            resuming = [offer for offer in screen.view.offers_out_of_turn(who) if offer.place == "main"]
            entries += [offer_entry(screen, offer, label=label) for offer in resuming]
        title = " ".join([t(asked.question.prompt), *screen.view.reminders(asked.question.who, t)])
        screen.menu(title, [*entries, *self._controls(asked)], default)

    def _ask_group(self, menu: Menu) -> None:
        """A question that is put to everyone at once, and that a group answers as one."""
        screen, t, question = self.screen, self.t, menu.asked.question
        members = menu.members[:1] if question.who in self._one_by_one else menu.members
        everyone = [one.question for one in screen.view.asking if not one.request]

        def for_all(offer: Offer) -> None:
            command = filled_in(screen, offer)
            screen.send(*(replace(command, who=member) for member in members))

        entries: list[Entry[Action]] = []
        for offer in (one for one in menu.offers if one.place == "row"):
            entry = offer_entry(screen, offer)
            entries.append(Entry(entry.label, partial(for_all, offer), entry.note, entry.hint, entry.greyed))
        if len(members) > 1:
            entries.append(Entry(t("play.group.one_by_one"), partial(self._one_by_one.update, members), key="s"))
        if len(everyone) > len(members):
            defaults = [one.default for one in everyone if one.default]
            entries.append(Entry(t("play.group.defaults"), partial(screen.send, *defaults), key="a"))
        title = group_name(screen, members) + t("play.group.as_one") if len(members) > 1 else t(question.prompt)
        screen.menu(title, [*entries, *self._controls(menu.asked)])

    def _ask_dice(self, asked: Asked) -> None:
        screen, t, question = self.screen, self.t, asked.question
        assert question.request
        controls = self._controls()
        print_lines(screen.console, [telling.question_text(question, t)], "bold")
        print_lines(screen.console, real_dice.instructions(question.request, t))
        print_lines(screen.console, [" · ".join(footer(controls))], "cyan")
        text = screen.prompter.text(t("play.dice.prompt"))
        if control := next((entry for entry in controls if entry.key == text.lower()), None):
            control.value()
        else:
            screen.send(screen.table.read({"who": question.who, "do": "dice", "text": text}))

    def _ask_approval(self, menu: Menu) -> None:
        """What a player has asked from a phone, in a fight that the web table shares."""
        screen, t, asked = self.screen, self.t, menu.asked
        who = asked.question.who
        assert menu.requested

        def answer(command: Command) -> None:
            amended = menu.offers and isinstance(command, Accept)
            changes = plain_data(filled_in(screen, menu.offers[0])) if amended else None
            screen.table.submit([command], question=asked.id, changes=changes)

        note = command_text(t, screen.view.rules.name, menu.requested, screen.view.names)
        entries: list[Entry[Action]] = [
            Entry(t("common.do.accept"), partial(answer, Accept(who=who)), note, also=yes_words(t)),
            Entry(t("common.do.decline"), partial(answer, Decline(who=who)), also=no_words(t)),
        ]
        screen.menu(t(asked.question.prompt), [*entries, *self._controls(answers=entries)])

    def _controls(self, asked: Asked | None = None, answers: Sequence[Entry[Action]] = ()) -> list[Entry[Action]]:
        screen = self.screen
        fighters = "c" if any("o" in entry.also for entry in answers) else "o"  # A French yes comes first.
        controls: dict[str, tuple[str, Action]] = {}
        if asked and asked.question.who != GM:
            controls["t"] = "tactics", partial(screen.table.hand_to_tactics, asked.id)
        if screen.view.can_undo:
            controls["u"] = "undo", self._undo
        if screen.view.can_redo:
            controls["r"] = "redo", partial(screen.submit, Redo(who=GM))
        controls |= {
            fighters: ("other", self._another_fighter),
            "g": ("gm", partial(gm_menu, screen)),
            "l": ("log", self._whole_log),
            "q": ("leave", self._leave),
        }
        return [
            Entry(self.t(f"play.control.{name}"), action, key=key, in_footer=True)
            for key, (name, action) in controls.items()
        ]

    def _undo(self) -> None:
        screen, view = self.screen, self.screen.view
        taken_back = log_lines(view, self.t, view.facts_between(view.entries - 1, view.entries))
        screen.submit(Undo(who=GM))
        screen.notices.append(f"{self.t('play.undone')} {taken_back[0].plain if taken_back else ''}")

    def _another_fighter(self) -> None:
        """For its numbers, and for what it may do out of turn: a Void Point, a combo, or whatever the GM allows."""
        screen, view = self.screen, self.screen.view
        entries: list[Entry[Action]] = [
            Entry(screen.name(who), partial(self._fighter_menu, who), telling.standing(view.card(who), self.t))
            for who in view.names
        ]
        screen.menu(self.t("play.which_fighter"), entries)

    def _fighter_menu(self, who: str) -> None:
        screen = self.screen
        is_asked = any(one.question.who == who and one.question.kind != "turn" for one in screen.view.asking)
        entries = answer_entries(screen, who) if is_asked else turn_entries(screen, who)
        numbers: Entry[Action] = Entry(self.t("play.numbers"), lambda: self._page(self._numbers(who)), key="n")
        screen.menu(screen.name(who), [numbers, *entries, *standing_entries(screen, who)])

    def _numbers(self, who: str) -> list[str]:
        t, card = self.t, self.screen.view.card(who)
        assert card.numbers
        lines = [self.screen.name(who) + t("common.colon") + telling.standing(card, t)]
        for stat in (*card.numbers.stats, *card.numbers.details):
            value = stat.value
            text = pool_text(t, value) if isinstance(value, Pool) else t.number(value.total) + detail(t, value)
            lines.append(t(stat.label) + t("common.colon") + text)
        tags = (*card.looks.tags, *card.numbers.tags)
        for tag in tags:
            if said := [t(part) for part in (tag.ends, tag.about) if part]:
                lines.append(t(tag.label) + t("common.colon") + ". ".join(said))
        return [*lines, *sheet_lines(self.screen.view.chapters(who), t), t.escape(self.screen.view.sheet(who).notes)]

    def _whole_log(self) -> None:
        self._page([line.plain for line in log_lines(self.screen.view, self.t, self.screen.view.facts())])

    def _page(self, lines: Sequence[str]) -> None:
        print_lines(self.screen.console, ["", *lines])
        if self.screen.prompter.redraws:
            with suppress(Back):
                self.screen.prompter.text(self.t("play.press_enter"))
        else:
            self.screen.print_board()

    def _leave(self) -> None:
        self._leaving = True
