"""The `escarmouche` command. A subcommand's module is imported only when it is called, so `roll` starts quickly."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from escarmouche.cli.shared import INTERRUPTED, explain, help_text, translator
from escarmouche.cli.usage import click_speaking, language_in, worded
from escarmouche.failures import cause_of
from escarmouche.messages import EscarmoucheError, Unreadable, say

SUBCOMMANDS = (
    "serve",
    "play",
    "run",
    "roll",
    "odds",
    "advise",
    "simulate",
    "sheet",
    "abilities",
    "export",
    "backup",
    "restore",
    "examples",
)
_OWN_OPTIONS = ("--help", "-h", "--version")


class LazyGroup(click.Group):
    t = translator(None)

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        t = translator(language_in(sys.argv[1:] if args is None else args))
        group = worded(self, t)
        group.t = t
        with click_speaking(t):
            return click.Group.main(group, args, *more, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = import_module(f"escarmouche.cli.{cmd_name}").command
        return worded(command, self.t)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no subcommand, it is `serve`. `--lang` may also come before the subcommand."""
        leading = 2 if args[:1] == ["--lang"] else 1 if args and args[0].startswith("--lang=") else 0
        if leading and args[leading:] and args[leading] in _OWN_OPTIONS:
            args = [args[leading]]
        elif args and args[0] in _OWN_OPTIONS:
            args = args[:1]
        elif leading and args[leading:] and args[leading] in SUBCOMMANDS:
            args = [args[leading], *args[:leading], *args[leading + 1 :]]
        elif not args or args[0].startswith("-"):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except EscarmoucheError as error:
            ctx.exit(explain(error, self.t, as_json=ctx.meta.get("json", False)))
        except KeyboardInterrupt:
            click.echo(self.t("cli.interrupted"), err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # click leaves quietly.
            raise
        except OSError as error:
            key = "cli.system_error_at" if error.filename else "cli.system_error"
            ctx.exit(explain(Unreadable(say(key, cause=cause_of(error), path=str(error.filename))), self.t))


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    help=help_text("cli.about"),
)
@click.version_option(package_name="escarmouche", help=help_text("cli.usage.version"))
def escarmouche() -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe would otherwise choke on the first arrow.
            stream.reconfigure(encoding="utf-8", errors="replace")
    escarmouche(prog_name="escarmouche")
