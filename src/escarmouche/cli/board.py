"""A fight in the terminal: its log, and a board of the fighters."""

from collections.abc import Iterable
from math import ceil

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from escarmouche.engine.cards import Gauge
from escarmouche.engine.facts import Fact
from escarmouche.engine.modifiers import Pool
from escarmouche.exports import telling
from escarmouche.table.views import Card, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation

_BAR_WIDTH = 6
_PIPE_WIDTH = 120


def new_console() -> Console:
    """One that takes no text for markup."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def log_lines(view: View, t: Translator, facts: Iterable[Fact]) -> list[Text]:
    lines = []
    for heading, told in telling.chapters(view, t, facts):
        lines += [Text(f"── {heading} ──", style="bold cyan")] * bool(heading) + [Text(line) for line in told]
    return lines


def print_lines(console: Console, lines: Iterable[Text | str], style: str | None = None) -> None:
    for line in lines:
        console.print(line, style=style, soft_wrap=not console.is_terminal)


def print_story(view: View, t: Translator) -> None:
    """The whole log, then where the fight stands."""
    console = new_console()
    print_lines(console, [*log_lines(view, t, view.facts()), ""])
    print_board(console, view, t)
    print_lines(console, (telling.question_text(asked.question, t) for asked in view.asking), "bold")


def print_board(console: Console, view: View, t: Translator) -> None:
    stage = telling.outcome(view, t) if view.over else f"{t('common.fact.round', round=view.round)} · {t(view.phase)}"
    console.print(Text.assemble((telling.title_of(view, t), "bold"), " · ", (stage, "bold cyan")))
    console.print(_table(view, t))
    print_lines(console, telling.order_of_play(view, t))


def _table(view: View, t: Translator) -> Table:
    cards = [view.card(who) for who in view.names]
    figures = {card.id: _figures(card, t) for card in cards}
    headers = list(dict.fromkeys(header for own in figures.values() for header in own))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, header_style="dim")
    table.add_column(overflow="fold")
    for header in headers:
        table.add_column(Text(header), justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    asked = {one.question.who for one in view.asking}
    for side in dict.fromkeys(card.side for card in cards):
        members = [card for card in cards if card.side == side]
        if [card.id for card in members] != [side]:  # A fighter on its own needs no heading.
            table.add_row(Text(t.escape(side), style="bold underline"))
        for card in members:
            name = Text(f"{'▶' if card.id in asked else ' '} {t.escape(card.name)} ")
            style = "bold" if card.id in asked else "" if card.status == "fighting" else "dim"
            cells = (figures[card.id].get(header, "") for header in headers)
            table.add_row(name, *cells, Text(" " + ", ".join(_remarks(card, t))), style=style)
    return table


def _figures(card: Card, t: Translator) -> dict[str, Text]:
    if card.numbers is None:
        return {}
    harm, *others = card.numbers.gauges
    figures = {_header(harm, t): _bar(harm)}
    figures |= {_header(gauge, t): Text(f"{gauge.value}/{gauge.maximum}") for gauge in others}
    for stat in card.numbers.stats if card.status in ("fighting", "due") else ():
        value = pool_notation(t, stat.value) if isinstance(stat.value, Pool) else t.number(stat.value.total)
        figures[t(stat.label)] = Text(value)
    if card.looks.at:
        figures["x;y"] = Text(";".join(t.number(length, digits=1) for length in card.looks.at))
    return figures


def _header(gauge: Gauge, t: Translator) -> str:
    return t.template(f"play.short.{gauge.edits}") or t(gauge.key)


def _bar(gauge: Gauge) -> Text:
    """Wounds fill a bar that has bands; health empties one that has none."""
    share = min(gauge.value / gauge.maximum, 1)
    left = 1 - share if gauge.bands else share
    filled = ceil(share * _BAR_WIDTH)
    colour = "green" if left > 2 / 3 else "yellow" if left > 1 / 3 else "red"
    full, empty = "█" * filled, "·" * (_BAR_WIDTH - filled)
    return Text.assemble(f"{gauge.value}/{gauge.maximum} ", (full, colour), (empty, "dim"))


def _remarks(card: Card, t: Translator) -> list[str]:
    if card.status != "fighting":
        return [telling.state_of(card, t)]
    tags = (*card.looks.tags, *(card.numbers.tags if card.numbers else ()))
    harm = card.numbers.gauges[0] if card.numbers else None
    has_level = harm is None or (harm.bands and harm.value > harm.bands[0].up_to)
    hidden = [t("common.key.hidden")] if card.hidden else []
    return [*hidden, *([telling.state_of(card, t)] if has_level else []), *(t(tag.label) for tag in tags)]
