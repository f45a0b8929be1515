"""The worked examples that a GM is shown, against what the engine does with them."""

from collections import Counter

import pytest

from escarmouche.importers.encounters import load_encounter
from escarmouche.play.scripts import open_encounter
from escarmouche.reader.examples import examples
from escarmouche.rulesets.registry import RULESETS
from tests.rules.runner import played, report_of

READINGS = {one.option: one for rules in RULESETS.values() for one in rules.forms.setting.readings}


def actions_in_the_round(session):
    return Counter(turn.who for turn in session.rules.upcoming(session.state))


@pytest.mark.parametrize("answer", ["whole", "half"])
def test_full_defense(answer):
    case, outcome = READINGS["full_defense"].case.args, READINGS["full_defense"].outcomes[answer].args
    traits = {"reflexes": 3, "stamina": case["earth"], "willpower": case["earth"]}

    def armor_tn(stance):
        session = played(
            {
                "rules": "l5r",
                "options": {"full_defense": answer},
                "fighters": [{"name": "A", "traits": traits, "stance": stance}, {"name": "B", "stance": "attack"}],
                "dice": {"a": {"full_defense": [case["rolled"]], "initiative": [5]}, "b": {"initiative": [30]}},
            }
        )
        return report_of(session)["fighters"]["a"]["armor_tn"]

    assert armor_tn("attack") == case["armor_tn"] == outcome["armor_tn"]
    assert armor_tn("full_defense") == outcome["total"] == outcome["armor_tn"] + outcome["added"] + outcome["earth"]


@pytest.mark.parametrize("answer", ["slowest", "fastest_foe"])
def test_extra_actions(answer):
    reading = READINGS["extra_actions"]
    fighters = [
        {"name": who, "side": "A" if who == "hero" else "B", "traits": {"agility": agility}}
        for who, agility in reading.case.args.items()
    ]
    session = played({"rules": "shido", "options": {"extra_actions": answer}, "fighters": fighters})
    assert actions_in_the_round(session) == reading.outcomes[answer].args


@pytest.mark.parametrize("answer", [False, True])
def test_counter_damage(answer):
    case, outcome = READINGS["counter_damage"].case.args, READINGS["counter_damage"].outcomes[answer].args
    session = played(
        {
            "rules": "shido",
            "options": {"counter_damage": answer},
            "fighters": [
                {"name": "Thug", "traits": {"agility": 4, "strength": 2, "endurance": case["endurance"]}},
                {"name": "Hero", "traits": {"agility": 3, "strength": 2}},
            ],
            "script": [
                {"who": "thug", "do": "attack", "target": "hero"},
                {"who": "hero", "do": "react", "with": "counter"},
            ],
            "dice": {"thug": {"attack": [case["attack"] - 2]}, "hero": {"defense": [case["counter"] - 2]}},
        }
    )
    assert [roll["total"] for roll in report_of(session)["rolls"]] == [case["attack"], case["counter"]]
    assert [one.damage for one in session.state.fighters.values()] == [outcome.get("damage", 0), 0]


def test_someone_acts_twice_on_the_docks():
    docks = next(path for path in examples() if path.stem == "shido-docks")
    assert actions_in_the_round(open_encounter(load_encounter(docks), 1))["aiko"] == 2
