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
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.exports.bundle import is_fight_file, open_fight_file
from escarmouche.messages import Unreadable, say
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.play.session import Session
from escarmouche.reader.decoding import file_content
from escarmouche.reader.encounter import Encounter, read_command
from escarmouche.reader.examples import example_path
from escarmouche.storage.journal import Listing, list_fights, source_name
from escarmouche.storage.store import Store, data_folder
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
    prompter, session = _prompter(t, plain), None
    with closing(shared.open_store(data or data_folder(), t)) as store, on_closing(_interrupt):
        try:
            session = None if afresh and file else _resumed(store, file, prompter, t)
            notices: list[str] = []
            if session is None:
                assert file
                session = _opened(store, file, seed, real_dice, data, t, notices)
            if real_dice:
                _use_real_dice(session)
            screen = Screen(session, prompter, t)
            screen.notices += [*map(t, store.notices if prompter.redraws else ()), *notices]
            Referee(screen).play()
        except (KeyboardInterrupt, EOFError, Back):
            click.echo()
        if session:
            arguments = f'{session.id} --data "{data}"' if data else session.id
            click.echo(t("play.farewell.over" if session.state.over else "play.farewell.kept", id=arguments))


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
    return source_name(os.path.realpath(example_path(file)))


def _resumed(store: Store, file: Path | None, prompter: Prompter, t: Translator) -> Session | None:
    """An unfinished fight of this file or, with no file, any. None for a new one."""
    going = [one for one in list_fights(store) if not one.over and (file is None or one.source == _source(file))]
    if not going:
        if file is None:
            raise Unreadable(say("play.resume.nothing"))
        return None
    entries = [Entry(t("play.resume.take_up"), one.id, listing_text(one, t)) for one in going[:_MOST_LISTED]]
    entries += [Entry(t("play.resume.new"), "", key="n")] if file else []
    chosen = prompter.choose(t("play.resume.title"), entries)
    return Session(store, chosen) if chosen else None


def listing_text(fight: Listing, t: Translator) -> str:
    when = f"{datetime.fromtimestamp(fight.updated):%Y-%m-%d %H:%M}"
    key = "play.resume.ended" if fight.over else "play.resume.going"
    return t(key, title=fight.title or say("common.untitled"), rules=fight.rules, round=fight.round, when=when)


def _opened(
    store: Store, file: Path, seed: int | None, real_dice: bool, data: Path | None, t: Translator, notices: list[str]
) -> Session:
    content = file_content(example_path(file))
    if is_fight_file(content):
        return open_fight_file(store, content, _source(file))
    encounter = shared.encounter_from(file, t, data)
    session = open_at_table(replace(_for_one_screen(encounter, real_dice), source=_source(file)), seed, store=store)
    notices += map(t, encounter.warnings)
    if session.refused:
        notices.append(t("cli.refused_line", line=session.refused.line, reason=session.refused.message))
    return session


def _for_one_screen(encounter: Encounter, real_dice: bool) -> Encounter:
    """A file that marks no player does not say who the heroes are, so all but the groups get their questions."""
    no_players = not any(sheet.player for sheet in encounter.fighters)

    def adapted(sheet: Sheet) -> Sheet:
        prompts = True if no_players and sheet.prompts is None and (sheet.count or 1) == 1 else sheet.prompts
        return replace(sheet, prompts=prompts, real_dice=sheet.real_dice or (real_dice and not encounter.live))

    return replace(encounter, fighters=tuple(map(adapted, encounter.fighters)))


def _use_real_dice(session: Session) -> None:
    """For a fight that began without them."""
    others = [fighter.id for fighter in session.state.fighters.values() if not fighter.sheet.real_dice]
    orders = [{"who": GM, "do": "set", "target": who, "real_dice": True} for who in others]
    if orders:
        submit(session, [read_command(session.rules, order) for order in orders])
