"""What holds of any fight, under both rule sets, whatever is played and whatever the GM throws in.

ESCARMOUCHE_SEEDS=500 tries that many fights of each rule set.
"""

import os
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from escarmouche.dice.rolling import throw
from escarmouche.engine import loop, offers
from escarmouche.engine.codec import decode_fight, encode_fight
from escarmouche.engine.sheets import GM
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.exports.bundle import fight_file, open_fight_file
from escarmouche.exports.replay import replay_encounter
from escarmouche.messages import Refused
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_encounter
from escarmouche.play.session import Session
from escarmouche.play.sight import players_sight
from escarmouche.play.viewers import ONLOOKER
from escarmouche.reader.encounter import plain_data, read_command, read_encounter
from escarmouche.storage.store import Store
from escarmouche.visibility.views import View
from tests.exports.helpers import state_of
from tests.playing import RULES, allowed_values, gm_command, open_offers, open_random, play, varied, wild_command
from tests.rules.runner import report_of
from tests.text.reading_out import read_out_board, read_out_facts, read_out_message, read_out_offer

SEEDS = int(os.environ.get("ESCARMOUCHE_SEEDS", "3"))
pytestmark = pytest.mark.parametrize("rules", RULES)


def seeds(first, times=1):
    """Each property has fights of its own."""
    return pytest.mark.parametrize("seed", range(first * 100_000, first * 100_000 + SEEDS * times))


def frozen(fight):
    return plain_data(replace(fight, facts=[]))


def without_question_ids(session):
    found = report_of(session)
    return found | {"asking": [question | {"question": None} for question in found["asking"]]}


def applied(session, fight, command):
    random = Random(0)
    return loop.apply(session.rules, fight, command, lambda request: throw(request.pool.dice, random))


@seeds(0, times=3)
@pytest.mark.parametrize("meddling", [0, 0.4])
def test_play_never_gets_stuck(rules, seed, meddling):
    for session, _ in play(rules, seed, 80, meddling=meddling):
        fight, asking = session.state, session.asking()
        assert bool(asking) != fight.over
        for who in {asked.question.who for asked in asking}:
            assert any(not offer.refusal for offer in offers.offers(session.rules, fight, who))
        for asked in asking:
            assert not asked.question.default or not loop.why_not(fight, asked.question.default)
        standing = {fighter.side for fighter in fight.fighting()}
        if fight.over and not fight.finished:
            assert standing == {fight.winner} - {None}
        elif not fight.over and not fight.agenda:
            assert len(standing) > 1 or any(fighter.status == "due" for fighter in fight.fighters.values())
            assert all(fight.fighters[turn.who].status == "fighting" for turn in session.rules.upcoming(fight))


@seeds(1)
def test_whatever_is_offered_is_accepted(rules, seed):
    tried = 0
    for session, _ in play(rules, seed, 30):
        fight, before = session.state, frozen(session.state)
        target = Random(tried).choice(list(fight.fighters))
        for offer in (*open_offers(session), *offers.gm_offers(session.rules, fight, target)):
            if offer.refusal and offer.refusal.code == "in_turn_only":
                continue  # It is offered to be queued. Sent now, it could answer the open question.
            if offer.refusal:
                assert loop.why_not(fight, offer.command) == offer.refusal
                commands = [replace(offer.command, force=True)] * offer.forceable
            else:
                variants = ((field, value) for field in offer.fields for value in allowed_values(field))
                commands = [offer.command, *(varied(offer.command, *variant) for variant in variants)]
            for command in commands:
                after = applied(session, fight, command)
                assert after.over or loop.questions(session.rules, after)
                tried += 1
        assert frozen(fight) == before
    assert tried


@seeds(2)
def test_a_refusal_changes_nothing(rules, seed):
    random = Random(seed)
    for session, _ in play(rules, seed, 40):
        command = random.choice((wild_command, gm_command))(session, random)
        if not (refusal := loop.why_not(session.state, command)):
            continue
        before = (frozen(session.state), msgspec.json.encode(session.head), report_of(session))
        with pytest.raises(Refused) as raised:
            submit(session, [command])
        assert raised.value.code == refusal.code
        read_out_message(refusal)
        for now in (session, Session(session.journal.store, session.id)):
            assert (frozen(now.state), msgspec.json.encode(now.head), report_of(now)) == before


