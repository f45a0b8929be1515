"""Running the command line in this process, with a data folder of the test's own."""

from contextlib import closing

from click.testing import CliRunner

from escarmouche.cli.main import escarmouche
from escarmouche.play.session import Session
from escarmouche.storage.journal import list_fights
from escarmouche.storage.store import Store

DUEL = """
rules: l5r
title: Duel
fighters:
  - {name: Ren, side: lion, stance: attack, traits: {agility: 3}, skills: {kenjutsu: 3}, weapons: [katana]}
  - {name: Goro, side: ronin, stance: attack, skills: {kenjutsu: 1}, weapons: [katana]}
dice: {ren: {initiative: [30]}, goro: {initiative: [10]}}
"""


def call(*arguments, keys=None, lang="en"):
    """`keys` are the lines typed. An exception that would be a traceback fails the test."""
    typed = None if keys is None else "".join(f"{key}\n" for key in keys)
    return CliRunner().invoke(escarmouche, [*map(str, arguments), "--lang", lang], typed, catch_exceptions=False)


def written(folder, text, name="fight.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def kept_fights(folder):
    """The latest first. Their journals are closed."""
    with closing(Store(folder)) as store:
        return [Session(store, one.id) for one in list_fights(store)]
