"""The private environment behind `run` and `test`. Standard library only: nothing is installed yet.

Run as a program, it fails if this Python is too old, which is how the launchers choose one.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)


def check_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Escarmouche needs Python 3.11 or later. / Escarmouche demande Python 3.11 ou plus récent.")


def prepare(lock_name: str) -> None:
    """Install the locked dependencies and the project, unless this very lock is installed already."""
    check_python()
    lock = ROOT / lock_name
    # The path counts too: an environment does not survive being moved.
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / (lock_name + ".installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Escarmouche, once… / Installation d'Escarmouche, une seule fois…", file=sys.stderr)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _do(
        [sys.executable, "-m", "venv", str(VENV)],
        "Python's venv module failed. On Debian, install python3-venv.",
        "Le module venv de Python a échoué. Sous Debian, installez python3-venv.",
    )
    _do(
        [*pip, "--requirement", str(lock)],
        "The dependencies could not be installed. Is this machine online?",
        "Les dépendances n'ont pas pu être installées. Cet ordinateur est-il connecté à Internet ?",
    )
    _do(
        [*pip, "--no-deps", "--editable", str(ROOT)],
        "Escarmouche could not be installed.",
        "Escarmouche n'a pas pu être installé.",
    )
    if os.name == "nt":  # Python 3.11 there misreads the full path that pip has written, if it has an accent.
        (VENV / "Lib" / "site-packages" / "checkout.pth").write_text("../../../src\n")
    stamp.write_text(wanted)


def _do(command: list, english: str, french: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"{english}\n{french}")


if __name__ == "__main__":
    check_python()
