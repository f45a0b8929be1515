"""Every route against every kind of token, and what is checked on every request."""

import re

import pytest

from escarmouche.play.seats import add_seat, revoke_seat
from escarmouche.web.app import ROUTES
from tests.serving import bearer
from tests.tables import ambush
from tests.web.campaigns import enrol, new_campaign, player, prepare
from tests.web.preparing import library, started
from tests.web.sessions import session_of

FOR_ANYONE = {"/join", "/openapi.json"}
FOR_ANY_SEAT = {"/dice", "/dice/odds", "/manifest.webmanifest"}
FOR_SEATS = {
    "/api/fights/{fight}",
    "/api/fights/{fight}/commands",
    "/seat/{seat}",
    *(f"/fights/{{fight}}/{name}" for name in ("orders", "drop-plan", "standing", "screen", "events")),
    *(f"/fights/{{fight}}/{name}" for name in ("rolls", "odds", "moves", "loss", "receipt", "advice", "export/{kind}")),
}
FOR_PLAYERS = {"/seat/{seat}/sheets", "/seat/{seat}/sheets/{id}"}
END = {"who": "ren", "do": "end"}
BODIES = {
    "commands": {"id": "1", "command": END},
    "orders": {"id": "1", "commands": [END]},
    "moves": {"command": {"who": "ren", "do": "move", "distance": 1}},
    "loss": {"commands": [END]},
    "drop-plan": {"who": "ren"},
    "standing": {"who": "ren", "orders": {"void_above": 5}},
}


def answers(client, values, headers):
    for route in (route for route in ROUTES if route.path not in FOR_ANYONE):
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: values.get(name[1], "0"), route.path)
        for method in route.methods - {"HEAD"}:
            body = BODIES.get(path.rpartition("/")[2], {}) if method == "POST" else None
            reply = client.request(method, path, params={"who": "ren"}, headers=headers, json=body)
            yield route, path, reply.status_code


@pytest.fixture
def table(site, gm):
    fight, other = (gm.post("/api/fights", json=ambush()).json() for _ in "12")
    session = session_of(site, fight["id"])
    own, watcher, revoked = add_seat(session, ["ren"]), add_seat(session, []), add_seat(session, ["ren"])
    revoke_seat(session, revoked.viewer.id)
    site.hub.close()  # So that a stream ends at once.
    tokens = {
        "wrong": "x" * 32,
        "revoked": revoked.token,
        "stray": other["seats"]["ren"],
        "watcher": watcher.token,
        "seat": own.token,
    }
    return session, tokens, {"seat": own.viewer.id, "watcher": watcher.viewer.id}


@pytest.mark.parametrize("kind", ["none", "wrong", "revoked", "stray", "watcher", "seat", "gm"])
def test_every_route_against_every_kind_of_token(site, stranger, table, kind):
    session, tokens, seats = table
    headers = {} if kind == "none" else bearer(site.gm_token if kind == "gm" else tokens[kind])
    values = {"fight": session.id, "seat": seats.get(kind, seats["seat"]), "who": "ren", "kind": "story"}
    revision = session.head.revision
    for route, path, status in answers(stranger, values, headers):
        changes_something = path.rpartition("/")[2] in BODIES
        if kind in ("none", "wrong", "revoked"):
            assert status == 401, route.path
        elif route.path in FOR_ANY_SEAT:
            assert status == 200, route.path
        elif kind == "gm" and route.path.startswith("/seat/"):
            assert status == 403, route.path
        elif kind == "gm" or (kind != "stray" and route.path in FOR_SEATS and not path.endswith("advice")):
            assert (status == 403) == (kind == "watcher" and changes_something), route.path
            assert status < 500 and status != 401, route.path
        else:
            assert status in (403, 409) if path.endswith("advice") else status == 403, route.path
    if kind not in ("seat", "gm"):
        assert session_of(site, session.id).head.revision == revision


