"""Rolls and breakdowns in words."""

from collections.abc import Sequence

from escarmouche.dice.notation import Amount
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally
from escarmouche.text.catalogue import Translator


def part_label(t: Translator, part: Modifier) -> str:
    return t.escape(part.name) if part.name else t(part.key)


def part_value(t: Translator, part: Modifier, *, first: bool = False) -> str:
    if part.rank is not None:
        return t.number(part.rank)
    if part.rolled * part.kept < 0 and not part.flat:  # No one reads +1k0−0k1.
        return t(
            "common.throw.both_ways",
            rolled=_dice_count(t, "rolled", part.rolled),
            kept=_dice_count(t, "kept", part.kept),
        )
    amount = t.dice(Amount(part.rolled, part.kept, part.flat))
    return amount if amount.startswith("−") or (first and (part.rolled or part.kept)) else f"+{amount}"


def _dice_count(t: Translator, which: str, count: int) -> str:
    return ("+" if count > 0 else "") + t(f"common.throw.{which}", count=count)


def breakdown(t: Translator, parts: Sequence[Modifier], notes: Sequence[str] = ()) -> str:
    """`Kenjutsu 2 + Agility 3, Full Attack +2k1`."""
    text = ""
    for index, part in enumerate(parts):
        if index:
            text += " + " if part.rank is not None and parts[index - 1].rank is not None else ", "
        text += f"{part_label(t, part)} {part_value(t, part, first=not index)}"
    return ", ".join(filter(None, [text, *notes]))


def detail(t: Translator, number: Tally | None) -> str:
    """The parts of a number in brackets, if it has several."""
    return f" ({breakdown(t, number.parts)})" if number and len(number.parts) > 1 else ""


def pool_notation(t: Translator, pool: Pool) -> str:
    return t.dice(f"{pool.dice}{pool.flat:+}" if pool.flat else pool.dice)


def pool_notes(t: Translator, pool: Pool) -> list[str]:
    dice = pool.dice
    if dice.plain:
        return []
    notes = {
        "emphasis": dice.emphasis,
        "no_explosion": not dice.explode,
        "nines": dice.explode == 9,
        "low": dice.low,
        "once": dice.once,
    }
    return [t(f"common.throw.{note}") for note, holds in notes.items() if holds]


def pool_text(t: Translator, pool: Pool) -> str:
    parts = breakdown(t, pool.parts, pool_notes(t, pool))
    return f"{pool_notation(t, pool)} ({parts})" if parts else pool_notation(t, pool)


def against_word(t: Translator, request: RollRequest) -> str:
    return t("common.throw.against_difficulty" if request.pool.dice.plain else "common.throw.against")


def against_text(t: Translator, request: RollRequest, *, explained: bool = True) -> str:
    """` against TN 25 (…)`, or nothing for a roll with no TN."""
    tn = request.tn
    if request.own_tn_parts:
        return f" {t('common.throw.against_secret')} ({breakdown(t, request.own_tn_parts)})"
    return f" {against_word(t, request)} {t.number(tn.total)}{detail(t, tn) if explained else ''}" if tn else ""


def request_text(t: Translator, request: RollRequest) -> str:
    """A roll still to be made: its pool and its TN, each with its parts."""
    return pool_text(t, request.pool) + against_text(t, request)


def roll_text(t: Translator, roll: Roll, *, dropped: bool = False) -> str:
    """`7k4 (Kenjutsu 2 + …) → 17 (10+7), 9, 6, 4 = 36 against TN 25 (Armor TN 15, Feint +10)`."""
    pool, faces = roll.request.pool, roll.throw.faces
    dice = [f"{sum(die)} ({'+'.join(map(str, die))})" if len(die) > 1 else str(die[0]) for die in faces]
    kept = ", ".join(dice[: pool.dice.kept]) or str(roll.throw.sum)
    if pool.flat:
        kept += f" {'+' if pool.flat > 0 else '−'} {abs(pool.flat)}"
    words = [pool_text(t, pool), "→", kept if kept == str(roll.total) else f"{kept} = {t.number(roll.total)}"]
    if against := against_text(t, roll.request):
        words.append(against.strip())
    if dropped and dice[pool.dice.kept :]:
        words.append(f"({t('common.throw.dropped', dice=dice[pool.dice.kept :])})")
    if roll.typed:
        words.append(f"[{t('common.throw.typed')}]")
    return " ".join(words)
