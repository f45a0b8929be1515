"""The public address, what sharing advises, and the home screen's manifest."""

import pytest
from starlette.testclient import TestClient

from escarmouche.storage.store import Store
from escarmouche.web.app import create_app
from escarmouche.web.site import Site
from tests.serving import bearer
from tests.tables import ambush

PUBLIC = "https://table.example.org"
THROUGH_THE_TUNNEL = {"host": "table.example.org", "origin": PUBLIC}


def gm_of(site):
    return TestClient(create_app(site), base_url="http://127.0.0.1", headers=bearer(site.gm_token))


def players_dialog(gm):
    return gm.get(f"/fights/{gm.post('/api/fights', json=ambush()).json()['id']}/players").text


def test_an_address_holds_at_once_and_until_it_is_removed(site, gm, stranger):
    token = gm.post("/api/fights", json=ambush()).json()["seats"]["ren"]

    def join():
        return stranger.post("/join", json={"token": token}, headers=THROUGH_THE_TUNNEL)

    assert join().json()["code"] == "wrong_host"
    gm.post("/share/address", json={"address": PUBLIC})
    assert "; secure" in join().headers["set-cookie"].lower()
    assert f"{PUBLIC}/join#token=" in players_dialog(gm)
    assert Site(site.store).public_url == PUBLIC
    gm.post("/share/address/remove")
    assert join().json()["code"] == "wrong_host"
    assert Site(site.store).public_url is None


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" HTTPS://Table.Example.org:443/\n", PUBLIC),
        (f"{PUBLIC}:8443", f"{PUBLIC}:8443"),
        ("http://192.0.2.7:80", "http://192.0.2.7"),
        ("https://épée.example", "https://xn--pe-9iab.example"),
        ("http://[2001:db8::1]:8455", "http://[2001:db8::1]:8455"),
    ],
)
def test_an_address_is_kept_as_a_browser_writes_it(site, gm, typed, kept):
    assert gm.post("/share/address", json={"address": typed}).status_code == 200
    assert site.public_url == kept


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((text, "begins with https://") for text in ("", "table.example.org", "javascript:alert(1)")),
        *((f"{PUBLIC}{end}", f"Try {PUBLIC}.") for end in ("/table/", "?a=1", "/join#token=abc")),
        *((f"{PUBLIC}{end}", "not an address") for end in (":0", ":99999", ":port", "\nproxy", '"><b>')),
        *((f"https://{host}", "not an address") for host in ("", "[", "a..b", "me@table.example.org", "a" * 300)),
        *((f"http://{host}:8455", "this computer only") for host in ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")),
    ],
)
def test_a_bad_address_is_refused_with_its_cause_and_the_last_one_stays(site, gm, typed, cause):
    gm.post("/share/address", json={"address": PUBLIC})
    reply = gm.post("/share/address", json={"address": typed})
    assert reply.status_code == 422
    assert cause in reply.json()["message"]
    assert site.public_url == PUBLIC


def test_the_flag_comes_first_and_leaves_what_was_remembered():
    store = Store()
    Site(store).remember_public_url("https://earlier.example.org")
    gm = gm_of(Site(store, public_url=PUBLIC))
    assert f"{PUBLIC}/join#token=" in players_dialog(gm)
    for path in ("/share/address", "/share/address/remove"):
        assert "--public-url" in gm.post(path, json={"address": "https://other.example.org"}).json()["message"]
    assert Site(store).public_url == "https://earlier.example.org"


def test_once_shared_the_dialog_says_what_keeps_a_phone_out(site, gm):
    assert "firewall" not in players_dialog(gm)
    site.lan = True
    dialog = players_dialog(gm)
    assert [cause for cause in ("firewall", "guest Wi-Fi", "VPN") if cause not in dialog] == []


def test_a_manifest_holds_a_token_only_for_its_own_seat_on_an_apple_device(site, gm, stranger):
    tokens = gm.post("/api/fights", json=ambush()).json()["seats"]
    stranger.headers["origin"] = "http://127.0.0.1"
    pages = {who: stranger.post("/join", json={"token": token}).json()["go"] for who, token in tokens.items()}
    stranger.cookies.delete(f"seat-{pages['aiko'].rpartition('/')[2]}")

    def manifest(who, device):
        seat = {"seat": pages[who].rpartition("/")[2]} if who else {}
        return stranger.get("/manifest.webmanifest", params=seat, headers={"user-agent": device})

    assert manifest("ren", "iPhone").json()["start_url"] == f"/join#token={tokens['ren']}"
    assert manifest("ren", "iPhone").headers["cache-control"] == "no-store"
    assert manifest("ren", "Android").json()["start_url"] == pages["ren"]
    assert manifest("aiko", "iPhone").status_code == 401
    assert tokens["ren"] not in stranger.get(pages["ren"], headers={"user-agent": "iPhone"}).text
    stranger.post("/join", json={"token": site.gm_token})
    assert manifest(None, "iPhone").json()["start_url"] == "/"
    for icon in manifest("ren", "Android").json()["icons"]:
        assert stranger.get(icon["src"]).content.startswith(b"\x89PNG")
