"""Small fights to measure things on."""

from random import Random

from escarmouche.dice.rolling import throw
from escarmouche.engine.loop import advance
from escarmouche.play.scripts import open_encounter
from escarmouche.reader.encounter import read_command, read_encounter

SAMURAI = {
    "rank": 2,
    "traits": {"reflexes": 3, "agility": 3, "strength": 3, "stamina": 3, "willpower": 3},
    "void": 3,
    "skills": {"kenjutsu": 4, "defense": 2},
    "weapons": ["katana", "wakizashi"],
    "armor": "light",
}
NOVICE = {"traits": {"reflexes": 3, "agility": 3}, "skills": {"kenjutsu": 2}, "weapons": ["katana"], "armor": "light"}
BANDIT = {"skills": {"spears": 1}, "weapons": ["yari"]}
MASTER = SAMURAI | {
    "rank": 4,
    "traits": {"reflexes": 4, "agility": 5, "strength": 4, "stamina": 4, "willpower": 4},
    "skills": {"kenjutsu": 7, "defense": 3},
    "attack_action": "simple",
}
ARCHER = {"traits": {"reflexes": 4}, "skills": {"kyujutsu": 3, "knives": 1}, "weapons": ["yumi", "tanto"]}
OGRE = {
    "initiative": "4k3",
    "armor_tn": 25,
    "reduction": 5,
    "traits": {"strength": 6},
    "attacks": [{"name": "Fist", "attack": "4k3", "damage": "5k2"}, {"name": "Club", "attack": "5k4", "damage": "8k3"}],
    "wound_levels": [{"up_to": 20}, {"up_to": 40, "penalty": 5}, {"up_to": 80, "penalty": 10}],
}
SHUGENJA = {
    "rank": 2,
    "traits": dict.fromkeys(("agility", "intelligence", "strength", "perception", "stamina", "willpower"), 3),
    "weapons": ["wakizashi"],
    "spells": [
        {"name": "Flame", "ring": "fire", "damage": "4k3"},
        {"name": "Blaze", "ring": "fire", "mastery": 2, "damage": "7k5"},
        {"name": "Balm", "ring": "water", "heal": "4k3"},
        {"name": "Roots", "ring": "earth", "conditions": ["entangled"], "rounds": 3},
        {"name": "Thunder", "ring": "air", "conditions": ["dazed", "stunned"]},
        {"name": "Bark", "ring": "earth", "modifiers": [{"to": "armor_tn", "add": 10}], "rounds": 5},
        {"name": "Omen", "ring": "void"},
    ],
}
ADEPT = {
    "traits": {"strength": 4, "agility": 4, "endurance": 3, "mastery": 5},
    "techniques": [{"name": "Wave", "cost": 3, "bonus": 2}, {"name": "Net", "cost": 2, "no_dodge": True}],
    "equipment": [{"name": "Sabre", "type": "weapon"}, {"name": "Vest", "type": "light_armor"}],
}
BRUTE = {
    "traits": {"strength": 6, "agility": 3, "endurance": 5, "mastery": 2},
    "equipment": [{"name": "Maul", "type": "weapon"}, {"name": "Buckler", "type": "shield"}],
}
MYSTIC = {
    "traits": {"strength": 2, "agility": 5, "endurance": 2, "mastery": 6},
    "techniques": [{"name": "Bolt", "cost": 3, "bonus": 3}],
}


def encounter(rules, red, blue, **keys):
    """Fighters are red-1, red-2… and blue-1, blue-2…"""
    fighters = [
        {"name": f"{side.title()} {number}", "side": side, **sheet}
        for side, sheets in (("red", red), ("blue", blue))
        for number, sheet in enumerate(sheets, start=1)
    ]
    return read_encounter({"rules": rules, "fighters": fighters, **keys})


def unopened(rules, red, blue, **keys):
    """The rules, and a fight in which nothing has been chosen or rolled."""
    read = encounter(rules, red, blue, **keys)
    return read.rules, read.rules.open(read.setting, read.fighters)


def red_to_act(rules, red, blue, script=(), **keys):
    """The rules, and a fight in which red-1 goes first, after the script."""
    kind, high = ("initiative", 200) if rules == "l5r" else ("tiebreak", 20)
    session = open_encounter(
        encounter(rules, red, blue, script=list(script), dice={"red-1": {kind: [high]}}, **keys), 1
    )
    assert not session.refused, session.refused
    return session.rules, session.state


def command(rules, do, who="red-1", **arguments):
    return read_command(rules, {"who": who, "do": do, **arguments})


def roller(seed):
    random = Random(seed)
    return lambda request: throw(request.pool.dice, random)


def rolled_open(rules, fight, roll):
    fight = fight.copy()
    advance(rules, fight, roll)
    return fight


SHEETS = {
    "l5r": [SAMURAI, NOVICE, BANDIT, MASTER, ARCHER, OGRE, SHUGENJA, {}, SAMURAI | {"weapons": ["unarmed", "katana"]}],
    "shido": [ADEPT, BRUTE, MYSTIC, {"traits": {"agility": 1}}],
}
OPTIONS = {
    "l5r": [{}, {"raise_cap": "void", "contest_tie": "reroll"}, {"full_defense": "half", "masteries": False}],
    "shido": [{}, {"counter_damage": True, "combo_declared": "round_start"}, {"agility_tie": "gm", "tie": "attacker"}],
}
CONDITIONS = ["blinded", "dazed", "entangled", "fatigued", "mounted", "prone", "stunned"]


def odd_fight(name, random):
    """Any mix of fighters, options, conditions and positions."""
    mapped = name == "l5r" and random.random() < 0.5

    def fighter():
        sheet = random.choice(SHEETS[name]) | {"real_dice": random.random() < 0.1}
        extras = [{}, {}, {"arrives": 2}]
        if name == "l5r":
            extras += [{"conditions": [random.choice(CONDITIONS)]}] * 4 + [{"wounds": 31}]
            extras += [{"stance": random.choice(["center", "full_defense", "full_attack", "defense"])}]
        place = {"at": [random.randint(0, 12), random.randint(0, 6)]} if mapped else {}
        return sheet | random.choice(extras) | place

    sides = [[fighter() for _ in range(random.randint(1, 3))] for _ in range(2)]
    return unopened(name, *sides, options=random.choice(OPTIONS[name]))


def estimated(rules, fight, who):
    """A fighter's choices in the order of the estimate alone."""
    return sorted(rules.coach.candidates(fight, fight.fighters[who], set(fight.fighters)), key=lambda one: -one.worth)
