"""Fights of an earlier format, or with keys of another time."""

import json
import shutil
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from escarmouche.exports.bundle import fight_file, open_fight_file
from escarmouche.play.session import Session
from escarmouche.play.viewers import ONLOOKER
from escarmouche.storage import stored_fight
from escarmouche.storage.formats import row_version
from escarmouche.storage.store import DATABASE_NAME, Store
from escarmouche.text.aliases import ALIASES
from escarmouche.text.catalogue import STRICT_VARIABLE, Translator
from tests.releases.opening import table_on
from tests.storage.test_damage import sql, told
from tests.tables import ambush, asked, give, opened

FORMAT_1 = Path(__file__).parents[1] / "releases" / "format-1"
SHOWN = {path.name.split(".")[0]: json.loads(path.read_bytes()) for path in FORMAT_1.glob("fights/*.shown.json")}


@pytest.fixture
def folder(tmp_path):
    shutil.copy(FORMAT_1 / DATABASE_NAME, tmp_path)
    return tmp_path


@pytest.fixture
def store(folder):
    with closing(Store(folder)) as store:
        yield store


@pytest.fixture(params=["database", "file"])
def released(request, store):
    if request.param == "database":
        return lambda title: Session(store, SHOWN[title]["id"])
    return lambda title: open_fight_file(store, (FORMAT_1 / f"fights/{title}.escarmouche.json").read_bytes())


def test_open_questions_keep_their_ids_and_lose_their_prompts(released, store):
    for title, then in SHOWN.items():
        session = released(title)
        desk = then["desk"]
        ids = [*desk.get("open_questions", {}).values(), *(request["id"] for request in desk.get("requests", ()))]
        assert [one.id for one in session.asking()] == ids
        assert not any("." in key for key in session.table_state.open_questions)
    assert store.notices == []


def test_a_fight_is_migrated_whole_and_once(store):
    id = SHOWN["l5r-long-casting"]["id"]
    rows = "SELECT version, record, state FROM entries WHERE fight = ?"
    first = Session(store, id)
    migrated = store.rows(rows, id)
    assert {row[0] for row in migrated + store.rows("SELECT version FROM sheets WHERE fight = ?", id)} == {
        row_version()
    }
    second = Session(store, id)
    assert (store.rows(rows, id), second.head, second.undone) == (migrated, first.head, 2)


def test_an_undo_takes_back_all_of_a_group_order_and_the_redo_goes_on_with_it(released):
    session = released("l5r-group-order")
    plans = session.table_state.plans
    assert session.records[-1].replaced.plans.keys() >= plans.keys() >= {"bandit-2", "bandit-3"}
    give(session, "gm", "undo")
    assert session.table_state.plans == {}
    give(session, "gm", "redo")
    assert session.table_state.plans == plans


def change_json(folder, table, column, where, change):
    """As the release would have written it: with no checksum."""
    for rowid, value in sql(folder, f"SELECT rowid, {column} FROM {table} WHERE {where}"):
        packed = table == "entries"
        encoded = change(zlib.decompress(value) if packed else value)
        sql(
            folder,
            f"UPDATE {table} SET {column} = ? WHERE rowid = ?",
            zlib.compress(encoded) if packed else encoded,
            rowid,
        )


def with_keys(**keys):
    return lambda encoded: msgspec.json.encode(msgspec.json.decode(encoded) | keys)


@pytest.mark.parametrize("kind", ["request_lapsed", "plan_dropped", "ruled_out", "no_consent"])
def test_a_notice_that_was_a_bare_key_is_told_as_it_was(folder, kind):
    id, t = SHOWN["l5r-ruling"]["id"], Translator("fr")
    change_json(folder, "fights", "desk", f"id = '{id}'", with_keys(notices={"aiko": f"table.notice.{kind}"}))
    with closing(Store(folder)) as store:
        session = Session(store, id)
        assert (session.table_state.notices["aiko"].kind, store.notices) == (kind, [])
        assert t(session.notices()["aiko"]) == t(f"table.notice.{kind}")


