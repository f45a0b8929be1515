"""The `escarmouche` command. A subcommand's module is imported only when it is called, so `roll` starts quickly."""

import io
import sys
from importlib import import_module

import click

from escarmouche.cli.shared import INTERRUPTED, explain, translator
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


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"escarmouche.cli.{cmd_name}").command if cmd_name in SUBCOMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no subcommand, it is `serve`. `--lang` may also come before the subcommand."""
        leading = 2 if args[:1] == ["--lang"] else 1 if args and args[0].startswith("--lang=") else 0
        if leading and args[leading:] and args[leading] in SUBCOMMANDS:
            args = [args[leading], *args[:leading], *args[leading + 1 :]]
        elif not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except EscarmoucheError as error:
            ctx.exit(explain(error, translator(ctx.meta.get("language")), as_json=ctx.meta.get("json", False)))
        except KeyboardInterrupt:
            click.echo(translator(ctx.meta.get("language"))("cli.interrupted"), err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # click leaves quietly.
            raise
        except OSError as error:
            cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror or str(error)
            ctx.exit(explain(Unreadable(say("cli.system_error", cause=cause)), translator(ctx.meta.get("language"))))


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    help=translator(None)("cli.about"),
)
@click.version_option(package_name="escarmouche")
def escarmouche() -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe would otherwise choke on the first arrow.
            stream.reconfigure(encoding="utf-8", errors="replace")
    escarmouche(prog_name="escarmouche")
