"""The abilities that docs/shido.md gives as examples: played, weighed by the odds, and used by the tactics."""

import re
from pathlib import Path

import msgspec
import pytest
import yaml

from escarmouche.abilities.entries import Entry
from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds
from escarmouche.analysis.simulation import simulate
from escarmouche.engine.outcomes import begun, next_roll
from escarmouche.rulesets.shido.descriptions import about_ability
from escarmouche.rulesets.shido.vocabulary import VOCABULARY
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import Narrator
from escarmouche.visibility.views import View
from tests.abilities.test_describing import ENGLISH, RAW
from tests.analysis.helpers import command, red_to_act, unopened
from tests.analysis.test_shido_powers import FOE, MAGE, TOUGH, figures, played_for_every_die
from tests.rules.runner import played, report_of

MANUAL = (Path(__file__).parents[2] / "docs" / "shido.md").read_text(encoding="utf-8").partition("## Your own")[2]
EXAMPLES = {one["name"]: one for one in yaml.safe_load(re.search(r"(?s)```yaml(.*?)```", MANUAL)[1])["own_abilities"]}
STRIKES = [{"who": "me", "do": "attack", "target": "foe"}, {"who": "foe", "do": "react", "with": "none"}]
IS_STRUCK = [{"who": "me", "do": "end"}, {"who": "foe", "do": "attack", "target": "me"}]
STANDS = {"who": "me", "do": "react", "with": "none"}
# Every die is a 10. The mage has 15 of its 30 health; its blow is 12 − 3, and the foe's 18 − 2.
PLAYED = {
    "Dos au mur": (STRIKES, (15, 12, 68), "Dos au mur +3"),
    "Épines": ([*IS_STRUCK, STANDS], (0, 12, 78), 'Me: "Épines" takes effect'),
    "Lame avide": ([STRIKES[0] | {"use": ["lame avide"]}, STRIKES[1]], (22, 11, 66), "Lame avide +5"),
    "Pas de brume": ([*IS_STRUCK, STANDS | {"with": "dodge", "use": "Pas de brume"}], (15, 10, 80), "Pas de brume +5"),
    "Marque du chasseur": (
        [
            {"who": "me", "do": "use", "ability": "Marque du chasseur", "target": "foe"},
            {"who": "foe", "do": "end"},
            *STRIKES,
        ],
        (15, 12, 67),
        "Marque du chasseur +4",
    ),
    "Écorce": ([*IS_STRUCK, {"who": "me", "do": "accept"}, STANDS], (7, 10, 80), "Écorce −8"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_does_what_it_says_and_is_named_in_the_log(name):
    script, numbers, line = PLAYED[name]
    fighters = [MAGE | {"name": "Me", "damage": 15, "own_abilities": [EXAMPLES[name]]}, TOUGH | {"name": "Foe"}]
    dice = {"me": {"attack": [10], "defense": [10]}, "foe": {"attack": [10]}}
    session = played({"rules": "shido", "fighters": fighters, "script": script, "dice": dice})
    report, view = report_of(session), View(session)
    me, foe = report["fighters"].values()
    assert (report["refused"], (me["health"], me["reserve"], foe["health"])) == (None, numbers)
    assert any(line in Narrator("en", view.names).line(fact) for fact in view.facts())


def test_every_word_is_in_the_manual():
    words = {*VOCABULARY.terms, *VOCABULARY.stats, *VOCABULARY.actions, *VOCABULARY.ignorable, *VOCABULARY.events}
    quoted = set(re.findall(r"`(\w+)(?: is)?`", MANUAL))
    assert {*words, *VOCABULARY.outcomes} - quoted == {
        *MAGE["traits"],
        "mental",
        "precision",
        "presence",
        "known_as",
        "self",
    } - quoted


def told(entry, language="fr"):
    return Translator(language)(about_ability(msgspec.convert({"name": "X", **entry}, Entry))).replace("\u00a0", " ")


def test_every_word_is_worded_in_a_description():
    rules = [{"to": stat, "add": 1} for stat in VOCABULARY.stats]
    rules += [{"forbid": word} for word in VOCABULARY.actions] + [{"ignore": word} for word in VOCABULARY.ignorable]
    rules += [{"event": name, "then": [{"do": "heal", "amount": "amount"}]} for name in VOCABULARY.events]
    rules += [{"event": "hit", "then": [{"do": do, "what": "thrown"}]} for do in VOCABULARY.outcomes]
    for name, term in VOCABULARY.terms.items():
        tests = [f"{name} > 1"] if term.words is None else [f"{name} is {word}" for word in term.words]
        rules += [{"to": "damage", "add": 1, "when": who + test} for test in tests for who in ("", "other.")]
    texts = [*(told({"rules": [rule]}) for rule in rules), *map(told, EXAMPLES.values())]
    assert [text for text in texts if RAW.search(text) or ENGLISH.search(text.lower()) or "round" in text] == []


ELEMENTS = {
    "a bonus to the roll": ({"rules": [{"to": "attack", "add": 3, "when": "other.health < 20"}]}, None),
    "a penalty on the defence": ({"rules": [{"to": "other.defense", "add": -4}]}, None),
    "more damage": ({"tick": {"rules": [{"to": "damage", "times": 1.5}]}}, None),
    "a reaction barred": ({"tick": {"rules": [{"forbid": "other.counter"}]}}, None),
    "a wound after a hit": (
        {"rules": [{"event": "hit", "then": [{"do": "wound", "who": "other", "amount": "amount / 3"}]}]},
        None,
    ),
    "a wound before the roll": ({"tick": {"then": [{"do": "wound", "who": "other", "amount": 2}]}}, None),
    "less damage taken": (None, {"rules": [{"to": "damage_taken", "at_most": 9}]}),
    "a shield raised": (None, {"rules": [{"event": "attacked", "then": [{"do": "soak", "amount": 4}]}]}),
}


@pytest.mark.parametrize("kind", ELEMENTS)
def test_exact_odds_are_those_of_the_attack_played_with_every_die(kind):
    own, theirs = ([{"name": "Art", **entry}] if entry else [] for entry in ELEMENTS[kind])
    rules, fight = red_to_act("shido", [MAGE | {"own_abilities": own}], [FOE | {"own_abilities": theirs}])
    attack = command(rules, "attack", target="blue-1", use=["Art"] * bool(own and "tick" in own[0]))
    odds, declared = action_odds(rules, fight, attack), begun(rules, fight, attack)
    next_roll(rules, declared)
    expected = played_for_every_die(rules, begun(rules, declared, odds.against), 2, ["blue-1"])
    expected["mean_damage"] += declared.fighters["blue-1"].damage
    assert figures(odds) == pytest.approx(expected)
    assert figures(odds) != figures(
        action_odds(*red_to_act("shido", [MAGE], [FOE]), command(rules, "attack", target="blue-1"))
    )


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
@pytest.mark.parametrize("name", ["Lame avide", "Pas de brume", "Écorce"])
def test_both_tactics_use_an_example(tactic, name):
    hero = MAGE | {"tactics": tactic, "own_abilities": [EXAMPLES[name]]}
    result = simulate(*unopened("shido", [hero], [FOE | {"health": 30}]), 15, seed=1, jobs=1)
    assert "analysis.unmodelled.unused" not in [note.key for note in result.unmodelled]


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_a_use_that_pays_is_made_and_one_that_hurts_is_named_as_unused(tactic):
    def bolt(name, who):
        then = [{"do": "wound", "who": who, "amount": 12}]
        target = "foe" if who == "other" else None
        return {"name": name, "use": {"action": "simple", "price": 2, "target": target, "then": then}}

    hero = MAGE | {"tactics": tactic, "own_abilities": [bolt("Bolt", "other"), bolt("Backfire", "self")]}
    result = simulate(*unopened("shido", [hero], [TOUGH]), 5, seed=1, jobs=1)
    assert result.unmodelled[-1].args["names"] == ["Backfire"]


def test_advice_weighs_ticks_and_uses():
    rules, fight = red_to_act("shido", [MAGE | {"damage": 10, "own_abilities": list(EXAMPLES.values())}], [TOUGH])
    labels = [Translator("en")(one.label) for one in advise(rules, fight, limit=20)]
    assert labels[0].endswith("and Lame avide")
    assert "Use Marque du chasseur on Blue 1" in labels


def test_the_simulator_plays_what_a_reaction_sets_off_before_it_asks_the_next_target():
    spite = {"name": "Spite", "tick": {"rolls": "react", "then": [{"do": "wound", "who": "other", "amount": 5}]}}
    gust = MAGE | {"techniques": [{"name": "Gust", "cost": 0, "targets": "foes"}]}
    result = simulate(*unopened("shido", [gust], [TOUGH | {"count": 3, "own_abilities": [spite]}]), 3, seed=1, jobs=1)
    assert result.sides["blue"].wins.share == 1
    assert "analysis.unmodelled.unused" not in [note.key for note in result.unmodelled]
