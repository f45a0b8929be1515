"""How quickly a real server answers a command, and how quickly it reaches the other screens.

Run it with the project's environment: `.venv/bin/python benchmarks/table.py`. All traffic is on loopback.
With the word `screens`, it measures only the way to 8 screens and to 80.
"""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import httpx2 as httpx

from escarmouche.library.campaigns import first_campaign
from escarmouche.play.session import Session
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Tables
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


def encounter(size: int, name: str = "Fighter") -> Data:
    """Two equal sides that can take blows for ever, seven of the fighters being players."""
    sheet = {
        "traits": {"agility": 3, "reflexes": 3},
        "skills": {"kenjutsu": 3},
        "weapons": ["katana"],
        "armor": "light",
    }
    sheet |= {"wound_levels": [{"up_to": 100_000, "penalty": 0}]}
    fighters = [{"name": f"{name} {n}", "side": "ab"[n % 2], "player": n < 7, **sheet} for n in range(size)]
    return {"rules": "l5r", "fighters": fighters}


class Table:
    """A GM who has each fighter attack, then end its turn."""

    def __init__(self, client: httpx.AsyncClient, report: Data) -> None:
        self.client, self.report, self.sent = client, report, 0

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


@asynccontextmanager
async def watched(
    client: httpx.AsyncClient, folder: Path, name: str, onlookers: int = 0, *, in_campaign: bool = False
) -> AsyncIterator[Callable[[], Awaitable[list[float]]]]:
    """A fight with the GM, seven players and the `onlookers`, each on a link of its own.

    What it gives sends a command, and returns the time until each has its new screen. Fights whose fighters differ
    in `name` cannot gain from what was drawn for one another.
    """
    with closing(Store(folder)) as store:
        tables, read = Tables(store), read_encounter(encounter(12, name))
        fight = tables.start(read, for_program=True, campaign=first_campaign(read.rules) if in_campaign else None)
        seats = tables.table(fight).seats
        with tables.store.writing():
            for _ in range(onlookers):
                seats.add()
        tokens = [TOKEN, *(seat.token for seat in seats.all())]
    assert len(tokens) == 8 + onlookers
    table = Table(client, (await client.get(f"/api/fights/{fight}")).json())
    queues = [asyncio.Queue() for _ in tokens]
    port = client.base_url.port
    watchers = [asyncio.create_task(watch(port, fight, *pair)) for pair in zip(tokens, queues, strict=True)]
    for queue in queues:
        await asyncio.wait_for(queue.get(), 60)
    await asyncio.sleep(1)  # The GM's screen has counted them all.

    async def delays() -> list[float]:
        for queue in queues:
            while not queue.empty():
                queue.get_nowait()
        start = time.perf_counter()
        await table.command()
        async with asyncio.timeout(20):
            return [await queue.get() - start for queue in queues]

    yield delays
    for watcher in watchers:
        watcher.cancel()
    with closing(Store(folder)) as store:
        assert len(Session(store, fight).records) == table.sent + 1, "a command was lost, or applied twice"


async def screens(client: httpx.AsyncClient, folder: Path) -> None:
    """Four fights take a command in turn, so that all meet the same noise. Nobody watches the first."""
    unwatched = await open_table(client, 12)
    async with AsyncExitStack() as stack:
        fights = [
            await stack.enter_async_context(watched(client, folder, "Few")),
            await stack.enter_async_context(watched(client, folder, "Many", 72)),
            await stack.enter_async_context(watched(client, folder, "Party", 72, in_campaign=True)),
        ]
        rounds = [[[await unwatched.command()], *[await delays() for delays in fights]] for _ in range(200)]
    answered, few, many, party = (
        p95([one for times in column for one in times]) for column in zip(*rounds, strict=True)
    )
    print(f"to 8 screens: p95 {few:.1f} ms, {few / answered:.1f}x a command answered (p95 {answered:.1f} ms)")
    print(f"to 80 screens, 72 of them read-only: p95 {many:.1f} ms, {many / few:.1f}x those 8")
    print(f"the same on a campaign's links: p95 {party:.1f} ms, {party / few:.1f}x")


async def ten_tables(client: httpx.AsyncClient, folder: Path) -> None:
    async def play(delays: Callable[[], Awaitable[list[float]]]) -> list[float]:
        return [delay for _ in range(60) for delay in await delays()]

    async with AsyncExitStack() as stack:
        fights = [await stack.enter_async_context(watched(client, folder, f"Table {n}")) for n in range(10)]
        worst = p95([delay for delays in await asyncio.gather(*map(play, fights)) for delay in delays])
    print(f"to 8 screens, ten tables with no pause: p95 {worst:.0f} ms; none lost or doubled")


async def main(*, only_screens: bool) -> None:
    with serving() as (port, folder):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        async with httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60
        ) as client:
            if only_screens:
                await screens(client, folder)
                return
            await commands(client, folder)
            await beside_a_simulation(client)
            await beside_long_work(client)
            await screens(client, folder)
            await ten_tables(client, folder)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["screens"]):
        sys.exit(__doc__)
    asyncio.run(main(only_screens=bool(sys.argv[1:])))
