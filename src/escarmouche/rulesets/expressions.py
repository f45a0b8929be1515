"""A free roll, such as `12k4+2` or `d20+5`, as a pool."""

from msgspec.structs import replace

from escarmouche.dice.notation import parse_expression
from escarmouche.dice.rolling import plain_dice
from escarmouche.engine.modifiers import Modifier, Pool, nonzero
from escarmouche.rulesets.l5r.rolls.pools import pool


def expression_pool(text: str, *, explode: int = 10, emphasis: bool = False, low: bool = False) -> Pool:
    """`explode`, `emphasis` and `low` bear on roll-and-keep dice only, and so does the ten-dice rule."""
    amount, sides = parse_expression(text)
    flat = Modifier("common.part.modifier", "", amount.flat)
    if sides is not None:
        return Pool(plain_dice(amount.rolled, sides), amount.flat, nonzero([flat]))
    asked = Modifier("common.part.asked", "", 0, amount.rolled, amount.kept)
    result = pool([asked, flat], explode=explode, emphasis=emphasis, low=low)
    unchanged = (result.dice.rolled, result.dice.kept) == (amount.rolled, amount.kept)
    return replace(result, parts=result.parts[1:]) if unchanged else result
