"""Opening a database of another version."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from escarmouche.library.prepared import load_prepared
from escarmouche.messages import StorageError
from escarmouche.play.seats import seats_of
from escarmouche.play.session import Session
from escarmouche.storage import formats
from escarmouche.storage.journal import list_fights
from escarmouche.storage.migrations import Migration
from escarmouche.storage.saved_items import StoreLibrary, saved_items
from escarmouche.storage.store import DATABASE_NAME, Store
from tests.tables import asked, give, seen

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def version_1(tmp_path):
    shutil.copy(FIXTURES / "version-1.sqlite3", tmp_path / DATABASE_NAME)
    return tmp_path


def fight_of(store, rules):
    return Session(store, next(one.id for one in list_fights(store) if one.rules == rules))


def test_version_1_opens_in_the_middle_of_an_l5r_attack_and_plays_on(version_1):
    with closing(Store(version_1)) as store:
        session = fight_of(store, "l5r")
        assert asked(session) == [("ren", "void_wounds")]
        assert [one.viewer.fighters for one in seats_of(session)] == [("ren",), ("aiko",)]
        give(session, "ren", "accept")
        ren = seen(session)["fighters"]["ren"]
        assert (ren["wounds"], ren["void_points"], ren["conditions"]) == (8, 1, ["prone"])
        while session.can_undo:
            give(session, "gm", "undo")
        assert (seen(session)["turn"], seen(session)["fighters"]["ren"]["wounds"]) == ("ren", 0)
        assert StoreLibrary(store)("l5r", "akodo ren")["skills"] == {"kenjutsu": 2}


def test_version_1_opens_in_the_middle_of_a_shido_combo_and_plays_on(version_1):
    with closing(Store(version_1)) as store:
        session = fight_of(store, "shido")
        assert asked(session) == [("guard", "react")]
        tomorrow = load_prepared(store, saved_items(store, "encounter")[0].id)
        assert (tomorrow.title, tomorrow.size) == ("Demain", 3)
        assert session.table_state.standing == {"lyra": {"react": "dodge"}}
        give(session, "guard", "react", **{"with": "endure"})
        assert seen(session)["fighters"]["guard"]["health"] == 50 - (10 + 2 + 4 + 5 - 4)


def test_a_migration_is_backed_up_first_and_rows_are_upgraded_as_they_are_read(version_1, monkeypatch):
    def upgrade(kind, data):
        return data | {"notes": "upgraded"} if kind == "sheet" else data

    monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, Migration(upgrade)])
    monkeypatch.setattr(formats, "SCHEMA_STEPS", [*formats.SCHEMA_STEPS, ("CREATE TABLE later (x)",)])
    with closing(Store(version_1)) as store:
        assert store.rows("SELECT count(*) FROM later") == [(0,)]
        session = fight_of(store, "l5r")
        assert session.state.fighters["ren"].sheet.notes == "upgraded"
        give(session, "ren", "decline")
        assert seen(fight_of(store, "l5r"))["fighters"]["ren"]["wounds"] == 18
    with closing(sqlite3.connect(version_1 / "escarmouche.v1.backup")) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (1,)
        assert backup.execute("SELECT count(*) FROM fights").fetchone() == (2,)


def test_a_migration_that_fails_leaves_the_database_as_it_was(version_1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(formats, "SCHEMA_STEPS", [*formats.SCHEMA_STEPS, ("DELETE FROM entries", "NOT SQL")])
        with pytest.raises(StorageError):
            Store(version_1)
    with closing(Store(version_1)) as store:
        assert asked(fight_of(store, "l5r")) == [("ren", "void_wounds")]


def test_a_newer_database_is_refused_untouched(version_1):
    path = version_1 / DATABASE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StorageError) as error:
        Store(version_1)
    assert (error.value.message.code, path.read_bytes()) == ("newer", before)


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / DATABASE_NAME).write_text("my notes " * 200)
    with pytest.raises(StorageError) as error:
        Store(tmp_path)
    assert (error.value.message.code, (tmp_path / DATABASE_NAME).read_text()) == ("damaged", "my notes " * 200)
