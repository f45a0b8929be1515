"""What works, and does nothing to its target, says so to those who could have seen it work."""

import pytest

from escarmouche.text.narration import Narrator
from escarmouche.visibility.views import View
from tests.tables import ambush, brawl, give, opened, seat

SHUGENJA = {"name": "Kuni", "side": "samurai", "player": True, "traits": {"stamina": 3, "willpower": 3}}
WASTED = '"Jade Strike" has no effect on Bandit 1.'
ONI = {"name": "Oni", "side": "bandits", "tags": ["tainted"]}


def casting(spell, *targets, **own):
    dice = {"kuni": {"initiative": [90], "spell": [60]}}
    session = opened(ambush(SHUGENJA | {"spells": [spell], **own}, ONI, dice=dice))
    give(session, "kuni", "cast", spell=spell, target=list(targets))
    return session


def log(session, *viewer, language="en"):
    view = View(session, *viewer)
    return [" ".join(line.split()) for line in map(Narrator(language, view.names).line, view.facts())]


def is_told(session, *viewer):
    return any("has no effect" in line for line in log(session, *viewer))


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", WASTED), ("fr", "« Frappe de jade » reste sans effet sur Bandit 1.")],
)
def test_jade_strike_on_the_untainted_says_so_to_everyone_and_gives_no_reason(language, line):
    session = casting("jade_strike", "bandit-1")
    assert log(session, language=language)[-1] == log(session, seat("ren"), language=language)[-1] == line


def test_only_the_targets_that_it_passes_over_are_named():
    lines = log(casting("jade_strike", "bandit-1", "oni"))
    assert [line for line in lines if "no effect" in line] == [WASTED]


def test_a_hidden_casters_wasted_spell_is_told_to_no_player():
    session = casting("jade_strike", "ren", side="bandits", player=False, hidden=True)
    assert [is_told(session, *viewer) for viewer in ((), (seat("ren"),))] == [True, False]


def test_an_effect_that_would_have_been_a_foes_secret_is_not_said_to_fail():
    outcome = {"do": "effect", "who": "other", "when": "other.wounds > 0", "rules": [{"to": "armor_tn", "add": -5}]}
    curse = {"name": "Curse", "spell": {"ring": "earth", "target": "foe", "then": [outcome]}}
    session = casting("Curse", "oni", spells=[], own_abilities=[curse])
    assert (is_told(session), is_told(session, seat("kuni"))) == (True, False)


def ability(when):
    outcome = {"do": "wound", "who": "other", "amount": 3, "when": when}
    return {"name": "Hex", "use": {"action": "simple", "target": "foe", "then": [outcome]}}


@pytest.mark.parametrize(("side", "target", "told"), [("samurai", "bandit-1", True), ("bandits", "ren", False)])
def test_an_l5r_ability_is_as_secret_when_it_is_wasted(side, target, told):
    witch = {"name": "Witch", "side": side, "own_abilities": [ability("other.tag is tainted")]}
    session = opened(ambush(witch, dice={"witch": {"initiative": [90]}}))
    give(session, "witch", "use", ability="Hex", target=target)
    assert (is_told(session), is_told(session, seat("ren"))) == (True, told)


def test_a_shido_ability_is_seen_to_be_wasted():
    witch = {"name": "Witch", "side": "foes", "traits": {"agility": 6}, "own_abilities": [ability("other.health < 5")]}
    session = opened(brawl(witch))
    give(session, "witch", "use", ability="Hex", target="kael")
    assert log(session, seat("kael"))[-1] == '"Hex" has no effect on Kael.'
