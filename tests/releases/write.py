"""Writes the fixtures of today's format, unless it is released: `python -m tests.releases.write`."""

import json
import shutil
import sys
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from escarmouche.campaign.fights import file_under
from escarmouche.campaign.proposals import propose
from escarmouche.campaign.rest import rest
from escarmouche.campaign.updates import add_imported, apply_update
from escarmouche.exports.bundle import fight_file
from escarmouche.exports.posts import draft_post, mark_copied
from escarmouche.library import prepared
from escarmouche.library.campaigns import campaigns, first_campaign, new_campaign
from escarmouche.library.characters import characters, delete_character, save_character
from escarmouche.library.house_rules import remember_options
from escarmouche.messages import Refused
from escarmouche.play import orders
from escarmouche.play.scripts import open_at_table
from escarmouche.play.seats import add_seat, seat_new_players, seats_of
from escarmouche.play.session import Session
from escarmouche.play.viewers import ONLOOKER
from escarmouche.reader.encounter import encounter_data, plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.service import Tables
from escarmouche.storage.formats import row_version
from escarmouche.storage.store import Store
from tests import playing
from tests.storage.snapshot import RELEASED
from tests.tables import ambush, asked, brawl, give, queue, seat, seen

MOST_COMMANDS = 14
FIGHT_FIELDS = ("guards", "ground", "delaying", "typed", "combos", "gm_order", "duel")
FIGHTER_FIELDS = (
    "effects",
    "conditions",
    "failed_recoveries",
    "casting",
    "evasion",
    "center_ready",
    "boosts",
    "uses",
    "notes",
    "grappling",
    "sustained",
)


def at_table(store, data, title, seed=1):
    session = open_at_table(read_encounter(data | {"title": title}), seed, store=store, auto_end=False)
    seat_new_players(session)
    return session


def in_stance(store, data, title):
    session = at_table(store, data, title)
    while (question := asked(session)[0])[1] == "stance":
        give(session, question[0], "stance", stance="attack")
    return session


