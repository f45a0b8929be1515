"""How often `sharp` beats `plain` between equal sides. Run: python benchmarks/tactics.py"""

import sys
from pathlib import Path

from escarmouche.analysis.simulation import simulate

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.analysis.helpers import ADEPT, ARCHER, BANDIT, BRUTE, MASTER, MYSTIC, NOVICE, SAMURAI, SHUGENJA, unopened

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


def main():
    for name, teams in TEAMS.items():
        for label, team in teams.items():
            sharp, plain = ([sheet | {"tactics": tactic} for sheet in team] for tactic in ("sharp", "plain"))
            # From each side in turn, since ties go to the first listed.
            first = simulate(*unopened(name, sharp, plain), FIGHTS, seed=1, jobs=1).sides["red"].wins.share
            second = simulate(*unopened(name, plain, sharp), FIGHTS, seed=2, jobs=1).sides["blue"].wins.share
            print(f"{name}, {label}: {(first + second) / 2:.1%}")


if __name__ == "__main__":
    main()
