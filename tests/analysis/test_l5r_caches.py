"""What the rules and the tactics remember, or leave out of a key, changes no fight."""

import gc
from functools import _lru_cache_wrapper

import pytest

from escarmouche.analysis.playout import play
from escarmouche.rulesets.l5r.model.powers import SCHOOLS
from escarmouche.rulesets.l5r.rolls import defenses, numbers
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
    for cache in (numbers.roll_numbers, numbers._requested, defenses.stopping):
        cache.cache_clear()
    assert facts(sheets) == pared


def test_a_fight_is_the_same_whatever_was_played_before():
    for seed in (2, 3):
        facts(MELEES[0], seed)
    warm = facts(MELEES[0])
    forget("tactics", "rolls")
    assert facts(MELEES[0]) == warm


def test_every_cache_of_the_rolls_and_the_tactics_is_bounded():
    kept = [one for one in caches() if one.__module__.split(".")[3] in ("tactics", "rolls")]
    assert kept and all(one.cache_info().maxsize for one in kept)
