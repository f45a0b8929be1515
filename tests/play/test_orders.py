"""Group orders, queued actions and requests do what was meant, and follow undo and redo."""

from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.engine.codec import encode_fight
from escarmouche.messages import Refused
from escarmouche.play.orders import drop_plan, hand_to_tactics
from escarmouche.play.scripts import open_at_table
from escarmouche.play.seats import NotAllowed, add_seat, seat_new_players, seats_of, viewer_with
from escarmouche.play.session import Session
from escarmouche.reader.encounter import read_encounter
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.report import may_do
from escarmouche.visibility.views import View
from tests.tables import SAMURAI, ambush, asked, brawl, give, opened, queue, seat, seen

BANDITS = ("bandit-1", "bandit-2", "bandit-3")
HIT = {"attack": [30], "damage": [18]}
MISS = {"attack": [3, 3]}
REN, AIKO, KAEL, LYRA = map(seat, ("ren", "aiko", "kael", "lyra"))
STEP = {"who": "aiko", "do": "move", "action": "free", "distance": 1}
BLOW = {"who": "aiko", "do": "attack", "target": "bandit-2"}


def bandits_to_act(*more, store=None, **dice):
    session = opened(ambush(*more, dice=dice), store)
    give(session, "ren", "end")
    give(session, "aiko", "end")
    return session


def all_attack(session, target="ren"):
    queue(session, *({"who": who, "do": "attack", "target": target} for who in BANDITS), together=True)


def attackers(session):
    return [roll["who"] for roll in seen(session)["rolls"] if roll["kind"] == "attack"]


def told(session, language="en"):
    return {who: Translator(language)(notice) for who, notice in session.notices().items()}


def queued(session, who):
    return [command.do for command in View(session).plan(who)]


def question_of(session):
    return seen(session)["asking"][0]["question"]


def at_table(encounter):
    return open_at_table(read_encounter(encounter), 1, store=Store())


@pytest.mark.parametrize("damage", [40, 200])
def test_a_group_order_stops_when_its_target_falls(damage):
    session = bandits_to_act(**{"bandit-1": {"attack": [30], "damage": [damage]}})
    give(session, "gm", "set", target="ren", prompts=False)
    all_attack(session)
    assert (attackers(session), asked(session), session.table_state.plans) == (["bandit-1"], [("bandit-2", "turn")], {})
    assert told(session) == {
        "bandit-2": "The group order stops here: Attack (Ren). Ren is no longer fighting. What do the others do?"
    }
    assert "Ren ne combat plus" in told(session, "fr")["bandit-2"]
    give(session, "bandit-2", "end")
    assert told(session) == {}


def test_a_group_order_stops_when_its_target_leaves():
    session = bandits_to_act(**{"bandit-1": HIT})
    all_attack(session)
    give(session, "gm", "set", target="ren", status="yielded")
    if asked(session)[0][0] == "ren":
        give(session, "ren", "decline")
    assert (attackers(session), list(told(session))) == (["bandit-1"], ["bandit-2"])


def test_an_order_against_one_already_fallen_is_meant():
    session = bandits_to_act(**dict.fromkeys(BANDITS, MISS))
    give(session, "gm", "damage", target="ren", amount=36)
    assert seen(session)["fighters"]["ren"]["status"] == "out"
    all_attack(session)
    assert attackers(session) == list(BANDITS)


def test_a_group_order_stops_when_its_target_becomes_down():
    session = bandits_to_act(**{"bandit-1": {"attack": [30], "damage": [32]}})
    give(session, "gm", "set", target="ren", prompts=False)
    all_attack(session)
    assert seen(session)["fighters"]["ren"]["level"] == "down"
    assert (attackers(session), asked(session), session.table_state.plans) == (["bandit-1"], [("bandit-2", "turn")], {})
    assert "Ren can no longer fight back." in told(session)["bandit-2"]


def test_an_order_against_one_already_down_is_meant():
    session = bandits_to_act(**dict.fromkeys(BANDITS, MISS))
    give(session, "gm", "set", target="ren", wounds=32)
    all_attack(session)
    assert attackers(session) == list(BANDITS)


@pytest.mark.parametrize(("show", "attacked"), [("health", []), ("name", ["aiko"])])
def test_a_players_queue_stops_for_a_foe_who_is_down_unless_that_is_a_secret(show, attacked):
    session = opened(ambush(dice={"aiko": MISS}))
    queue(session, BLOW, by=AIKO)
    give(session, "gm", "set", target="bandit-2", wounds=32, show=show)
    give(session, "ren", "end")
    assert (attackers(session), len(told(session))) == (attacked, not attacked)


def test_an_ally_who_becomes_down_is_still_guarded():
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "guard", "target": "ren"}, by=AIKO)
    give(session, "gm", "set", target="ren", wounds=32)
    give(session, "ren", "end")
    assert (told(session), View(session).facts()[-1].key) == ({}, "l5r.fact.guards")


