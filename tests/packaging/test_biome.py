"""Biome checks every script that biome.json does not exclude."""

import json
import shutil

import pytest

from scripts.biome import check_javascript
from scripts.environment import ROOT

SCRIPTS = "src/escarmouche/web/static/js"
CLEAN = 'export const name = "Rin";\n'
BADLY_FORMATTED = "export const name = 'Rin'\n"
LINT_ERROR = "export const same = (a, b) => a == b;\n"


@pytest.mark.skipif(not shutil.which("npx"), reason="Node.js is not installed")
@pytest.mark.parametrize(
    ("path", "text", "passes"),
    [
        (f"{SCRIPTS}/new.js", CLEAN, True),
        (f"{SCRIPTS}/new.js", BADLY_FORMATTED, False),
        ("elsewhere/fight.js", LINT_ERROR, False),
        (f"{SCRIPTS}/fight.js", LINT_ERROR, True),
        ("src/escarmouche/web/static/vendor/library.js", LINT_ERROR, True),
        (".venv/library.js", LINT_ERROR, True),
    ],
)
def test_a_script_is_checked_unless_it_is_excluded(tmp_path, path, text, passes):
    for name in ("biome.json", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "clean.js").write_bytes(CLEAN.encode())
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_bytes(text.encode())
    assert check_javascript(tmp_path) is passes


def test_each_excluded_script_exists():
    patterns = json.loads((ROOT / "biome.json").read_text(encoding="utf-8"))["files"]["includes"]
    excluded = [pattern[1:] for pattern in patterns if pattern.startswith("!") and "*" not in pattern]
    assert [path for path in excluded if not (ROOT / path).is_file()] == []


@pytest.mark.parametrize(("ci", "passes"), [("", True), ("true", False)])
def test_without_node_the_check_says_so_and_fails_only_in_ci(tmp_path, monkeypatch, capsys, ci, passes):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    assert check_javascript(tmp_path) is passes
    assert "Biome was skipped" in capsys.readouterr().err