@pytest.mark.parametrize("kind", ["revoked", "stray", "watcher", "player"])
def test_every_route_against_every_kind_of_campaign_link(site, gm, stranger, kind):
    campaigns, other = site.tables.campaigns, new_campaign(gm, "Le Mur")
    enrol(gm, name="Ren")
    enrol(gm, other, name="Hida")
    here = prepare(gm)
    session, ren = started(gm, site, here), library(site)["Ren"].id
    links = {"player": player(site, "Ren"), "stray": player(site, "Hida"), "watcher": campaigns.add_player("l5r", [])}
    links["revoked"] = campaigns.add_player("l5r", [ren])
    campaigns.revoke("l5r", links["revoked"].id)
    site.hub.close()
    values = {"fight": session.id, "campaign": "l5r", "id": ren, "encounter": here.rpartition("/")[2]}
    values |= {"seat": links["watcher" if kind == "watcher" else "player"].id, "who": "ren", "kind": "story"}
    before = site.store.rows("SELECT * FROM shelf"), session.head.revision
    for route, path, status in answers(stranger, values, bearer(links[kind].token)):
        is_its_own = route.path in FOR_SEATS | FOR_PLAYERS and kind != "stray" and not path.endswith("advice")
        if kind == "revoked":
            assert status == 401, route.path
        elif route.path in FOR_ANY_SEAT:
            assert status == 200, route.path
        elif is_its_own:
            assert (status == 403) == (kind == "watcher" and path.rpartition("/")[2] in (*BODIES, ren)), route.path
            assert status < 500 and status != 401, route.path
        else:
            assert status in (403, 409) if path.endswith("advice") else status == 403, route.path
    if kind != "player":
        assert (site.store.rows("SELECT * FROM shelf"), session_of(site, session.id).head.revision) == before


@pytest.mark.parametrize("kind", ["fight", "replay"])
def test_a_seat_gets_no_file_that_holds_secrets(stranger, table, kind):
    session, tokens, _ = table
    assert stranger.get(f"/fights/{session.id}/export/{kind}", headers=bearer(tokens["seat"])).status_code == 403


def test_a_link_becomes_a_lasting_cookie_that_scripts_cannot_read(site, stranger):
    assert stranger.get("/").status_code == 401
    cookie = stranger.post("/join", json={"token": site.gm_token}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert int(re.search(r"max-age=(\d+)", cookie)[1]) > 30 * 24 * 3600
    assert stranger.get("/").status_code == 200


def test_a_seats_page_on_the_gms_own_machine_is_still_a_seats(site, stranger, table):
    session, _, seats = table
    stranger.post("/join", json={"token": site.gm_token})
    assert stranger.get(f"/seat/{seats['seat']}").status_code == 401
    assert stranger.get(f"/fights/{session.id}/screen", params={"seat": seats["seat"]}).status_code == 401


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "[", ""])
def test_another_host_name_is_refused(gm, host):
    assert gm.get("/join", headers={"host": host}).status_code == 400


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", None])
def test_another_site_cannot_post_with_the_gms_cookie(site, stranger, origin):
    stranger.post("/join", json={"token": site.gm_token})
    assert stranger.post("/api/fights", json=ambush(), headers={"origin": origin} if origin else {}).status_code == 403
    assert stranger.post("/api/fights", json=ambush(), headers={"origin": "http://127.0.0.1"}).status_code == 201


def test_pages_have_a_strict_policy_and_send_no_referrer(gm):
    headers = gm.get("/join").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"


def test_names_and_notes_stay_text_on_every_page_of_a_fight(site, gm):
    evil = "\"'><img src=x>{{7*7}}/?#"
    fighter = {"name": evil, "id": evil, "side": evil, "notes": evil, "player": True, "stance": "attack"}
    gear = {"weapons": [{"name": evil, "skill": "knives", "damage": "1k1"}], "spells": [{"name": evil, "ring": "air"}]}
    script = [
        {"who": evil, "do": "act", "text": evil, "action": "free"},
        {"who": "gm", "do": "effect", "target": evil, "name": evil},
    ]
    fight = gm.post(
        "/api/fights", json=ambush(fighter | gear, title=evil, script=script, dice={evil: {"initiative": [50]}})
    ).json()
    base = f"/fights/{fight['id']}"
    dialogs = [f"/dialog/{name}" for name in ("order", "roll", "finish", "settings", "exports")]
    pages = [
        gm.get(base + path, params={"who": evil})
        for path in ("", "/fighter", "/players", "/export/story", "/export/cards", *dialogs)
    ]
    pages += [gm.get("/"), gm.get(f"{base}/screen", headers=bearer(fight["seats"][evil]))]
    assert [page.status_code for page in pages] == [200] * len(pages)
    assert "&lt;img src=x&gt;{{7*7}}" in pages[0].text
    assert [page.url for page in pages if "<img src=x" in page.text] == []
