"""A damaged database gets a message, and costs as little as it can."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from escarmouche.exports.bundle import fight_file
from escarmouche.exports.replay import replay_encounter
from escarmouche.exports.story import story
from escarmouche.library.audit import set_aside_unreadable
from escarmouche.library.campaigns import first_campaign
from escarmouche.library.characters import characters
from escarmouche.library.prepared import load_prepared, new_prepared, prepared_fights
from escarmouche.messages import StorageError
from escarmouche.play.seats import seat_new_players, seats_of
from escarmouche.play.session import Session
from escarmouche.play.viewers import GM_VIEWER, ONLOOKER
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.journal import list_fights
from escarmouche.storage.saved_items import save_item
from escarmouche.storage.store import DATABASE_NAME, Store
from tests.cli.helpers import call
from tests.tables import ambush, brawl, give, opened, seen

RELEASED = Path(__file__).parents[1] / "releases" / "format-1" / DATABASE_NAME
TRIES = int(os.environ.get("DAMAGE_TRIES", "40"))


@pytest.fixture
def fights(tmp_path):
    """The ids of a Shīdo fight of six entries, in which the guard has lost 5 health, and of an L5R one."""
    with closing(Store(tmp_path)) as store:
        other, session = opened(ambush(title="Other"), store), opened(brawl(title="Brawl"), store)
        give(other, "ren", "end")
        for _ in range(5):
            give(session, "gm", "damage", target="guard", amount=1)
        seat_new_players(session)
        for name in ("Ren", "Aiko"):
            save_item(store, "character", "l5r", name, {"name": name, "rank": 3})
        store.remember("options.l5r", '{"wound_multiplier":3}')
        return session.id, other.id


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / DATABASE_NAME, isolation_level=None)) as db:
        return db.execute(query, values).fetchall()


def flip(folder, table, column, where, at=None):
    ((rowid, value), *_) = sql(folder, f"SELECT rowid, {column} FROM {table} WHERE {where}")
    content = bytearray(value.encode() if isinstance(value, str) else value)
    content[content.index(at) + len(at) - 1 if at else len(content) // 2] ^= 1
    flipped = content.decode() if isinstance(value, str) else bytes(content)
    sql(folder, f"UPDATE {table} SET {column} = ? WHERE rowid = ?", flipped, rowid)


def health(session):
    return seen(session)["fighters"]["guard"]["health"]


def told(session, viewer=GM_VIEWER):
    return story(session, viewer, "en", "markdown")


def codes(store):
    return [notice.code for notice in store.notices]


@pytest.mark.parametrize(
    ("table", "column", "where", "left", "said"),
    [
        ("entries", "state", "number = 6", 46, "played again: 1 step"),
        ("entries", "record", "number = 6", 45, "cannot be told"),
        ("entries", "state", "number = 3", 45, "last sound state"),
        ("entries", "state", "number = 1", 45, "last sound state"),
        ("entries", "record", "number = 1", 45, "cannot be told"),
        ("sheets", "sheet", "instr(sheet, 'Guard')", 45, "last sound state"),
        ("sheets", "digest", "instr(sheet, 'Guard')", 45, "last sound state"),
        ("fights", "desk", "1", 45, "Queued actions"),
        ("fights", "opening", "1", 45, "last sound state"),
        ("fights", "rules", "1", 45, "last sound state"),
    ],
)
def test_a_flipped_bit_is_mended_and_only_the_gm_is_told(tmp_path, fights, table, column, where, left, said):
    damaged, other = fights
    flip(tmp_path, table, column, f"{where} AND {'id' if table == 'fights' else 'fight'} = '{damaged}'")
    with closing(Store(tmp_path)) as store:
        session = Session(store, damaged)
        assert (health(session), codes(store)) == (left, ["fight_mended"])
        assert said in told(session)
        assert "damaged" not in told(session, ONLOOKER) + told(Session(store, other))
        assert fight_file(session)
        assert "Guard" in replay_encounter(session)
        give(session, "kael", "end")
        while session.can_undo:
            give(session, "gm", "undo")
        assert health(session) == (49 if (column, where) == ("state", "number = 1") else 50)
    with closing(Store(tmp_path)) as store:
        Session(store, damaged)
        assert codes(store) == []
    assert len(list(tmp_path.glob("*.damaged-*.backup"))) == 1


@pytest.mark.parametrize(("command", "keys"), [(["export", "Brawl"], None), (["play", "--plain"], ["1", "q"])])
def test_export_and_play_tell_of_the_damage_and_go_on(tmp_path, fights, command, keys):
    flip(tmp_path, "entries", "state", "number = 6")
    done = call(*command, "--data", tmp_path, keys=keys)
    assert (done.exit_code, "last sound state" in done.stderr, "Guard" in done.stdout) == (0, True, True)


def test_a_changed_figure_that_still_reads_is_found(tmp_path, fights):
    flip(tmp_path, "sheets", "sheet", "instr(sheet, 'Guard')", at=b'"health":5')
    flip(tmp_path, "shelf", "data", "name = 'Ren'", at=b'"rank":3')
    flip(tmp_path, "settings", "value", "1", at=b":3")
    sql(tmp_path, "UPDATE fights SET position = 2 WHERE id = ?", fights[0])
    with closing(Store(tmp_path)) as store:
        assert health(Session(store, fights[0])) == 45
        assert [one.sheet.name for one in characters(store)] == ["Aiko"]
        assert store.setting("options.l5r") is None
        assert codes(store) == ["fight_mended", "set_aside", "set_aside"]


def test_damage_that_comes_to_light_in_play_gets_a_message_and_the_fight_goes_on(tmp_path, fights):
    with closing(Store(tmp_path)) as store:
        session = Session(store, fights[0])
        flip(tmp_path, "entries", "state", "number = 5")
        with pytest.raises(StorageError) as error:
            give(session, "gm", "undo")
        session.refresh()
        assert (error.value.message.code, health(session)) == ("just_mended", 45)


def test_a_fight_with_no_state_left_says_so_and_the_other_opens(tmp_path, fights):
    sql(tmp_path, "UPDATE entries SET state = 'x' WHERE fight = ?", fights[0])
    with closing(Store(tmp_path)) as store:
        with pytest.raises(StorageError) as error:
            Session(store, fights[0])
        assert (error.value.message.code, seen(Session(store, fights[1]))["turn"]) == ("fight_lost", "aiko")


def test_unreadable_rows_of_the_release_are_taken_out_one_by_one(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    flip(tmp_path, "seats", "fighters", "1", at=b"[")
    flip(tmp_path, "settings", "value", "key = 'options.l5r'", at=b"half")
    flip(tmp_path, "shelf", "data", "name = 'Ren'", at=b'"name')
    flip(tmp_path, "shelf", "data", "name = 'Demain (shido)'", at=b'"system":"s')
    with closing(Store(tmp_path)) as store:
        set_aside_unreadable(store)
        assert [one.args["what"].code for one in store.notices] == ["seat", "setting", "character", "encounter"]
        assert [one.sheet.name for one in characters(store)] == ["Aiko", "Kael", "Lyra"]
        ((left, _),) = prepared_fights(store)
        assert load_prepared(store, left.id).entries[0].sheet["name"] == "Ren"


def everything(folder):
    """Each fight's report and story, and the notices, after using all that a page would."""
    with closing(Store(folder)) as store:
        set_aside_unreadable(store)
        found = {}
        for one in list_fights(store):
            try:
                session = Session(store, one.id)
                found[one.id] = seen(session)["fighters"], told(session).partition("\n")[2]
                seats_of(session)
                give(session, "gm", "roll", dice="d20")
            except StorageError as error:
                store.tell(error.message)
        characters(store)
        for prepared, _ in prepared_fights(store):
            load_prepared(store, prepared.id)
        for rules in RULESETS.values():
            assert new_prepared(store, first_campaign(rules)).setting
        return found, codes(store)