def test_a_queued_action_goes_with_the_redo_that_uses_it_and_comes_back_with_the_undo(folder):
    then, plan = SHOWN["shido-combo"], {"commands": [{"who": "guard", "do": "end"}]}
    id, undone = then["id"], then["position"] + 1
    change_json(folder, "fights", "desk", f"id = '{id}'", with_keys(plans={"guard": plan}))
    change_json(
        folder, "entries", "record", f"fight = '{id}' AND number = {undone}", with_keys(plans_used={"guard": plan})
    )
    with closing(Store(folder)) as store:
        session = Session(store, id)
        give(session, "gm", "redo")
        assert session.table_state.plans == {}
        give(session, "gm", "undo")
        assert list(session.table_state.plans["guard"].commands) == plan["commands"]


def test_a_damaged_record_of_format_1_costs_only_its_own_lines(folder):
    then = SHOWN["l5r-group-order"]
    change_json(folder, "entries", "record", f"fight = '{then['id']}' AND number = 2", lambda encoded: b"[]")
    with closing(Store(folder)) as store:
        session = Session(store, then["id"])
        assert [one.code for one in store.notices] == ["fight_mended"]
        assert (asked(session), "bandit-3" in session.table_state.plans) == ([("ren", "void_wounds")], True)


def fight_with(folder, renamed):
    """The id of a fight whose records hold these keys in place of today's, and its two stories before that."""
    with closing(Store(folder)) as store:
        session = opened(ambush(dice={"ren": {"attack": [40], "damage": [9]}}), store)
        give(session, "ren", "attack", target="bandit-1")
        stories = told(session), told(session, ONLOOKER)
    for today, stored in renamed(session).items():
        pair = f'"{today}"'.encode(), f'"{stored}"'.encode()
        change_json(folder, "entries", "record", "1", lambda encoded, pair=pair: encoded.replace(*pair))
    return session.id, stories


def test_a_key_that_was_renamed_is_told_by_its_alias_with_the_same_secrets(tmp_path, monkeypatch):
    earlier = {"l5r.fact.hits": "l5r.fact.strikes", "l5r.part.armor_tn": "l5r.part.tn_to_be_hit"}
    id, stories = fight_with(tmp_path, lambda session: earlier)
    assert any(b"tn_to_be_hit" in zlib.decompress(row[0]) for row in sql(tmp_path, "SELECT record FROM entries"))
    for today, stored in earlier.items():
        monkeypatch.setitem(ALIASES, stored, today)
    with closing(Store(tmp_path)) as store:
        session = Session(store, id)
        assert (told(session), told(session, ONLOOKER)) == stories
    assert Translator("fr").term("l5r.part", "tn_to_be_hit") == Translator("fr")("l5r.part.armor_tn")


@pytest.mark.parametrize("unknown", ["facts", "parts", "arguments"])
def test_a_key_that_nobody_knows_breaks_no_page(tmp_path, monkeypatch, unknown):
    def renamed(session):
        facts = [fact for record in session.records for fact in record.facts]
        keys = {
            "facts": {fact.key for fact in facts},
            "parts": {part.key for fact in facts if fact.roll for part in fact.roll.request.pool.parts},
            "arguments": {"amount", "stance", "level"},
        }
        return {key: f"{key}_unknown" for key in keys[unknown]}

    id, _ = fight_with(tmp_path, renamed)
    monkeypatch.delenv(STRICT_VARIABLE)
    with table_on(tmp_path) as client:
        pages = [
            f"/api/fights/{id}",
            f"/fights/{id}",
            *(f"/fights/{id}/export/{one}" for one in ("markdown", "bbcode")),
        ]
        for page in (*pages, f"/fights/{id}/export/bbcode?for=players"):
            assert client.get(page).status_code == 200, page
        assert client.post(f"/fights/{id}/post", json={"style": "bbcode"}).status_code == 200
    with closing(Store(tmp_path)) as store:
        assert "Ren" in told(open_fight_file(store, fight_file(Session(store, id))))


def test_a_long_record_is_decoded_in_batches_to_the_same_value(monkeypatch):
    session = opened(ambush())
    give(session, "ren", "attack", target="bandit-1")
    one = session.records[-1]
    long = msgspec.structs.replace(one, commands=one.commands * 1001, facts=one.facts * 1001)
    encoded, decode, sizes = msgspec.json.encode(long), msgspec.json.decode, []

    def measured(content, type):
        sizes.extend([] if "Raw" in str(type) else [len(content)])
        return decode(content, type=type)

    monkeypatch.setattr(msgspec.json, "decode", measured)
    assert stored_fight.record_from(encoded) == long
    assert max(sizes) < len(encoded) / 4
