import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from escarmouche.exports import bundle
from escarmouche.messages import Refused
from escarmouche.service import GM_VIEWER, NotAllowed, SeatGone, Tables, UnknownFight
from escarmouche.storage.store import Store
from tests.tables import ambush

WOUND = {"who": "gm", "do": "damage", "target": "ren", "amount": 1}


def wounds(view):
    return view.fighter_report("ren")["wounds"]


def test_a_view_does_not_follow_the_fight(start):
    table = start(ambush())
    before = table.view()
    log = before.facts()
    table.submit([WOUND])
    assert (wounds(before), before.facts(), before.can_undo) == (0, log, False)
    assert wounds(table.view()) == 1


def test_orders_from_many_threads_are_all_played_and_a_receipt_only_once(tables, start):
    table = start(ambush())
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: tables.table(table.id).submit([WOUND], receipt=str(n % 12)), range(36)))
    assert wounds(table.view()) == 12
    assert (table.was_played("11"), table.was_played("12")) == (True, False)


def test_a_fights_requests_keep_their_order_and_hold_up_no_other_fight(tables, start):
    busy, other, go, done = start(ambush()), start(ambush()), threading.Event(), []
    first = tables.in_turn(busy.id, GM_VIEWER, lambda table: go.wait(60))
    waiting = [tables.in_turn(busy.id, GM_VIEWER, lambda table, n=n: done.append(n)) for n in range(50)]
    tables.in_turn(other.id, GM_VIEWER, lambda table: table.submit([WOUND])).result(60)
    assert done == []
    go.set()
    waiting[-1].result(60)
    assert (first.result(), done) == (True, list(range(50)))


def test_subscribers_hear_of_changes_and_of_nothing_else(tables, start):
    table, other, heard, all_heard = start(ambush()), start(ambush()), [], []
    with tables.subscribe(heard.append, table.id), tables.subscribe(all_heard.append):
        table.view()
        with pytest.raises(Refused):
            table.submit([{"who": "aiko", "do": "end"}])
        table.submit([WOUND])
        other.submit([WOUND])
    table.submit([WOUND])
    assert (heard, all_heard) == ([table.id], [table.id, other.id])


def test_a_broken_subscriber_fails_no_order(tables, start):
    table, heard = start(ambush()), []
    with tables.subscribe(lambda fight_id: 1 / 0), tables.subscribe(heard.append):
        table.submit([WOUND])
    assert (heard, wounds(table.view())) == ([table.id], 1)


def test_another_programs_change_is_seen_and_makes_an_order_stale(tables, start, tmp_path):
    table, heard = start(ambush()), []
    shown = table.view()
    with closing(Store(tmp_path)) as store:
        Tables(store).table(table.id).submit([WOUND])
    with tables.subscribe(heard.append), pytest.raises(Refused) as refusal:
        table.submit([{"who": "gm", "do": "undo"}], revision=shown.revision)
    assert (refusal.value.message.code, wounds(table.view()), heard) == ("changed_elsewhere", 1, [table.id])


def test_a_seat_is_connected_while_it_subscribes(tables, start, seat):
    table = start(ambush())
    ren = seat(table, "ren").viewer
    with tables.subscribe(lambda fight_id: None, table.id, ren):
        assert table.seats.connected() == {ren.id}
    assert table.seats.connected() == set()


def test_a_seat_reaches_its_own_fight_until_it_is_revoked(tables, start, seat):
    table, other = start(ambush()), start(ambush())
    ren = seat(table, "ren")
    with pytest.raises(NotAllowed):
        tables.table(other.id, ren.viewer).view()
    table.seats.revoke(ren.viewer.id)
    with pytest.raises(SeatGone):
        ren.view()


@pytest.mark.parametrize(
    "use",
    [
        lambda table: table.undo(),
        lambda table: table.position(),
        lambda table: table.play_to_the_end(),
        lambda table: table.hand_to_tactics("ren.turn.1"),
        lambda table: table.change_settings(player_odds=True),
        lambda table: table.seats.all(),
        lambda table: table.seats.add(["bandit-1"]),
        lambda table: table.sheets.of("bandit-1"),
        lambda table: table.sheets.saved(),
        lambda table: table.sheets.followed("ren"),
        lambda table: table.sheets.keep_changes("ren"),
        lambda table: table.carry_over.preview(),
        lambda table: table.carry_over.apply(),
        lambda table: table.carry_over.take_back(),
        lambda table: table.exports.fight_file(),
        lambda table: table.exports.replay(),
        lambda table: table.exports.draft_post("en"),
        lambda table: table.forecast({"who": "bandit-1", "do": "attack", "target": "ren"}),
        lambda table: table.advice("bandit-1"),
    ],
)
def test_what_is_the_gms_is_refused_to_a_player(start, seat, use):
    with pytest.raises(NotAllowed):
        use(seat(start(ambush()), "ren"))


def test_a_deleted_fight_is_gone_for_those_who_had_it_open(tables, start):
    table = start(ambush())
    tables.delete(table.id)
    assert tables.fights() == []
    with pytest.raises(UnknownFight):
        table.view()


def test_the_database_stays_free_while_a_fight_file_is_read(tables, start, tmp_path, monkeypatch):
    table, decode = start(ambush()), bundle.decode_fight

    def decode_while_another_program_writes(*arguments):
        with closing(Store(tmp_path)) as store:
            store.remember("written", "yes")
        return decode(*arguments)

    monkeypatch.setattr(bundle, "decode_fight", decode_while_another_program_writes)
    copy = tables.table(tables.open_file(table.exports.fight_file()))
    assert (copy.view().names, tables.store.setting("written")) == (table.view().names, "yes")
