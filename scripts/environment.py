"""The private environment behind `run` and `test`. Standard library only: nothing is installed yet."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)


def prepare(lock_name: str) -> None:
    """Install the locked dependencies and the project, unless this very lock is installed already."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Escarmouche needs Python 3.11 or later. / Escarmouche demande Python 3.11 ou plus récent.")
    lock = ROOT / lock_name
    # The path counts too: an environment does not survive being moved.
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / (lock_name + ".installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Escarmouche, once… / Installation d'Escarmouche, une seule fois…", file=sys.stderr)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _do([sys.executable, "-m", "venv", str(VENV)], "Python's venv module failed. On Debian, install python3-venv.")
    _do([*pip, "--requirement", str(lock)], "The dependencies could not be installed. Is this machine online?")
    _do([*pip, "--no-deps", "--editable", str(ROOT)], "Escarmouche could not be installed.")
    stamp.write_text(wanted)


def _do(command: list, failure: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(failure)
