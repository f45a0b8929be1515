"""Listening, and stopping cleanly."""

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import uvicorn

from escarmouche.messages import Unreadable, say
from escarmouche.web.app import create_app
from escarmouche.web.site import Site

USUAL_PORT = 8455
_PORTS_TRIED = 20


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        # No access log: it would hold seats' addresses, and nobody at a table reads it.
        config = uvicorn.Config(
            create_app(site),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self.site = site

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # `serve` handles them, across restarts.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.hub.close()
        await super().shutdown(sockets)


def listen(site: Site, port: int | None) -> socket.socket:
    """On that port, or with none given, on the first free one from the usual."""
    for candidate in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name != "nt":  # On Windows it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind(("0.0.0.0" if site.lan else "127.0.0.1", candidate))
            listener.listen(128)
        except OSError as error:
            listener.close()
            failure = "port_busy" if error.errno == errno.EADDRINUSE else "port_refused"
            continue
        site.port = listener.getsockname()[1]
        return listener
    raise Unreadable(say(f"web.serve.{failure}", port=str(port or USUAL_PORT)))


def serve(
    site: Site,
    listener: socket.socket,
    ready: Callable[[], None],
    on_closing: Callable[[Callable[[], None]], AbstractContextManager[None]],
    *,
    with_discord: bool,
) -> None:
    """Serve until Ctrl-C, until the page quits, or until `on_closing` calls what it is given.

    Sharing from the page stops the server and starts it again on a wider address.
    """
    server, again, quitting = _Server(site), False, False

    def stop(restart: bool) -> None:
        nonlocal again, quitting
        quitting |= not restart
        server.should_exit, again = True, restart

    async def run() -> None:
        nonlocal server, again, listener
        await server.serve([listener])
        while again and not quitting:
            server, again, site.hub.closing = _Server(site), False, False
            server.should_exit = quitting  # A signal may have come while it was being made.
            try:
                listener = listen(site, site.port)
            except Unreadable:  # Another program has that port on the network. The GM's own table must go on.
                site.lan = False
                listener = listen(site, site.port)
            await server.serve([listener])

    site.listen_again = lambda: stop(restart=True)
    signal.signal(signal.SIGINT, lambda *_: stop(restart=False))
    site.quit = lambda: stop(restart=False)
    # Windows' default loop stops listening for good when a phone drops out while it is connecting.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with on_closing(site.quit), site.discord.running() if with_discord else nullcontext(), runner:
        ready()
        runner.run(run())
