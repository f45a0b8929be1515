"""Closing the terminal, or being asked to end, stops a table as Ctrl-C does."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows sends SIGBREAK when its console is closed, and may end the process at once: the database is whole even then.
_NAMES = ("SIGHUP", "SIGTERM", "SIGBREAK")


@contextmanager
def on_closing(stop: Callable[[], None]) -> Iterator[None]:
    """A signal that is being ignored, as under `nohup`, stays so."""
    terminals = [stream for stream in (1, 2) if os.isatty(stream)]

    def handle(*_: object) -> None:
        for stream in terminals:
            if not os.isatty(stream):  # It has gone, and writing to it would fail.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        stop()

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    before = {one: signal.signal(one, handle) for one in numbers if signal.getsignal(one) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
