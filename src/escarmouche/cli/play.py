"""`escarmouche play`."""

import io
import os
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import replace

from escarmouche.cli import shared
from escarmouche.cli.closing import on_closing
from escarmouche.cli.terminal.prompts import Back, Entry, NumberedPrompter, Prompter
from escarmouche.cli.terminal.referee import Referee
from escarmouche.cli.terminal.screen import Screen
from escarmouche.messages import Unreadable, say
from escarmouche.reader.decoding import file_content
from escarmouche.reader.examples import example_path
from escarmouche.service import Listing, Table, Tables, for_one_screen, is_fight_file
from escarmouche.storage.store import data_folder
from escarmouche.text.catalogue import Translator

_MOST_LISTED = 8


@click.command("play", help=shared.help_text("play.help.play"))
@shared.optional_file_argument
@click.option("--real-dice", is_flag=True, help=shared.help_text("play.option.real_dice"))
@click.option("--new", "afresh", is_flag=True, help=shared.help_text("play.option.new"))
@click.option("--plain", is_flag=True, help=shared.help_text("play.option.plain"))
@shared.data_option
@shared.seed_option
@shared.lang_option
def command(
    file: Path | None, real_dice: bool, afresh: bool, plain: bool, data: Path | None, seed: int | None, t: Translator
) -> None:
    prompter, table = _prompter(t, plain), None
    with closing(shared.open_store(data or data_folder(), t)) as store, on_closing(_interrupt):
        tables = Tables(store, seed=seed, gives_seats=False)
        try:
            table = None if afresh and file else _resumed(tables, file, prompter, t)
            notices: list[str] = []
            if table is None:
                assert file
                table = _opened(tables, file, real_dice, data, t, notices)
            if real_dice:
                table.sheets.use_real_dice()
            screen = Screen(table, prompter, t)
            screen.notices += [*map(t, store.notices if prompter.redraws else ()), *notices]
            Referee(screen).play()
        except (KeyboardInterrupt, EOFError, Back):
            click.echo()
        if table:
            arguments = f'{table.id} --data "{data}"' if data else table.id
            click.echo(t("play.farewell.over" if table.view().over else "play.farewell.kept", id=arguments))


def _interrupt() -> None:
    raise KeyboardInterrupt


def _prompter(t: Translator, plain: bool) -> Prompter:
    if plain or os.environ.get("TERM") == "dumb" or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        return NumberedPrompter(t)
    from escarmouche.cli.terminal.keyboard import KeyboardPrompter

    return KeyboardPrompter(t)


def _source(file: Path) -> str:
    """The same file, from whatever folder it is named."""
    return os.path.realpath(example_path(file))


def _resumed(tables: Tables, file: Path | None, prompter: Prompter, t: Translator) -> Table | None:
    """An unfinished fight of this file or, with no file, any. None for a new one."""
    going = tables.unfinished(_source(file) if file else None)
    if not going:
        if file is None:
            raise Unreadable(say("play.resume.nothing"))
        return None
    entries = [Entry(t("play.resume.take_up"), one.id, listing_text(one, t)) for one in going[:_MOST_LISTED]]
    entries += [Entry(t("play.resume.new"), "", key="n")] if file else []
    chosen = prompter.choose(t("play.resume.title"), entries)
    return tables.table(chosen) if chosen else None


def listing_text(fight: Listing, t: Translator) -> str:
    when = f"{datetime.fromtimestamp(fight.updated):%Y-%m-%d %H:%M}"
    key = "play.resume.ended" if fight.over else "play.resume.going"
    t = shared.in_words_of(fight.rules, t)
    return t(key, title=fight.title or say("common.untitled"), rules=fight.rules, round=fight.round, when=when)


def _opened(tables: Tables, file: Path, real_dice: bool, data: Path | None, t: Translator, notices: list[str]) -> Table:
    content, source = file_content(example_path(file)), _source(file)
    if is_fight_file(content):
        return tables.table(tables.open_file(content, source))
    encounter = for_one_screen(shared.encounter_from(file, t, data), real_dice=real_dice)
    table = tables.table(tables.start(replace(encounter, source=source)))
    notices += map(t, encounter.warnings)
    if refused := table.refused_line:
        notices.append(t("cli.refused_line", line=refused.line, reason=refused.message))
    return table
