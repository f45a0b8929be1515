"""What `play` draws in a terminal of 80 by 24."""

import io
import re
from contextlib import suppress

import pytest
from rich.console import Console

from escarmouche.cli.terminal.menu_layout import menu_lines
from escarmouche.cli.terminal.prompts import footer, keyed
from escarmouche.cli.terminal.referee import Referee
from escarmouche.cli.terminal.screen import Screen
from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.encounter import read_encounter
from escarmouche.reader.examples import examples
from escarmouche.service import Tables
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from tests.tables import ambush

ENCOUNTERS = {path.stem: load_encounter(path) for path in examples() if path.stem in ("l5r-bridge", "l5r-shrine")}
ENCOUNTERS["crowd"] = read_encounter(ambush(*({"name": f"Brigand {n}", "side": "bandits"} for n in range(30))))


def words(text):
    return set(re.findall(r"\w+", text))


class Watching:
    """Lets the tactics play, and keeps the last 24 lines of each screen, with the menu that they end on."""

    redraws, room = True, None

    def __init__(self):
        self.screens = []

    def choose(self, title, entries, default=0):
        listed = {key: entry for key, entry in keyed(entries).items() if not entry.in_footer}
        pointed, keys = list(listed)[default], " · ".join(footer(entries))
        hint = listed[pointed].hint()
        menu = [
            "".join(text for _, text in line) for line in menu_lines(title, listed, pointed, keys, hint, 79, self.room)
        ]
        assert max(map(len, menu)) <= 80
        whole = [title, keys, hint, *(f"{key} {entry.label} {entry.note}" for key, entry in listed.items())]
        assert words(" ".join(menu)) <= words(" ".join(whole))
        printed = self.screen.console.file
        self.screens.append((self.screen.view, "\n".join([*printed.getvalue().splitlines(), *menu][-24:])))
        printed.truncate(printed.seek(0))
        if len(self.screens) == 45 or self.screen.view.over:
            raise EOFError
        return next((one for key in "at" for one in entries if one.key == key), entries[default]).value


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_the_board_stays_in_sight_and_no_word_is_cut(name):
    prompter = Watching()
    tables = Tables(Store(), seed=1)
    screen = prompter.screen = Screen(tables.table(tables.start(ENCOUNTERS[name])), prompter, Translator("fr"))
    screen.console = Console(file=io.StringIO(), width=80, height=24, markup=False)
    with suppress(EOFError):
        Referee(screen).play()
    assert len(prompter.screens) > 15
    for view, shown in prompter.screens:
        board = shown.partition("» ")[0]
        assert "Blessures Vide" in board
        assert all(f"▶ {view.names[one.question.who]}" in board for one in view.asking[:1])
        assert all(f" {view.names[who]} " in board for who in view.names if view.card(who).player)
        if name != "crowd":
            assert all(f" {view.names[who].split()[0]} " in board for who in view.names)
