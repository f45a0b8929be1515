"""What holds for every technique and kata: it has a case, its numbers bear its name, and the GM is told the rest."""

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from escarmouche.abilities.language import Rule, listed
from escarmouche.engine.modifiers import Modifier
from escarmouche.rulesets.l5r.display.board import numbers
from escarmouche.rulesets.l5r.model.powers import compendium
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View
from tests.rules.runner import CASES, encounter_of, played

ENTRIES = {id: entry for id, entry in compendium().items() if entry.kind in ("technique", "kata")}
ONLY_THE_GMS = {
    *("hiruma_scout_3", "toritaka_bushi_2", "shosuro_infiltrator_4", "ikoma_bard_3", "ikoma_bard_4"),
    *("ide_emissary_5", "heroes_monk_1"),
}
PARTLY_THE_GMS = {
    *("hiruma_scout_1", "akodo_bushi_5", "utaku_battle_maiden_5", "tamori_shugenja_1", "kitsu_shugenja_1"),
    *("kitsune_shugenja_1", "soshi_shugenja_1", "chuda_shugenja_1"),
}
WITH_NO_BREAKDOWN = {"cost", "attack_cost", "move_length", "most_void", "duel_step"}


def inside(value, kind):
    if isinstance(value, kind):
        yield value
    if isinstance(value, Struct):
        value = astuple(value)
    elif hasattr(value, "__dataclass_fields__"):
        value = [getattr(value, name) for name in value.__dataclass_fields__]
    elif isinstance(value, dict):
        value = list(value.values())
    for part in value if isinstance(value, list | tuple) else ():
        yield from inside(part, kind)


def cases_of(id):
    return [case for case in CASES if case["rules"] == "l5r" and case["name"].split()[0] == id]


def changes_a_number(entry):
    return any(set(listed(rule.to or ())) - WITH_NO_BREAKDOWN for rule in inside(entry, Rule))


def lines_of(case):
    """Those of the log, and of the cards as the case leaves them."""
    session = played(encounter_of(case))
    cards = [numbers(session.state, fighter) for fighter in session.state.fighters.values()]
    return inside([list(View(session).facts()), cards], Modifier)


def test_every_entry_that_is_played_has_a_case():
    assert {id for id in ENTRIES if not cases_of(id)} == ONLY_THE_GMS


@pytest.mark.parametrize("id", [id for id, entry in ENTRIES.items() if changes_a_number(entry)])
def test_an_entry_is_a_named_line_of_the_number_that_it_changes(id):
    assert any(line.key == f"powers.name.{id}" for case in cases_of(id) for line in lines_of(case))


@pytest.mark.parametrize("id", sorted(ONLY_THE_GMS | PARTLY_THE_GMS))
def test_what_is_left_to_the_gm_has_a_reminder_in_both_languages(id):
    reminder = ENTRIES[id].reminder_text
    english, french = (Translator(language)(reminder) for language in ("en", "fr"))
    assert english != french
    assert all(len(text.split()) > 3 and id not in text for text in (english, french))
