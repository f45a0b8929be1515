"""Each of these makes a clean environment, and so needs a package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*arguments, cwd):
    environment = {
        key: value for key, value in os.environ.items() if key != "PYTHONPATH" and not key.startswith("GIT_")
    }
    result = subprocess.run(arguments, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """The files as they are now, committed or not."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "examples"):
        shutil.copy(ROOT / name, copy, follow_symlinks=False)
    return copy


def check_installed(requirement, folder):
    run(sys.executable, "-m", "venv", "clean", cwd=folder)
    programs = folder / "clean" / ("Scripts" if os.name == "nt" else "bin")
    locked = ("--constraint", ROOT / "requirements.lock")
    run(programs / "python", "-m", "pip", "install", "--no-compile", *locked, requirement, cwd=folder)
    report = run(
        programs / "escarmouche", "run", "examples/l5r-bridge.yaml", "--auto", "--seed", "1", "--json", cwd=folder
    )
    assert json.loads(report)["winner"]
    assert "<svg" in run(programs / "escarmouche", "export", "examples/shido-rooftops.yaml", "--as", "html", cwd=folder)


def test_a_built_wheel_runs_an_example(source, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", source, cwd=tmp_path)
    shutil.rmtree(source)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    check_installed(wheel, tmp_path)


def test_an_install_from_git_runs_an_example(source, tmp_path):
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Test")):
        run(*git, *step, cwd=source)
    check_installed(f"git+{source.as_uri()}", tmp_path)
