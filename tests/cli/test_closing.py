"""`serve` and `play` in a real terminal, which is then closed."""

import os
import signal
import subprocess
import sys

import pytest

from escarmouche.storage.store import DATABASE_NAME
from tests.cli.helpers import DUEL, kept_fights, written

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
IN_ITS_OWN_TERMINAL = "import os; os.login_tty(0); from escarmouche.cli.main import main; main()"


@pytest.mark.parametrize("how", ["closed", "SIGHUP", "SIGTERM"])
@pytest.mark.parametrize(
    ("command", "ready"),
    [(["serve", "--no-browser", "--port", "0"], b"Ctrl"), (["play"], b"q quit"), (["play", "--plain"], b"choice")],
)
def test_it_stops_cleanly_and_leaves_one_complete_file(tmp_path, command, ready, how):
    ours, theirs = os.openpty()
    arguments = [*command, written(tmp_path, DUEL), "--data", tmp_path / "data", "--lang", "en"]
    process = subprocess.Popen(
        [sys.executable, "-c", IN_ITS_OWN_TERMINAL, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = b""
        while ready not in shown:
            shown += terminal.read(4096)
        if how == "closed":
            terminal.close()
        else:
            process.send_signal(getattr(signal, how))
        assert process.wait(20) == 0
    assert [path.name for path in (tmp_path / "data").iterdir() if path.is_file()] == [DATABASE_NAME]
    assert [fight.head.title for fight in kept_fights(tmp_path / "data")] == ["Duel"]
