"""A Shīdo foe's techniques and effects are secrets, as its numbers are."""

import pytest

from tests.tables import brawl, give, opened
from tests.web.test_secrets import received


def after_its_help(technique, *, bonus=3):
    """The guard helps itself and prepares, and a round ends. It is at full health, and is not struck."""
    encounter = brawl()
    encounter["fighters"][2] |= {"reserve": 20, "techniques": [{"name": "Trance", "targets": "self", **technique}]}
    session = opened(encounter)
    give(session, "guard", "use", technique="Trance", force=True)
    give(session, "guard", "prepare", bonus=bonus, force=True)
    seen = [received(session, "kael")]
    while session.state.round < 3:
        give(session, session.asking()[0].question.who, "end")
        seen.append(received(session, "kael"))
    return seen


@pytest.mark.parametrize(
    "secret",
    [
        {"cost": 7, "uses": 2, "text": "It calls on the drowned."},
        {"effect": {"rounds": 2, "bonus": {"strength": 5}, "absorbs": 9, "no_dodge": True}},
        {"effect": {"rounds": 9, "heal": 4}},
    ],
    ids=str,
)
def test_what_a_foes_help_does_is_not_shown(secret):
    assert after_its_help(secret, bonus=7) == after_its_help({"cost": 1})


def test_a_player_sees_its_own_effect_land_and_not_how_long_it_has_left():
    encounter = brawl()
    encounter["fighters"][0] |= {"techniques": [{"name": "Ember", "effect": {"rounds": 2, "damage": 1}}]}
    session = opened(encounter | {"dice": {"kael": {"attack": [10]}}})
    give(session, "kael", "attack", target="guard", technique="Ember", force=True)
    give(session, "guard", "react", **{"with": "none"})
    shown = received(session, "kael")
    assert 'suffers \\"Ember\\".' in shown
    assert "this one included" not in shown


def test_a_hidden_target_among_several_leaves_no_trace():
    def struck(*targets):
        encounter = brawl()
        encounter["fighters"][2] |= {"reserve": 9, "techniques": [{"name": "Gust", "targets": "foes"}]}
        encounter["fighters"].append({"name": "Spy", "side": "spies", "hidden": True, "traits": {"agility": 1}})
        session = opened(encounter)
        give(session, "guard", "attack", target=list(targets), technique="Gust", force=True)
        for who in targets:
            give(session, who, "react", **{"with": "endure"})
        return received(session, "kael")

    assert struck("kael", "lyra", "spy") == struck("kael", "lyra")


def test_a_foes_passive_ability_is_felt_and_not_named():
    def struck(name):
        thorns = {
            "event": "is_hit",
            "then": [{"do": do, "who": "other", "amount": n} for do, n in (("wound", 2), ("reserve", -1))],
        }
        rules = [thorns, {"to": ["other.attack", "other.strength", "damage_taken"], "add": -1}]
        encounter = brawl()
        encounter["fighters"][2] |= {"own_abilities": [{"name": name, "rules": rules}]}
        session = opened(encounter | {"dice": {"kael": {"attack": [10]}}})
        give(session, "kael", "attack", target="guard", force=True)
        give(session, "guard", "react", **{"with": "none"})
        assert (session.state.fighters["kael"].damage, session.state.fighters["kael"].spent) == (2, 1)
        return received(session, "kael")

    assert struck("Thorns") == struck("Brambles")
