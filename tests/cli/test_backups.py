"""`escarmouche backup` and `escarmouche restore`."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from escarmouche.messages import StorageError, Unreadable
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Tables, UnknownFight, backups
from escarmouche.service.backup_checks import checked
from escarmouche.storage import formats, salvage, seal
from escarmouche.storage.backup_files import kept_backups
from escarmouche.storage.saved_items import save_item
from escarmouche.storage.store import DATABASE_NAME, Store
from tests.cli.helpers import DUEL, call, kept_fights

FORMAT_1 = Path(__file__).parents[1] / "releases" / "format-1" / DATABASE_NAME
NEWER_ROW = f"UPDATE shelf SET version = {formats.row_version() + 1}"


def hurt(amount):
    return [{"who": "gm", "do": "damage", "target": "goro", "amount": amount}]


def wounds(folder):
    return [fight.state.fighters["goro"].wounds for fight in kept_fights(folder)]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows_in(path):
    """Every table, but for what a backup and a restore are meant to change."""
    with closing(salvage.connect(path)) as on_disk, closing(salvage.connect(":memory:")) as db:
        on_disk.backup(db)
        db.execute("UPDATE fights SET revision = 0")
        db.execute("DELETE FROM settings WHERE key = ?", (seal.KEY,))
        return {table: sorted(map(repr, db.execute(f"SELECT * FROM {table}"))) for table in salvage.tables_of(db)}


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.fixture
def tables(data):
    """A running table, where Goro has 3 wounds."""
    with closing(Store(data)) as store:
        tables = Tables(store, seed=1)
        assert tables.gm_token
        tables.table(
            tables.start(read_encounter(DUEL.replace("side: lion", "side: lion, player: true").encode()))
        ).submit(hurt(3))
        save_item(store, "character", "l5r", "Aiko", {"name": "Aiko"})
        yield tables


@pytest.fixture
def table(tables):
    return tables.table(tables.fights()[0].id)


@pytest.fixture
def saved(tables, tmp_path):
    assert "1 fight, 1 character" in call("backup", tmp_path / "été 100% #1.bak").output
    return tmp_path / "été 100% #1.bak"


def test_a_new_folder_gets_every_row_and_the_same_links(saved, data, tmp_path):
    assert call("restore", saved, "--data", tmp_path / "new").exit_code == 0
    assert rows_in(tmp_path / "new" / DATABASE_NAME) == rows_in(data / DATABASE_NAME)
    assert not kept_backups(tmp_path / "new")


def test_what_was_replaced_can_be_restored_in_turn(saved, table, data):
    table.submit(hurt(4))
    output = call("restore", saved).output
    (copy,) = kept_backups(data)
    assert wounds(data) == [3] and str(copy.path) in output
    call("restore", copy.path)
    assert wounds(data) == [7] and len(kept_backups(data)) == 2


def test_a_running_table_goes_on_from_what_another_process_restored(tables, table, saved, data, tmp_path):
    # Two histories of the same length, which their revisions alone would not tell apart.
    call("restore", saved, "--data", tmp_path / "other")
    with closing(Store(tmp_path / "other")) as store:
        Tables(store).table(table.id).submit(hurt(1))
    table.submit(hurt(5))
    change(tmp_path / "other" / DATABASE_NAME, f"UPDATE fights SET revision = {table.revision}")
    later = tables.table(tables.start(read_encounter(DUEL.encode())))
    command = [sys.executable, "-m", "escarmouche", "restore", str(tmp_path / "other" / DATABASE_NAME)]
    subprocess.run(command, check=True, capture_output=True)
    table.submit(hurt(2))
    assert wounds(data) == [6]
    with pytest.raises(UnknownFight):
        later.view()


def test_the_released_database_is_migrated_and_the_gm_keeps_the_same_link(tables, data, tmp_path):
    old = shutil.copyfile(FORMAT_1, tmp_path / "old")
    assert "25 fights" in call("restore", old).output
    assert old.read_bytes() == FORMAT_1.read_bytes()
    assert len(kept_fights(data)) == 25
    assert Tables(tables.store).gm_token == tables.gm_token


def test_a_released_database_comes_with_its_write_ahead_log(data, tmp_path):
    old = shutil.copyfile(FORMAT_1, tmp_path / "old")
    with closing(salvage.connect(old)) as db:
        db.executescript("PRAGMA journal_mode = WAL; UPDATE fights SET title = 'In the log'")
        assert call("restore", old).exit_code == 0
    assert {fight.head.title for fight in kept_fights(data)} == {"In the log"}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b""), "not an Escarmouche backup"),
        (lambda path: path.write_text(DUEL), "not an Escarmouche backup"),
        (lambda path: (path.unlink(), change(path, "CREATE TABLE songs (title)")), "not an Escarmouche backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "damaged"),
        (lambda path: change(path, "UPDATE entries SET state = x'00' WHERE number = 1"), "damaged"),
        (lambda path: change(path, "UPDATE fights SET desk = CAST('{}' AS BLOB)"), "damaged"),
        (lambda path: change(path, "UPDATE shelf SET name = 'Aika'"), "damaged"),
        (lambda path: change(path, "UPDATE settings SET value = 'x' WHERE key = 'gm_token'"), "damaged"),
        (lambda path: change(path, "UPDATE seats SET fight = 'none'"), "damaged"),
        (lambda path: change(path, "DROP TABLE receipts"), "damaged"),
        (lambda path: change(path, f"PRAGMA user_version = {len(formats.SCHEMA_STEPS) + 1}"), "newer"),
        (lambda path: (change(path, NEWER_ROW), seal.seal_of(path) and seal.seal(path)), "newer"),
        (lambda path: path.unlink(), "no such file"),
    ],
)
def test_a_bad_backup_or_bare_database_is_refused_and_nothing_changes(saved, data, tmp_path, spoil, words):
    before = files_in(data)
    for file in (saved, shutil.copyfile(data / DATABASE_NAME, tmp_path / "bare")):
        spoil(file)
        result = call("restore", file)
        assert result.exit_code == 2 and words in result.stderr
        assert call("restore", file, "--data", tmp_path / "new").exit_code == 2
    assert files_in(data) == before and not (tmp_path / "new").exists()


def test_a_change_to_any_byte_of_a_backup_shows(saved):
    whole, random = saved.read_bytes(), Random(1)
    for place in [*range(0, 108, 3), whole.index(seal.KEY.encode()), *random.sample(range(len(whole)), 60)]:
        saved.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << random.randrange(8)]) + whole[place + 1 :])
        with pytest.raises(Unreadable), checked(saved, "saved"):
            pass


def test_a_backup_put_in_place_by_hand_is_an_ordinary_database(saved, tmp_path):
    (tmp_path / "new").mkdir()
    by_hand = shutil.copyfile(saved, tmp_path / "new" / DATABASE_NAME)
    with closing(Store(by_hand.parent)) as store:
        store.remember("anything", "else")
    assert call("restore", by_hand).exit_code == 0


def test_the_copy_of_a_database_with_damaged_rows_can_still_be_restored(saved, table, data):
    table.submit(hurt(4))
    change(data / DATABASE_NAME, "UPDATE shelf SET name = 'Aika'")
    change(data / DATABASE_NAME, "UPDATE seats SET fight = 'none'")
    call("restore", saved)
    assert call("restore", kept_backups(data)[0].path).exit_code == 0
    assert wounds(data) == [7]


@pytest.mark.parametrize("left", [0, 20_000])
def test_restoring_over_a_damaged_database(saved, data, tmp_path, left, monkeypatch):
    monkeypatch.setattr(salvage, "_ROWS_SOUGHT", 50)
    damaged = (data / DATABASE_NAME).read_bytes()[:left] + b"not a database" * 500
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / DATABASE_NAME).write_bytes(damaged)
    assert call("restore", saved, "--data", tmp_path / "new").exit_code == 0
    assert wounds(tmp_path / "new") == [3]
    assert damaged in [path.read_bytes() for path in (tmp_path / "new").glob("*.damaged-*")]


def test_a_backup_replaces_only_a_backup(saved, table, data, tmp_path):
    table.submit(hurt(4))
    assert call("backup", saved).exit_code == 0
    assert rows_in(saved) == rows_in(data / DATABASE_NAME)
    (tmp_path / "notes").write_text("Three years of notes")
    os.link(data / DATABASE_NAME, tmp_path / "alias")
    before = files_in(tmp_path)
    for file, words in {
        tmp_path / "notes": "is not a backup",
        tmp_path / "alias": "database in use",
        data / DATABASE_NAME: "database in use",
        data / f"{DATABASE_NAME}-journal": "database in use",
        data: "is a folder",
        tmp_path / "nowhere" / "file": "no such file or folder",
    }.items():
        result = call("backup", file)
        assert result.exit_code == 2 and words in result.stderr
    assert call("restore", data / DATABASE_NAME).exit_code == 2
    assert files_in(tmp_path) == before


def test_with_no_database_there_is_nothing_to_save(tmp_path):
    result = call("backup", tmp_path / "file", lang="fr")
    assert result.exit_code == 2 and "rien à sauvegarder" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_full_disk_costs_neither_the_earlier_backup_nor_the_data(saved, table, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    table.submit(hurt(4))
    before = files_in(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    for command in ("backup", "restore"):
        result = call(command, saved)
        assert result.exit_code == 2 and "the disk is full" in result.stderr
    assert files_in(tmp_path) == before


def test_a_restore_that_runs_out_of_room_half_way_changes_nothing(tables, data, tmp_path):
    before = rows_in(data / DATABASE_NAME)
    tables.store.rows("PRAGMA max_page_count = 30")
    with pytest.raises(StorageError, match=r"cause\.full"):
        backups.restore(tables, FORMAT_1, "old")
    assert rows_in(data / DATABASE_NAME) == before


def test_a_backup_holds_no_command_that_is_half_written(tables, data, tmp_path):
    before = rows_in(data / DATABASE_NAME)
    with tables.store.writing() as db:
        db.execute("DELETE FROM entries")
        assert call("backup", tmp_path / "file").exit_code == 0
    assert rows_in(tmp_path / "file") == before


def test_backups_are_private_and_hold_no_other_file_of_the_folder(tables, data, tmp_path):
    (data / "discord.json").write_text("the bot's secret")
    call("backup", tmp_path / "file")
    call("restore", tmp_path / "file")
    assert (data / "discord.json").read_text() == "the bot's secret"
    for path in (tmp_path / "file", kept_backups(data)[0].path):
        assert b"bot's secret" not in path.read_bytes()
        assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