def staged(store):
    """What only a table has: requests, plans, standing orders, posts and seats."""
    session = in_stance(store, ambush({"name": "Ombre", "side": "bandits", "hidden": True}), "l5r-consent")
    give(session, "ren", "void", by=seat("ren"), use="swap", target="aiko")
    assert ("aiko", "consent") in asked(session)
    add_seat(session, [])
    add_seat(session, ["ren", "aiko"])
    yield session

    session = in_stance(store, ambush(), "l5r-ruling")
    give(session, "ren", "skill", by=seat("ren"), skill="athletics", trait="agility")
    assert ("gm", "ruling") in asked(session)
    queue(session, {"who": "aiko", "do": "attack", "target": "bandit-2"}, by=seat("aiko"))
    orders.leave_standing_orders(session, "aiko", {"void_above": 12, "boosts": "never"}, seat("aiko"))
    yield session

    dice = {"bandit-1": {"attack": [40], "damage": [9]}, "bandit-2": {"attack": [40], "damage": [8]}}
    session = in_stance(store, ambush(dice=dice), "l5r-group-order")
    give(session, "ren", "guard", target="aiko")
    give(session, "ren", "end")
    give(session, "aiko", "end")
    mark_copied(session, draft_post(session, "en"))
    session.amend(player_odds=True, auto_end=True)
    queue(session, *({"who": f"bandit-{n}", "do": "attack", "target": "ren"} for n in (1, 2, 3)), together=True)
    assert asked(session) == [("ren", "void_wounds")]
    assert session.table_state.plans["bandit-3"].batch
    yield session

    spell = {"name": "Tempête", "ring": "fire", "mastery": 3, "damage": "3k3"}
    mage = {"name": "Kaede", "side": "samurai", "player": True, "rank": 3, "spells": [spell]}
    session = in_stance(store, ambush(mage, dice={"kaede": {"initiative": [45], "spell": [40]}}), "l5r-long-casting")
    give(session, "gm", "effect", target="ren", name="Bénédiction", rounds=3, modifiers=[{"to": "armor_tn", "add": 5}])
    give(session, "gm", "condition", target="bandit-1", add="dazed")
    give(session, "gm", "roll", dice="3k2", text="Ronde de nuit", secret=True)
    give(session, "kaede", "cast", spell="Tempête", target="bandit-3")
    while asked(session)[0][1] != "turn":
        give(session, asked(session)[0][0], "decline")
    assert session.state.fighters["kaede"].casting
    give(session, "kaede", "end")
    give(session, "ren", "drop")
    give(session, "ren", "end")
    give(session, "aiko", "delay")
    give(session, "gm", "damage", target="aiko", amount=7)
    give(session, "gm", "undo")
    give(session, "gm", "undo")
    yield session

    dice = {"ren": {"attack": [60], "damage": [5], "contest": [50]}, "bandit-1": {"contest": [3]}}
    data = ambush(dice=dice)
    data["fighters"][2] |= {"weapons": ["bo"]}
    session = in_stance(store, data, "l5r-break")
    give(session, "ren", "attack", target="bandit-1", disarm=True)
    while asked(session) != [("gm", "break")]:
        give(session, asked(session)[0][0], "decline")
    yield session

    data = ambush(dice={"ren": {"attack": [60], "damage": [5]}})
    data["fighters"][0] |= {"void": 5, "skills": {"kenjutsu": 6}}
    session = in_stance(store, data, "l5r-second-attack")
    give(session, "ren", "attack", target="bandit-1", extra_attack=True)
    while asked(session) != [("ren", "second_attack")]:
        give(session, asked(session)[0][0], "decline")
    yield session

    dice = {"kaede": {"initiative": [45], "spell": [40]}}
    session = in_stance(store, ambush(mage, dice=dice), "l5r-concentration")
    give(session, "kaede", "cast", spell="Tempête", target="bandit-3")
    while asked(session)[0][1] != "turn":
        give(session, asked(session)[0][0], "decline")
    give(session, "gm", "set", target="kaede", real_dice=True)
    give(session, "gm", "damage", target="kaede", amount=3)
    while asked(session) != [("kaede", "roll")]:
        give(session, asked(session)[0][0], "decline")
    yield session

    session = in_stance(store, ambush(mage | {"spells": [spell | {"mastery": 1}]}, dice=dice), "l5r-spell-on-two")
    give(session, "kaede", "cast", spell="Tempête", target=["ren", "aiko"])
    while asked(session) != [("ren", "void_wounds")]:
        give(session, asked(session)[0][0], "decline")
    yield session

    data = brawl()
    data["fighters"][0] |= {"real_dice": True}
    session = at_table(store, data, "shido-opposed-check")
    give(session, "kael", "act", text="Pousser", trait="strength", target="guard", against="endurance")
    assert asked(session) == [("kael", "roll")]
    yield session

    session = at_table(store, data, "shido-new-round")
    give(session, "gm", "effect", target="guard", name="Hâte", rounds=3, bonus={"strength": 1})
    give(session, "gm", "add", fighter={**data["fighters"][0], "name": "Soren", "arrives": 2})
    while asked(session)[0][1] == "turn":
        give(session, asked(session)[0][0], "end")
    yield session

    session = at_table(store, brawl(), "shido-consent")
    give(session, "kael", "combo", by=seat("kael"), partner="lyra")
    assert ("lyra", "consent") in asked(session)
    yield session

    session = at_table(store, brawl(), "shido-ruling")
    queue(session, {"who": "lyra", "do": "attack", "target": "guard"}, by=seat("lyra"))
    give(session, "kael", "act", by=seat("kael"), text="Couper la corde", trait="agility")
    assert ("gm", "ruling") in asked(session)
    yield session

    session = at_table(store, brawl(), "shido-combo")
    orders.leave_standing_orders(session, "lyra", {"react": "dodge"}, seat("lyra"))
    give(session, "gm", "effect", target="guard", name="Entravé", rounds=2, bonus={"strength": -1}, no_dodge=True)
    give(session, "kael", "combo", partner="lyra")
    mark_copied(session, draft_post(session, "en"))
    give(session, "lyra", "attack", target="guard")
    assert asked(session) == [("guard", "react")]
    give(session, "guard", "react", **{"with": "endure"})
    give(session, "gm", "undo")
    yield session

    session = at_table(store, brawl(), "shido-notice")
    give(session, "kael", "act", by=seat("kael"), text="Couper la corde", trait="agility")
    give(session, "gm", "decline")
    queue(session, {"who": "lyra", "do": "attack", "target": "guard"}, by=seat("lyra"))
    give(session, "gm", "damage", target="guard", amount=3)
    mark_copied(session, draft_post(session, "fr"))
    give(session, "gm", "undo")
    mark_copied(session, draft_post(session, "fr"))
    assert session.table_state.notices and session.table_state.for_redo and session.table_state.posts[-1].taken_back
    yield session

    session = at_table(store, brawl(), "shido-finished")
    orders.play_to_the_end(session)
    give(session, "gm", "finish", winner="heroes")
    yield session


