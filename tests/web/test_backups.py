"""The page of backups."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from escarmouche.service.backups import restore_folder
from escarmouche.storage.backup_files import kept_backups
from escarmouche.storage.store import Store
from escarmouche.web import backups
from escarmouche.web.access import FILE_BODY
from escarmouche.web.site import Site
from tests.serving import bearer
from tests.tables import ambush
from tests.web.sessions import session_of


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    with closing(Store(tmp_path / "data")) as store:
        yield Site(store, seed=1)
    assert not list((tmp_path / "temporary").iterdir())


def hurt(gm, fight, receipt):
    command = {"who": "gm", "do": "damage", "target": "ren", "amount": 1}
    return gm.post(f"/api/fights/{fight}/commands", json={"id": str(receipt), "command": command})


def test_a_backup_larger_than_any_other_upload_goes_out_and_back(site, gm, stranger):
    fight = gm.post("/api/fights", json=ambush()).json()
    site.store.remember("ballast", "x" * FILE_BODY)
    before = gm.get(f"/api/fights/{fight['id']}").json()
    saved = gm.get("/backups/file")
    assert len(saved.content) > FILE_BODY and "attachment" in saved.headers["content-disposition"]
    hurt(gm, fight["id"], 1)
    later = gm.post("/api/fights", json=ambush()).json()["id"]
    woken = []
    with site.tables.subscribe(woken.append):
        assert gm.post("/backups/restore", content=saved.content).status_code == 200
    assert {fight["id"], later} <= set(woken)
    assert gm.get(f"/api/fights/{fight['id']}").json() == before
    assert gm.get(f"/api/fights/{later}").status_code == 404
    assert stranger.get(f"/api/fights/{fight['id']}", headers=bearer(fight["seats"]["ren"])).status_code == 200


def test_no_command_falls_between_a_restore_and_the_copy_that_it_keeps(site, gm, tmp_path):
    fight = gm.post("/api/fights", json=ambush()).json()["id"]
    saved = gm.get("/backups/file").content

    def wounds():
        return session_of(site, fight).state.fighters["ren"].wounds

    before = wounds()
    with ThreadPoolExecutor(3) as pool:
        replies = [pool.submit(hurt, gm, fight, number) for number in range(4)]
        replies.append(pool.submit(gm.post, "/backups/restore", content=saved))
        replies += [pool.submit(hurt, gm, fight, number) for number in range(4, 12)]
    assert {reply.result().status_code for reply in replies} == {200}
    since = wounds() - before
    gm.post(f"/backups/kept/{kept_backups(tmp_path / 'data')[0].path.name}/restore")
    assert since + wounds() - before == 12


def test_a_refusal_names_the_file_and_changes_nothing(site, gm, tmp_path, monkeypatch):
    gm.post("/api/fights", json=ambush())
    saved, before = gm.get("/backups/file").content, site.store.path.read_bytes()
    reply = gm.post("/backups/restore?name=mars.sqlite3&lang=fr", content=saved[:-100])
    assert reply.status_code == 422 and "mars.sqlite3 est abîmé" in reply.json()["message"]
    monkeypatch.setattr(backups, "BACKUP_BODY", 1000)
    assert "cannot take" in gm.post("/backups/restore", content=saved).json()["message"]
    assert gm.post("/backups/kept/escarmouche.sqlite3/restore").status_code == 404
    assert site.store.path.read_bytes() == before and not kept_backups(tmp_path / "data")


def test_the_page_lists_a_backup_that_cannot_be_read(gm, tmp_path):
    (tmp_path / "data" / "backups").mkdir()
    (tmp_path / "data" / "backups" / "daily-2026-03-01.sqlite3").write_text("scribbles")
    assert "Cannot be read" in gm.get("/backups").text
    assert gm.post("/backups/kept/daily-2026-03-01.sqlite3/restore").status_code == 422


def test_everything_can_be_saved_after_the_database_was_deleted(site, gm, tmp_path):
    gm.post("/api/fights", json=ambush())
    try:
        site.store.path.unlink()
    except PermissionError:
        return  # Windows lets nobody delete it.
    (tmp_path / "saved").write_bytes(gm.get("/backups/file").content)
    assert restore_folder(tmp_path / "new", tmp_path / "saved", print).contents.fights == 1


def test_a_backup_given_to_open_a_file_says_where_to_restore_it(gm):
    reply = gm.post("/open?name=mine.sqlite3", content=b"SQLite format 3\0" + bytes(100))
    assert reply.status_code == 422 and "Restore from a file" in reply.text
