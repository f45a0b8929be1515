"""Changing a secret that alters no visible outcome leaves what a player receives the same."""

import copy
import json
from contextlib import suppress
from random import Random

import pytest

from escarmouche.engine.facts import Fact
from escarmouche.engine.loop import questions
from escarmouche.exports.posts import draft_post, mark_copied
from escarmouche.exports.story import story
from escarmouche.messages import Refused
from escarmouche.play.orders import submit
from escarmouche.play.viewers import GM_VIEWER
from escarmouche.rulesets.common.gm import tell_reordered
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import Narrator
from escarmouche.visibility.report import may_do, report
from escarmouche.visibility.views import View
from tests.tables import ambush, brawl, give, opened, seat, seen
from tests.web.sessions import screen_of

PLAYERS = {"l5r": "ren", "shido": "kael"}
ENCOUNTERS = {"l5r": ambush, "shido": brawl}


def received(session, who):
    """Everything that a seat or a read-only link can get, less the fight's own id."""
    t = Translator("en")
    parts = [draft_post(session, "en", whole=True).messages, draft_post(session, "en")[:3]]
    for viewer in (seat(who), seat()):
        view = View(session, viewer)
        parts += [
            report(view, t),
            may_do(view, t),
            screen_of(session, viewer, "en"),
            story(session, viewer, "en", "html"),
        ]
    return json.dumps(parts).replace(session.id, "ID")


def next_command(session):
    question = questions(session.rules, session.state)[0]
    return session.rules.tactics["plain"](session.state, question)


def move_the_unseen(session, lurkers, random):
    """To any place but the first, where the players would wait for it."""
    order = [turn.who for turn in View(session).upcoming]
    if not session.state.agenda and (waiting := [place for place, who in enumerate(order) if who in lurkers]):
        moved = order.pop(random.choice(waiting))
        order.insert(random.randint(1, len(order)), moved)
        if order[0] not in lurkers:
            give(session, "gm", "order", fighters=order)


def lurker(rules, random):
    stats = {"traits": {"agility": random.randint(1, 9)}}
    secrecy = random.choice([{"hidden": True}, {"arrives": 50}])
    name = random.choice(["Ninja", "Bandit", "Guard"])
    return {
        "name": name,
        "side": random.choice(["bandits", "foes", "third"]),
        "count": random.randint(1, 2),
        **stats,
        **secrecy,
    }


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", PLAYERS)
def test_a_hidden_or_due_fighter_leaves_no_trace(rules, seed):
    random, encounter = Random(seed), ENCOUNTERS[rules]()
    haunted = copy.deepcopy(encounter)
    haunted["fighters"].insert(random.randint(0, 3), lurker(rules, random))
    plain, twin = opened(encounter, seed=seed), opened(haunted, seed=seed)
    lurkers = twin.state.fighters.keys() - plain.state.fighters.keys()
    for _ in range(14):
        while (who := seen(twin)["turn"]) in lurkers and not twin.state.agenda:
            give(twin, who, "end")
        if random.random() < 0.3:
            give(twin, "gm", "damage", target=min(lurkers), amount=1)
            give(twin, "gm", "roll", dice="3k2", secret=True)
        if random.random() < 0.5:
            move_the_unseen(twin, lurkers, random)
        if plain.state.over:
            break
        assert received(twin, PLAYERS[rules]) == received(plain, PLAYERS[rules])
        command = next_command(plain)
        for session in (plain, twin):
            submit(session, [command])


def outcomes(session, foes):
    """What anyone at the table would have seen happen."""
    facts = [(fact.key, fact.who, 0 if fact.who in foes else fact.harm) for fact in View(session).facts()]
    return (
        facts,
        [(one["status"], one["level"]) for one in seen(session)["fighters"].values()],
        seen(session)["upcoming"],
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("rules", "secret"),
    [
        ("l5r", {"modifiers": [{"to": "armor_tn", "add": 1}], "void": 4, "notes": "a spy"}),
        ("l5r", {"modifiers": [{"to": "attack", "add": 1}, {"to": "initiative", "add": 1}], "wounds": 1}),
        ("shido", {"health": 51, "reserve": 9, "techniques": [{"name": "Secret art", "cost": 20}]}),
        ("shido", {"traits": {"strength": 2, "agility": 3, "endurance": 5, "mental": 7}}),
    ],
)
def test_a_foes_numbers_do_not_show(rules, secret, seed):
    encounter = ENCOUNTERS[rules]()
    altered = copy.deepcopy(encounter)
    altered["fighters"][2] |= secret
    plain, twin = opened(encounter, seed=seed), opened(altered, seed=seed)
    foes = {who for who, fighter in plain.state.fighters.items() if not fighter.sheet.player}
    compared = 0
    while compared < 14 and not plain.state.over and outcomes(plain, foes) == outcomes(twin, foes):
        assert received(twin, PLAYERS[rules]) == received(plain, PLAYERS[rules])
        compared += 1
        command = next_command(plain)
        for session in (plain, twin):
            submit(session, [command])
    assert compared > 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("show", ["name", "health"])
