import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from escarmouche.cli.main import escarmouche
from tests.reading.helpers import encounter

ROSTER = "Nom;Réflexes;Kenjutsu;Arme;Gloire\n[red]Rin;3;3;Katana;6\n"
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "pnj.csv"
    path.write_text(ROSTER, encoding="cp1252")
    return path


def sheet(*arguments):
    return CliRunner().invoke(escarmouche, ["sheet", *map(str, arguments), "--lang", "fr"])


def test_json(roster):
    report = json.loads(sheet(roster, "--json").stdout)
    assert report["fighters"][0]["weapons"] == [{"name": "katana", "attack": "5k2", "damage": "6k2"}]
    assert "Gloire" in report["warnings"][0]


def test_text(roster):
    output = sheet(roster).stdout
    assert all(part in output for part in ("[red]Rin", "ND d'Armure 20", "attaque 5g2", "Gloire"))


def test_a_stat_block_shows_its_wounds_its_skills_and_what_was_not_read(tmp_path):
    path = tmp_path / "Ours brun.txt"
    path.write_text("Terre 5\nSkills: Tea Ceremony 1, Lore: Theology 2\nWounds: 20: +5; 50: Dead\nPeur 2", "utf-8")
    output = sheet(path).stdout
    shown = ("Ours brun", "Cérémonie du thé 1", "Théologie 2", "+5 jusqu", "mort à 50", "pas de nom", "Peur : 2")
    assert [part for part in shown if part not in output] == []


def test_yaml_is_an_encounter(roster):
    assert encounter(sheet(roster, "--yaml").stdout).fighters[0].skills == {"kenjutsu": 3}


@pytest.mark.parametrize("name", ["new.xlsx", "new.csv"])
def test_a_template_is_written_once_and_never_over_a_file(tmp_path, name):
    assert sheet(tmp_path / name, "--template", "shido").exit_code == 0
    assert sheet(tmp_path / name, "--template", "l5r").exit_code == 2
    assert json.loads(sheet(tmp_path / name, "--json").stdout)["fighters"][0]["health"] == 35


def test_an_unreadable_file(roster):
    roster.write_text(ROSTER.replace("Katana", "Katanna"), encoding="utf-8")
    result = sheet(roster)
    assert result.exit_code == 2
    assert re.search(r"ligne 2, D \(Arme\)\s: arme inconnue", result.stderr)


def test_the_manuals_encounters_can_be_read():
    blocks = re.findall(r"```yaml\n((?:rules|règles):.*?)```", (DOCS / "file-format.md").read_text("utf-8"), re.DOTALL)
    assert [len(encounter(block).fighters) for block in blocks] == [2, 3, 2]