def with_content(folder, content):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / DATABASE_NAME).write_bytes(content)
    return folder


def test_no_flipped_bit_of_the_file_changes_a_fight_unannounced(tmp_path, fights):
    sound, random = (tmp_path / DATABASE_NAME).read_bytes(), Random(1)
    expected, _ = everything(with_content(tmp_path / "try", sound))
    noticed = 0
    for at in random.sample([at for at, byte in enumerate(sound) if byte and at >= 100], TRIES):
        content = bytearray(sound)
        content[at] ^= 1 << random.randrange(8)
        found, notices = everything(with_content(tmp_path / "try", content))
        assert found == expected or notices, at
        assert any(found.get(id, [None])[0] == expected[id][0] for id in expected), at
        noticed += bool(notices)
    assert noticed > TRIES // 2


@pytest.mark.parametrize("cut", [100, 4096, 30_000])
def test_a_file_cut_short_keeps_what_is_left_of_it(tmp_path, cut):
    sound = RELEASED.read_bytes()
    expected, _ = everything(with_content(tmp_path / "try", sound))
    found, notices = everything(with_content(tmp_path / "try", sound[:-cut]))
    assert notices
    assert len([id for id in expected if found.get(id) == expected[id]]) >= len(expected) - 2 - cut // 4096
    assert list((tmp_path / "try").glob("*.damaged-*.backup"))
