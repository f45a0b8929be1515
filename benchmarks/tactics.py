"""How often `sharp` beats `plain` between equal sides, and what each of its L5R precautions gains.

Run: python benchmarks/tactics.py [against_plain] [precautions]. With no word, it runs both.
"""

import sys
from pathlib import Path
from unittest.mock import patch

from escarmouche.analysis.simulation import simulate
from escarmouche.rulesets.l5r.tactics import sharp as sharp_tactic

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.analysis.helpers import (
    ADEPT,
    ARCHER,
    BANDIT,
    BRUTE,
    MASTER,
    MYSTIC,
    NOVICE,
    OGRE,
    SAMURAI,
    SHUGENJA,
    unopened,
)

FIGHTS = 1000
TEAMS = {
    "l5r": {
        "a bandit": [BANDIT],
        "a rank 1 bushi": [NOVICE],
        "a rank 2 bushi": [SAMURAI],
        "a rank 4 bushi": [MASTER],
        "an archer": [ARCHER],
        "a shugenja": [SHUGENJA],
        "a party of three": [SAMURAI, NOVICE, ARCHER],
    },
    "shido": {
        "an adept": [ADEPT],
        "a mystic": [MYSTIC],
        "a brute": [BRUTE],
        "a party of three": [ADEPT, BRUTE, MYSTIC],
    },
}


def at(x, sheets):
    return [sheet | {"at": [x, y]} for y, sheet in enumerate(sheets)]


FRAIL = MASTER | {"traits": {"agility": 5, "strength": 4}, "armor": "none"}
SHIELD = {"traits": {"reflexes": 4, "awareness": 3, "stamina": 3, "willpower": 3}, "armor": "heavy"}
PRECAUTIONS = {
    "a Guard, by one who cannot hurt the foe": ("ward_for", [FRAIL, SHIELD], [OGRE]),
    "a delay": ("waits_for_foe", at(0, [SAMURAI]), at(9, [SAMURAI])),
    "Center before a charge": ("centers_for_charge", at(0, [SAMURAI]), at(22, [SAMURAI])),
    "Center, by three bandits against a bushi": ("centers_for_blow", [BANDIT] * 3, [SAMURAI]),
    "Center against Armor TN 50": ("centers_for_blow", [SAMURAI], [BANDIT | {"armor_tn": 50}]),
    "Void on Initiative": ("buys_initiative", [MASTER], [MASTER]),
    "Void on Armor TN": ("is_swarmed", [MASTER], [NOVICE] * 4),
}
"""The function of `sharp` that decides on it, and a fight in which the first side has a use for it."""


def wins(red, blue, fights=FIGHTS):
    return simulate(*unopened("l5r", red, blue), fights, seed=1, jobs=1).sides["red"].wins.share


def wins_without(decider, red, blue, fights=FIGHTS):
    decides = getattr(sharp_tactic, decider)

    def but_for_red(fight, me, *more):
        return None if me.side == "red" else decides(fight, me, *more)

    with patch.object(sharp_tactic, decider, but_for_red):
        return wins(red, blue, fights)


def precautions():
    """Both sides are `sharp`, and the seeds are the same with and without."""
    for label, (decider, red, blue) in PRECAUTIONS.items():
        without = wins_without(decider, red, blue, 2 * FIGHTS)
        print(f"{label}: {wins(red, blue, 2 * FIGHTS):.1%} with, {without:.1%} without")


def against_plain():
    for name, teams in TEAMS.items():
        for label, team in teams.items():
            sharp, plain = ([sheet | {"tactics": tactic} for sheet in team] for tactic in ("sharp", "plain"))
            # From each side in turn, since ties go to the first listed.
            first = simulate(*unopened(name, sharp, plain), FIGHTS, seed=1, jobs=1).sides["red"].wins.share
            second = simulate(*unopened(name, plain, sharp), FIGHTS, seed=2, jobs=1).sides["blue"].wins.share
            print(f"{name}, {label}: {(first + second) / 2:.1%}")


def main(words=()):
    for part in (against_plain, precautions):
        if not words or part.__name__ in words:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