def features(session):
    fight = session.state
    found = {f"step {step.__struct_config__.tag}" for step in fight.agenda}
    found |= {f"question {one.question.kind}" for one in session.asking()}
    found |= {name for name in FIGHT_FIELDS if getattr(fight, name, None)}
    found |= {name for name in FIGHTER_FIELDS for one in fight.fighters.values() if getattr(one, name, None)}
    return {f"{session.rules.name} {feature}" for feature in found}


def random_play(store, rules, seed):
    """Yields the session at its start and after each try. Real dice make it stop at every roll."""
    random = Random(f"{rules} {seed}")
    data = playing.random_encounter(rules, random)
    data["fighters"] = [one | {"real_dice": True, "prompts": True} for one in data["fighters"][:3]]
    session = at_table(store, data, f"{rules}-random-{seed}", seed)
    for _ in range(MOST_COMMANDS):
        yield session
        if session.state.over:
            return
        try:
            orders.submit(session, [playing.next_command(session, random, 0.1)])
        except Refused:
            continue


def found_by_chance(store, covered):
    """A few random fights, each paused where it shows the most that no other does."""
    moments = {
        (rules, seed, tries): features(session)
        for rules, seeds in (("l5r", 300), ("shido", 60))
        for seed in range(seeds)
        for tries, session in enumerate(random_play(Store(), rules, seed))
    }
    while True:
        rules, seed, tries = best = max(moments, key=lambda key: (len(moments[key] - covered), -key[2]))
        if not moments[best] - covered:
            return
        covered |= moments[best]
        session = next(one for count, one in enumerate(random_play(store, rules, seed)) if count == tries)
        session.amend(title=f"{session.head.title}-{tries}")
        yield session


def shown(session, *viewer):
    report = seen(session, *viewer)
    for question in report["asking"]:
        del question["text"]
    return report


def what_it_shows(session):
    now = {
        "id": session.id,
        "position": session.head.position,
        "undone": session.undone,
        "holds": sorted(features(session)),
        "report": shown(session),
        "known_to_players": list(shown(session, ONLOOKER)["fighters"]),
        "seats": {one.token: one.viewer.fighters for one in seats_of(session)},
        "desk": plain_data(session.table_state),
    }
    last, history = session.head.position + session.undone, []
    for position in range(1, last + 1):
        past = Session(session.journal.store, session.id)
        past.head, past.state = past.head._replace(position=position), past.journal.state(past.rules, position)
        past.asking = list
        report = seen(past)
        del report["asking"], report["refused"]
        history.append(report | {"rolls": len(report["rolls"])})
    return now | {"history": history}


