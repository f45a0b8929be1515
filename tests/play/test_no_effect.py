"""What works, and does nothing to its target, says so to those who could have seen it work."""

import pytest

from escarmouche.text.narration import Narrator
from escarmouche.visibility.views import View
from tests.tables import ambush, give, opened, seat

SHUGENJA = {"name": "Kuni", "side": "samurai", "player": True, "traits": {"stamina": 3, "willpower": 3}}
ONI = {"name": "Oni", "side": "bandits", "tags": ["tainted"]}


def casting(spell, *targets, **own):
    dice = {"kuni": {"initiative": [90], "spell": [60]}}
    session = opened(ambush(SHUGENJA | {"spells": [spell], **own}, ONI, dice=dice))
    give(session, "kuni", "cast", spell=spell, target=list(targets))
    return session


def log(session, *viewer, language="en"):
    view = View(session, *viewer)
    return list(map(Narrator(language, view.names).line, view.facts()))


@pytest.mark.parametrize(
    ("language", "line"), [("en", "Bandit 1 takes no wound."), ("fr", "Bandit 1 ne subit aucune blessure.")]
)
def test_jade_strike_on_the_untainted_says_so_to_everyone_and_gives_no_reason(language, line):
    session = casting("jade_strike", "bandit-1")
    assert log(session, language=language)[-1] == log(session, seat("ren"), language=language)[-1] == line


def test_only_the_targets_that_it_passes_over_are_named():
    lines = log(casting("jade_strike", "bandit-1", "oni"))
    assert [line for line in lines if "no wound" in line] == ["Bandit 1 takes no wound."]


def test_a_hidden_casters_wasted_spell_is_told_to_no_player():
    session = casting("jade_strike", "ren", side="bandits", player=False, hidden=True)
    assert ["Ren takes no wound." in log(session, *viewer) for viewer in ((), (seat("ren"),))] == [True, False]
