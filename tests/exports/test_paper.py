import html
import re

import pytest

from escarmouche.exports.aids import rules_aid
from escarmouche.exports.cards import fighter_cards
from escarmouche.reader.encounter import read_encounter
from escarmouche.rulesets.registry import RULESETS
from tests.playing import RULES, open_random


def rows(rules, fighter, **options):
    encounter = read_encounter({"rules": rules, "options": options, "fighters": [{"name": "A", **fighter}]})
    page = fighter_cards(encounter.rules, encounter.setting, encounter.fighters, "en")
    cells = (re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in re.findall(r"<tr>(.*?)</tr>", page, re.DOTALL))
    return {html.unescape(row[0]): row[1:] for row in cells}


def test_a_samurai_in_each_stance():
    samurai = {"traits": {"reflexes": 3, "agility": 3}, "skills": {"kenjutsu": 3, "defense": 2}, "armor": "light"}
    card = rows("l5r", samurai | {"weapons": ["katana", "yumi"]}, full_defense="half")
    assert card["Armor TN"] == ["25", "15", "29", "27 + ½ × 5k3", "25"]
    assert card["Attack, katana"] == ["6k3", "8k4", "6k3, TN +10", "—", "—"]
    assert card["Damage, katana"] == ["6k2", "6k2", "6k2", "—", "—"]
    assert card["Attack, yumi"][:2] == ["3k3*", "—"]
    assert card["Up to"] == ["10", "14", "18", "22", "26", "30", "34", "38"]


def test_a_card_has_honor_and_fear_if_the_sheet_does():
    card = rows("l5r", {"honor": 6.5, "fear": 3})
    assert (card["Air"][-3:-1], card["2"][-3:-1]) == (["Honor", "Fear"], ["6.5", "3"])
    assert not {"Honor", "Fear"} & set(rows("l5r", {})["Air"])


@pytest.mark.parametrize(
    ("abilities", "penalties"), [([], ["—", "+3", "+5", "+10"]), (["strength_of_the_earth"], ["—", "—", "+2", "+7"])]
)
def test_a_cards_wound_penalties_are_those_that_are_played(abilities, penalties):
    assert rows("l5r", {"abilities": abilities})["Penalty"][:4] == penalties


def test_a_rider_has_no_full_attack():
    assert rows("l5r", {"armor": "riding", "conditions": ["mounted"]})["Armor TN"][:2] == ["27", "—"]


def test_a_shield_counts_only_when_enduring():
    gear = {"equipment": [{"name": "S", "type": "shield"}], "techniques": [{"name": "Wave", "bonus": 2}]}
    card = rows("shido", {"traits": {"agility": 4, "endurance": 3, "mastery": 5}, **gear}, technique_cost=3)
    assert card["Dodge"] == ["—", "d20+4", "—", "3"]
    assert card["Endure"] == ["—", "d20+5", "—", "5"]
    assert card["Wave"] == ["d20+7", "d20+7", "3", "3"]


@pytest.mark.parametrize("rules", RULES)
def test_any_fighter_has_a_card(rules):
    for seed in range(20):
        session = open_random(rules, seed)
        sheets = [fighter.sheet for fighter in session.state.fighters.values()]
        page = fighter_cards(session.rules, session.state.setting, sheets, ("fr", "en")[seed % 2])
        assert page.count("<article>") == len(sheets)


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_aid_shows_each_option_once(rules, language):
    page = rules_aid(rules, rules.options(), language)
    assert page.count('class="option"') == len(rules.options.__struct_fields__)


def test_the_aid_follows_the_options_in_force():
    l5r = RULESETS["l5r"]
    assert "Jet d'Esquive : divisé par deux" in html.unescape(rules_aid(l5r, l5r.options(full_defense="half"), "fr"))


def test_a_card_tells_of_abilities_spells_and_the_off_hand():
    sheet = {"school": "hida_bushi", "rank": 4, "abilities": [{"luck": 2}], "spells": ["jade_strike"]}
    card = rows("l5r", sheet | {"weapons": ["katana", "wakizashi"], "off_hand": "wakizashi", "skills": {"kenjutsu": 2}})
    assert card["The Mountain Does Not Move"] == ["Reduction + Earth."]
    assert card["Luck (2) ☐☐"][0].startswith("Offered after a roll, 2 times a day")
    assert card["Jade Strike (Earth 1)"][:2] == ["6k2, TN 10", "—"]
    assert card["Slots"] == ["☐☐"] * 6
    assert (card["Attack, katana"][0], card["Attack, wakizashi (off hand)"][0]) == ("4k2−5", "4k2−10")
