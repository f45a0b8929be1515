"""The launchers of a checkout. Escarmouche.cmd is run by scripts/wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="it is a shell script")


@pytest.fixture
def checkout(tmp_path):
    """Its `run` only repeats its arguments, and fails if it has none."""
    folder = tmp_path / "Jeux de rôle"
    (folder / "scripts").mkdir(parents=True)
    for name in ("Escarmouche.command", "scripts/environment.py"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "run").write_text("import sys; print(sys.argv[1:]); sys.exit(0 if sys.argv[1:] else 2)")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(shutil.which("false"))  # One that is too old comes first.
    (tmp_path / "bin" / "python3.12").symlink_to(sys.executable)
    return folder


def launch(checkout, *arguments, **streams):
    call = [checkout / "Escarmouche.command", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.Popen(call, cwd="/", env={"PATH": str(checkout.parent / "bin")}, **pipes, **streams)


@needs_a_shell
def test_macos_finds_a_python_that_is_new_enough_and_passes_arguments_on(checkout):
    process = launch(checkout, "roll", "7k4 + 2")
    assert (process.communicate()[0], process.returncode) == ("['roll', '7k4 + 2']\n", 0)


@needs_a_shell
def test_macos_says_in_both_languages_how_to_get_python(checkout):
    environment = checkout / "scripts" / "environment.py"
    environment.write_bytes(environment.read_bytes().replace(b"= (3, 11)", b"= (4, 0)"))
    process = launch(checkout, stdin=subprocess.DEVNULL)
    printed = process.communicate()[0]
    assert ("a besoin de Python" in printed, "needs Python" in printed, process.returncode) == (True, True, 1)


@needs_a_shell
def test_macos_keeps_an_error_on_screen_until_enter(checkout):
    ours, theirs = os.openpty()
    with os.fdopen(ours, "wb", buffering=0) as keyboard, os.fdopen(theirs, "rb") as terminal:
        process = launch(checkout, stdin=terminal)
        assert process.stdout.read(len("[]\nAppuyez")) == "[]\nAppuyez"
        assert process.poll() is None
        keyboard.write(b"\n")
        process.communicate(timeout=20)
    assert process.returncode == 2


def test_the_windows_launcher_reads_the_same_in_any_code_page():
    """And `goto` loses its way in a file with bare line feeds."""
    content = (ROOT / "Escarmouche.cmd").read_bytes()
    assert content.isascii()
    assert content.count(b"\n") == content.count(b"\r\n") > 0
