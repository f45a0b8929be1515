"""Long work in a process of its own, which gives way to the server and ends as soon as nobody wants it.

A thread could be neither stopped nor kept from slowing commands. The process lives as long as its input stays open,
so it also goes with a server that is killed.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import suppress
from multiprocessing import active_children
from threading import Event, Thread
from typing import IO, Any, TypeVar

from escarmouche.messages import EscarmoucheError, Refused, say
from escarmouche.text.catalogue import Translator

T = TypeVar("T")

MOST_AT_ONCE = 4
_GLANCE_SECONDS = 0.1
# -P keeps the current folder out of the imports. joblib warns of what it clears up after a stop.
_COMMAND = (sys.executable, "-P", "-W", "ignore", "-c", f"from {__name__} import work; work()")
_OWN_GROUP = 0 if os.name == "posix" else None
"""In a process group of its own, Ctrl-C in the terminal reaches the server alone."""
_under_way: set[Event] = set()


async def latest(
    job: Callable[[], Iterable[T]], language: str, unwanted: Callable[[], Awaitable[bool]]
) -> AsyncGenerator[T, None]:
    """What the job yields, less what is overtaken before it is read. The job and its results must pickle.

    A job that fails raises `Refused`. One that is `unwanted` just ends.
    """
    if len(_under_way) >= MOST_AT_ONCE:
        raise Refused(say("charts.run.too_many", limit=MOST_AT_ONCE))
    results: deque[T] = deque(maxlen=1)
    ending: list[str | None] = []
    parcel, stop = pickle.dumps((job, language)), Event()
    _under_way.add(stop)
    try:
        Thread(target=_attend, args=(parcel, results, ending, stop), daemon=True).start()
        while not await unwanted():
            ended = bool(ending)
            if results:
                yield results.pop()
            if ended and ending[0] is not None:
                raise Refused(say("charts.run.failed", cause=ending[0]) if ending[0] else say("web.error.bug"))
            if ended:
                return
            await asyncio.sleep(_GLANCE_SECONDS)
    finally:
        stop.set()
        _under_way.discard(stop)


def _attend(parcel: bytes, results: deque[Any], ending: list[str | None], stop: Event) -> None:
    """The `ending` is None if all went well, or what went wrong, or blank if the process could not say."""
    try:
        with subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=_OWN_GROUP
        ) as child:
            assert child.stdin
            Thread(target=_hold_open, args=(child.stdin, parcel, stop), daemon=True).start()
            try:
                assert child.stdout
                while (report := pickle.load(child.stdout))[0] == "result":
                    results.append(report[1])
                ending.append(report[1])
            finally:
                stop.set()
    except (OSError, EOFError, pickle.UnpicklingError):
        ending.append("")


def _hold_open(pipe: IO[bytes], parcel: bytes, stop: Event) -> None:
    with suppress(OSError, ValueError), pipe:
        pipe.write(parcel)
        pipe.flush()
        stop.wait()


def work() -> None:
    """The other end: do the job that comes on standard input."""
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        job, language = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return
    Thread(target=_leave_when_dismissed, daemon=True).start()
    try:
        for result in job():
            _report("result", result)
        _report("end", None)
    except EscarmoucheError as error:
        _report("end", "\n".join(Translator(language).error(error)))
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    _leave()


def _report(kind: str, value: object) -> None:
    try:
        sys.stdout.buffer.write(pickle.dumps((kind, value)))
        sys.stdout.buffer.flush()
    except OSError:
        _leave()


def _leave_when_dismissed() -> None:
    os.read(sys.stdin.fileno(), 1)
    _leave()


def _leave() -> None:
    """At once, and joblib's workers too."""
    if _OWN_GROUP is not None:
        os.killpg(os.getpid(), signal.SIGTERM)
    for worker in active_children():
        worker.terminate()
    os._exit(0)
