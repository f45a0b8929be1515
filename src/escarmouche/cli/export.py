"""`escarmouche export`."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import click

from escarmouche.cli import shared
from escarmouche.cli.play import listing_text
from escarmouche.engine.names import fold
from escarmouche.exports.aids import rules_aid
from escarmouche.exports.rosters import roster_csv, roster_xlsx
from escarmouche.failures import cause_of
from escarmouche.library.abilities import abilities
from escarmouche.library.characters import characters
from escarmouche.messages import Unreadable, say
from escarmouche.reader.decoding import file_content
from escarmouche.reader.examples import example_path
from escarmouche.reader.writing import library_yaml
from escarmouche.rulesets.registry import RULESETS
from escarmouche.service import Table, Tables, is_fight_file, scripted
from escarmouche.storage.store import DATABASE_NAME, Store, data_folder
from escarmouche.text.catalogue import Translator

_OF_A_FIGHT = ("markdown", "bbcode", "html", "discord", "forum", "fight", "replay", "cards", "aid")
_OF_THE_LIBRARY = ("library", "xlsx", "csv")
_GM_ONLY = ("fight", "replay", *_OF_THE_LIBRARY)
_BY_SUFFIX = {".html": "html", ".json": "fight", ".yaml": "replay", ".xlsx": "xlsx", ".csv": "csv"}


@click.command("export", help=shared.help_text("play.help.export"))
@click.argument("fight", required=False)
@click.option(
    "--as", "kind", type=click.Choice(_OF_A_FIGHT + _OF_THE_LIBRARY), help=shared.help_text("play.option.kind")
)
@click.option("--players", is_flag=True, help=shared.help_text("play.option.players"))
@click.option("--whole", is_flag=True, help=shared.help_text("play.option.whole"))
@click.option("--rules", type=click.Choice(list(RULESETS)), help=shared.help_text("play.option.rules"))
@click.option("-o", "--output", type=click.Path(path_type=Path), help=shared.help_text("play.option.output"))
@shared.data_option
@shared.seed_option
@shared.lang_option
def command(
    fight: str | None,
    kind: str | None,
    players: bool,
    whole: bool,
    rules: str | None,
    output: Path | None,
    data: Path | None,
    seed: int | None,
    t: Translator,
) -> None:
    kind = kind or _BY_SUFFIX.get(output.suffix.lower() if output else "", "markdown")
    if players and kind in _GM_ONLY:
        raise Unreadable(say("play.export.gm_only", kind=kind))
    if fight and kind in _OF_THE_LIBRARY:
        raise Unreadable(say("play.export.no_fight", kind=kind))
    if output and fight and os.path.realpath(output) == os.path.realpath(example_path(Path(fight))):
        raise Unreadable(say("play.export.same_file", path=str(output)))
    folder = data or data_folder()
    with closing(shared.open_store(folder if os.path.exists(folder / DATABASE_NAME) else None, t)) as store:  # noqa: PTH110 (it never raises)
        tables = Tables(store, gives_seats=False)
        if kind in _OF_THE_LIBRARY:
            _write(_library(store, kind, rules, t.language), output, t)
        elif fight is not None:
            table = _table(tables, fight, seed, data, t)
            if kind in ("discord", "forum"):
                _write_post(table, kind, whole, output, t)
            else:
                _write(_of_fight(table, kind, players, whole, t.language), output, t)
        elif kind == "aid" and rules:
            _write(rules_aid(RULESETS[rules], RULESETS[rules].options(), t.language), output, t)
        elif output or click.get_current_context().params["kind"]:
            raise Unreadable(say("play.export.which"))
        else:
            click.echo("\n".join([*_listing(tables, t), t("play.export.how")]))


def _listing(tables: Tables, t: Translator) -> list[str]:
    return [f"{one.id}  {listing_text(one, t)}" for one in tables.fights()] or [t("play.export.none_kept")]


def _table(tables: Tables, name: str, seed: int | None, data: Path | None, t: Translator) -> Table:
    """A file is played in memory. Of several kept fights with the same title, the latest is meant."""
    file = Path(name)
    if not os.path.isfile(example_path(file)):  # noqa: PTH113 (it never raises)
        fights = tables.fights()
        found = [one for one in fights if one.id == name] or [one for one in fights if fold(one.title) == fold(name)]
        if not found:
            raise Unreadable(say("play.export.unknown", name=name))
        return tables.table(found[0].id)
    content = file_content(example_path(file))
    if is_fight_file(content):
        in_memory = Tables(Store(), gives_seats=False)
        return in_memory.table(in_memory.open_file(content, shared.printable(name)))
    table = scripted(shared.encounter_from(file, t, data), seed)
    if refused := table.refused_line:
        click.echo(t("cli.refused_line", line=refused.line, reason=refused.message), err=True)
        raise SystemExit(shared.REFUSED)
    return table


def _write_post(table: Table, kind: str, whole: bool, output: Path | None, t: Translator) -> None:
    draft = table.exports.draft_post(t.language, whole=whole)
    messages = draft.messages["discord" if kind == "discord" else "bbcode"]
    _write(f"\n\n{t('play.export.next_message')}\n\n".join(messages) + "\n", output, t)
    if not draft.is_new and not whole:
        click.echo(t("exports.post.again"), err=True)
    table.exports.mark_copied(draft)


def _of_fight(table: Table, kind: str, players: bool, whole: bool, language: str) -> str | bytes:
    match kind:
        case "markdown" | "bbcode" | "html":
            return table.exports.story(language, kind, for_players=players)
        case "fight":
            return table.exports.fight_file()
        case "replay":
            return table.exports.replay()
        case "cards":
            return table.exports.cards(language, for_players=players, hidden=whole)
    return table.exports.aid(language)


def _library(store: Store, kind: str, rules: str | None, language: str) -> str | bytes:
    entries = [(one.rules, one.sheet) for one in characters(store) if rules in (None, one.rules.name)]
    own = [(campaign.rules, entry) for _, campaign, entry in abilities(store) if rules in (None, campaign.rules.name)]
    if kind == "library" and (entries or own):
        return library_yaml(entries, own)
    if not entries:
        raise Unreadable(say("play.export.empty_library"))
    if len({system for system, _ in entries}) > 1:
        raise Unreadable(say("play.export.one_system"))
    return (roster_xlsx if kind == "xlsx" else roster_csv)(entries[0][0], [sheet for _, sheet in entries], language)


def _write(content: str | bytes, output: Path | None, t: Translator) -> None:
    encoded = content.encode() if isinstance(content, str) else content
    if output is None:
        if b"\0" in encoded and sys.stdout.isatty():
            raise Unreadable(say("play.export.needs_output"))
        click.echo(encoded, nl=False)
        return
    try:
        _replace_file(output, encoded)
    except OSError as error:
        raise Unreadable(say("play.export.cannot_write", path=str(output), cause=cause_of(error))) from None
    click.echo(t("play.export.written", path=str(output)), err=True)


def _replace_file(output: Path, content: bytes) -> None:
    """A write that fails leaves the earlier export whole."""
    if not output.is_file() or not os.access(output, os.W_OK):
        output.write_bytes(content)
        return
    target = output.resolve()
    draft = target.with_name(f".escarmouche-{os.getpid()}")
    try:
        draft.write_bytes(content)
        shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
