"""Orders, spells and combos, from the command to what a player reads."""

import pytest

from tests.tables import ambush, brawl, give, opened, seat
from tests.web.test_secrets import log, received

REORDERED = "The GM changes the order of the round."


@pytest.mark.parametrize(("encounter", "first", "second"), [(ambush, "ren", "aiko"), (brawl, "kael", "lyra")])
def test_the_players_are_told_of_a_new_order_only_if_they_can_see_it(encounter, first, second):
    session = opened(encounter({"name": "Ninja", "hidden": True, "traits": {"agility": 1}}))
    give(session, "gm", "order", fighters=[first, "ninja", second])
    assert REORDERED not in log(session, seat(first))
    give(session, "gm", "order", fighters=[second, first])
    assert REORDERED in log(session, seat(first))


def test_a_spell_names_its_targets_but_never_one_that_was_hidden():
    session = opened(ambush({"name": "Ninja", "hidden": True}, dice={"ren": {"initiative": [90], "spell": [30]}}))
    spell = {"name": "Flames", "ring": "fire", "mastery": 1}
    give(session, "ren", "cast", spell=spell, target=["bandit-1", "ninja", "bandit-2"])
    give(session, "gm", "set", target="ninja", hidden=False)
    cast, lands = [line for line in log(session, seat("ren")) if "Flames" in line]
    assert cast.startswith('Ren casts "Flames" on Bandit 1, Bandit 2: ')
    assert lands == 'Ren completes "Flames" on Bandit 1, Bandit 2.'


def test_a_hidden_partner_shows_no_technique(site):
    ninja = {"name": "Ninja", "side": "heroes", "hidden": True, "traits": {"agility": 6, "mastery": 3}}
    encounter = brawl({**ninja, "techniques": [{"name": "Shadow step", "cost": 1, "bonus": 2}]})
    encounter["fighters"][0]["real_dice"] = True
    session = opened(encounter)
    give(session, "kael", "combo", partner="ninja")
    assert "Shadow step" not in received(session, "kael")
    give(session, "kael", "attack", target="guard", partner_technique="Shadow step")
    give(session, "guard", "react", **{"with": "none"})
    assert ("kael", "roll") in [(asked.question.who, asked.question.kind) for asked in session.asking()]
    assert "Shadow step" not in received(session, "kael")