@pytest.mark.parametrize(("who", "side"), [("bandit-2", "samurai"), ("aiko", "bandits")])
@pytest.mark.parametrize("then", [[], [STEP]])
def test_a_queued_attack_spares_one_who_has_become_an_ally(who, side, then):
    session = opened(ambush())
    queue(session, BLOW, by=AIKO)
    give(session, "gm", "set", target=who, side=side)
    for command in then:
        queue(session, command, by=AIKO)
    give(session, "ren", "end")
    assert (attackers(session), asked(session)) == ([], [("aiko", "turn")])
    assert told(session)["aiko"].endswith("Bandit 2 is now on the same side.")


def test_a_queued_attack_on_an_ally_is_meant():
    session = opened(ambush(dice={"aiko": MISS}))
    queue(session, BLOW | {"target": "ren"}, by=AIKO)
    give(session, "ren", "end")
    assert attackers(session) == ["aiko"]


def test_a_queued_action_does_not_outlive_its_fighters_fall_and_comes_back_with_an_undo():
    session = opened(ambush())
    queue(session, BLOW, by=AIKO)
    give(session, "gm", "set", target="aiko", wounds=36)
    dropped = {"aiko": "Not played as planned: Attack (Bandit 2). Aiko stopped fighting in the meantime."}
    assert (queued(session, "aiko"), told(session)) == ([], dropped)
    give(session, "gm", "undo")
    assert (queued(session, "aiko"), told(session)) == (["attack"], {})
    give(session, "gm", "redo")
    for who in ("ren", *BANDITS):
        give(session, who, "end")
    give(session, "gm", "heal", target="aiko", amount=36)
    give(session, "ren", "end")
    assert (attackers(session), asked(session), told(session)) == ([], [("aiko", "turn")], dropped)


@pytest.mark.parametrize(
    "steps", [["undo", "redo"], ["decline", "undo"], ["decline", "undo", "undo", "undo", "redo", "redo"]]
)
def test_a_group_order_survives_undo_redo_and_a_restart(steps, tmp_path):
    with closing(Store(tmp_path)) as store:
        session = bandits_to_act(store=store, **{"bandit-1": HIT, "bandit-2": MISS, "bandit-3": MISS})
        all_attack(session)
        for step in steps:
            give(session, "ren" if step == "decline" else "gm", step)
            session = Session(store, session.id)
        give(session, "ren", "accept")
        assert attackers(session) == list(BANDITS)


def test_auto_plays_the_companions_as_one_order():
    session = bandits_to_act(**dict.fromkeys(BANDITS, MISS))
    hand_to_tactics(session, question_of(session), ["Bandit 2"])
    assert (attackers(session), asked(session)) == (["bandit-1", "bandit-2"], [("bandit-3", "turn")])
    assert session.table_state.plans == {}
    give(session, "gm", "undo")
    assert (attackers(session), session.table_state.plans) == ([], {})


def test_auto_gives_each_shido_companion_one_action_and_not_its_reactions():
    session = opened(brawl())
    hand_to_tactics(session, question_of(session), ["guard"])
    assert asked(session) == [("guard", "react")]
    give(session, "guard", "react", **{"with": "endure"})
    give(session, "lyra", "end")
    assert (asked(session)[0][1], session.table_state.plans) == ("react", {})
    assert asked(session)[0][0] in ("kael", "lyra")


def test_auto_chooses_the_opening_stance_of_the_companions():
    session = at_table(ambush())
    question = next(one["question"] for one in seen(session)["asking"] if one["who"] == "bandit-1")
    hand_to_tactics(session, question, BANDITS[1:])
    assert asked(session) == [("ren", "stance"), ("aiko", "stance")]


def test_a_group_delays_together_whatever_stance_was_shown():
    session = opened(ambush())
    for who in ("ren", "aiko", *BANDITS):
        give(session, who, "end")
    prelude = {"who": "aiko", "do": "stance", "stance": "defense"}
    queue(session, {"who": "ren", "do": "delay"}, prelude, {"who": "aiko", "do": "delay"}, together=True)
    assert (seen(session)["waiting"], session.table_state.plans) == (["ren", "aiko"], {})
    give(session, "ren", "resume")
    give(session, "ren", "move", action="free", distance=1)
    assert seen(session)["turn"] == "ren"


def test_a_stance_queued_before_the_fight_is_the_opening_one():
    session = at_table(ambush())
    queue(session, {"who": "aiko", "do": "stance", "stance": "full_attack"}, BLOW, by=AIKO)
    for who in ("ren", *BANDITS):
        give(session, who, "stance", stance="attack")
    give(session, "ren", "end")
    assert (attackers(session), seen(session)["fighters"]["aiko"]["stance"]) == (["aiko"], "full_attack")