@pytest.mark.parametrize("rules", PLAYERS)
def test_a_foes_effects_do_not_show_as_they_come_and_go(rules, show, seed):
    random, encounter = Random(seed), ENCOUNTERS[rules]()
    encounter["fighters"][2]["show"] = show
    plain, twin = opened(encounter, seed=seed), opened(encounter, seed=seed)
    foe = next(who for who, fighter in plain.state.fighters.items() if not fighter.sheet.player)
    unfelt = {"modifiers": [{"to": "spell", "add": 1}]} if rules == "l5r" else {"bonus": {"presence": 2}}
    for step in range(12):
        lasting = random.choice([{}, {"rounds": 1}, {"rounds": 2}])
        give(twin, "gm", "effect", target=foe, name=f"Possessed {step}", **lasting, **unfelt)
        if random.random() < 0.4:
            give(twin, "gm", "dispel", target=foe, name=f"Possessed {step}")
        assert received(twin, PLAYERS[rules]) == received(plain, PLAYERS[rules])
        if plain.state.over:
            break
        command = next_command(plain)
        for session in (plain, twin):
            if step % 3 == 0:
                mark_copied(session, draft_post(session, "en"))
            submit(session, [command])
    assert "Possessed" in story(twin, GM_VIEWER, "en", "markdown")


def log(session, viewer):
    view = View(session, viewer)
    return [Narrator("en", view.names).line(fact) for fact in view.facts()]


def test_effects_show_with_the_numbers_that_they_explain():
    session = opened(ambush())
    for target in ("aiko", "bandit-1"):
        give(session, "gm", "effect", target=target, name="Blessed")
    assert [line[:4] for line in log(session, seat("ren")) if "Blessed" in line] == ["Aiko"]
    give(session, "gm", "set", target="bandit-1", show="numbers")
    assert [line[:4] for line in log(session, seat("ren")) if "Blessed" in line] == ["Aiko", "Band"]


@pytest.mark.parametrize("opening", ["show", "foe joins", "player joins"])
@pytest.mark.parametrize("rules", PLAYERS)
def test_an_effect_that_came_and_went_in_secret_stays_secret(rules, opening):
    session, who = opened(ENCOUNTERS[rules]()), PLAYERS[rules]
    player, foe = session.state.fighters[who], next(one for one in session.state.fighting() if not one.sheet.player)
    numbers = {"modifiers": [{"to": to, "add": 1} for to in ("attack", "armor_tn", "reduction", "damage")]}
    numbers["modifiers"].append({"to": "attack", "add": 30, "name": "Possessed arm"})
    give(
        session,
        "gm",
        "effect",
        target=foe.id,
        name="Possessed",
        **(numbers if rules == "l5r" else {"bonus": {"agility": 1, "strength": 1, "endurance": 1}}),
    )
    give(session, "gm", "effect", target=foe.id, name="Cursed")
    give(
        session,
        "gm",
        "effect",
        target=who,
        name="Lucky",
        **(
            {"modifiers": [{"to": "attack", "add": 30}]} if rules == "l5r" else {"bonus": {"agility": 9, "strength": 9}}
        ),
    )
    for attacker, target in ((who, foe.id), (foe.id, who)):
        give(session, attacker, "attack", target=target, force=True)
        while session.state.agenda:
            submit(session, [next_command(session)])
    give(session, "gm", "dispel", target=foe.id, name="Possessed")
    assert sum("Possessed" in line for line in log(session, GM_VIEWER)) > 2
    changes = {
        "show": {"target": foe.id, "show": "numbers"},
        "foe joins": {"target": foe.id, "side": player.side},
        "player joins": {"target": who, "side": foe.side},
    }
    give(session, "gm", "set", **changes[opening])
    assert "Possessed" not in received(session, who)
    assert any("Lucky +" in line for line in log(session, seat(who)))
    give(session, "gm", "dispel", target=foe.id, name="Cursed")
    assert sum("Cursed" in line for line in log(session, seat(who))) == 2


def test_an_effect_laid_anew_tells_nothing_of_the_one_before_and_a_players_own_stay_in_its_log():
    session = opened(ambush())
    for target in ("aiko", "bandit-1"):
        give(session, "gm", "effect", target=target, name="Blessed")
        give(session, "gm", "dispel", target=target, name="Blessed")
    give(session, "gm", "set", target="bandit-1", show="numbers")
    give(session, "gm", "effect", target="bandit-1", name="Blessed")
    assert [("Aiko" in line) for line in log(session, seat("ren")) if "Blessed" in line] == [True, True, False]
    effects = [fact.withheld for fact in View(session).latest_facts() if "effect" in fact.key]
    assert effects == ["nothing", "all", "all", "nothing", "nothing"]


