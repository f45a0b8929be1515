"""How long odds and advice take, each also against the odds of a plain attack. Run: python benchmarks/odds.py

Each is timed in a new process, on its first call: no distribution and no estimate is remembered.
With the word `crowd`, it times only an Extra Attack among 120 fighters against the same among 8.
"""

import gc
import subprocess
import sys
from pathlib import Path
from time import process_time

from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds
from escarmouche.engine.offers import offers
from escarmouche.rulesets.l5r.model.powers import SPELLS

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.analysis.helpers import ADEPT, BRUTE, MASTER, NOVICE, OGRE, SAMURAI, SHUGENJA, command, red_to_act

L5R = ("l5r", [MASTER, SAMURAI, NOVICE, SHUGENJA], [SAMURAI, OGRE, NOVICE, SHUGENJA])
SHIDO = ("shido", [ADEPT] * 4, [BRUTE, ADEPT, ADEPT, BRUTE])
ATTACKS = {
    "a plain attack": {},
    "a Feint": {"feint": True},
    "a Knockdown": {"knockdown": True},
    "an Extra Attack": {"extra_attack": True},
    "a Feint, a Knockdown and an Extra Attack": {"feint": True, "knockdown": True, "extra_attack": True},
}


def attack(sides, **arguments):
    rules, fight = red_to_act(*sides)
    order = command(rules, "attack", target="blue-1", **arguments)
    return lambda: action_odds(rules, fight, order)


def tempest():
    caster = SHUGENJA | {"spells": ["tempest_of_air"]}
    rules, fight = red_to_act("l5r", [caster, *L5R[1][1:]], L5R[2])
    order = command(rules, "cast", spell="tempest_of_air", target=[f"blue-{number}" for number in range(1, 5)])
    return lambda: action_odds(rules, fight, order)


def reactions():
    rules, fight = red_to_act(*SHIDO, [{"who": "red-1", "do": "attack", "target": "blue-2"}])
    reactions = [offer.command for offer in offers(rules, fight, "blue-2") if not offer.refusal]
    return lambda: [action_odds(rules, fight, reaction) for reaction in reactions]


def advice(sides):
    rules, fight = red_to_act(*sides)
    fight = fight.copy()
    if rules.name == "l5r":
        fight.fighters["red-1"].last_turn = 1  # As from its second turn, when every stance is open.
    return lambda: advise(rules, fight, limit=10)


def extra_attack_among(size):
    """The same two fighters, with more bystanders."""
    more = [SAMURAI] * (size // 2 - 4)
    return attack(("l5r", L5R[1] + more, L5R[2] + more), extra_attack=True)


CROWDS = {f"an Extra Attack among {size}": lambda size=size: extra_attack_among(size) for size in (8, 120)}
CASES = {
    **{f"odds of {name}": lambda given=given: attack(L5R, **given) for name, given in ATTACKS.items()},
    "odds of a spell on four": tempest,
    "odds of a Shīdo attack": lambda: attack(SHIDO),
    "odds of every Shīdo reaction": reactions,
    "advice, L5R": lambda: advice(L5R),
    "advice, L5R, ten spells": lambda: advice(("l5r", [SHUGENJA | {"spells": SPELLS[9:19]}, *L5R[1][1:]], L5R[2])),
    "advice, Shīdo": lambda: advice(SHIDO),
}


def seconds_for(label):
    return float(subprocess.run([sys.executable, __file__, label], capture_output=True, check=True).stdout)


def crowd():
    # In turn, so that both meet the same noise.
    few, many = map(min, zip(*([seconds_for(label) for label in CROWDS] for _ in range(5)), strict=True))
    print(f"odds of an Extra Attack among 120 fighters: {many * 1000:.0f} ms, {many / few:.2f}x those among 8")


def main():
    first = None
    for label in CASES:
        seconds = min(seconds_for(label) for _ in range(3))
        first = first or seconds
        print(f"{label}: {seconds * 1000:.0f} ms, {seconds / first:.1f}x")
    crowd()


def time_once(label):
    work = (CASES | CROWDS)[label]()
    gc.collect()  # Or what setting up has left would be collected at the cost of some cases, and not of others.
    start = process_time()
    assert work()
    print(process_time() - start)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main()
        case ["crowd"]:
            crowd()
        case [label]:
            time_once(label)
