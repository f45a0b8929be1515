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
from escarmouche.cli.terminal.prompts import Back, Entry, footer
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.commands import Accept, Command, Decline, Offer, Redo, Undo
from escarmouche.engine.modifiers import Pool
from escarmouche.engine.sheets import GM
from escarmouche.exports import telling
from escarmouche.messages import EscarmoucheError
from escarmouche.play.orders import hand_to_tactics, submit
from escarmouche.play.session import Asked
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.journal import UnknownFight
from escarmouche.text.narration import argument_label
from escarmouche.text.rolls import detail, pool_text


class Referee:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.t = screen.t
        self._leaving = False
        self._one_by_one: set[str] = set()  # Those who choose their opening stance apart from their group.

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
        asking = screen.view.asking
        if not asking:
            screen.menu(telling.outcome(screen.view, t), [Entry(t("play.leave"), self._leave), *self._controls()])
            return
        asked = next((one for one in asking if one.request), asking[0])
        question = asked.question
        if asked.request:
            self._ask_approval(asked)
        elif question.request:
            self._ask_dice(asked)
        elif question.kind == "stance":
            self._ask_stance(asked)
        elif question.kind == "turn":
            self._ask_turn(asked)
        else:
            screen.menu(t(question.prompt), [*answer_entries(screen, question.who), *self._controls(asked)])

    def _ask_turn(self, asked: Asked) -> None:
        screen, t = self.screen, self.t
        entries = turn_entries(screen, asked.question.who)
        begun = screen.session.rules.closing(screen.session.state) is not None
        default = len(entries) - 1 if begun and entries[0].greyed else None
        for who in screen.view.waiting:
            label = t("play.resumes", name=screen.view.names[who])
            resuming = [one for one in screen.view.offers(who) if one.command.do == "resume" and not one.refusal]
            entries += [offer_entry(screen, offer, label=label) for offer in resuming]
        screen.menu(t(asked.question.prompt), [*entries, *self._controls(asked)], default)

    def _ask_stance(self, asked: Asked) -> None:
        screen, t, fighters = self.screen, self.t, self.screen.session.state.fighters
        who, everyone = asked.question.who, [one.question for one in screen.view.asking if not one.request]
        group = None if who in self._one_by_one else fighters[who].group
        members = [one.who for one in everyone if group and fighters[one.who].group == group] or [who]

        def for_all(offer: Offer) -> None:
            command = filled_in(screen, offer)
            screen.send(*(replace(command, who=member) for member in members))

        offers = [offer for offer in screen.view.offers(who) if offer.command.do == "stance"]
        entries: list[Entry[Action]] = [
            Entry(entry.label, partial(for_all, offer), entry.note, entry.hint, entry.greyed)
            for offer in offers
            for entry in [offer_entry(screen, offer)]
        ]
        if len(members) > 1:
            entries.append(Entry(t("play.stance.one_by_one"), partial(self._one_by_one.update, members), key="s"))
        if len(everyone) > len(members):
            defaults = [question.default for question in everyone if question.default]
            entries.append(Entry(t("play.stance.all_attack"), partial(screen.send, *defaults), key="a"))
        title = group_name(screen, members) + t("play.stance.group") if len(members) > 1 else t(asked.question.prompt)
        screen.menu(title, [*entries, *self._controls(asked)])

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
            screen.send(screen.command({"who": question.who, "do": "dice", "text": text}))

    def _ask_approval(self, asked: Asked) -> None:
        """What a player has asked from a phone, in a fight that the web table shares."""
        screen, t, who = self.screen, self.t, asked.question.who
        ruling = screen.view.ruling(asked)

        def answer(command: Command) -> None:
            ruled = plain_data(filled_in(screen, ruling)) if ruling and isinstance(command, Accept) else None
            submit(screen.session, [command], question=asked.id, changes=ruled)

        arguments = plain_data(screen.view.requested(asked)).items()
        rules = screen.session.rules.name
        note = ", ".join(
            argument_label(t, rules, key) + t("common.colon") + t.escape(screen.view.names.get(str(value), str(value)))
            for key, value in arguments
            if key not in ("who", "do")
        )
        entries: list[Entry[Action]] = [
            Entry(t("common.do.accept"), partial(answer, Accept(who=who)), note),
            Entry(t("common.do.decline"), partial(answer, Decline(who=who))),
        ]
        screen.menu(t(asked.question.prompt), [*entries, *self._controls()])

    def _controls(self, asked: Asked | None = None) -> list[Entry[Action]]:
        screen, session = self.screen, self.screen.session
        controls: dict[str, tuple[str, Action]] = {}
        if asked and asked.question.who != GM:
            controls["t"] = "tactics", partial(hand_to_tactics, session, asked.id)
        if session.can_undo:
            controls["u"] = "undo", self._undo
        if session.undone:
            controls["r"] = "redo", partial(submit, session, [Redo(who=GM)])
        controls |= {
            "o": ("other", self._another_fighter),
            "g": ("gm", partial(gm_menu, screen)),
            "l": ("log", self._whole_log),
            "q": ("leave", self._leave),
        }
        return [
            Entry(self.t(f"play.control.{name}"), action, key=key, in_footer=True)
            for key, (name, action) in controls.items()
        ]

    def _undo(self) -> None:
        screen = self.screen
        taken_back = log_lines(screen.view, self.t, screen.session.records[-1].facts)
        submit(screen.session, [Undo(who=GM)])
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
        screen.menu(screen.name(who), [numbers, *entries])

    def _numbers(self, who: str) -> list[str]:
        t, card = self.t, self.screen.view.card(who)
        assert card.numbers
        lines = [self.screen.name(who) + t("common.colon") + telling.standing(card, t)]
        for stat in (*card.numbers.stats, *card.numbers.details):
            value = stat.value
            text = pool_text(t, value) if isinstance(value, Pool) else t.number(value.total) + detail(t, value)
            lines.append(t(stat.label) + t("common.colon") + text)
        tags = (*card.looks.tags, *card.numbers.tags)
        lines += [t(tag.label) + t("common.colon") + t(tag.ends) for tag in tags if tag.ends]
        return [*lines, t.escape(self.screen.session.state.fighters[who].sheet.notes)]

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
