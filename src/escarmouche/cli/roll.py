"""`escarmouche roll`."""

from random import Random

import click

from escarmouche.cli import shared
from escarmouche.dice.rolling import throw
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.rulesets.expressions import expression_pool
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import roll_text


@click.command("roll", cls=shared.DiceCommand, help=shared.help_text("cli.help.roll"))
@click.argument("expression", nargs=-1, required=True)
@shared.emphasis_option
@shared.explode_option
@shared.low_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(
    expression: tuple[str, ...], emphasis: bool, explode: int, low: bool, seed: int | None, as_json: bool, t: Translator
) -> None:
    pool = expression_pool(" ".join(expression), explode=explode, emphasis=emphasis, low=low)
    thrown = throw(pool.dice, Random(seed))
    total = thrown.sum + pool.flat
    if as_json:
        dice = [sum(die) for die in thrown.faces]
        kept, dropped = dice[: pool.dice.kept], dice[pool.dice.kept :]
        shared.print_json({"dice": str(pool.dice), "kept": kept, "dropped": dropped, "flat": pool.flat, "total": total})
    else:
        click.echo(roll_text(t, Roll(RollRequest("", "free", pool), thrown, total), dropped=True))
