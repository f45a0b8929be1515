"""A real `escarmouche serve` on a free loopback port."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import uuid

import httpx2 as httpx

GM_TOKEN = "a-token-for-tests"


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, flags, 0
        self.start()

    def start(self, **popen):
        command = [sys.executable, "-m", "escarmouche", "serve", "--no-browser", "--data", str(self.data)]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), "--seed", "1", *self.flags],
            env={**os.environ, "ESCARMOUCHE_GM_TOKEN": GM_TOKEN},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **popen,
        )
        self.printed = ""
        while not (link := re.search(r"http://127\.0\.0\.1:(\d+)\S+", self.printed)):
            line = self.process.stdout.readline()
            assert line, f"the server stopped: {self.printed}"
            self.printed += line
        self.link, self.port = link[0], int(link[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = httpx.Client(base_url=self.url, headers=bearer(GM_TOKEN), timeout=30, trust_env=False)

    def stop(self, how=signal.SIGINT):
        """Return all that it has printed."""
        if self.process.returncode is None:
            if os.name == "nt":  # Windows sends no Ctrl-C to one process.
                with contextlib.suppress(httpx.TransportError):  # It may have been killed.
                    self.api.get(self.api.post("/quit").json()["go"])
            else:
                self.process.send_signal(how)
            self.printed += self.process.communicate(timeout=20)[0]
        self.api.close()
        return self.printed

    def open_fight(self, encounter):
        reply = self.api.post("/api/fights", json=encounter)
        assert reply.status_code == 201, reply.text
        return reply.json()

    def command(self, fight_id, **command):
        reply = self.api.post(f"/api/fights/{fight_id}/commands", json={"id": uuid.uuid4().hex, "command": command})
        assert reply.status_code == 200, reply.text
        return reply.json()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