@seeds(3, times=2)
def test_a_fight_saved_and_loaded_at_every_step_goes_the_same_way(rules, seed):
    twin = open_random(rules, seed)
    for session, command in play(rules, seed, 50):
        encoded, sheets = encode_fight(session.state)
        loaded = decode_fight(session.rules, encoded, sheets.__getitem__)
        assert frozen(loaded) == frozen(session.state)
        assert loaded.agenda == session.state.agenda
        twin = Session(twin.journal.store, twin.id)
        submit(twin, [command])
        assert frozen(twin.state) == frozen(session.state)
        assert report_of(twin) == report_of(session)


def test_a_fight_outlives_its_process(rules, tmp_path):
    store = Store(tmp_path)
    *_, (session, _) = play(rules, 1, 15, store=store)
    expected = (frozen(session.state), report_of(session), View(session).facts())
    store.close()
    reopened = Session(Store(tmp_path), session.id)
    assert (frozen(reopened.state), report_of(reopened), View(reopened).facts()) == expected
    reopened.journal.store.close()


@seeds(7)
def test_a_replay_and_a_fight_file_play_back_the_same(rules, seed):
    *_, (session, _) = play(rules, seed, 70)
    replayed = open_encounter(read_encounter(replay_encounter(session).encode()), "another seed")
    assert replayed.refused is None
    assert state_of(replayed) == state_of(session)
    assert state_of(open_fight_file(Store(), fight_file(session))) == state_of(session)


@seeds(8)
def test_the_gm_may_meddle_while_any_question_is_open(rules, seed):
    for session, _ in play(rules, seed, 60, meddling=0.1):
        if not session.state.agenda:
            continue
        random = Random(session.head.position)
        for command in meddlings(session, random):
            if loop.why_not(session.state, command):
                continue
            fight = applied(session, session.state, command)
            for _ in range(100):
                if fight.over or not fight.agenda:
                    break
                who = loop.questions(session.rules, fight)[0].who
                allowed = [one.command for one in offers.offers(session.rules, fight, who) if not one.refusal]
                fight = applied(session, fight, random.choice(allowed))
            else:
                pytest.fail(f"the questions never end after {command}")


def meddlings(session, random):
    """What could pull the ground from under a question, for the one asked and for another."""
    fight = session.state
    asked = [one.question.who for one in session.asking()[:1] if one.question.who != GM]
    bare = {"abilities": [], "spells": [], "weapons": []} if session.rules.name == "l5r" else {"techniques": []}
    spent = {"void_points": 0, "school_rank": 1} if session.rules.name == "l5r" else {"reserve": 0}
    for target in (*asked, random.choice(list(fight.fighters))):
        yield from (offer.command for offer in offers.gm_offers(session.rules, fight, target))
        for data in (
            {"do": "set", "own_abilities": [], **bare},
            {"do": "set", **spent},
            {"do": "set", "status": "fled"},
            {"do": "damage", "amount": 500},
            {"do": "heal", "amount": 500},
        ):
            yield read_command(session.rules, {"who": GM, "target": target, **data})


@seeds(4)
def test_undo_goes_back_and_redo_gives_the_same_state(rules, seed):
    states = {1: frozen(open_random(rules, seed).state)}
    ids_seen = set()
    for session, _ in play(rules, seed, 40):
        states[session.head.position] = frozen(session.state)
        ids_seen |= {asked.id for asked in session.asking()}
        if not session.can_undo:
            continue
        before, still_open = without_question_ids(session), set()
        if not any(map(players_sight(session.state).fact, session.records[-1].facts)):
            still_open = {asked.id for asked in session.asking()}
        submit(session, [Undo(who=GM)])
        assert frozen(session.state) == states[session.head.position]
        assert not (ids_seen - still_open) & {asked.id for asked in session.asking()}
        submit(session, [Redo(who=GM)])
        assert frozen(session.state) == states[session.head.position]
        assert without_question_ids(session) == before


@seeds(5)
def test_the_same_seed_gives_the_same_fight(rules, seed):
    def story():
        return [(command.do, frozen(session.state), session.records[-1]) for session, command in play(rules, seed, 30)]

    assert story() == story()


@seeds(6)
def test_all_that_is_met_can_be_said_in_both_languages(rules, seed):
    for step, (session, _) in enumerate(play(rules, seed, 50)):
        for view in (View(session), View(session, ONLOOKER)):
            read_out_facts(view.facts(since=session.head.position - 1), view.names)
            if step % 2:
                read_out_board(view)
        who = list(session.state.fighters)[step % len(session.state.fighters)]
        asked = [asked.question.who for asked in session.asking()[:1]]
        view = View(session)
        for offer in (*view.offers(asked[0] if asked else who), *view.gm_offers(who)):
            read_out_offer(rules, offer)
    read_out_facts(View(session).facts(), View(session).names)
