from contextlib import closing

import pytest

from escarmouche.messages import Refused, StorageError, Unreadable
from escarmouche.play.session import Session
from escarmouche.reader.encounter import read_sheet
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.journal import list_fights
from escarmouche.storage.saved_items import StoreLibrary, save_item
from escarmouche.storage.store import Store
from escarmouche.visibility.views import View
from tests.tables import ambush, give, opened, seat, seen


def test_a_full_disk_is_a_clear_error_and_leaves_the_fight_whole(tmp_path):
    with closing(Store(tmp_path)) as store:
        session = opened(ambush(), store)
        store.rows("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
        with pytest.raises(StorageError) as error:
            for _ in range(100):
                before = seen(session)
                give(session, "gm", "roll", dice="10k10")
        assert error.value.message.code == "full"
        assert seen(session) == seen(Session(store, session.id)) == before
        store.rows("PRAGMA max_page_count = 100000")
        give(session, "ren", "end")
        assert seen(Session(store, session.id))["turn"] == "aiko"


def test_two_programs_on_one_fight_cannot_overwrite_each_other(tmp_path):
    with closing(Store(tmp_path)) as terminal, closing(Store(tmp_path)) as server:
        first = opened(ambush(), terminal)
        second = Session(server, first.id)
        give(first, "ren", "end")
        with pytest.raises(Refused) as refusal:
            give(second, "ren", "flee")
        second.refresh()
        assert (refusal.value.code, seen(second)) == ("changed_elsewhere", seen(first))


def test_ending_a_fight_archives_it_and_undo_brings_it_back():
    store = Store()
    session = opened(ambush(), store)
    give(session, "gm", "finish", winner="Samurai")
    assert (seen(session)["winner"], list_fights(store)[0].archived) == ("samurai", True)
    give(session, "gm", "undo")
    assert (seen(session)["turn"], list_fights(store)[0].archived) == ("ren", False)


def test_after_an_undo_a_new_command_rolls_afresh_and_only_the_gm_is_told():
    session = opened(ambush())
    totals = []
    for _ in range(4):
        give(session, "ren", "attack", target="bandit-1")
        totals.append(next(roll["total"] for roll in seen(session)["rolls"] if roll["kind"] == "attack"))
        give(session, "gm", "undo")
    give(session, "ren", "end")
    assert len(set(totals)) > 1
    assert "common.fact.undone" in [fact.key for fact in View(session).facts()]
    assert "common.fact.undone" not in [fact.key for fact in View(session, seat("ren")).facts()]


def test_a_script_whose_dice_do_not_fit_leaves_no_fight_behind():
    store = Store()
    script = [{"who": "ren", "do": "attack", "target": "bandit-1"}]
    with pytest.raises(Unreadable):
        opened(ambush(script=script, dice={"ren": {"attack": [[1, 2]]}}), store)
    assert list_fights(store) == []


def test_from_finds_the_saved_character_of_the_fights_own_rules():
    store = Store()
    save_item(store, "character", "l5r", "Ren", {"name": "Ren", "rank": 3})
    save_item(store, "character", "shido", "Ren", {"name": "Ren", "traits": {"agility": 7}})
    found = [read_sheet(rules, {"from": "ren"}, library=StoreLibrary(store)) for rules in RULESETS.values()]
    assert (found[0].rank, found[1].traits) == (3, {"agility": 7})
