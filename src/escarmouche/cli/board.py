"""A fight in the terminal: its log, and a board of the fighters."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle
from math import ceil

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from escarmouche.cli.scene import face_off
from escarmouche.cli.shared import in_words_of
from escarmouche.engine.cards import Gauge
from escarmouche.engine.facts import Fact
from escarmouche.engine.modifiers import Pool
from escarmouche.exports import telling
from escarmouche.service import Card, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation

_BAR_WIDTH = 6
_PIPE_WIDTH = 120
_SIDE_COLOURS = ("cyan", "magenta", "green", "yellow", "blue")


def new_console() -> Console:
    """One that takes no text for markup."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def log_lines(view: View, t: Translator, facts: Iterable[Fact]) -> list[Text]:
    lines = []
    for heading, sentences in telling.chapters(view, t, facts):
        lines += [Text(f"── {heading} ──", style="bold cyan")] * bool(heading) + [Text(line) for line in sentences]
    return lines


def print_lines(console: Console, lines: Iterable[Text | str], style: str | None = None) -> None:
    for line in lines:
        console.print(line, style=style, soft_wrap=not console.is_terminal)


def print_story(view: View, t: Translator) -> None:
    """The whole log, then where the fight stands."""
    console, t = new_console(), in_words_of(view.rules.name, t)
    print_lines(console, [*log_lines(view, t, view.facts()), ""])
    print_board(console, view, t)
    print_lines(console, (telling.question_text(asked.question, t) for asked in view.asking), "bold")


def shortened(text: str, width: int) -> str:
    """Cut between two words."""
    if cell_len(text) <= width:
        return text
    kept = set_cell_size(text, max(width, 0)).rpartition(" ")[0]
    return kept.rstrip(" ,;:.·") + "…"


def height_of(console: Console, renderable: RenderableType) -> int:
    return len(console.render_lines(renderable, pad=False))


def print_board(console: Console, view: View, t: Translator) -> None:
    console.print(_heading(view, t))
    console.print(_table(view, t, [[view.card(who)] for who in view.names], roomy=True))
    if view.scene:
        console.print(face_off(view.scene, view.names, t))
    print_lines(console, telling.order_of_play(view, t))


def board_within(console: Console, view: View, t: Translator, height: int) -> RenderableType:
    """The fullest board that fits in so many lines."""
    for board in _ever_shorter_boards(view, t, console.width, height):
        if height_of(console, board) <= height:
            break
    return board


def _ever_shorter_boards(view: View, t: Translator, width: int, height: int) -> Iterator[RenderableType]:
    """Headings go, remarks are cut, each group shares a line, and at last the least concerned are only counted."""
    heading, order = _heading(view, t), telling.order_of_play(view, t)
    rows = [[view.card(who)] for who in view.names]
    if len(rows) < height and view.scene:
        scene = face_off(view.scene, view.names, t)
        yield Group(heading, _table(view, t, rows, roomy=True), scene, *order)
        yield Group(heading, _table(view, t, rows), scene)
    if len(rows) < height:
        yield Group(heading, _table(view, t, rows, roomy=True), *order, "")
    order = [shortened(" ".join(reversed(order)), width)] if order else []
    if len(rows) < height:
        yield Group(heading, _table(view, t, rows), *order)
        yield Group(heading, _table(view, t, rows, width=width), *order)
    first_asked = [one.question.who for one in view.asking[:1]]
    groups: dict[tuple[str, bool], list[Card]] = {}
    for (card,) in rows:
        groups.setdefault((view.group_of(card.id), card.id in first_asked), []).append(card)
    rows = list(groups.values())

    def unconcerned(row: list[Card]) -> tuple[bool, ...]:
        return row[0].id not in first_asked, all(card.status != "fighting" for card in row), not row[0].player

    for count in range(min(len(rows), max(height, 1)), 0, -1):
        kept = sorted(rows, key=unconcerned)[:count]
        others = len(view.names) - sum(map(len, kept))
        table = _table(view, t, [row for row in rows if row in kept], width=width)
        yield Group(heading, table, *[Text(t("play.others", count=others), "dim")] * bool(others), *order)


def _heading(view: View, t: Translator) -> Text:
    stage = telling.outcome(view, t) if view.over else f"{t('common.fact.round', round=view.round)} · {t(view.phase)}"
    return Text.assemble((telling.title_of(view, t), "bold"), " · ", (stage, "bold cyan"))


def _table(
    view: View, t: Translator, rows: list[list[Card]], *, roomy: bool = False, width: int | None = None
) -> Table:
    """A row is one fighter, or several of a group. Without room for headings, each side has a colour.

    With a `width`, remarks are shortened so that each row takes one line.
    """
    figures = {row[0].id: _figures(row[0], t) for row in rows if len(row) == 1}
    headers = list(dict.fromkeys(header for own in figures.values() for header in own))
    table = Table(box=box.SIMPLE_HEAD if roomy else None, show_edge=False, pad_edge=False, header_style="dim")
    table.padding = 0 if roomy else (0, 1, 0, 0)
    table.add_column(overflow="fold")
    for header in headers:
        table.add_column(Text(header), justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    asked = {one.question.who for one in view.asking}
    taken = max(cell_len(row[0].name) for row in rows) + len("▶ …  ")
    taken += sum(1 + max(cell_len(one), *(len(own.get(one, "")) for own in figures.values())) for one in headers)
    for side, colour in zip(dict.fromkeys(row[0].side for row in rows), cycle(_SIDE_COLOURS)):
        members = [row for row in rows if row[0].side == side]
        if roomy and [row[0].id for row in members] != [side]:  # A fighter on its own needs no heading.
            table.add_row(Text(t.escape(side), style="bold underline"))
        for row in members:
            card, called = row[0], any(one.id in asked for one in row)
            name = f"{'▶' if called else ' '} {t.escape(card.name)}{'…' * (len(row) > 1)} "
            style = "bold" if called else "" if any(one.status == "fighting" for one in row) else "dim"
            cells = (figures.get(card.id, {}).get(header, "") for header in headers)
            remarks = ", ".join(_remarks(card, t)) if len(row) == 1 else _in_short(row, t)
            remarks = shortened(remarks, width - taken) if width else remarks
            table.add_row(Text(name, "" if roomy else colour), *cells, Text(" " * roomy + remarks), style=style)
    return table


def _in_short(group: list[Card], t: Translator) -> str:
    """How many there are in each state of health."""
    states = Counter(telling.state_of(card, t) for card in group)
    return ", ".join(f"{count} × {state}" for state, count in states.items())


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
