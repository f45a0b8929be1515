"""Columns and bars for the terminal."""

from collections.abc import Sequence

import click

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = 30) -> str:
    whole, part = divmod(round(share * width * 8), 8)
    return "█" * whole + _EIGHTHS[part].strip()


def print_columns(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has `<` or `>` for each column. The first row is the heading."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (cell + gap if side == "<" else gap + cell for cell, gap, side in zip(row, gaps, align, strict=True))
        click.secho("  ".join(cells).rstrip(), bold=number == 0)