@pytest.mark.parametrize(("stance", "notices"), [("attack", []), ("full_attack", ["skipped"])])
def test_a_stance_that_comes_too_late_for_round_1_leaves_the_action(stance, notices):
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "stance", "stance": stance}, BLOW, by=AIKO)
    give(session, "ren", "end")
    assert (attackers(session), [one.code for one in session.notices().values()]) == (["aiko"], notices)
    assert all(told(session, "fr").values())


def test_a_second_action_is_queued_after_the_first():
    session = opened(ambush())
    queue(session, STEP, by=AIKO)
    queue(session, BLOW, by=AIKO)
    assert queued(session, "aiko") == ["move", "attack"]
    give(session, "ren", "end")
    assert (attackers(session), told(session)) == (["aiko"], {})


def test_a_stance_sent_with_the_second_action_still_comes_first():
    session = opened(ambush())
    queue(session, STEP, by=AIKO)
    queue(session, {"who": "aiko", "do": "stance", "stance": "attack"}, BLOW, by=AIKO)
    assert queued(session, "aiko") == ["stance", "move", "attack"]
    drop_plan(session, "Aiko", AIKO)
    assert session.table_state.plans == {}


def test_an_action_with_no_room_after_the_first_takes_its_place_and_says_so():
    session = opened(ambush())
    queue(session, BLOW, by=AIKO)
    queue(session, BLOW | {"target": "bandit-3"}, by=AIKO)
    assert [command.target for command in View(session).plan("aiko")] == ["bandit-3"]
    assert "takes the place of: Attack (Bandit 2)" in told(session)["aiko"]


@pytest.mark.parametrize(("agility", "kept"), [(4, 1), (12, 2)])
def test_a_shido_fighter_queues_as_many_actions_as_it_has_in_the_round(agility, kept):
    encounter = brawl()
    encounter["fighters"][0]["traits"]["agility"] = 13
    encounter["fighters"][1]["traits"]["agility"] = agility
    session = opened(encounter)
    for _ in range(2):
        queue(session, {"who": "lyra", "do": "attack", "target": "guard"}, by=LYRA)
    assert len(queued(session, "lyra")) == kept


def test_an_action_queued_for_the_next_round_is_not_played_in_a_turn_that_an_undo_reopens():
    session = opened(ambush())
    give(session, "ren", "end")
    give(session, "aiko", "end")
    queue(session, BLOW, by=AIKO)
    give(session, "gm", "undo")
    give(session, "gm", "heal", target="ren", amount=1)
    assert (attackers(session), queued(session, "aiko")) == ([], ["attack"])


def test_a_dropped_action_says_what_it_was_and_why():
    session = opened(ambush())
    queue(session, BLOW, by=AIKO)
    give(session, "gm", "condition", target="aiko", add="entangled")
    give(session, "ren", "end")
    reason = Translator("en")("l5r.refusal.entangled", who="Aiko")
    assert told(Session(session.journal.store, session.id)) == {
        "aiko": f"Not played as planned: Attack (Bandit 2). {reason}"
    }


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_notice_names_nobody_hidden(by_gm):
    session = opened(ambush())
    queue(session, BLOW, **({} if by_gm else {"by": AIKO}))
    give(session, "gm", "set", target="bandit-2", hidden=True, name="Ninja")
    give(session, "gm", "damage", target="bandit-2", amount=200)
    give(session, "ren", "end")
    assert "Attack (?)" in told(session)["aiko"]
    assert not any(word in repr(session.notices()) for word in ("Ninja", "bandit-2", "target_gone"))


def initiatives(session):
    return [seen(session)["fighters"][who]["initiative"] for who in ("aiko", "bandit-1")]


def test_undoing_typed_initiative_keeps_the_others_rolls_but_a_new_command_rolls_afresh():
    encounter = ambush() | {"dice": {}}
    encounter["fighters"][0]["real_dice"] = True
    session = at_table(encounter)
    for who in ("ren", "aiko", *BANDITS):
        give(session, who, "stance", stance="attack")
    give(session, "ren", "dice", sum=20)
    first = initiatives(session)
    for steps in (["undo"], ["undo", "redo", "undo"], ["undo", "undo", "redo"]):
        for step in steps:
            give(session, "gm", step)
        give(session, "ren", "dice", sum=21)
        assert initiatives(session) == first
    give(session, "gm", "undo")
    give(session, "gm", "undo")
    give(session, "bandit-3", "stance", stance="attack")
    give(session, "ren", "dice", sum=21)
    assert initiatives(session) != first


