"""One backup for each day of use."""

import os
import time
from contextlib import closing

import pytest

from escarmouche.messages import StorageError
from escarmouche.service import daily_backups as daily
from escarmouche.service.backups import restore_folder
from escarmouche.storage import backup_files
from escarmouche.storage.saved_items import save_item, saved_items
from escarmouche.storage.store import BACKUPS_FOLDER, Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        for name in ("Aiko", "Goro", "Ren"):
            add(store, name)
        yield store


@pytest.fixture
def turn_to(monkeypatch):
    return lambda day: monkeypatch.setattr(backup_files, "today", lambda: f"2026-03-{day:02}")


@pytest.fixture
def use(store, turn_to):
    def on(*days, **how):
        for day in days:
            turn_to(day)
            daily.take_daily(store.path, **how)

    return on


def add(store, name):
    save_item(store, "character", "l5r", name, {"name": name})


def days(store, kind="daily"):
    return sorted(int(one.day[-2:]) for one in backup_files.kept_backups(store.path.parent) if one.kind == kind)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_one_a_day_and_the_last_ten_days_of_use(store, use, tmp_path):
    use(1)
    (tmp_path / BACKUPS_FOLDER / "mine.sqlite3").touch()
    use(*range(2, 26, 2))
    add(store, "Later that day")
    use(24)
    assert days(store) == list(range(6, 26, 2)) and (tmp_path / BACKUPS_FOLDER / "mine.sqlite3").exists()
    assert restore_folder(tmp_path, backup_files.kept_backups(tmp_path)[0].path, print).contents.characters == 3


def test_a_clock_that_was_ahead_does_not_cost_todays(store, use):
    use(*range(20, 30), 1)
    assert days(store) == [1, *range(21, 30)]


def test_an_emptied_database_pushes_nothing_out(store, use):
    use(1, 2)
    store.rows("DELETE FROM shelf")
    use(*range(3, 15))
    assert days(store) == [1, 2]
    add(store, "A fresh start")
    use(*range(15, 27))
    assert days(store, "before-loss") == [2] and days(store) == list(range(17, 27))


def test_a_damaged_database_pushes_nothing_out_and_is_still_saved(store, use, tmp_path):
    use(1, 2)
    store.rows("UPDATE shelf SET name = 'Rem' WHERE name = 'Ren'")
    use(*range(3, 15))
    assert days(store) == [1, 2] and days(store, "damaged") == list(range(5, 15))
    restore_folder(tmp_path, backup_files.kept_backups(tmp_path)[0].path, print)
    assert [one.name for one in saved_items(store, "character")] == ["Aiko", "Goro"]


def test_a_table_left_open_and_idle_takes_none(store, use):
    use(1)
    os.utime(store.path, (0, time.time() - 60))
    use(2, 3, only_if_changed=True)
    assert days(store) == [1]


def test_a_table_that_plays_past_midnight_takes_another(store, turn_to, monkeypatch):
    monkeypatch.setattr(daily, "LOOK_SECONDS", 0.01)
    turn_to(1)
    with daily.daily_backups(store):
        wait_for(lambda: days(store) == [1])
        turn_to(2)
        add(store, "After midnight")
        wait_for(lambda: days(store) == [1, 2])


def test_a_failure_is_told_until_it_is_over_and_play_goes_on(store, tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "RETRY_SECONDS", 0.01)
    (tmp_path / BACKUPS_FOLDER).touch()
    with daily.daily_backups(store):
        wait_for(lambda: store.notices)
        add(store, "Meanwhile")
        assert [notice.key for notice in store.notices] == [daily.FAILURE_KEY]
        (tmp_path / BACKUPS_FOLDER).unlink()
        wait_for(lambda: days(store) and not store.notices)


def test_a_database_too_damaged_to_open_points_to_the_backups(store, use, tmp_path, monkeypatch):
    monkeypatch.setattr("escarmouche.storage.salvage._ROWS_SOUGHT", 50)
    use(1)
    store.path.write_bytes(b"nothing" * 1000)
    with pytest.raises(StorageError, match=r"storage\.too_damaged"):
        Store(tmp_path)
