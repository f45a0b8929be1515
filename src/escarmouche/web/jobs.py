"""Long work in a process of its own, which gives way to the server and ends as soon as nobody wants it.

A thread could be neither stopped nor kept from slowing commands. The process lives as long as its pipe stays open,
so it also goes with a server that is killed.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar

from escarmouche.messages import EscarmoucheError, Refused, say
from escarmouche.text.catalogue import Translator

T = TypeVar("T")

MOST_AT_ONCE = 4
_GLANCE_SECONDS = 0.1
_SPAWN = multiprocessing.get_context("spawn")  # A fork would inherit the server's sockets and its database.
_under_way: set[Connection] = set()


async def latest(
    job: Callable[[], Iterable[T]], language: str, unwanted: Callable[[], Awaitable[bool]]
) -> AsyncGenerator[T, None]:
    """What the job yields, less what is overtaken before it is read. The job and its results must pickle.

    A job that fails raises `Refused`. One that is `unwanted` just ends.
    """
    if len(_under_way) >= MOST_AT_ONCE:
        raise Refused(say("charts.run.too_many", limit=MOST_AT_ONCE))
    os.environ["PYTHONSAFEPATH"] = "1"  # A random.py in the current folder must not be imported.
    pipe, far_end = _SPAWN.Pipe()
    _under_way.add(pipe)
    try:
        with far_end:
            await asyncio.to_thread(_SPAWN.Process(target=_work, args=(job, language, far_end)).start)
        while not await unwanted():
            news = _news(pipe)
            if "result" in news:
                yield news["result"]  # type: ignore[misc]
            if "failure" in news:
                cause = news["failure"]
                raise Refused(say("charts.run.failed", cause=cause) if cause else say("web.error.bug"))
            if "end" in news:
                return
            await asyncio.sleep(_GLANCE_SECONDS)
    finally:
        _under_way.discard(pipe)
        pipe.close()


def _news(pipe: Connection) -> dict[str, object]:
    """The last report of each kind. A process that has gone without a word is a failure with no cause."""
    news: dict[str, object] = {}
    try:
        while not news.keys() & {"end", "failure"} and pipe.poll():
            news |= pipe.recv()
    except (EOFError, OSError):
        news["failure"] = ""
    return news


def _work(job: Callable[[], Iterable[object]], language: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # The terminal's signals then reach the server alone, and joblib's workers join this group.
        os.nice(10)
    sys.warnoptions.append("ignore")  # joblib's helper process warns of what it clears up after a stop.
    Thread(target=_leave_once_closed, args=(pipe,), daemon=True).start()
    try:
        for result in job():
            pipe.send({"result": result})
        pipe.send({"end": True})
    except EscarmoucheError as error:
        pipe.send({"failure": "\n".join(Translator(language).error(error))})
    except ConnectionError:
        pass
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        _leave()


def _leave_once_closed(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    _leave()


def _leave() -> None:
    """At once, and joblib's workers too."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGTERM)
    for worker in multiprocessing.active_children():
        worker.terminate()
    os._exit(0)
