"""In random fights, nothing that a player gets names a foe's ability or a hidden fighter."""

import os
import re
from random import Random

import pytest

from escarmouche.messages import say
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from tests.playing import RULES, legal_command, random_fighter, random_powers
from tests.shido_abilities import random_ability
from tests.tables import seat
from tests.web.sessions import table_of
from tests.web.test_secrets import received

SEEDS = int(os.environ.get("ESCARMOUCHE_SEEDS", "2"))
PLAYER = "hero"
# It goes last: a turn taken before the player's would end the start of the round.
FEARSOME = {"tags": ["tainted", "creature"], "fear": 4, "modifiers": [{"to": "initiative", "add": -90}]}
HOME_MADE = (
    {"rules": [{"to": ["other.attack", "other.damage"], "add": "-1k0"}, {"to": ["armor_tn", "reduction"], "add": 2}]},
    {"rules": [{"to": ["other.tn", "other.armor_tn", "other.reduction", "other.raise_cap"], "add": 1}]},
    {"rules": [{"event": "is_hit", "then": [{"do": "wound", "who": "other", "amount": 1}]}]},
    {
        "rules": [
            {"forbid": ["other.attack", "other.cast"], "when": "other.wounds > 9"},
            {"ignore": "other.stance_bonus"},
        ]
    },
    {"tick": {"rolls": "attack", "rules": [{"to": ["attack", "damage"], "add": "1k1"}]}},
    {"use": {"action": "free", "target": "foe", "then": [{"do": "wound", "who": "other", "amount": "1k1"}]}},
)


def powers(rules, random, name):
    if rules == "l5r":
        own = [one | {"name": f"{name} {number}"} for number, one in enumerate(HOME_MADE) if random.random() < 0.4]
        return random_powers(random) | {"own_abilities": own}
    own = [random_ability(random, f"{name} {number}") for number in range(6)]
    # One that is ticked, used or asked is seen, as a technique is.
    return {"own_abilities": [one for one in own if name == "Gift" or not one.keys() & {"tick", "use", "ask"}]}


def fighter(rules, random, id, abilities, **keys):
    sheet = random_fighter(rules, random)
    for key in ("hidden", "arrives", "count", "player", "show", "wounds", "damage"):
        sheet.pop(key, None)
    return sheet | powers(rules, random, abilities) | {"id": id, "name": id.title()} | keys


def encounter(rules, random):
    fighters = [
        fighter(rules, random, PLAYER, "Gift", side="heroes", player=True),
        fighter(rules, random, "foe", "Telltale", side="foes", show="health"),
        fighter(rules, random, "lurker", "Shadow", side=random.choice(("foes", "foes", "heroes")), hidden=True),
    ]
    if rules == "l5r" and random.random() < 0.5:
        fighters = [one | {"at": [place, 0]} for place, one in enumerate(fighters)]
    return {"rules": rules, "fighters": fighters}


def names(fighter):
    """Of its abilities. A single word, such as "large", could stand for anything."""
    owned = getattr(fighter.sheet, "powers", {}).values()
    entries = [one.entry for one in owned] or fighter.sheet.own_abilities
    found = {word for entry in entries for word in (entry.key, Translator("en")(entry.title))}
    return {word for word in found if " " in word or "_" in word} - {"Taint Rank"}  # Formulas name it too.


def found(words, text):
    patterns = (rf".{{0,150}}\b{re.escape(word)}\b.{{0,50}}" for word in words if word in text)
    return [hit[0] for pattern in patterns if (hit := re.search(pattern, text))]


def at_a_glance(table, since):
    view = table.view()
    offers = view.offers(PLAYER)
    rolls = [table.forecast(offer.command).rolls for offer in offers if not offer.refusal]
    cards = [view.card(who) for who in view.names]
    return repr((view.asking, offers, rolls, cards, view.blank_forms(PLAYER), view.facts(since), view.scene))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULES)
def test_a_player_is_told_of_no_foes_ability_and_of_no_hidden_fighter(rules, seed):
    random = Random(f"secrets {rules} {seed}")
    session = open_at_table(read_encounter(encounter(rules, random)), seed, store=Store())
    hero, *others = session.state.fighters.values()
    words = {"lurker", "Lurker", *(word for one in others for word in names(one))} - names(hero)
    for _ in range(40):
        if session.state.over:
            break
        since = session.head.position
        submit(session, [legal_command(session, random)])
        # A fighter knows what it is under, whoever laid it.
        facts = [fact for record in session.records[since:] for fact in record.facts if fact.who == PLAYER]
        borne = {fact.args["name"] for fact in facts if fact.key.endswith((".under", ".effect", ".suffers"))}
        borne |= {effect.name for effect in session.state.fighters[PLAYER].effects}
        words -= borne | {name.lower() for name in borne} | {Translator("en")(named(name)) for name in borne}
        assert not found(words, at_a_glance(table_of(session, seat(PLAYER)), since))
    assert not found(words, received(session, PLAYER))


def named(ability):
    return say("powers.named", ability=ability)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULES)
def test_a_hidden_fighter_changes_nothing_that_a_players_abilities_show(rules, seed):
    random = Random(f"twins {rules} {seed}")
    data = encounter(rules, random)
    hero, foe, lurker = data["fighters"]
    still = {key: lurker[key] for key in ("id", "name", "side", "hidden", "at") if key in lurker}
    still |= FEARSOME if rules == "l5r" else {"traits": {"agility": 3}}
    plain, twin = (
        open_at_table(read_encounter(data | {"fighters": [hero, foe, *more]}), seed, store=Store())
        for more in ([], [still])
    )
    for _ in range(25):
        while not twin.state.over and (asked := twin.asking()[0].question).who == "lurker":
            submit(twin, [asked.default or read_command(twin.rules, {"who": "lurker", "do": "end"})])
        # An area may strike it, and the fight is not won while it stands.
        if plain.state.over or twin.state.fighters["lurker"].effects:
            break
        assert at_a_glance(table_of(twin, seat(PLAYER)), 0) == at_a_glance(table_of(plain, seat(PLAYER)), 0)
        command = legal_command(plain, random)
        for session in (plain, twin):
            submit(session, [command])
