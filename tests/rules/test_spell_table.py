"""What every spell of the compendium has: a Ring and a mastery, a range, a duration, and steps that raises buy."""

from typing import NamedTuple

import pytest

from escarmouche.rulesets.l5r.model.powers import SPELLS
from tests.rules.runner import encounter_of, played, report_of

SELF, TOUCH = "self", 1.5
FIGHT = 12
"""A spell that is still there after so many rounds lasts the fight."""
POOLS = {"air": "5k2", "earth": "6k3", "fire": "7k4", "water": "8k5", "void": "5k2"}
MAHO_POOLS = {"air": "6k2", "earth": "7k3", "fire": "8k4", "water": "9k5"}


class Row(NamedTuple):
    """`stronger`, `longer` and `target` are the raises that a step costs. One of `longer` adds `more` rounds."""

    ring: str
    mastery: int
    range: float | str
    rounds: int = 0
    stronger: int = 0
    longer: int = 0
    more: int = 0
    target: int = 0
    area: bool = False


# A sustained spell that is not kept up is still there as its second round opens.
TABLE = {
    "blessed_wind": Row("air", 1, SELF, 2),
    "tempest_of_air": Row("air", 1, 22.5, stronger=1, area=True),
    "yari_of_air": Row("air", 1, 6, FIGHT, stronger=1),
    "striking_the_storm": Row("air", 3, SELF, 3, longer=1, more=1),
    "summoning_the_gale": Row("air", 3, 15, 2, area=True),
    "armor_of_earth": Row("earth", 1, SELF, 10, longer=1, more=2),
    "courage_of_the_seven_thunders": Row("earth", 1, 9, FIGHT, target=1),
    "earths_stagnation": Row("earth", 1, 15, 6, longer=1, more=2, target=1),
    "elemental_ward": Row("earth", 1, TOUCH, FIGHT, target=2),
    "jade_strike": Row("earth", 1, 30, stronger=1, target=1),
    "minor_binding": Row("earth", 1, 18, FIGHT),
    "tetsubo_of_earth": Row("earth", 1, 6, FIGHT, stronger=1),
    "be_the_mountain": Row("earth", 2, 9, 4, longer=1, more=1),
    "earth_becomes_sky": Row("earth", 2, 30, stronger=1, target=1),
    "force_of_will": Row("earth", 2, 15, 2, longer=1, more=1),
    "grasp_of_earth": Row("earth", 2, 15, 5, longer=1, more=1, target=2),
    "the_mountains_feet": Row("earth", 2, 6, FIGHT, target=2),
    "earth_kamis_blessing": Row("earth", 3, 6, FIGHT),
    "the_wolfs_mercy": Row("earth", 3, 15, 10, target=1),
    "biting_steel": Row("fire", 1, TOUCH, 6, longer=1, more=6),
    "burning_kiss_of_steel": Row("fire", 1, SELF, FIGHT),
    "envious_flames": Row("fire", 1, 9),
    "fires_of_purity": Row("fire", 1, 7.5, 6, stronger=2),
    "fury_of_osanowo": Row("fire", 1, 90, stronger=2),
    "katana_of_fire": Row("fire", 1, 6, FIGHT, stronger=1),
    "never_alone": Row("fire", 1, TOUCH, 5, target=1),
    "the_fires_that_cleanse": Row("fire", 1, 9, area=True),
    "tail_of_the_fire_dragon": Row("fire", 2, SELF, 4, longer=1, more=1),
    "the_fires_from_within": Row("fire", 2, 30, target=2),
    "breath_of_the_fire_dragon": Row("fire", 3, SELF, 4),
    "hungry_blade": Row("fire", 3, 15, 5, longer=1, more=1),
    "ravenous_swarms": Row("fire", 3, 9, 5, longer=1, more=1),
    "shining_light": Row("fire", 3, 9, 10, stronger=2, longer=1, more=2),
    "the_fist_of_osanowo": Row("fire", 3, 15, area=True),
    "bo_of_water": Row("water", 1, 6, FIGHT, stronger=1),
    "clarity_of_purpose": Row("water", 1, 3, 2, longer=2, more=1, area=True),
    "path_to_inner_peace": Row("water", 1, TOUCH),
    "reversal_of_fortunes": Row("water", 1, 3, 3, longer=1, more=1),
    "cloak_of_the_miya": Row("water", 2, SELF, 5, longer=1, more=1),
    "rejuvenating_vapors": Row("water", 2, TOUCH, target=2),
    "stand_against_the_waves": Row("water", 2, 3, 1),
    "near_to_ice": Row("water", 3, TOUCH, 5, longer=1, more=1),
    "regrow_the_wound": Row("water", 3, TOUCH, 2, stronger=1),
    "strike_of_the_tsunami": Row("water", 3, 7.5, stronger=1, area=True),
    "drawing_the_void": Row("void", 1, SELF, 4, stronger=3),
    "touch_the_emptiness": Row("void", 1, 9),
    "maho_bleeding": Row("fire", 1, 15, FIGHT, stronger=1, target=1),
    "maho_blood_and_darkness": Row("air", 1, 9, 10, longer=1, more=2, area=True),
    "maho_curse_of_weakness": Row("water", 2, 15, 10, longer=1, more=2, target=2),
    "maho_drain_the_soul": Row("earth", 2, 15, FIGHT, stronger=2, target=1),
    "maho_pain": Row("earth", 2, 3, 1, longer=1, more=1, target=2),
}
ALLIES = ("ren", "hero", "monk", "aiko", "yori")


