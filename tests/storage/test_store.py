"""The database file: copying it, putting a copy back, locking it and deleting it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from escarmouche.messages import StorageError
from escarmouche.play.session import Session
from escarmouche.storage import store as store_module
from escarmouche.storage.journal import list_fights
from escarmouche.storage.store import DATABASE_NAME, Store
from tests.tables import ambush, give, opened, seen

RELEASED = Path(__file__).parents[1] / "releases" / "format-1" / DATABASE_NAME
LOG = f"{DATABASE_NAME}-wal"


def test_a_copy_made_while_the_table_is_open_is_complete(tmp_path):
    with closing(Store(tmp_path / "live")) as store:
        session = opened(ambush(), store)
        give(session, "ren", "end")
        assert [path.name for path in (tmp_path / "live").iterdir()] == [DATABASE_NAME]
        assert store.rows("PRAGMA fullfsync") + store.rows("PRAGMA synchronous") == [(1,), (3,)]
        shutil.copy(store.path, tmp_path)
    with closing(Store(tmp_path)) as store:
        assert seen(Session(store, session.id)) == seen(session)


def left_by_the_release(folder, *statements):
    """The file and its log, as a terminal that is closed leaves them."""
    running = folder / "running"
    running.mkdir()
    shutil.copy(RELEASED, running)
    with closing(sqlite3.connect(running / DATABASE_NAME, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)
        for path in running.iterdir():
            shutil.copy(path, folder)
    assert (folder / LOG).stat().st_size


def titles(folder):
    with closing(Store(folder)) as store:
        fights = [Session(store, one.id) for one in list_fights(store)]
        return sorted(one.head.title for one in fights), [notice.code for notice in store.notices]


def test_the_log_of_the_release_is_merged_whole(tmp_path):
    left_by_the_release(
        tmp_path,
        "PRAGMA foreign_keys = ON",
        "DELETE FROM fights WHERE title != 'l5r-break'",
        "UPDATE fights SET title = 'Only in the log', revision = revision + 1",
    )
    assert titles(tmp_path) == (["Only in the log"], ["merged_log"])
    assert not (tmp_path / LOG).exists()
    assert titles(tmp_path) == (["Only in the log"], [])


def test_a_backup_that_the_log_overrides_is_named_and_can_be_put_back(tmp_path):
    left_by_the_release(tmp_path, "UPDATE fights SET title = 'Later', revision = revision + 1")
    shutil.copy(RELEASED, tmp_path)
    with closing(Store(tmp_path)) as store:
        (notice,) = store.notices
    kept = Path(notice.args["copy"])
    assert (notice.code, kept.read_bytes()) == ("merged_log", RELEASED.read_bytes())
    shutil.copy(kept, notice.args["path"])
    assert "Later" not in titles(tmp_path)[0]


@pytest.mark.parametrize("copy", ["older", "newer", "of today"])
def test_a_good_copy_put_back_beside_a_stale_log_opens_as_it_is(tmp_path, copy):
    good = tmp_path / "good"
    good.mkdir()
    shutil.copy(RELEASED, good)
    if copy == "of today":
        Store(good).close()
    elif copy == "newer":
        with closing(sqlite3.connect(good / DATABASE_NAME, isolation_level=None)) as db:
            db.execute("UPDATE fights SET revision = revision + 9")
    left_by_the_release(
        tmp_path,
        "INSERT INTO receipts SELECT fight, hex(randomblob(300)) FROM entries",
        "PRAGMA wal_checkpoint(TRUNCATE)" if copy == "older" else "SELECT 1",
        "UPDATE fights SET title = 'Stale', revision = revision + 1",
        "INSERT INTO receipts SELECT id, 'more' FROM fights",
    )
    shutil.copy(good / DATABASE_NAME, tmp_path)
    assert titles(tmp_path) == (titles(good)[0], ["stale_log"])
    assert len(list(tmp_path.glob("*.stale-wal-*.backup"))) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete a file that is open")
@pytest.mark.parametrize("replaced", [False, True])
def test_nothing_is_acknowledged_once_the_folder_is_deleted(tmp_path, replaced):
    with closing(Store(tmp_path / "data")) as store:
        session = opened(ambush(), store)
        shutil.rmtree(tmp_path / "data")
        if replaced:
            Store(tmp_path / "data").close()
        with pytest.raises(StorageError) as error:
            give(session, "ren", "end")
        assert (error.value.message.code, seen(Session(store, session.id))["turn"]) == ("gone", "ren")


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM fights"])
def test_a_locked_database_is_called_locked_and_play_goes_on_afterwards(tmp_path, monkeypatch, lock):
    monkeypatch.setattr(store_module, "LOCK_PATIENCE", 0.01)
    with closing(Store(tmp_path)) as store:
        session = opened(ambush(), store)
        with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
            other.executescript(lock)
            with pytest.raises(StorageError) as error:
                give(session, "ren", "end")
            assert error.value.message.code == "locked"
            with pytest.raises(StorageError) as error, closing(Store(tmp_path)) as second:
                second.remember("a", "b")
            assert error.value.message.code == "locked"
        give(session, "ren", "end")
        assert seen(Session(store, session.id))["turn"] == "aiko"
