"""A screen made from what was kept, for this viewer or for another, is the one that would be drawn afresh."""

import os

import pytest

from escarmouche.engine.memo import Memo
from escarmouche.play.viewers import GM_VIEWER, Viewer
from escarmouche.reader.encounter import read_encounter
from escarmouche.web.fight.screen import screen
from tests.playing import RULES, play
from tests.tables import ambush, brawl, give, opened, queue, seat
from tests.web.sessions import screen_of

SEEDS = int(os.environ.get("ESCARMOUCHE_SEEDS", "1"))
ONLOOKERS = [Viewer("wall"), Viewer("telly")]


@pytest.fixture
def compare(monkeypatch):
    def compared(session, viewers, language="en"):
        kept = [screen_of(session, viewer, language) for viewer in viewers]
        with monkeypatch.context() as patch:
            patch.setattr(Memo, "get", lambda memo, key, work: work())
            assert kept == [screen_of(session, viewer, language) for viewer in viewers]
        return kept

    return compared


@pytest.mark.parametrize(("encounter", "who", "foe"), [(ambush, "ren", "bandit-1"), (brawl, "kael", "guard")])
def test_through_show_hiding_undo_and_language(compare, encounter, who, foe):
    session = opened(
        encounter({"name": "Spy", "side": "spies", "player": True, "hidden": True, "traits": {"agility": 1}})
    )
    viewers = [GM_VIEWER, seat(who), seat("spy"), *ONLOOKERS]
    give(session, who, "attack", target=foe, force=True)
    steps = [
        {"do": "damage", "target": "spy", "amount": 3},
        {"do": "set", "target": foe, "show": "numbers"},
        {"do": "damage", "target": foe, "amount": 2},
        {"do": "set", "target": foe, "show": "name"},
        {"do": "set", "target": foe, "hidden": True},
        {"do": "undo"},
        {"do": "undo"},
        {"do": "redo"},
        {"do": "set", "target": foe, "name": "Renamed"},
        {"do": "set", "target": "spy", "hidden": False},
    ]
    for step in steps:
        give(session, "gm", step.pop("do"), **step)
        compare(session, viewers)
    assert compare(session, viewers, "fr") != compare(session, viewers)


def test_an_effect_that_ends_in_secret_leaves_the_lines_already_drawn(compare):
    session = opened(ambush(dice={"bandit-1": {"attack": [2]}}))
    viewers = [GM_VIEWER, seat("ren"), ONLOOKERS[0]]
    give(session, "gm", "effect", target="bandit-1", name="Possessed", modifiers=[{"to": "attack", "add": "1k0"}])
    give(session, "bandit-1", "attack", target="ren", force=True)
    give(session, "gm", "set", target="bandit-1", show="numbers")
    assert "Possessed" in compare(session, viewers)[1]
    give(session, "gm", "set", target="bandit-1", show="health")
    give(session, "gm", "dispel", target="bandit-1", name="Possessed")
    give(session, "gm", "set", target="bandit-1", show="numbers")
    assert ["Possessed" in html for html in compare(session, viewers)] == [True, False, False]


def test_what_changes_beside_the_fight_is_drawn_too(compare):
    session = opened(ambush())
    viewers = [GM_VIEWER, seat("aiko")]
    before = compare(session, viewers)
    queue(session, {"who": "aiko", "do": "attack", "target": "bandit-2"})
    queued = compare(session, viewers)
    session.amend(title="At the ford")
    assert len({*before, *queued, *compare(session, viewers)}) == 6


def test_the_gm_sees_a_player_connect_though_the_fight_is_the_same(site):
    table = site.tables.table(site.tables.start(read_encounter(ambush())))
    alone = screen(table, "en")
    with site.tables.subscribe(print, table.id, table.seats.all()[0].viewer):
        assert screen(table, "en") != alone
    assert screen(table, "en") == alone


def test_each_seat_has_its_own_id_in_its_links_and_no_name_is_taken_for_one():
    session = opened(ambush({"name": "<seat>"}, title="<seat>"))
    first, second = (screen_of(session, Viewer(id, ("ren",)), "en") for id in ("first", "second"))
    assert ("?seat=first" in first, "?seat=first" in second, "?seat=second" in second) == (True, False, True)
    assert "&lt;seat&gt;" in first
    assert first.replace("?seat=first", "?seat=second") == second


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULES)
def test_through_a_random_fight(compare, rules, seed):
    for session, _ in play(rules, seed, 25, meddling=0.4):
        compare(session, [GM_VIEWER, *map(seat, list(session.state.fighters)[:2]), ONLOOKERS[0]], "fr")


def test_a_memo_stays_within_its_size():
    memo, worked = Memo(2), []
    for key in "aabacca":
        memo.get(key, lambda key=key: worked.append(key))
    assert worked == [*"abca"]
