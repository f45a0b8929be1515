"""How quickly a real server answers a command, and how quickly it reaches the other screens.

Run it with the project's environment: `.venv/bin/python benchmarks/table.py`. All traffic is on loopback.
"""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import httpx2 as httpx

from escarmouche.play.session import Session
from escarmouche.storage.store import Store

TOKEN = "benchmark"
Data = dict[str, Any]


@contextmanager
def serving() -> Iterator[tuple[int, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        call = [sys.executable, "-m", "escarmouche", "serve", "--no-browser", "--port", "0", "--data", folder]
        server = subprocess.Popen(call, env=os.environ | {"ESCARMOUCHE_GM_TOKEN": TOKEN}, stdout=subprocess.PIPE)
        try:
            yield int(re.findall(rb"127\.0\.0\.1:(\d+)", server.stdout.readline())[0]), Path(folder)
        finally:
            server.terminate()
            server.communicate()


def encounter(size: int) -> Data:
    """Two equal sides that can take blows for ever, seven of the fighters being players."""
    sheet = {
        "traits": {"agility": 3, "reflexes": 3},
        "skills": {"kenjutsu": 3},
        "weapons": ["katana"],
        "armor": "light",
    }
    sheet |= {"wound_levels": [{"up_to": 100_000, "penalty": 0}]}
    fighters = [{"name": f"Fighter {n}", "side": "ab"[n % 2], "player": n < 7, **sheet} for n in range(size)]
    return {"rules": "l5r", "fighters": fighters}


class Table:
    """A GM who has each fighter attack, then end its turn."""

    def __init__(self, client: httpx.AsyncClient, report: Data) -> None:
        self.client, self.report, self.seats, self.sent = client, report, report["seats"], 0

    async def command(self, command: Data | None = None) -> float:
        offered = {offer["command"]["do"]: offer["command"] for offer in self.report["may"]}
        self.sent += 1
        body = {"id": str(self.sent), "command": command or offered.get("attack") or offered["end"]}
        start = time.perf_counter()
        reply = await self.client.post(f"/api/fights/{self.report['id']}/commands", json=body)
        took = time.perf_counter() - start
        self.report = reply.raise_for_status().json()
        return took


async def open_table(client: httpx.AsyncClient, size: int) -> Table:
    return Table(client, (await client.post("/api/fights", json=encounter(size))).json())


def p95(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


async def commands(client: httpx.AsyncClient, folder: Path) -> None:
    small, large = await open_table(client, 12), await open_table(client, 120)
    pairs = [(await small.command(), await large.command()) for _ in range(300)]
    few, many = ([pair[side] for pair in pairs] for side in (0, 1))
    print(f"a command, 12 fighters: p95 {p95(few):.1f} ms")
    print(f"120 fighters against 12: {statistics.mean(many) / statistics.mean(few):.1f}x")

    while small.sent < 1980:
        await small.command()
    young = await open_table(client, 12)
    await young.command()
    # Commands 2 to 41 of one fight and 1,981 to 2,020 of the other, in turn, so that both meet the same noise.
    pairs = [(await young.command(), await small.command()) for _ in range(40)]
    early, late = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
    print(f"the 2,000th command against the 20th: {late / early:.2f}x")
    megabytes = sum(file.stat().st_size for file in folder.glob("*.sqlite3")) / 1e6
    print(f"on disk for these {small.sent + large.sent + young.sent} commands: {megabytes:.1f} MB")


async def beside_a_simulation(client: httpx.AsyncClient) -> None:
    table = await open_table(client, 12)
    alone = [await table.command() for _ in range(200)]
    async with client.stream("GET", f"/fights/{table.report['id']}/simulate/run?fights=200000") as simulation:
        simulation.raise_for_status()
        await asyncio.sleep(3)  # Its workers have started.
        beside = [await table.command() for _ in range(200)]
    print(f"a command while a simulation runs: p95 {p95(beside):.1f} ms, against {p95(alone):.1f} ms without")


def crowd(rules: str, **more: object) -> Data:
    """Two armies of 250 that play by themselves."""
    l5r = {"traits": {"agility": 3, "reflexes": 3}, "skills": {"kenjutsu": 3}, "weapons": ["katana"]}
    shido = {"traits": {"agility": 4, "strength": 5, "endurance": 3}, "health": 30, "reserve": 4}
    sheet = {"count": 250, "auto": True, **(l5r if rules == "l5r" else shido), **more}
    return {"rules": rules, "fighters": [{"name": side, "side": side, **sheet} for side in ("Red", "Blue")]}


async def beside_long_work(client: httpx.AsyncClient) -> None:
    """The slowest command of a small fight, sent without a pause while another fight keeps the server busy."""
    table = await open_table(client, 12)

    async def beside(what: str, method: str, path: str, body: Data | None = None) -> httpx.Response:
        start, waits = time.perf_counter(), []
        work = asyncio.create_task(client.request(method, path, json=body))
        while not work.done():
            waits.append(await table.command())
        took = time.perf_counter() - start
        print(f"beside {what} ({took:.1f} s): slowest of {len(waits)} commands {max(waits):.3f} s")
        return work.result().raise_for_status()

    for rules in ("l5r", "shido"):
        fight = (await beside(f"500 automatic fighters, {rules}", "POST", "/api/fights", crowd(rules))).json()
        assert fight["over"], "they did not play"
        await beside("their page", "GET", f"/fights/{fight['id']}")
        await beside("their story", "GET", f"/fights/{fight['id']}/export/story")
        waiting = crowd(rules)
        waiting["fighters"] += [{**waiting["fighters"][0], "name": "First", "count": 1, "auto": False}]
        if rules == "l5r":
            waiting["dice"] = {"first": {"initiative": [500]}}
        else:
            waiting["fighters"][-1]["traits"] = {"agility": 5}
        waiting["fighters"][0]["count"] -= 1
        fight = (await client.post("/api/fights", json=waiting)).json()
        order = {"id": "go", "command": {"who": "gm", "do": "set", "target": "First", "auto": True}}
        await beside("500 more, set off by a command", "POST", f"/api/fights/{fight['id']}/commands", order)
    duel = [
        {"name": name, "side": name, "auto": True, "traits": {"agility": agility}, "health": 100_000}
        for name, agility in (("Hare", 100), ("Tortoise", 1))
    ]
    await beside("Agility 100 against 1", "POST", "/api/fights", {"rules": "shido", "fighters": duel})
    hare = [duel[0], duel[1] | {"auto": False}]
    fight = (await client.post("/api/fights", json={"rules": "shido", "fighters": hare})).json()
    order = {"id": "go", "command": {"who": "gm", "do": "set", "target": "Tortoise", "auto": True}}
    await beside("the same, set off by a command", "POST", f"/api/fights/{fight['id']}/commands", order)
    script = [{"who": "gm", "do": "roll", "dice": "7k4"}] * 2000
    await beside("a script of 2,000 lines", "POST", "/api/fights", encounter(12) | {"script": script})


async def watch(port: int, fight: str, token: str, screens: asyncio.Queue) -> None:
    """A bare socket: 80 full HTTP clients would cost more than the server that they measure."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    writer.write(
        f"GET /fights/{fight}/events HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    )
    try:
        while line := await reader.readline():
            if line.startswith(b'data: {"screen"'):
                screens.put_nowait(time.perf_counter())
    finally:
        writer.close()


async def delays(client: httpx.AsyncClient, port: int, folder: Path, count: int) -> list[float]:
    """With 8 viewers: the time from sending each command until each of them has its new screen."""
    table = await open_table(client, 12)
    queues = [asyncio.Queue() for _ in range(8)]
    tokens = [TOKEN, *table.seats.values()]
    watchers = [
        asyncio.create_task(watch(port, table.report["id"], *pair)) for pair in zip(tokens, queues, strict=True)
    ]
    await asyncio.sleep(3)  # Everyone has connected.
    found = []
    for _ in range(count):
        for queue in queues:
            while not queue.empty():
                queue.get_nowait()
        start = time.perf_counter()
        await table.command()
        found += [await asyncio.wait_for(queue.get(), 20) - start for queue in queues]
    for watcher in watchers:
        watcher.cancel()
    with closing(Store(folder)) as store:
        assert len(Session(store, table.report["id"]).records) == count + 1, "a command was lost, or applied twice"
    return found


async def main() -> None:
    with serving() as (port, folder):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        async with httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60
        ) as client:
            await commands(client, folder)
            await beside_a_simulation(client)
            await beside_long_work(client)
            alone = p95(await delays(client, port, folder, 100))
            print(f"to 8 screens, one table: p95 {alone:.0f} ms")
            tables = await asyncio.gather(*(delays(client, port, folder, 60) for _ in range(10)))
            worst = p95([delay for table in tables for delay in table])
            print(f"to 8 screens, ten tables with no pause: p95 {worst:.0f} ms; none lost or doubled")


if __name__ == "__main__":
    asyncio.run(main())
