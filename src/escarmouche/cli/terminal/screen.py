"""What every menu works with: the fight, the words, the prompts, and what is shown between two of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace
from rich.text import Text

from escarmouche.cli.board import board_within, height_of, log_lines, new_console, print_board, print_lines
from escarmouche.cli.shared import in_words_of
from escarmouche.cli.terminal.prompts import Back, Entry, Prompter, no_words, yes_words
from escarmouche.engine.commands import Command
from escarmouche.engine.real_dice import TypeDice
from escarmouche.messages import EscarmoucheError, Refused
from escarmouche.service import Table
from escarmouche.text.catalogue import Translator

Action = Callable[[], object]
_LEAST_MENU, _WHOLE_MENU = 9, 17
_LEAST_LOG, _LONG_NEWS = 4, 8


class Screen:
    def __init__(self, table: Table, prompter: Prompter, t: Translator) -> None:
        self.table = table
        self.view = table.view()
        self.prompter = prompter
        self.t = in_words_of(self.view.rules.name, t)
        self.console = new_console()
        self.notices: list[str] = []
        self._news_start = 0  # How many entries came before the latest news.
        self._seen = self.view.entries - 1 if prompter.redraws else 0
        self._board_for: object = None

    def show(self) -> None:
        """Catch up with the fight, which the web table may also be playing, and show what is new."""
        self.view = self.table.view()
        position = self.view.entries
        changed = position != self._seen
        if changed:
            self._news_start, self._seen = min(self._seen, position), position
        if changed or self.prompter.redraws:
            colon = self.t("common.colon")
            self.notices += [self.name(who) + colon + self.t(notice) for who, notice in self.view.notices().items()]
        if self.prompter.redraws:
            self._redraw()
        else:
            self._append(changed)
            print_lines(self.console, self.notices, "yellow")
        self.notices = []

    def _redraw(self) -> None:
        """The news comes just above the menu. Any that would push the board off the screen goes above the board."""
        console = self.console
        notices = self._wrapped(Text(notice, "yellow") for notice in self.notices)
        news = [self._wrapped([line]) for line in self._log(self._news_start, self._seen)]
        free = console.height - _LEAST_MENU - len(notices)
        board = board_within(console, self.view, self.t, free - _LEAST_LOG)
        free -= height_of(console, board)
        room = max(free - (_WHOLE_MENU - _LEAST_MENU), min(free, _LONG_NEWS, max(sum(map(len, news)), _LEAST_LOG)))
        older = [self._wrapped([line]) for line in self._log(max(self._news_start - room, 0), self._news_start)]
        for line in chain(*older):
            line.stylize("dim")
        log, below = [*older, *news], list[Text]()
        while log and len(below) + len(log[-1]) <= room:
            below[:0] = log.pop()
        console.clear()
        print_lines(console, chain(*log[len(older) :]))
        console.print(board)
        print_lines(console, [*below, *notices])
        self.prompter.room = _LEAST_MENU + free - len(below)

    def _wrapped(self, lines: Iterable[Text]) -> list[Text]:
        return [part for line in lines for part in line.wrap(self.console, self.console.width)]

    def _append(self, changed: bool) -> None:
        print_lines(self.console, ["", *self._log(self._news_start, self._seen)] if changed else [])
        moment = (self.view.round, self.view.over, self.view.upcoming[:1], self.view.interlude)
        if moment != self._board_for:
            self.print_board()
        self._board_for = moment

    def _log(self, start: int, end: int) -> list[Text]:
        return log_lines(self.view, self.t, self.view.facts_between(start, end))

    def print_board(self) -> None:
        self.console.print()
        print_board(self.console, self.view, self.t)

    def name(self, who: str) -> str:
        return self.t.escape(self.view.names[who])

    def menu(self, title: str, entries: Sequence[Entry[Action]], default: int | None = None) -> None:
        """Do what is chosen. Going back from within it shows this menu again."""
        if default is None:
            default = next((i for i, entry in enumerate(entries) if not entry.greyed and not entry.in_footer), 0)
        while True:
            action = self.prompter.choose(title, entries, default)
            try:
                action()
            except Back:
                default = next(
                    (i for i, one in enumerate(entries) if one.value is action and not one.in_footer), default
                )
            else:
                return

    def typed(self, prompt: str) -> str:
        """Some text. With none, go back."""
        if text := self.prompter.text(prompt):
            return text
        raise Back

    def until_understood(self, action: Action) -> None:
        """Ask again after a slip of the keyboard."""
        while True:
            try:
                action()
            except EscarmoucheError as error:
                print_lines(self.console, self.t.error(error), "yellow")
            else:
                return

    def submit(self, *commands: Command) -> None:
        """They are refused if the web table has played since the fight was last shown."""
        self.table.submit(commands, revision=self.view.revision)

    def confirm(self, question: str, no: str, yes: str) -> None:
        """On a no, go back."""
        entries = [Entry(no, False, also=no_words(self.t)), Entry(yes, True, also=yes_words(self.t))]
        if not self.prompter.choose(question, entries):
            raise Back

    def send(self, *commands: Command) -> None:
        """As one transaction. Where a rule stands against it, the GM is asked whether to override the rule."""
        refusals = [self.table.refusal(command) for command in commands]
        if refusal := next(filter(None, refusals), None):
            commands = tuple(
                replace(one, force=True) if why else one for one, why in zip(commands, refusals, strict=True)
            )
            if any(map(self.table.refusal, commands)):
                raise Refused(refusal)
            self.confirm(self.t(refusal), self.t("play.give_up"), self.t("common.arg.force"))
        try:
            self.submit(*commands)
        except Refused as doubt:
            if doubt.code != "unlikely_sum":
                raise
            self.confirm(self.t(doubt.message), self.t("play.dice.again"), self.t("play.dice.sure"))
            self.submit(*(replace(one, sure=True) if isinstance(one, TypeDice) else one for one in commands))
