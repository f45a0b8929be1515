"""What the rules and the tactics remember, or leave out of a key, changes no fight."""

import gc
from functools import _lru_cache_wrapper

import pytest

from escarmouche.analysis.playout import play
from escarmouche.rulesets.l5r.combat import attack
from escarmouche.rulesets.l5r.model.powers import SCHOOLS
from escarmouche.rulesets.l5r.model.state import Effect
from escarmouche.rulesets.l5r.rolls import defenses, numbers
from escarmouche.rulesets.l5r.rolls.abilities import may_have, stats_of
from escarmouche.rulesets.l5r.tactics import matchups, powers
from tests.analysis.helpers import SAMURAI, unopened

BUSHI = [SAMURAI | {"school": school, "school_rank": 5, "honor": 6} for school in SCHOOLS if school.endswith("bushi")]
MELEES = [BUSHI[first : first + 6] for first in range(0, len(BUSHI) - 1, 6)]


def caches():
    found = (one for one in gc.get_objects() if type(one) is _lru_cache_wrapper)
    return [one for one in found if str(one.__module__).startswith("escarmouche.rulesets.l5r.")]


def forget(*packages):
    for cache in caches():
        if cache.__module__.split(".")[3] in packages:
            cache.cache_clear()


def facts(sheets, seed=1):
    return play(*unopened("l5r", sheets[::2], sheets[1::2]), seed, told=True)[0].facts


@pytest.mark.parametrize("sheets", MELEES, ids=lambda sheets: sheets[0]["school"])
def test_pared_stats_give_the_numbers_of_whole_ones(sheets, monkeypatch):
    pared = facts(sheets)
    for module in (numbers, defenses):
        monkeypatch.setattr(module, "pared", lambda own, other, side: (own, other))
    monkeypatch.setattr(attack, "in_a_blow", lambda own, other: (own, other))
    for cache in (numbers.roll_numbers, numbers._requested, defenses.stopping):
        cache.cache_clear()
    assert facts(sheets) == pared


@pytest.mark.parametrize("sheets", MELEES, ids=lambda sheets: sheets[0]["school"])
def test_tactics_choose_the_same_with_whole_stats_and_with_every_use_tried(sheets, monkeypatch):
    quick = facts(sheets)
    monkeypatch.setattr(matchups, "for_side", lambda stats, side: None)
    monkeypatch.setattr(powers, "is_idle", lambda cause, outcomes: False)
    forget("tactics")
    assert facts(sheets) == quick
    forget("tactics")


@pytest.mark.parametrize("sheets", MELEES, ids=lambda sheets: sheets[0]["school"])
def test_a_fighter_may_have_all_that_its_rules_are_about(sheets):
    modified = {"modifiers": [{"to": "initiative", "add": "1k0+2"}, {"to": "wound_penalty", "add": -2}]}
    end, _ = play(*unopened("l5r", [one | modified for one in sheets[::2]], sheets[1::2]), 1)
    for fighter in end.fighters.values():
        fighter.effects += (Effect(name="Haste", modifiers=fighter.sheet.modifiers),)
        stats = stats_of(end, fighter)
        subjects = {"other." * subject.other + subject.name for _, subject, _ in stats.rules} | stats.events
        assert [subject for subject in subjects if not may_have(fighter, subject)] == []


def test_a_fight_is_the_same_whatever_was_played_before():
    for seed in (2, 3):
        facts(MELEES[0], seed)
    warm = facts(MELEES[0])
    forget("tactics", "rolls")
    assert facts(MELEES[0]) == warm


def test_every_cache_of_the_rolls_and_the_tactics_is_bounded():
    kept = [one for one in caches() if one.__module__.split(".")[3] in ("tactics", "rolls")]
    assert kept and all(one.cache_info().maxsize for one in kept)
