"""A fight in the terminal: its log, and a board of the fighters."""

import click

from escarmouche.table.views import View
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import Narrator


def print_story(view: View, t: Translator) -> None:
    narrator = Narrator(t.language, view.names, t.escape)
    for fact in view.facts():
        click.echo(narrator.line(fact))