def question_ids(session):
    return [one["question"] for one in seen(session, seat("ren"))["asking"]]


def test_undoing_a_foes_effect_keeps_the_players_question_but_undoing_a_friends_does_not():
    session = opened(ambush())
    for target, after in (("bandit-1", "ren.turn.1"), ("aiko", "ren.turn.2")):
        give(session, "gm", "effect", target=target, name="Possessed")
        give(session, "gm", "undo")
        assert question_ids(session) == [after]


@pytest.mark.parametrize("steps", [[], ["undo", "undo"], ["undo", "redo"], ["undo", "undo", "redo", "redo"]])
@pytest.mark.parametrize(("encounter", "first", "second"), [(ambush, "ren", "aiko"), (brawl, "kael", "lyra")])
def test_a_hidden_foe_who_goes_first_leaves_the_players_question_its_id(encounter, first, second, steps):
    ninja = {"name": "Ninja", "hidden": True, "traits": {"agility": 1}}
    session = opened(encounter(ninja, dice={"ninja": {"initiative": [3]}} if encounter is ambush else {}))
    give(session, first, "end")
    give(session, "gm", "order", fighters=["ninja", second])
    assert seen(session)["turn"] == "ninja"
    with pytest.raises(Refused):
        give(session, second, "end", by=seat(second), question=f"{second}.turn.1")
    give(session, "ninja", "end")
    for step in steps:
        give(session, "gm", step)
    assert [one["question"] for one in seen(session, seat(second))["asking"]] == [f"{second}.turn.1"]
    give(session, second, "end", by=seat(second), question=f"{second}.turn.1")
    give(session, "gm", "undo")
    assert [one["question"] for one in seen(session, seat(second))["asking"]] == [f"{second}.turn.2"]


@pytest.mark.parametrize("seed", range(6))
def test_the_id_of_a_question_that_was_answered_never_comes_back(seed):
    random, answered = Random(seed), set()
    session = opened(ambush({"name": "Ninja", "hidden": True, "count": 2}), seed=seed)
    for _ in range(120):
        asking = session.asking()
        assert answered.isdisjoint(one.id for one in asking)
        step = random.choice(["answer", "answer", "order", "undo", "redo"])
        with suppress(Refused):
            if step == "answer" and asking:
                submit(session, [next_command(session)], question=asking[0].id)
                answered.add(asking[0].id)
            elif step == "order":
                give(session, "gm", "order", fighters=[random.choice(["ninja-1", "ninja-2", "aiko"])])
            elif step != "answer":
                give(session, "gm", step)


@pytest.mark.parametrize(
    ("after", "told"), [(["ninja", "ren", "aiko"], False), (["ren", "aiko", "ninja"], False), (["aiko", "ren"], True)]
)
def test_a_reordering_is_told_only_if_it_shows(after, told):
    session = opened(ambush({"name": "Ninja", "hidden": True}))
    fight = session.state.copy()
    tell_reordered(fight, ["ren", "ninja", "aiko"], after)
    assert bool(View(session, seat("ren")).as_seen(fight.facts)) == told


def test_a_spell_names_the_targets_in_sight():
    view = View(opened(ambush({"name": "Ninja", "hidden": True})), seat("ren"))
    fact = Fact("l5r.fact.spell_lands", "bandit-1", args={"spell": "Fire"}, targets=("ren", "ninja", "aiko"))
    assert Narrator("en", view.names).line(*view.as_seen([fact])) == 'Bandit 1 completes "Fire" on Ren, Aiko.'


def test_a_players_own_part_of_a_secret_tn_stays_in_its_log():
    session = opened(ambush(dice={"ren": {"attack": [50], "damage": [9]}}))
    give(session, "gm", "damage", target="ren", amount=11)
    give(session, "ren", "attack", target="bandit-1", feint=True, increased_damage=1)
    parts = "(Increased Damage +5, Feint +10, Nicked +3)"
    assert log(session, seat("ren"))[-5:-3] == [
        f"Ren attacks Bandit 1: 5k3 (Kenjutsu 2 + Agility 3) → 50 against a secret TN {parts}. Hit.",
        "Feint: +5 damage.",
    ]
    assert f"against a secret TN</span> {parts}" in screen_of(session, seat("ren"), "en")


