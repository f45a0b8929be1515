"""What a Shīdo turn opens on."""

import pytest

from escarmouche.cli.terminal.choices import turn_entries
from escarmouche.cli.terminal.screen import Screen
from escarmouche.service import View
from escarmouche.text.catalogue import Translator
from escarmouche.web.fight.forms import forms_for
from tests.tables import brawl, give, opened, seat

FROST = {"name": "Frost", "cost": 2, "bonus": 1}
HAIL = {"name": "Hail", "cost": 3, "bonus": 2, "targets": "foes"}
CURE = {"name": "Cure", "cost": 3, "targets": "ally", "heal": "roll"}
THUG = {"name": "Thug", "side": "foes", "traits": {"agility": 1}}


def lyra_first(*more, guard=(), **lyra):
    encounter = brawl(*more)
    encounter["fighters"][1] |= {"traits": {"strength": 2, "agility": 6, "mastery": 5}} | lyra
    encounter["fighters"][2] |= guard
    return encounter


def opening(session, viewer=None):
    (offer,) = [one for one in View(session, viewer or seat("lyra")).offers_now("lyra") if one.place == "main"]
    assert not offer.refusal
    return offer


@pytest.mark.parametrize(
    ("lyra", "technique"),
    [
        ({}, True),
        ({"techniques": [FROST]}, "Frost"),
        ({"techniques": [FROST | {"bonus": 0}]}, "Frost"),
        ({"techniques": [FROST, {"name": "Doom", "bonus": 9, "uses": 1}]}, "Frost"),
        ({"techniques": [FROST, {"name": "Cure", "bonus": 9, "targets": "ally", "heal": 5}]}, "Frost"),
        ({"techniques": [FROST, {"name": "Ivy", "bonus": 9, "damage": False}]}, "Frost"),
        ({"techniques": [FROST, HAIL]}, "Frost"),
        ({"techniques": [FROST], "spent": 5}, False),
        ({"traits": {"strength": 3, "agility": 6, "mastery": 5}}, False),
        ({"techniques": [FROST], "own_abilities": [{"name": "Vow", "rules": [{"forbid": "technique"}]}]}, False),
    ],
)
def test_it_opens_on_a_technique_that_is_clearly_better_and_can_be_paid_for(lyra, technique):
    assert opening(opened(lyra_first(**lyra))).command.technique == technique


def test_against_several_it_opens_on_a_sweep_but_not_for_a_foe_in_hiding():
    sweep = opening(opened(lyra_first(THUG, techniques=[FROST, HAIL]))).command
    assert (sweep.technique, sweep.target) == ("Hail", ("guard", "thug"))
    ambushed = opened(lyra_first(THUG | {"hidden": True}, techniques=[FROST, HAIL]))
    assert opening(ambushed).command.technique == "Frost"


@pytest.mark.parametrize(
    ("damage", "lyra", "expected"),
    [
        (21, {}, ("use", "Cure", "kael")),
        (40, {}, ("use", "Cure", "kael")),
        (21, {"techniques": [HAIL, CURE]}, ("use", "Cure", "kael")),
        (0, {"damage": 30, "techniques": [CURE | {"targets": "self"}]}, ("use", "Cure", None)),
        (20, {}, ("attack", "Frost", "guard")),
        (21, {"spent": 4}, ("attack", "Frost", "guard")),
        (21, {"techniques": [FROST, CURE | {"uses": 1}]}, ("attack", "Frost", "guard")),
        (21, {"techniques": [FROST, CURE | {"targets": "self"}]}, ("attack", "Frost", "guard")),
    ],
)
def test_a_healer_opens_on_its_cure_when_an_ally_is_badly_hurt(damage, lyra, expected):
    encounter = lyra_first(THUG, guard={"damage": 45}, **{"techniques": [FROST, CURE]} | lyra)
    encounter["fighters"][0]["damage"] = damage
    command = opening(opened(encounter)).command
    assert (command.do, command.technique, command.target) == expected


def test_a_foes_secrets_change_nothing_for_a_player_and_the_gm_gets_what_is_allowed():
    ward = {"name": "Ward", "rules": [{"forbid": "other.attack", "when": "attack is technique"}]}
    guard = {"traits": {"agility": 3, "endurance": 10}, "health": 2, "own_abilities": [ward]}
    plain, warded = (opened(lyra_first(guard=one, techniques=[FROST])) for one in ({}, guard))
    assert opening(warded) == opening(plain)
    assert opening(warded, View(warded).viewer).command.technique is False
    give(warded, "lyra", "attack", target="guard")


def test_only_companions_of_its_own_group_take_the_technique_that_it_opens_on():
    session = opened(lyra_first(techniques=[FROST]))
    (form,) = forms_for(View(session), [opening(session)], "")
    assert form.own == form.ticks == ["technique"]


def test_the_terminal_names_the_technique_that_one_key_would_spend(start):
    class Silent:
        redraws = False

    screen = Screen(start(lyra_first(techniques=[FROST])), Silent(), Translator("fr"))
    assert turn_entries(screen, "lyra")[0].label == "Attaquer Guard · Frost (réserve −2)"
