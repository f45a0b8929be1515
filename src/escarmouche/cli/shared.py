"""What the subcommands share: their common options, and how they print results and errors."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from escarmouche.messages import EscarmoucheError, Message, Refused, Unreadable, say
from escarmouche.text.catalogue import LANGUAGES, Translator, language_tag, system_language

if TYPE_CHECKING:
    from escarmouche.reader.encounter import Encounter
    from escarmouche.storage.store import Store

REFUSED, UNREADABLE, INTERRUPTED = 1, 2, 130
_MOST_SEED_DIGITS = 4000


def translator(language: str | None) -> Translator:
    return Translator(language or system_language(), escape=printable)


def in_words_of(rules: str, t: Translator) -> Translator:
    """The same translator, with a game's own words where it has some."""
    return Translator(language_tag(t.language, rules), t.escape)


def printable(text: str) -> str:
    """Users' text stays text: it cannot move the cursor or colour the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c in "\u00a0\u202f" else " " for c in text)


HELP: dict[str, Message] = {}


def help_text(key: str, **args: object) -> str:
    """A command is declared before its language is known, so the key stands for the text until `usage.worded`."""
    HELP[key] = say(key, **args)
    return key


def _note_language(ctx: click.Context, _: click.Parameter, language: str | None) -> Translator:
    ctx.meta["language"] = language
    return translator(language)


def _note_json(ctx: click.Context, _: click.Parameter, as_json: bool) -> bool:
    ctx.meta["json"] = as_json
    return as_json


def _bounded_seed(_: click.Context, __: click.Parameter, seed: int | None) -> int | None:
    """Python will not print a number much longer, and a simulation's fights have longer seeds than its own."""
    if seed and abs(seed) >= 10**_MOST_SEED_DIGITS:
        raise Unreadable(say("cli.long_seed", limit=_MOST_SEED_DIGITS))
    return seed


lang_option = click.option(
    "--lang",
    "t",
    type=click.Choice(LANGUAGES),
    callback=_note_language,
    is_eager=True,
    help=help_text("cli.option.lang"),
)
"""Gives the command `t`, a Translator."""
json_option = click.option("--json", "as_json", is_flag=True, callback=_note_json, help=help_text("cli.option.json"))
seed_option = click.option("--seed", type=int, callback=_bounded_seed, help=help_text("cli.option.seed"))
data_option = click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help=help_text("cli.option.data"))
file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
optional_file_argument = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
jobs_option = click.option("--jobs", type=click.IntRange(1, 256), help=help_text("analysis.option.jobs"))
emphasis_option = click.option("--emphasis", is_flag=True, help=help_text("cli.option.emphasis"))
low_option = click.option("--low", is_flag=True, help=help_text("cli.option.low"))
explode_option = click.option(
    "--explode",
    type=click.Choice(["10", "9", "none"]),
    default="10",
    callback=lambda _ctx, _param, face: 0 if face == "none" else int(face),
    help=help_text("cli.option.explode"),
)


class DiceCommand(click.Command):
    """In `7k4 -2`, the last word is a penalty and not an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        shielded = [f" {word}" if word[:1] == "-" and word[1:2].isdigit() else word for word in args]
        return super().parse_args(ctx, shielded)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, ensure_ascii=False, indent=1))


def explain(error: EscarmoucheError, t: Translator, *, as_json: bool = False) -> int:
    """Print the error, and return the exit status."""
    lines = t.error(error)
    click.echo("\n".join(lines), err=True)
    if as_json:
        print_json({"errors": lines})
    return REFUSED if isinstance(error, Refused) else UNREADABLE


def open_store(folder: Path | None, t: Translator) -> "Store":
    """Whatever is found damaged in it, at once or later, is said on the error stream.

    Until the command ends, each day gets its backup.
    """
    from escarmouche.library.audit import set_aside_unreadable
    from escarmouche.service.daily_backups import daily_backups
    from escarmouche.storage.store import Store

    store = Store(folder, lambda notice: click.echo(t(notice), err=True))
    set_aside_unreadable(store)
    click.get_current_context().with_resource(daily_backups(store))
    return store


def encounter_from(file: Path, t: Translator, data: Path | None = None) -> "Encounter":
    """Read an encounter, and print what its imports warn of. `examples/NAME` also finds one that ships with us."""
    from escarmouche.importers.encounters import load_encounter
    from escarmouche.reader.examples import example_path
    from escarmouche.storage.saved_items import FolderLibrary
    from escarmouche.storage.store import data_folder

    saved = FolderLibrary(data or data_folder(), lambda notice: click.echo(t(notice), err=True))
    encounter = load_encounter(example_path(file), library=saved)
    for warning in encounter.warnings:
        click.echo(t(warning), err=True)
    return encounter
