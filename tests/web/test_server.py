"""The real server, as a process: crashes, Ctrl-C, ports, and a reverse proxy."""

import contextlib
import itertools
import json
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time

import httpx2 as httpx
import pytest

from tests.serving import GM_TOKEN, Server, bearer
from tests.tables import ambush, brawl

WOUND = {"who": "gm", "do": "damage", "target": "guard", "amount": 1}


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    yield running
    running.stop()


def eventually(check):
    for _ in range(200):
        with contextlib.suppress(httpx.TransportError, OSError):
            if check():
                return True
        time.sleep(0.05)
    return False


def screens(lines):
    return (json.loads(line[6:])["screen"] for line in lines if line.startswith('data: {"screen"'))


def test_kill_9_loses_nothing_that_was_acknowledged(server):
    encounter = brawl()
    encounter["fighters"][2]["health"] = 10_000
    fight, acknowledged, numbers = server.open_fight(encounter)["id"], 0, itertools.count()
    for delay in (0.15, 0.27):
        threading.Timer(delay, server.process.kill).start()
        with contextlib.suppress(httpx.TransportError):
            for _ in range(5000):
                body = {"id": str(next(numbers)), "command": WOUND}
                acknowledged += server.api.post(f"/api/fights/{fight}/commands", json=body).status_code == 200
        server.stop()
        server.start()
        # The command in flight may or may not have landed. Sent again, it counts exactly once.
        report = server.api.post(f"/api/fights/{fight}/commands", json=body).json()
        acknowledged += 1
        assert report["fighters"]["guard"]["health"] == 10_000 - acknowledged


def test_ctrl_c_stops_it_cleanly_with_a_page_open(server):
    fight = server.open_fight(ambush())
    with httpx.stream(
        "GET", f"{server.url}/fights/{fight['id']}/events", headers=bearer(GM_TOKEN), trust_env=False
    ) as stream:
        lines = stream.iter_lines()
        next(screens(lines))
        printed = server.stop(signal.SIGINT)
        list(lines)
    assert (server.process.returncode, "Traceback" in printed) == (0, False)
    assert not any(token in printed for token in fight["seats"].values())


def test_a_busy_port_is_explained(server, tmp_path):
    call = [sys.executable, "-m", "escarmouche", "serve", "--no-browser", "--lang", "en", "--port", str(server.port)]
    done = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert f"Port {server.port} is busy" in done.stderr


def test_a_stream_follows_the_fight_and_ends_when_its_link_is_revoked(server):
    fight = server.open_fight(ambush())
    base = f"/fights/{fight['id']}"
    seat = server.api.post("/join", json={"token": fight["seats"]["aiko"]}).json()["go"].rpartition("/")[2]
    with server.api.stream("GET", f"{base}/events", headers=bearer(fight["seats"]["aiko"])) as stream:
        lines = stream.iter_lines()
        assert "data-called" not in next(screens(lines))
        assert "connected" in server.api.get(f"{base}/players").text.replace("not connected", "")
        server.command(fight["id"], who="gm", do="roll", dice="d20", secret=True)
        server.command(fight["id"], who="ren", do="end")
        assert "data-called" in next(screens(lines))  # The secret roll made no event.
        server.api.post(f"{base}/revoke", json={"seat": seat})
        assert "event: gone" in list(lines)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127.0.0.0/8 on loopback")
def test_only_this_machine_can_connect_until_the_gm_shares(server):
    def reachable_elsewhere():
        with socket.socket() as probe:  # Another of this machine's addresses stands for the network.
            return probe.connect_ex(("127.0.0.2", server.port)) == 0

    assert not reachable_elsewhere()
    server.api.post("/share", json={"lan": True})
    assert eventually(reachable_elsewhere)
    assert eventually(lambda: server.api.post("/share", json={"lan": False}).status_code == 200)
    assert eventually(lambda: not reachable_elsewhere() and server.api.get("/join").status_code == 200)
    again = [sys.executable, "-m", "escarmouche", "--no-browser", "--lan", "--data", server.data]
    assert server.link in subprocess.run(again, capture_output=True, encoding="utf-8", timeout=60).stdout
    assert eventually(reachable_elsewhere)


NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/error.log;
events {{}}
http {{
  access_log {folder}/access.log;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{port};
    client_max_body_size 64m;
    location / {{
      proxy_pass http://127.0.0.1:{upstream};
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
    }}
  }}
}}
"""


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_behind_nginx_links_hosts_and_streams_are_right(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    public = f"http://table.example.org:{port}"
    server = Server(tmp_path, "--public-url", public)
    (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, port=port, upstream=server.port))
    nginx = subprocess.Popen(["nginx", "-c", tmp_path / "nginx.conf", "-e", tmp_path / "error.log"])
    headers = {"Host": f"table.example.org:{port}", "Origin": public}
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=8) as phone:
            fight = server.open_fight(ambush())
            base, token = f"/fights/{fight['id']}", fight["seats"]["ren"]
            assert f"{public}/join#token={token}" in server.api.get(f"{base}/players").text
            assert eventually(lambda: phone.get("/join").status_code == 200)
            seat = {"seat": phone.post("/join", json={"token": token}).json()["go"].rpartition("/")[2]}
            with phone.stream("GET", f"{base}/events", params=seat) as stream:
                live = screens(stream.iter_lines())
                assert "data-called" in next(live)
                order = {"id": "1", "commands": [{"who": "ren", "do": "end"}]}
                assert phone.post(f"{base}/orders", params=seat, json=order).status_code == 200
                assert "data-called" not in next(live)
            assert phone.get("/join", headers={"Host": "other.example.org"}).status_code == 400
    finally:
        nginx.terminate()
        nginx.wait()
        server.stop()
    assert "POST /join" in (log := (tmp_path / "access.log").read_text())
    assert token not in log


def test_a_damaged_fight_opens_with_a_word_to_the_gm_on_the_page_and_in_the_terminal(server):
    fight = server.open_fight(brawl())
    for _ in range(3):
        server.command(fight["id"], **WOUND)
    server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "escarmouche.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE entries SET state = substr(state, 1, 40) WHERE number = 4")
    server.flags = ("--lang", "en")
    server.start()
    page = f"/fights/{fight['id']}"
    assert "last sound state" in server.api.get(page).text
    assert "last sound state" not in server.api.get(f"{page}/screen", headers=bearer(fight["seats"]["kael"])).text
    assert server.command(fight["id"], **WOUND)["fighters"]["guard"]["health"] == 50 - 3
    assert "last sound state" in server.stop()
