import base64
import json
import zlib
from pathlib import Path
from random import Random

import pytest

from escarmouche.engine.table_commands import Redo
from escarmouche.exports import bundle
from escarmouche.exports.bundle import fight_file, is_fight_file, open_fight_file
from escarmouche.exports.replay import replay_encounter
from escarmouche.messages import Unreadable
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_encounter
from escarmouche.play.seats import seat_new_players, seats_of
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.storage.journal import list_fights
from escarmouche.storage.store import Store
from tests.exports.helpers import after_random_play, ambush, state_of
from tests.playing import RULES
from tests.tables import give, seen

FIRST_FORMAT = Path(__file__).parent / "fixtures" / "format-1.json"


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("rules", RULES)
def test_the_replay_and_the_file_both_give_the_same_fight(rules, seed):
    session = after_random_play(rules, seed)
    replayed = open_encounter(read_encounter(replay_encounter(session).encode()), "another seed")
    assert replayed.refused is None
    assert state_of(replayed) == state_of(session)

    copy = open_fight_file(Store(), fight_file(session))
    assert (state_of(copy), copy.records, copy.asking()) == (state_of(session), session.records, session.asking())
    for travel in ("undo", "undo", "redo"):
        if session.can_undo:
            getattr(session, travel)()
            getattr(copy, travel)()
            assert state_of(copy) == state_of(session)


def test_a_file_of_the_first_format_opens_in_the_middle_of_its_attack():
    session = open_fight_file(Store(), FIRST_FORMAT.read_bytes())
    assert [(one.question.who, one.question.kind) for one in session.asking()] == [("ren", "void_wounds")]
    submit(session, [Redo(who="gm")])
    assert session.state.fighters["ren"].wounds == 7
    session.undo()
    submit(session, [read_command(session.rules, {"who": "ren", "do": "decline"})])
    assert session.state.fighters["ren"].wounds == 17


def test_no_token_travels_and_the_players_are_seated_anew():
    session = ambush()
    seat_new_players(session)
    (seat,) = seats_of(session)
    content = fight_file(session)
    assert seat.token.encode() not in content + zlib.decompress(base64.b64decode(json.loads(content)["history"]))
    copy = open_fight_file(Store(), content)
    seat_new_players(copy)
    assert [one.token != seat.token for one in seats_of(copy)] == [True]


def altered(change=None, **keys):
    file = json.loads(FIRST_FORMAT.read_bytes()) | keys
    if change:
        history = json.loads(zlib.decompress(base64.b64decode(file["history"])))
        change(history)
        file["history"] = base64.b64encode(zlib.compress(json.dumps(history).encode())).decode()
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"rules: l5r", "not_a_fight"),
        (lambda: FIRST_FORMAT.read_bytes()[:-200], "damaged"),
        (lambda: FIRST_FORMAT.read_bytes() + b" " * 6_000_000, "too_large"),
        (lambda: altered(escarmouche_fight=999, history=[]), "newer"),
        (lambda: altered(rows=999), "newer"),
        (lambda: altered(rules="chess"), "damaged"),
        (lambda: altered(history="AAAA"), "damaged"),
        (lambda: altered(lambda history: history.update(position=999)), "damaged"),
        (lambda: altered(lambda history: history.update(sheets={})), "damaged"),
        (lambda: altered(lambda history: history.update(desk={})), "damaged"),
        (lambda: altered(lambda history: history["entries"][0]["state"].update(to_act=["nobody"])), "damaged"),
    ],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(content, code):
    store = Store()
    with pytest.raises(Unreadable) as error:
        open_fight_file(store, content())
    assert error.value.faults[0].message.code == code
    assert list_fights(store) == store.rows("SELECT * FROM entries") == []


def test_a_file_cannot_unpack_without_limit(monkeypatch):
    monkeypatch.setattr(bundle, "_MAX_UNPACKED", 1000)
    with pytest.raises(Unreadable) as error:
        open_fight_file(Store(), FIRST_FORMAT.read_bytes())
    assert error.value.faults[0].message.code == "unpacks_too_large"


def test_it_is_told_from_an_encounter_however_it_was_saved():
    resaved = b"\xef\xbb\xbf" + FIRST_FORMAT.read_bytes().replace(b"\n", b"\r\n")
    assert open_fight_file(Store(), resaved).head.title == "La porte de l'Est"
    assert not is_fight_file(b'{"rules": "l5r", "title": "escarmouche_fight"}')


def test_a_flipped_bit_or_a_cut_gets_a_message_or_changes_nothing_but_the_title():
    released = Path(__file__).parents[1] / "releases/format-1/fights/l5r-group-order.escarmouche.json"
    sound, random = released.read_bytes(), Random(1)
    expected, refused = seen(open_fight_file(Store(), sound)), 0
    for at in [*range(90), *random.sample(range(len(sound)), 60)]:
        flipped = bytearray(sound)
        flipped[at] ^= 1 << random.randrange(8)
        for content in (bytes(flipped), sound[:at]):
            try:
                assert seen(open_fight_file(Store(), content)) == expected
            except Unreadable:
                refused += 1
    assert refused > 250


@pytest.mark.parametrize("cut_short", [False, True])
def test_a_replay_keeps_the_dice_that_luck_may_still_change(cut_short):
    fighters = [
        {"name": "Ren", "side": "a", "player": True, "abilities": [{"luck": 1}]},
        {"name": "Bandit", "side": "b"},
        {"name": "Thug", "side": "b"},
    ]
    session = open_encounter(read_encounter({"rules": "l5r", "fighters": fighters}), 1)

    def attack(target):
        give(session, "ren", "attack", target=target, force=True)
        while session.asking()[0].question.kind != "ability":
            give(session, "ren", "decline")

    attack("bandit")
    if cut_short:
        give(session, "gm", "remove", target="bandit")
        if session.state.agenda:
            give(session, "ren", "decline")
        attack("thug")
    replayed = open_encounter(read_encounter(replay_encounter(session).encode()), "another seed")
    assert replayed.state.agenda == session.state.agenda