def test_the_gms_log_says_how_much_of_each_line_the_players_get():
    ninja = {"name": "Ninja", "side": "bandits", "hidden": True, "stance": "attack"}
    hit = {"attack": [40], "damage": [5]}
    session = opened(ambush(ninja, dice={"ninja": {"initiative": [90], **hit}, "ren": hit}))
    give(session, "gm", "set", target="ren", void_points=0, armor="light")
    give(session, "ninja", "attack", target="ren")
    give(session, "ninja", "end")
    give(session, "ren", "attack", target="bandit-1")
    give(session, "gm", "effect", target="bandit-1", name="Possessed")
    latest = [(fact.key.rpartition(".")[2], fact.withheld) for fact in View(session).latest_facts()]
    assert latest[:7][::-1] == [
        *[("hits", "all"), ("damage", "all"), ("wounded", "breakdown")],
        *[("hits", "numbers"), ("damage", "nothing"), ("wounded", "numbers"), ("lasting_effect", "all")],
    ]
    (wounds,) = [line for line in screen_of(session, GM_VIEWER, "en").split("<li") if "Ren takes 2" in line]
    assert "without its breakdown" in wounds and "do not see" not in wounds
    assert "data-withheld" not in screen_of(session, seat("ren"), "en")


def test_a_foe_shows_as_the_gm_chooses():
    session = opened(ambush(dice={"ren": {"attack": [30], "damage": [12]}}))
    give(session, "ren", "attack", target="bandit-1")
    ren = seat("ren")
    assert seen(session, ren)["fighters"]["bandit-1"] == {
        **{"name": "Bandit 1", "side": "bandits", "status": "fighting"},
        **{"stance": "attack", "level": "nicked", "conditions": [], "weapon": "yari", "off_hand": None},
    }
    assert {(roll["who"], roll["tn"]) for roll in seen(session, ren)["rolls"]} == {("ren", None), ("aiko", None)}
    give(session, "gm", "set", target="bandit-1", show="name")
    assert "level" not in seen(session, ren)["fighters"]["bandit-1"]
    assert "l5r.fact.level" not in [fact.key for fact in View(session, ren).facts()]
    give(session, "gm", "set", target="bandit-1", show="numbers")
    assert seen(session, ren)["fighters"]["bandit-1"]["wounds"] == 12
    assert seen(session, ren)["rolls"][-2]["tn"] == 15


def test_naming_a_hidden_fighter_is_refused_like_naming_nobody():
    refusals = []
    for encounter in (ambush(), ambush({"name": "Ninja", "side": "bandits", "hidden": True})):
        with pytest.raises(Refused) as refusal:
            give(opened(encounter), "ren", "attack", target="ninja", by=seat("ren"))
        refusals.append((type(refusal.value), refusal.value.message, refusal.value.forceable))
    assert refusals[0] == refusals[1]


def test_a_hidden_attacker_is_not_named_and_what_it_did_unseen_stays_unseen():
    session = opened(
        brawl({"name": "Ninja", "side": "shadows", "hidden": True, "traits": {"agility": 9, "strength": 9}})
    )
    give(session, "ninja", "attack", target="kael")
    assert "inja" not in received(session, "kael")
    give(session, "kael", "react", by=seat("kael"), **{"with": "none"})
    assert seen(session, seat("kael"))["fighters"]["kael"]["health"] < 40
    assert "inja" not in received(session, "kael") and "shadows" not in received(session, "kael")
    give(session, "gm", "set", target="ninja", hidden=False)
    assert [fact.key for fact in View(session, seat("kael")).facts() if fact.who == "ninja"] == ["common.fact.revealed"]


def test_removing_one_who_never_arrived_does_not_bring_it_to_light():
    session = opened(ambush({"name": "Oni", "side": "bandits", "arrives": 3}))
    before = received(session, "ren")
    give(session, "gm", "remove", target="oni")
    assert received(session, "ren") == before


@pytest.mark.parametrize("more", [{}, {"count": 3}, {"stance": "full_defense"}, {"arrives": 5}])
@pytest.mark.parametrize("rules", PLAYERS)
def test_one_who_slips_in_mid_fight_disturbs_no_player(rules, more):
    session, who = (
        opened(ENCOUNTERS[rules](dice={"ren": {"initiative": [500]}} if rules == "l5r" else {})),
        PLAYERS[rules],
    )
    before = received(session, who)
    keys = {key: value for key, value in more.items() if rules == "l5r" or key != "stance"}
    give(session, "gm", "add", fighter={"name": "Ninja", "hidden": True, "traits": {"agility": 1}, **keys})
    assert received(session, who) == before


def test_a_hidden_fighters_own_id_leaves_no_gap_in_a_group():
    session = opened(ambush({"name": "Spy", "id": "bandit-2", "hidden": True}))
    names = [fighter["name"] for fighter in seen(session, seat("ren"))["fighters"].values()]
    assert names == ["Ren", "Aiko", "Bandit 1", "Bandit 2", "Bandit 3"]
