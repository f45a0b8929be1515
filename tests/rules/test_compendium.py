"""No entry of the L5R compendium goes untried, unexplained, or without its reminder."""

import re

import pytest

from escarmouche.rulesets.l5r.model.powers import compendium
from escarmouche.rulesets.l5r.rolls.defenses import armor_tn
from escarmouche.rulesets.l5r.rolls.scores import initiative
from escarmouche.visibility.views import View
from tests.rules.runner import CASES, encounter_of, played
from tests.text.reading_out import TRANSLATORS, assert_natural, read_out_board, read_out_message, read_out_number

LEFT_TO_THE_GM = (
    *("hiruma_scout_3", "toritaka_bushi_2", "togashi_monk_1", "togashi_monk_3", "togashi_monk_5"),
    *("shosuro_infiltrator_4", "kitsune_shugenja_1", "chuda_shugenja_1", "ikoma_bard_3", "ikoma_bard_4"),
    *("ide_emissary_5", "heroes_monk_1", "blood_of_osanowo", "brash", "missing_limb", "phobia", "softhearted"),
    *("unlucky", "elemental_ward", "minor_binding"),
)
PARTLY_THE_GMS = (
    *("hiruma_scout_1", "akodo_bushi_5", "utaku_battle_maiden_5", "tamori_shugenja_1", "kitsu_shugenja_1"),
    *("soshi_shugenja_1", "failure_of_bushido_courage", "lame", "invulnerability", "undead", "striking_the_storm"),
    *("courage_of_the_seven_thunders", "the_mountains_feet", "biting_steel", "fury_of_osanowo"),
    *(id for id in compendium() if id.startswith(("tattoo_", "maho_"))),
)
# They heal, forbid, lay a condition, or change a cap, a pace or a wound level: no breakdown holds that.
WITH_NO_LINE = (
    *("ride_the_water_dragon", "blind", "tattoo_mantis", "great_potential", "luck"),
    *("quick_healer", "bad_health", "failure_of_bushido_duty", "lame", "momoku", "permanent_wound", "huge", "swift"),
    *("taint", "regeneration", "grasp_of_earth", "path_to_inner_peace", "reversal_of_fortunes", "rejuvenating_vapors"),
    *("stand_against_the_waves", "regrow_the_wound", "drawing_the_void", "maho_blood_and_darkness", "maho_pain"),
)
PLAYED = [id for id in compendium() if id not in LEFT_TO_THE_GM]
NOT_OF_A_SCHOOL = [id for id in PLAYED if compendium()[id].kind not in ("technique", "kata")]


def cases_of(id):
    return [case for case in CASES if case["rules"] == "l5r" and re.match(rf"{id}\b", case["name"])]


def numbers_in(session):
    """Those of the log, and then those of the cards."""
    for fact in View(session).facts():
        yield from filter(None, (fact.tally, fact.roll and fact.roll.request.pool, fact.roll and fact.roll.request.tn))
    for fighter in session.state.fighters.values():
        yield from (armor_tn(session.state, fighter), initiative(session.state, fighter))


def test_every_entry_that_is_played_has_a_case_named_after_it():
    assert [id for id in PLAYED if not cases_of(id)] == []


def test_what_is_left_to_the_gm_has_a_reminder_in_both_languages():
    reminded = {id: entry.reminder_text for id, entry in compendium().items() if entry.reminder}
    assert sorted(reminded) == sorted((*LEFT_TO_THE_GM, *PARTLY_THE_GMS))
    for reminder in reminded.values():
        texts = {t(reminder) for t in TRANSLATORS}
        assert len(texts) == len(TRANSLATORS)
        for text in texts:
            assert_natural(text)
            assert "powers." not in text


@pytest.mark.parametrize("id", NOT_OF_A_SCHOOL)
def test_an_entry_is_named_in_what_it_changes_and_its_screens_can_be_drawn(id):
    keys = set()
    for case in cases_of(id):
        session = played(encounter_of(case))
        for number in numbers_in(session):
            read_out_number(number)
            keys |= {part.key for part in number.parts}
        view = View(session)
        read_out_board(view)
        for offer in (offer for who in view.names for offer in view.offers(who)):
            for named in (offer, *(choice for field in offer.fields for choice in field.choices)):
                for message in filter(None, (named.label, named.refusal)):
                    read_out_message(message)
    assert (f"powers.name.{id}" in keys) == (id not in WITH_NO_LINE)
