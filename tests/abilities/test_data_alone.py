"""docs/rules-as-data.md's example, added to a copy of the package: no Python changes, and everything follows."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import escarmouche

MANUAL = (Path(__file__).parents[2] / "docs" / "rules-as-data.md").read_text(encoding="utf-8")
EXAMPLE = MANUAL.partition("## How to add a rule")[2]
ENDLESS = """
cursed:
  rules:
    - {event: wounded, then: [{do: wound, amount: 1}]}
    - {event: hit, then: [{do: lay, who: other, what: burning}]}
    - {event: turn_begins, then: [{do: heal, amount: earth}]}
"""
PROBE = """
import json, escarmouche
from escarmouche.analysis import playout
from escarmouche.rulesets.registry import RULESETS
from escarmouche.reader.encounter import read_encounter

def encounter(conditions, weapon="katana", **more):
    ren = {"name": "Ren", "void": 0, "traits": {"agility": 4}, "skills": {"kenjutsu": 5, "kyujutsu": 5},
           "weapons": [weapon], "conditions": conditions, **more}
    oni = {"name": "Oni", "armor_tn": 15, "reduction": 20, "wound_levels": [{"up_to": 60}]}
    dice = {"ren": {"initiative": [90], "attack": [40], "damage": [10], "recovery": [2]}}
    return {"rules": "l5r", "fighters": [ren, oni], "dice": dice}

def opened(*args, **more):
    return escarmouche.load(encounter(*args, **more), seed=1, lang="en")

def attacks(conditions, weapon, tactics):
    read = read_encounter(encounter(conditions, weapon, tactics=tactics))
    start = read.rules.open(read.setting, read.fighters)
    for seed in range(15):
        for fact in playout.play(read.rules, start, seed, told=True)[0].facts:
            if fact.key == "l5r.fact.condition_ends":
                break
            if fact.roll and fact.who == "ren" and fact.roll.request.kind == "attack":
                yield [part.key for part in (*fact.roll.request.pool.parts, *fact.roll.request.tn.parts)]

strike, seen = {"who": "ren", "do": "attack", "target": "oni"}, {}
for name, conditions in (("well", []), ("burning", ["burning"])):
    fight = opened(conditions)
    offer = next(one for one in fight.legal() if one["command"]["do"] == "attack")
    seen[name] = {"hit": fight.odds(strike)["hit"], "arguments": list(offer["arguments"])}
    seen[name]["with_bow"] = [one["command"]["do"] for one in opened(conditions, "yumi").legal()]
    seen[name]["shots"] = [len(list(attacks(conditions, "yumi", one))) for one in ("plain", "sharp")]
    seen[name]["blows"] = list(attacks(conditions, "katana", "sharp"))
try:
    fight.apply(strike | {"feint": True})
except escarmouche.Refused as refusal:
    seen["refusal"] = [refusal.code, str(refusal)]
for command in (strike, {"who": "ren", "do": "end"}, {"who": "oni", "do": "end"}):
    fight.apply(command)
seen["story"], seen["ren"] = fight.story(), fight.report()["fighters"]["ren"]

fight = opened(["cursed"], wounds=5)
fight.apply(strike)
seen["after_hit"] = fight.report()["fighters"]
fight.apply({"who": "gm", "do": "damage", "target": "ren", "amount": 1})
seen["cursed"] = [fight.report()["fighters"]["ren"]["wounds"], fight.story()]
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data-alone")
    package = shutil.copytree(Path(escarmouche.__file__).parent, folder / "escarmouche")
    with (package / "rulesets/l5r/data/conditions.yaml").open("a", encoding="utf-8") as conditions:
        conditions.write("\n" + re.search(r"```yaml\n(.*?)```", EXAMPLE, re.S)[1] + ENDLESS)
    catalogue = package / "text/en/l5r.toml"
    texts = catalogue.read_text(encoding="utf-8")
    added = re.findall(r"(\[\w+\]\n)(.*\n)", re.search(r"```toml\n(.*?)```", EXAMPLE, re.S)[1])
    for table, line in [*added, *((f"[{name}]\n", 'cursed = "Cursed"\n') for name in ("condition", "rule", "ends"))]:
        texts = texts.replace(table, table + line, 1)
    catalogue.write_text(texts, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", PROBE], env=os.environ | {"PYTHONPATH": str(folder)}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_is_a_line_of_the_breakdown(seen):
    assert "7k4 (Kenjutsu 5 + Agility 4, Burning −2k0)" in seen["story"]


def test_it_counts_in_the_odds(seen):
    fight = {"rules": "l5r", "dice": {"ren": {"initiative": [90]}}}
    ren = {"name": "Ren", "traits": {"agility": 4}, "skills": {"kenjutsu": 3}, "weapons": ["katana"]}
    same_dice = escarmouche.load(fight | {"fighters": [ren, {"name": "Oni"}]})
    assert seen["burning"]["hit"] == pytest.approx(
        same_dice.odds({"who": "ren", "do": "attack", "target": "oni"})["hit"]
    )
    assert seen["burning"]["hit"] < seen["well"]["hit"]


def test_what_it_forbids_leaves_the_menus_and_is_refused_by_name(seen):
    assert "feint" in seen["well"]["arguments"]
    assert "feint" not in seen["burning"]["arguments"]
    assert ("attack" in seen["well"]["with_bow"], "attack" in seen["burning"]["with_bow"]) == (True, False)
    assert seen["refusal"] == ["forbidden_by", "Burning: Ren may not do that."]


def test_the_simulator_plays_it_and_does_nothing_that_it_forbids(seen):
    assert min(seen["well"]["shots"]) > 0
    assert seen["burning"]["shots"] == [0, 0]
    assert seen["burning"]["blows"]
    assert all("l5r.condition.burning" in parts and "l5r.arg.feint" not in parts for parts in seen["burning"]["blows"])


def test_its_event_comes_and_so_does_its_recovery_roll(seen):
    assert (seen["ren"]["wounds"], seen["ren"]["conditions"]) == (3, ["burning"])
    assert "tries to shake off being Burning" in seen["story"]


def test_a_turn_and_a_hit_set_their_rules_off(seen):
    assert (seen["after_hit"]["ren"]["wounds"], seen["after_hit"]["oni"]["conditions"]) == (3, ["burning"])


def test_rules_that_set_each_other_off_are_stopped(seen):
    wounds, story = seen["cursed"]
    assert wounds == 3 + 1 + 20
    assert "stopped after 20 in one action" in story
