"""One fight's requests keep their order, and hold up no other fight."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from escarmouche.play import orders
from escarmouche.play.automation import follow_up
from tests.serving import bearer
from tests.tables import ambush, brawl


def send(client, fight_id, id, headers=None, **command):
    return client.post(f"/api/fights/{fight_id}/commands", json={"id": id, "command": command}, headers=headers)


def open_fight(gm, encounter):
    return gm.post("/api/fights", json=encounter).json()


class Held:
    """Automatic play that lasts, the first time, until the test lets it go."""

    def __init__(self):
        self.begun, self.freed = Event(), Event()

    def __call__(self, transaction):
        if not self.begun.is_set():
            self.begun.set()
            assert self.freed.wait(20)
        follow_up(transaction)


def test_long_play_holds_up_its_own_fight_alone(gm, monkeypatch):
    slow, other = (open_fight(gm, ambush())["id"] for _ in range(2))
    monkeypatch.setattr(orders, "follow_up", held := Held())
    with ThreadPoolExecutor() as pool:
        first = pool.submit(send, gm, slow, "1", who="ren", do="end")
        assert held.begun.wait(20)
        second = pool.submit(send, gm, slow, "2", who="aiko", do="end")
        assert send(gm, other, "1", who="ren", do="end").json()["turn"] == "aiko"
        assert not first.done()
        assert not second.done()
        held.freed.set()
        assert [reply.result().json()["turn"] for reply in (first, second)] == ["aiko", "bandit-1"]


def test_a_long_opening_holds_up_no_fight(gm, monkeypatch):
    other, encounter = open_fight(gm, ambush())["id"], brawl()
    encounter["fighters"][0]["auto"] = True
    monkeypatch.setattr("escarmouche.play.scripts.follow_up", held := Held())
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(open_fight, gm, encounter)
        assert held.begun.wait(20)
        assert send(gm, other, "1", who="ren", do="end").status_code == 200
        held.freed.set()
        assert opening.result()["asking"][0]["kind"] == "react"


def test_commands_sent_at_once_are_each_played_once(gm):
    fights = [open_fight(gm, ambush())["id"] for _ in range(3)]
    with ThreadPoolExecutor(8) as pool:
        replies = [
            pool.submit(send, gm, id, str(n // 2), who="gm", do="damage", target="ren", amount=1)
            for n in range(30)
            for id in fights
        ]
    assert {reply.result().status_code for reply in replies} == {200}
    assert [gm.get(f"/api/fights/{id}").json()["fighters"]["ren"]["wounds"] for id in fights] == [15] * 3


@pytest.mark.parametrize("script", [[], [{"who": "gm", "do": "heal", "target": "ren", "amount": 1}]])
def test_a_fight_opened_by_a_program_plays_its_automatic_fighters(gm, script):
    encounter = ambush(script=script)
    encounter["fighters"][0]["auto"] = True
    assert open_fight(gm, encounter)["turn"] == "aiko"


def test_a_command_for_another_fighter_is_refused_unread(gm, monkeypatch):
    opened = open_fight(gm, ambush())
    monkeypatch.setattr("escarmouche.service.table.read_command", lambda *_, **__: pytest.fail("it was read"))
    headers, command = bearer(opened["seats"]["ren"]), {"who": "aiko", "do": "move", "to": "1;2"}
    assert send(gm, opened["id"], "1", headers, **command).status_code == 403
    order = {"id": "2", "commands": [command]}
    assert gm.post(f"/fights/{opened['id']}/orders", json=order, headers=headers).status_code == 403


def test_a_page_is_asked_about_an_unlikely_sum_and_a_program_is_not(gm):
    id = open_fight(gm, ambush())["id"]
    send(gm, id, "1", who="gm", do="set", target="ren", real_dice=True)
    send(gm, id, "2", who="ren", do="attack", target="bandit-1")
    dice = {"who": "ren", "do": "dice", "sum": 864}
    reply = gm.post(f"/fights/{id}/orders", json={"id": "3", "commands": [dice]})
    assert (reply.status_code, reply.json()["code"]) == (409, "unlikely_sum")
    assert send(gm, id, "4", **dice).json()["rolls"][-1]["total"] == 864


def test_auto_takes_companions(gm):
    opened = open_fight(gm, ambush())
    body = {"question": opened["asking"][0]["question"], "companions": ["nobody"]}
    assert gm.post(f"/fights/{opened['id']}/tactics", json=body).json()["code"] == "unknown_fighter"
    assert gm.post(f"/fights/{opened['id']}/tactics", json=body | {"companions": ["aiko"]}).status_code == 200
    assert gm.get(f"/api/fights/{opened['id']}").json()["turn"].startswith("bandit")


def test_a_slow_export_holds_up_no_other_fight(gm, monkeypatch):
    slow, other = (open_fight(gm, ambush())["id"] for _ in range(2))
    held = Held()

    def story(session, *_):
        held(session.begin())
        return "told"

    monkeypatch.setattr("escarmouche.service.exports.story", story)
    with ThreadPoolExecutor() as pool:
        export = pool.submit(gm.get, f"/fights/{slow}/export/markdown")
        assert held.begun.wait(20)
        assert send(gm, other, "1", who="ren", do="end").status_code == 200
        held.freed.set()
        assert export.result().text == "told"
