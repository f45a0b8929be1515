"""All the streams of a fight are drawn together, and each gets only what is its own."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from escarmouche.messages import StorageError, say
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import GM_VIEWER, Seat, SeatGone, Table, Tables
from escarmouche.web import hub
from escarmouche.web.fight import live, screen
from tests.tables import ambush
from tests.web.campaigns import enrol, fight

GONE, BEAT = b"event: gone\ndata: {}\n\n", b"event: beat\ndata: {}\n\n"
END = {"who": "ren", "do": "end"}


@pytest.fixture
def table(site):
    return site.tables.table(site.tables.start(read_encounter(ambush()), for_program=True))


@asynccontextmanager
async def streams(site, table, seats, language="en"):
    opened = [live._events(site.hub, table.id, hub.Watcher(one.viewer, one.token, language)) for one in seats]
    async with asyncio.timeout(60):
        yield opened
    for one in opened:
        await one.aclose()
    assert not site.hub._audiences


async def events(opened):
    return await asyncio.gather(*map(anext, opened))


async def screens(opened):
    return [json.loads(event.removeprefix(b"data: "))["screen"] for event in await events(opened)]


def drawn_alone(site, table, seats):
    return [screen.screen(site.tables.table(table.id, one.viewer), "en") for one in seats]


def test_onlookers_share_one_drawing_and_one_reading_of_the_seats(site, table, monkeypatch):
    drawn, queries, draw, rows = [], [], screen._drawn, site.store.rows

    async def cost(seats):
        async with streams(site, table, seats) as opened:
            await screens(opened)
            table.submit([{"who": "gm", "do": "roll", "dice": "d20"}])
            with monkeypatch.context() as patch:
                patch.setattr(screen, "_drawn", lambda *args, **more: drawn.append(1) or draw(*args, **more))
                patch.setattr(type(site.store), "rows", lambda _, *query: queries.append(1) or rows(*query))
                drawn.clear(), queries.clear()
                got = await screens(opened)
        assert got == drawn_alone(site, table, seats)
        for seat, html in zip(seats, got, strict=True):
            assert "<seat>" not in html
            assert [one for one in seats if one.viewer.id in html] in ([], [seat])
        return len(drawn), len(queries)

    few = [*table.seats.all(), table.seats.add(), table.seats.add(["ren"])]
    counts = asyncio.run(cost(few))
    assert counts[0] == 3
    assert asyncio.run(cost([*few, *(table.seats.add() for _ in range(20))])) == counts


def test_a_revoked_link_stops_while_its_twin_goes_on(site, table):
    seats = [table.seats.add(), table.seats.add()]

    async def watch():
        async with streams(site, table, seats) as opened:
            await screens(opened)
            table.seats.revoke(seats[0].viewer.id)
            assert await anext(opened[0]) == GONE
            table.submit([END])
            assert await screens(opened[1:]) == drawn_alone(site, table, seats[1:])

    asyncio.run(watch())


def test_a_secret_change_reaches_the_gm_alone(site, table):
    seats = [Seat(site.gm_token, GM_VIEWER), *table.seats.all(), table.seats.add()]

    async def watch():
        async with streams(site, table, seats) as opened:
            await screens(opened)
            others = asyncio.ensure_future(screens(opened[1:]))
            table.submit([{"who": "gm", "do": "add", "fighter": {"name": "Ninja", "hidden": True}}])
            assert "Ninja" in (await screens(opened[:1]))[0]
            table.submit([END])
            assert await others == drawn_alone(site, table, seats[1:])
            assert "Ninja" not in str(others.result())

    asyncio.run(watch())


@pytest.mark.parametrize("change", ["revoked", "left behind", "deleted"])
def test_a_campaigns_link_stops_at_once(gm, site, change):
    enrol(gm)
    table = site.tables.table(fight(gm, site).id)
    seats = [*table.seats.all(), table.seats.add()]
    assert all(seat.viewer.campaign for seat in seats)

    async def watch():
        async with streams(site, table, seats) as opened:
            assert await screens(opened) == drawn_alone(site, table, seats)
            if change == "revoked":
                for seat in seats:
                    site.tables.campaigns.revoke("l5r", seat.viewer.id)
            elif change == "deleted":
                site.tables.delete(table.id)
            else:
                fight(gm, site)
            assert await events(opened) == [GONE, GONE]

    asyncio.run(watch())


@pytest.mark.parametrize("in_campaign", [False, True])
def test_checking_a_link_costs_the_same_among_many_and_still_finds_it_revoked(gm, site, table, in_campaign):
    if in_campaign:
        enrol(gm)
        table = site.tables.table(fight(gm, site).id)

    def steps_to_check(seat):
        """Of SQLite's own machine."""
        steps, own = [], site.tables.table(table.id, seat.viewer)
        own.view()
        site.store._db.set_progress_handler(lambda: steps.append(1), 1)
        own.view()
        site.store._db.set_progress_handler(None, 1)
        return len(steps)

    among_few = steps_to_check(table.seats.add())
    *_, last = (table.seats.add() for _ in range(30))
    assert bool(last.viewer.campaign) == in_campaign
    assert steps_to_check(last) == among_few > 0
    table.seats.revoke(last.viewer.id)
    with pytest.raises(SeatGone):
        site.tables.table(table.id, last.viewer).view()


def test_a_link_to_another_fight_gets_nothing(site, table):
    other = site.tables.table(site.tables.start(read_encounter(ambush())))

    async def watch():
        async with streams(site, table, other.seats.all()) as opened:
            assert await events(opened) == [GONE, GONE]

    asyncio.run(watch())


def test_what_another_program_does_is_seen_unannounced(site, table, monkeypatch):
    seats, elsewhere = [table.seats.add()], Tables(site.store).table(table.id)
    monkeypatch.setattr(hub, "REFRESH_SECONDS", 0.01)

    async def watch():
        async with streams(site, table, seats) as opened:
            await screens(opened)
            await asyncio.wrap_future(site.tables.in_turn(table.id, GM_VIEWER, lambda _: elsewhere.submit([END])))
            assert await screens(opened) == drawn_alone(site, table, seats)

    asyncio.run(watch())


def test_a_stream_outlasts_a_locked_database(site, table, monkeypatch):
    faults, followers, seats = [StorageError(say("web.error.bug"))], Table.followers, table.seats.all()[:1]

    def locked_once(*args):
        if faults:
            raise faults.pop()
        return followers(*args)

    monkeypatch.setattr(Table, "followers", locked_once)
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0.01)

    async def watch():
        async with streams(site, table, seats) as opened:
            assert await events(opened) == [BEAT]
            assert await screens(opened) == drawn_alone(site, table, seats)

    asyncio.run(watch())


def test_a_screen_that_cannot_be_drawn_ends_its_own_stream_alone(site, table, monkeypatch):
    seats = [Seat(site.gm_token, GM_VIEWER), table.seats.add()]
    monkeypatch.setattr(live, "screen", lambda *_: 1 / 0)

    async def watch():
        async with streams(site, table, seats) as opened:
            first, second = await asyncio.gather(*map(anext, opened), return_exceptions=True)
            assert isinstance(first, ZeroDivisionError)
            assert second.startswith(b"data: ")

    asyncio.run(watch())
