"""A proxy that passes nothing on. Test browsers send it all that is not for 127.0.0.1, their own chatter included."""

from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

REFUSAL = "The tests reach nothing but loopback."


class _Refuse(StreamRequestHandler):
    def handle(self):
        while self.rfile.readline().strip():
            pass
        head = f"HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nContent-Length: {len(REFUSAL)}\r\n"
        self.wfile.write(f"{head}Connection: close\r\n\r\n{REFUSAL}".encode())


class _Proxy(ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, request, client_address):
        """A browser may hang up before it is refused."""


@contextmanager
def refusing_proxy():
    """Gives its port."""
    with _Proxy(("127.0.0.1", 0), _Refuse) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