def fill_the_shelf(store):
    """Each prepared fight follows a character, who then changes in the library."""
    for rules, options in (("l5r", {"full_defense": "half"}), ("shido", {"counter_damage": True})):
        system = first_campaign(RULESETS[rules])
        remember_options(store, system, msgspec.convert(options, system.rules.options), options)
        hero, friend, foe = read_encounter(ambush() if rules == "l5r" else brawl()).fighters
        fight = prepared.new_prepared(store, system)
        fight.title, fight.gap = f"Demain ({rules})", 8.0 if rules == "l5r" else None
        id = save_character(store, system, hero)
        save_character(store, system, friend)
        fight.add(hero, id, hero)
        fight.add(foe)
        prepared.save_prepared(store, fight)
        save_character(store, system, replace(hero, notes="A pris du galon."), id)
    fights = [prepared.load_prepared(store, one.id) for one, _ in prepared.prepared_fights(store)]
    return {
        "library": [{"id": one.id, "rules": one.rules.name, **plain_data(one.sheet)} for one in characters(store)],
        "prepared": {one.id: encounter_data(prepared.encounter_of(one)) for one in fights},
        "options": {
            name: prepared.new_prepared(store, one).setting_data["options"] for name, one in campaigns(store).items()
        },
    }


def play_a_campaign(store):
    """A row of each kind: a fight carried over, a rest, a new rank, a sheet that waits, and a deleted character."""
    tables, rules = Tables(store, seed=1), RULESETS["l5r"]
    campaign = new_campaign(store, rules, "La cour d'hiver")
    sheets = read_encounter(ambush()).fighters
    hero, friend, _ = add_imported(store, [(campaign, sheet) for sheet in sheets])
    apply_update(store, hero, replace(hero.sheet, rank=2), {})
    fighters = (replace(sheets[0], saved_id=hero.id), sheets[2])
    table = tables.table(tables.start(replace(read_encounter(ambush()), fighters=fighters), campaign=campaign))
    table.submit([{"who": "gm", "do": "damage", "target": "ren", "amount": 20}, {"who": "gm", "do": "finish"}])
    table.carry_over.apply()
    rest(store, campaign, [hero.id], rules.resting.amounts(), "night")
    propose(store, hero, replace(hero.sheet, rank=3), ["Non lu : 22 ans."])
    delete_character(store, friend.id)
    tables.delete(table.id)  # The tests know each fight by its files.
    with store.writing() as db:
        db.execute("UPDATE players SET token = 'the-token-of-' || rowid")


def main():
    if row_version() in RELEASED:
        sys.exit(f"Format {row_version()} is released, and its files are never written again.")
    folder = Path(__file__).with_name(f"format-{row_version()}")
    shutil.rmtree(folder, ignore_errors=True)
    store = Store(folder)
    store.remember("gm_token", f"the-gm-token-of-{folder.name}")
    sessions = list(staged(store))
    covered = set().union(*map(features, sessions))
    sessions += found_by_chance(store, covered)
    (folder / "fights").mkdir()
    for session in sessions:
        file_under(store, session.id, first_campaign(session.rules))
        (folder / "fights" / f"{session.head.title}.escarmouche.json").write_bytes(fight_file(session))
        text = json.dumps(what_it_shows(session), ensure_ascii=False)
        (folder / "fights" / f"{session.head.title}.shown.json").write_text(text + "\n", encoding="utf-8")
    play_a_campaign(store)
    text = json.dumps(fill_the_shelf(store), ensure_ascii=False, indent=1)
    (folder / "shelf.shown.json").write_text(text + "\n", encoding="utf-8")
    store.close()
    steps = {f"{name} step {step.__struct_config__.tag}" for name, one in RULESETS.items() for step in one.steps}
    # Some steps run as soon as they are laid, so no stored state holds them.
    print("Never found waiting on an agenda:", sorted(steps - covered))


if __name__ == "__main__":
    main()
