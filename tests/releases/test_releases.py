"""What each release stored opens whole. A released format's files are its own, and are never edited: see write.py."""

import json
import re
import shutil
import uuid
from pathlib import Path

import pytest

from tests.releases.opening import shelf_of, table_on

FORMATS = Path(__file__).parent
ROLLS_REPORTED = 50


def titles(release):
    return sorted(path.name.removesuffix(".shown.json") for path in (FORMATS / release).glob("fights/*.shown.json"))


def shown(release, name):
    return json.loads((FORMATS / release / f"{name}.shown.json").read_text(encoding="utf-8"))


RELEASES = sorted(path.name for path in FORMATS.glob("format-*"))
every_release = pytest.mark.parametrize("release", RELEASES)
every_fight = pytest.mark.parametrize(("release", "title"), [(one, title) for one in RELEASES for title in titles(one)])


def as_far_as(expected, found):
    """`found`, less the keys that reports have gained since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(value, found[key]) for key, value in expected.items() if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


class OldFight:
    def __init__(self, client, id, then):
        self.client, self.id, self.then = client, id, then

    def get(self, path, **arguments):
        reply = self.client.get(path.format(id=self.id), **arguments)
        assert reply.status_code == 200, reply.text
        return reply

    def report(self):
        return self.get("/api/fights/{id}").json()

    def give(self, who, do, status=200, **arguments):
        order = {"id": uuid.uuid4().hex, "command": {"who": who, "do": do, **arguments}}
        reply = self.client.post(f"/api/fights/{self.id}/commands", json=order)
        assert reply.status_code == status, reply.text
        return reply.json()

    def assert_at(self, position, report):
        expected = dict(self.then["history"][position - 1])
        assert len(report["rolls"]) == min(expected.pop("rolls"), ROLLS_REPORTED)
        assert list(report["fighters"]) == list(expected["fighters"])
        assert as_far_as(expected, report) == expected


@pytest.fixture
def folder(tmp_path, release):
    shutil.copy(FORMATS / release / "escarmouche.sqlite3", tmp_path)
    return tmp_path


@pytest.fixture
def client(folder):
    with table_on(folder) as client:
        yield client


@pytest.fixture(params=["database", "file"])
def fight(request, client, release, title):
    then = shown(release, f"fights/{title}")
    if request.param == "database":
        return OldFight(client, then["id"], then)
    reply = client.post("/open", content=(FORMATS / release / f"fights/{title}.escarmouche.json").read_bytes())
    assert reply.status_code == 200, reply.text
    return OldFight(client, reply.json()["go"].rpartition("/")[2], then)


@every_fight
def test_a_fight_is_as_it_was_left_and_can_be_told_undone_and_redone(fight):
    then, report = fight.then, fight.report()
    expected = then["report"] | {"rolls": then["report"]["rolls"][-ROLLS_REPORTED:]}
    assert as_far_as(expected, report) == expected
    fight.get("/fights/{id}")

    for language in ("fr", "en"):
        headers = {"Accept-Language": language}
        for_gm = fight.get("/fights/{id}/export/markdown", headers=headers).text
        for_players = fight.get("/fights/{id}/export/markdown?for=players", headers=headers).text
        assert not re.search(r"[{}]|\b(common|l5r|shido|table)\.\w+\.", for_gm + for_players)
        for who, fighter in report["fighters"].items():
            assert fighter["name"] in for_gm or fighter["status"] == "due"
            assert (fighter["name"] in for_players) == (who in then["known_to_players"])

    for position in range(then["position"] - 1, 0, -1):
        fight.assert_at(position, fight.give("gm", "undo"))
    assert "nothing_to_undo" in str(fight.give("gm", "undo", status=409))
    for position in range(2, len(then["history"]) + 1):
        fight.assert_at(position, fight.give("gm", "redo"))
    assert "nothing_to_redo" in str(fight.give("gm", "redo", status=409))


@every_fight
def test_a_fight_plays_on_to_its_end(fight):
    report = fight.report()
    while request := next((one for one in report["asking"] if one["kind"] in ("consent", "ruling")), None):
        report = fight.give(request["who"], "accept")
    for who in report["fighters"]:
        if not report["over"]:
            report = fight.give("gm", "set", target=who, auto=True, real_dice=False, hidden=False)
    for _ in range(50):
        if report["over"]:
            break
        report = fight.give(**report["may"][0]["command"])
    assert report["over"]
    assert fight.get("/fights/{id}/export/markdown").text


def in_database(client, release, title):
    then = shown(release, f"fights/{title}")
    return OldFight(client, then["id"], then)


def attackers(report):
    return [roll["who"] for roll in report["rolls"] if roll["kind"] == "attack"]


@every_release
def test_a_group_order_half_played_goes_on(client, release):
    fight = in_database(client, release, "l5r-group-order")
    report = fight.report()
    assert attackers(report) == ["bandit-1"]
    while report["asking"][0]["kind"] != "turn":
        report = fight.give(report["asking"][0]["who"], "decline")
    assert attackers(report) == ["bandit-1", "bandit-2", "bandit-3"]


@every_release
def test_a_queued_action_is_played_when_its_turn_comes(client, release):
    fight = in_database(client, release, "shido-ruling")
    report = fight.give("gm", "accept")
    assert [(one["who"], one["kind"]) for one in report["asking"]] == [("guard", "react")]


@every_release
def test_standing_orders_still_answer(client, release):
    fight = in_database(client, release, "shido-combo")
    fight.give("guard", "react", **{"with": "endure"})
    report = fight.give("guard", "attack", target="lyra")
    assert "react" not in [one["kind"] for one in report["asking"]]
    assert "lyra" in [roll["who"] for roll in report["rolls"][-2:]]


@every_release
def test_a_post_starts_after_the_one_that_was_copied(client, release):
    fight = in_database(client, release, "shido-combo")
    before, _, _ = (
        client.post(f"/fights/{fight.id}/post", json={"style": "bbcode"}).json()["messages"][0].rpartition("[list]")
    )
    assert "Lyra" in before
    assert "Entravé" not in before
    assert "Entravé" in fight.get("/fights/{id}/export/bbcode").text


@every_release
def test_the_links_of_the_gm_and_of_every_seat_still_work(client, release):
    assert client.headers["Authorization"] == f"Bearer the-gm-token-of-{release}"
    for title in titles(release):
        fight = in_database(client, release, title)
        for token, fighters in fight.then["seats"].items():
            report = fight.get("/api/fights/{id}", headers={"Authorization": f"Bearer {token}"}).json()
            assert set(report["fighters"]) - set(fighters) == set(fight.then["known_to_players"]) - set(fighters)
            assert {offer["command"]["who"] for offer in report["may"]} <= set(fighters)


@every_release
def test_the_library_the_prepared_fights_and_the_house_rules_are_as_they_were(folder, release):
    expected = shown(release, "shelf")
    found = json.loads(json.dumps(shelf_of(folder, expected["prepared"])))
    assert as_far_as(expected, found) == expected
    with table_on(folder) as client:
        home = client.get("/?all").text
        assert all(title in home for title in titles(release))
        for id, encounter in expected["prepared"].items():
            assert encounter["fighters"][0]["notes"] == "A pris du galon."
            assert encounter["title"] in client.get(f"/encounters/{id}").text


@every_release
def test_all_that_was_stored_is_in_a_campaign_of_its_game_and_follows_it(folder, release):
    expected = shown(release, "shelf")
    with table_on(folder) as client:
        campaigns = client.app.state.site.tables.campaigns
        for id, encounter in expected["prepared"].items():
            system, hero = encounter["rules"], encounter["fighters"][0]["name"]
            page = client.get(f"/library?rules={system}").text
            assert all(one["name"] in page for one in expected["library"] if one["rules"] == system)
            assert id in [one.id for one in campaigns.prepared(system)]
            (character,) = (one for one in campaigns.party(system) if one.sheet.name == hero)
            player, fight = campaigns.player_for(system, [character.id]), campaigns.start(id)
            assert fight in client.get(f"/seat/{player.id}", headers={"Authorization": f"Bearer {player.token}"}).text
        chronicles = "".join(client.get(f"/campaigns/{one.id}/chronicle").text for one in campaigns.all())
        assert [title for title in titles(release) if title not in chronicles] == []


def test_a_campaign_of_format_2_has_its_players_its_changes_and_its_history(tmp_path):
    shutil.copy(Path(__file__).with_name("format-2") / "escarmouche.sqlite3", tmp_path)
    with table_on(tmp_path) as client:
        tables = client.app.state.site.tables
        player = tables.viewer_with("the-token-of-2")
        (hero,) = tables.campaigns.sheets_of(player)
        assert (hero.character.campaign.name, hero.character.sheet.rank) == ("La cour d'hiver", 2)
        assert hero.character.sheet.wounds < 20
        client.post(f"/campaigns/{player.campaign}/take-back", json={"change": "rest-night"})
        assert tables.campaigns.sheets_of(player)[0].character.sheet.wounds == 20
        saved = f"/library/characters/{hero.character.id}"
        assert "2 → <ins>1</ins>" in client.get(f"{saved}/versions").text
        assert "2 → <ins>3</ins>" in client.get(f"{saved}/proposal").text
        assert "/restore" in client.get(f"/library?campaign={player.campaign}").text
