"""Help and usage errors follow `--lang`, or else the system's language."""

import inspect
import re

import click
import pytest
from click.testing import CliRunner

from escarmouche.cli.main import SUBCOMMANDS, escarmouche
from escarmouche.cli.usage import CLICK_WORDS

ENGLISH = re.compile(r"\b(Usage|Try|Error|Show|Commands|FILE|INTEGER|RANGE|PATH|DIR|TEXT|NAME|ARGS|[Tt]he|is|not)\b")
ERRORS = {
    "rol": ("No such command 'rol'.", "La commande 'rol' n'existe pas."),
    "roll 3k2 --sed 1": ("Did you mean '--seed'?", "L'option '--sed' n'existe pas. Vouliez-vous dire '--seed' ?"),
    "run": ("Missing argument 'FILE'.", "Il manque l'argument 'FICHIER'."),
    "run a b": ("extra argument (b)", "Argument en trop (b)."),
    "run a b c": ("extra arguments (b c)", "Arguments en trop (b c)."),
    "roll 3k2 --seed {x}": ("'{x}' is not a valid integer.", "pour '--seed' : '{x}' n'est pas un nombre entier."),
    "serve --port x": ("'x' is not a valid integer.", "'x' n'est pas un nombre entier."),
    "--port 70000": ("70000 is not in the range 0<=x<=65535.", "70000 est hors des limites (0<=x<=65535)."),
    "roll 3k2 --explode 8": ("'8' is not one of '10', '9', 'none'.", "choix possibles ('10', '9', 'none')."),
    "roll 3k2 --json=1": ("does not take a value", "L'option '--json' ne prend pas de valeur."),
}


def run(words, system):
    return CliRunner().invoke(escarmouche, words.split(), env={"LC_ALL": system}, catch_exceptions=False)


@pytest.mark.parametrize("words", ERRORS)
def test_a_usage_error(words):
    english, french = ERRORS[words]
    for result in (run(words, "fr_FR.UTF-8"), run(f"{words} --lang fr", "C"), run(f"{words} --lang=fr", "C")):
        assert result.exit_code == 2 and french in result.stderr and not ENGLISH.search(result.stderr)
    for result in (run(words, "C"), run(f"{words} --lang en", "fr_FR.UTF-8")):
        assert result.exit_code == 2 and english in result.stderr


def test_a_language_that_is_wrong_or_missing_is_refused_in_the_systems():
    assert "'de' ne fait pas partie" in run("roll 3k2 --lang de", "fr_FR").stderr
    assert "L'option '--lang' demande une valeur." in run("roll 3k2 --lang", "fr_FR").stderr


@pytest.mark.parametrize("name", ["", *SUBCOMMANDS])
def test_help(name):
    french, english = run(f"{name} --help", "fr_FR").output, run(f"{name} --help", "C").output
    assert french == run(f"{name} --help --lang fr", "C").output == run(f"--lang fr {name} -h", "C").output
    assert french.startswith("Utilisation : ") and english.startswith("Usage: ")
    headings_and_options = re.findall(r"^(?:\S.*|  -.*?(?=  |$))", french, re.MULTILINE)
    assert "Affiche cette aide." in french and not ENGLISH.search("\n".join(headings_and_options))
    assert not re.search(r"\b\w+\.(help|option)\b", french + english)


def test_click_still_uses_the_words_that_are_translated():
    modules = (click.core, click.decorators, click.exceptions, click.formatting, click.parser, click.types)
    source = "".join(map(inspect.getsource, modules))
    assert [words for words in CLICK_WORDS if f'"{words}"' not in source] == []


def test_click_is_left_as_it_was():
    run("rol", "fr_FR")
    assert click.NoSuchOption("-x").message == "No such option '-x'."