def test_undoing_an_accepted_ruling_asks_it_again_under_a_new_id():
    session = opened(brawl())
    give(session, "kael", "act", text="Cuts the rope", by=KAEL)
    before = seen(session)["asking"][1]
    give(session, "gm", "accept")
    give(session, "gm", "undo")
    after = seen(session)["asking"][1]
    assert (after["command"], after["question"] == before["question"]) == (before["command"], False)
    give(session, "gm", "redo")
    assert asked(session) == [("lyra", "turn")]


def test_a_refused_stunt_keeps_its_text_and_can_be_sent_again():
    session = opened(brawl())
    give(session, "kael", "act", text="Cuts the {rope}", by=KAEL)
    give(session, "gm", "decline")
    assert '"Cuts the {rope}"' in told(session)["kael"]
    assert "Cuts the {rope}" in [one["command"].get("text") for one in may_do(View(session, KAEL), Translator("en"))]
    again = dict(session.notices()["kael"].args["again"])
    give(session, again.pop("who"), again.pop("do"), by=KAEL, **again)
    assert (asked(session)[1], told(session)) == (("gm", "ruling"), {})


@pytest.mark.parametrize(("answer", "attacked"), [("accept", ["aiko"]), ("decline", [])])
def test_what_is_queued_after_a_stunt_waits_for_its_ruling(answer, attacked):
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "act", "action": "free", "text": "Leaps"}, BLOW, by=AIKO)
    give(session, "ren", "end")
    assert attackers(session) == []
    give(session, "gm", answer)
    assert (attackers(session), queued(session, "aiko")) == (attacked, [])


def test_a_seat_names_its_own_fighter_by_name_and_no_other():
    encounter = ambush()
    encounter["fighters"][0] |= {"name": "Akodo Rén", "id": "ren"}
    session = opened(encounter)
    for name in ("Aiko", "Nobody", "gm"):
        with pytest.raises(NotAllowed):
            give(session, name, "end", by=REN)
    give(session, "akodo ren", "end", by=REN)
    assert seen(session)["turn"] == "aiko"


def test_a_seat_whose_fighter_was_undone_plays_it_after_a_redo_and_never_its_namesake():
    session = opened(ambush())
    store, newcomer = session.journal.store, {"name": "Goro", **SAMURAI}
    give(session, "gm", "add", fighter=newcomer)
    seat_new_players(session)
    own, both = seats_of(session)[-1], add_seat(session, ["ren", "goro"])
    give(session, "gm", "undo")
    give(session, "gm", "redo")
    assert viewer_with(store, own.token).fighters == ("goro",)
    give(session, "gm", "undo")
    give(session, "gm", "add", fighter=newcomer)
    seat_new_players(session)
    assert (viewer_with(store, own.token), viewer_with(store, both.token).fighters) == (None, ("ren",))
    assert seats_of(session)[-1].viewer.fighters == ("goro",)


def moment(session):
    table_state = session.table_state
    return (
        encode_fight(session.state),
        table_state.plans,
        [replace(one, id="") for one in table_state.requests],
        told(session),
    )


def anything(session, random):
    fighters, asking = list(session.state.fighters), seen(session)["asking"]
    who, target = random.choice(fighters), random.choice(fighters)
    first = asking[0]["who"] if asking else who
    blow, stunt = {"do": "attack", "target": target}, {"do": "act", "text": "Leaps"}

    def offered():
        options = [one["command"] for one in may_do(View(session), Translator("en"))]
        command = dict(
            random.choice([one for one in options if one["do"] not in ("yield", "flee")] or [{"who": who, "do": "end"}])
        )
        give(session, command.pop("who"), command.pop("do"), **command)

    random.choice(
        [
            *[offered] * 4,
            lambda: queue(session, {"who": who, **random.choice([blow, stunt])}, by=seat(who)),
            lambda: queue(
                session, *({"who": one, **blow} for one in dict.fromkeys([first, *fighters[2:]])), together=True
            ),
            lambda: hand_to_tactics(session, asking[0]["question"] if asking else "", fighters[1:]),
            lambda: give(session, first, "act", text="Shouts", by=seat(first)),
            lambda: give(session, "gm", random.choice(["accept", "decline"])),
            lambda: give(session, "gm", random.choice(["undo", "undo", "redo"])),
            lambda: drop_plan(session, who),
        ]
    )()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("encounter", [ambush, brawl])
def test_undo_then_redo_changes_nothing(encounter, seed):
    random, session = Random(seed), at_table(encounter())
    with_something_pending = 0
    for _ in range(80):
        with suppress(Refused):
            anything(session, random)
        before, depth = moment(session), min(random.randint(1, 4), session.head.position - 1)
        with_something_pending += bool(depth and (before[1] or before[2]))
        for step in ["undo"] * depth + ["redo"] * depth:
            give(session, "gm", step)
            session = Session(session.journal.store, session.id) if random.random() < 0.1 else session
        assert moment(session) == before
    assert with_something_pending
