"""What the first choice of the advice loses to the best one listed. Run: python benchmarks/advice.py [SET [EACH]]

A position is a question drawn at random from a fight between random sides, played by `plain`. It is kept if it leaves
a choice, and if its side wins from 20% to 80% of a few trial fights, since a decided fight hides any loss.
Every listed choice is played out by `sharp` on the same seeds. The best there is then set against the first on fresh
seeds, as the best of several noisy figures is flattered by its luck.

The ranking was tuned on sets 0 to 4. Any other number draws other positions.
"""

import sys
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

import yaml

from escarmouche.analysis.advice import advise
from escarmouche.analysis.playout import play_each
from escarmouche.engine.loop import apply, questions
from escarmouche.text.catalogue import Translator

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
from tests.analysis import helpers  # noqa: E402
from tests.analysis.helpers import ADEPT, ARCHER, BANDIT, BRUTE, MYSTIC, NOVICE, OGRE, SAMURAI, SHUGENJA  # noqa: E402

EACH = 8
TRIAL, CHOOSING, JUDGING = range(24), range(1000, 1300), range(2000, 2600)
OPEN = 0.2
LONGEST = 60
"""Questions: later ones are not drawn."""
TURNS = 0.75
"""The share of draws that are turns. The others are opening stances, reactions, offers of Void and the like."""


def cast_of(example, *ids):
    """The sheets of an example's fighters, by the start of their names."""
    fighters = yaml.safe_load((ROOT / "examples" / f"{example}.yaml").read_text(encoding="utf-8"))["fighters"]
    dropped = {"name", "id", "side", "player", "prompts", "count", "shared_initiative", "at", "arrives", "notes"}
    chosen = [one for one in fighters if not ids or one["name"].startswith(ids)]
    return [{key: value for key, value in one.items() if key not in dropped} for one in chosen]


BLADES = [SAMURAI, NOVICE, BANDIT, OGRE, *cast_of("l5r-bridge")]
BOWS = [ARCHER, *cast_of("l5r-shrine", "Tsuruchi")]
KUNI = cast_of("l5r-oni", "Kuni")[0] | {"rank": 1, "spells": ["the_fires_from_within", "path_to_inner_peace"]}
CASTERS = [SHUGENJA, *cast_of("l5r-shrine", "Isawa"), KUNI]
SCHOOLS = ("hida", "kakita", "akodo", "bayushi", "hiruma", "mirumoto", "shiba", "yoritomo")
SCHOOLED = [
    SAMURAI | {"school": f"{name}_bushi", "school_rank": rank, "honor": 6} for name in SCHOOLS for rank in (1, 3)
]
BRAWLERS = [ADEPT, BRUTE, MYSTIC, *cast_of("shido-rooftops"), *cast_of("shido-docks", "Docker")]
GIFTED = [*cast_of("shido-boss", "Aiko", "Daichi", "Yuna", "Sora"), *cast_of("shido-docks", "Yuna", "Rin")]


class Family(NamedTuple):
    """Each side has one of the `leads`, and up to `most` of the `others`. A field is a map's length in metres."""

    rules: str
    leads: list[dict[str, Any]]
    others: list[dict[str, Any]]
    fields: tuple[int, ...] = (0,)
    most: int = 2


FAMILIES = {
    "blades": Family("l5r", BLADES, BLADES),
    "maps and bows": Family("l5r", [*BOWS, *BOWS, SAMURAI, NOVICE], [*BLADES, *BOWS], (12, 30, 100)),
    "spells": Family("l5r", CASTERS, BLADES, (0, 0, 20), 1),
    "schools": Family("l5r", SCHOOLED, BLADES, (0, 0, 12), 1),
    "Shīdo blows": Family("shido", BRAWLERS, BRAWLERS),
    "Shīdo powers": Family("shido", GIFTED, [*BRAWLERS, *GIFTED], most=1),
}


class Position(NamedTuple):
    family: str
    seed: int
    rules: Any
    fight: Any
    who: str


def drawn(name, seed):
    family, random, roll = FAMILIES[name], Random(f"{name} {seed}"), helpers.roller(seed)
    field = random.choice(family.fields)

    def side():
        sheets = [random.choice(family.leads), *random.choices(family.others, k=random.randint(0, family.most))]
        return [one | ({"at": [random.randint(0, field), random.randint(0, 8)]} if field else {}) for one in sheets]

    rules, fight = helpers.unopened(family.rules, side(), side())
    fight, asked = helpers.rolled_open(rules, fight, roll), []
    while not fight.over and len(asked) < LONGEST:
        question = questions(rules, fight)[0]
        command = rules.tactics["plain"](fight, question)
        if command.do != "end" and not question.quiet:
            asked.append((question, fight))
        fight = apply(rules, fight, command, roll)
    on_turn = random.random() < TURNS
    question, fight = random.choice([one for one in asked if (one[0].kind == "turn") == on_turn] or asked)
    return Position(name, seed, rules, fight, question.who)


def wins(position, seeds, opening=()):
    side = position.fight.fighters[position.who].side
    return [end.winner == side for end, _ in play_each(position.rules, position.fight, seeds, opening)]


def positions(name, number):
    """Each with its advice, and the seconds that this took."""
    for seed in count(1000 * number):
        position = drawn(name, seed)
        if position.who in position.fight.fighters and OPEN <= fmean(wins(position, TRIAL)) <= 1 - OPEN:
            started = process_time()
            choices = advise(position.rules, position.fight, position.who)
            if len(choices) > 1:
                yield position, choices, process_time() - started


def judged(position, choices):
    """The first choice's loss in points, and the choice that it lost to."""
    best = max(choices, key=lambda one: sum(wins(position, CHOOSING, one.commands)))
    if best is choices[0]:
        return 0.0, best
    theirs, ours = (fmean(wins(position, JUDGING, one.commands)) for one in (best, choices[0]))
    return 100 * (theirs - ours), best


def summary(losses):
    return f"{fmean(losses):.2f} ± {stdev(losses) / sqrt(len(losses)):.2f} points over {len(losses)} positions"


def main(number=5, each=EACH):
    t, rows, seconds = Translator("en"), [], []
    for name in FAMILIES:
        for position, choices, took in islice(positions(name, number), each):
            seconds.append(took)
            rows.append((*judged(position, choices), choices[0], position))
        print(f"{name}: {summary([row[0] for row in rows[-each:]])}", flush=True)
    print(f"mean loss, with its standard error: {summary([row[0] for row in rows])}")
    print(f"advice took {1000 * fmean(seconds):.0f} ms on average, and {1000 * max(seconds):.0f} ms at most")
    for loss, best, first, position in sorted(rows, key=lambda row: -row[0])[:5]:
        print(f"{loss:5.1f}  {position.family} {position.seed}: {t(first.label)}, rather than: {t(best.label)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