def each(chosen=lambda row: True):
    return pytest.mark.parametrize("spell", [spell for spell, row in TABLE.items() if chosen(row)])


def cast(spell, targets=1, metres=None, rounds=0, **steps):
    """The report once the sage has cast it in one action, on Ren and his friends, and so many rounds have ended."""
    row = TABLE[spell]
    fighters = {who: {"wounds": 1} for who in ALLIES[:targets]}
    sage = {"spells": [spell], "weapons": ["tanto"], "dice": {"initiative": [50], "spell": [99]}}
    fighters |= {"sage": sage, "bandit": {}}
    if metres is not None:
        for who, at in {"sage": 0, "ren": metres, "bandit": 200}.items():
            fighters[who]["at"] = [at, 0]
    aim = {} if row.range == SELF else {"target": list(ALLIES[:targets])}
    script = [
        {"who": "sage", "do": "cast", "spell": spell, "faster": row.mastery - 1, **aim, **steps},
        {"end": ["sage", "ren", "bandit"], "times": rounds},
    ]
    return report_of(played(encounter_of({"rules": "l5r", "fighters": fighters, "script": script})))


def raises_in(report, spell):
    """Those for speed apart."""
    assert report["refused"] is None
    (roll,) = [roll for roll in report["rolls"] if roll["kind"] == "spell"]
    return (roll["tn"] - 10 * TABLE[spell].mastery) / 5


def refusal(report):
    return (report["refused"] or {}).get("code")


def lasts_into(spell, round_number, **steps):
    report = cast(spell, rounds=round_number - 1, **steps)
    assert (report["refused"], report["round"]) == (None, round_number)
    return spell in report["fighters"]["sage" if TABLE[spell].range == SELF else "ren"]["effects"]


def test_the_table_is_whole():
    assert sorted(TABLE) == sorted(SPELLS)


@each()
def test_ring_mastery_and_price(spell):
    row, report, is_maho = TABLE[spell], cast(spell), spell.startswith("maho")
    sage, full = report["fighters"]["sage"], {"air": 2, "earth": 3, "fire": 4, "water": 5, "void": 2, "spare": 2}
    assert raises_in(report, spell) == 0
    assert [roll["dice"] for roll in report["rolls"] if roll["kind"] == "spell"] == [
        (MAHO_POOLS if is_maho else POOLS)[row.ring]
    ]
    assert sage["slots"] == full | {row.ring: full[row.ring] - (not is_maho)}
    if is_maho:
        assert sage["wounds"] == 2 * row.mastery


@each(lambda row: row.range != SELF)
def test_range(spell):
    assert refusal(cast(spell, metres=TABLE[spell].range)) is None
    assert refusal(cast(spell, metres=TABLE[spell].range + 0.1)) == "out_of_range"


@each()
@pytest.mark.parametrize("step", ["stronger", "longer"])
def test_a_step_costs_its_raises_or_is_refused(spell, step):
    report, cost = cast(spell, **{step: 2}), getattr(TABLE[spell], step)
    assert raises_in(report, spell) == 2 * cost if cost else refusal(report) == "step_not_offered"


@each(lambda row: row.range != SELF)
def test_further_targets_cost_their_raises_or_are_refused(spell):
    row, allowed = TABLE[spell], 3 if spell == "courage_of_the_seven_thunders" else 1
    report = cast(spell, targets=allowed + 2)
    if row.area or row.target:
        assert raises_in(report, spell) == 2 * row.target
    else:
        assert refusal(report) == "too_many_targets"


@each()
def test_duration(spell):
    row = TABLE[spell]
    assert not row.rounds or lasts_into(spell, row.rounds)
    assert row.rounds == FIGHT or not lasts_into(spell, row.rounds + 1)
    if row.longer:
        assert lasts_into(spell, row.rounds + row.more, longer=1)
        assert not lasts_into(spell, row.rounds + row.more + 1, longer=1)


def test_the_limits_on_steps():
    assert refusal(cast("force_of_will", longer=3)) == "too_long"
    assert refusal(cast("earths_stagnation", targets=4)) is None
    assert refusal(cast("earths_stagnation", targets=5)) == "too_many_targets"
    assert refusal(cast("jade_strike", targets=5)) is None
    assert refusal(cast("jade_strike", targets=5, target=[*ALLIES, "bandit"])) == "too_many_targets"
