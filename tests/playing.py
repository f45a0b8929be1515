"""Varied encounters and random play, all from a seed.

for session, command in play("l5r", seed=7):  # after each command that was accepted
    ...
"""

from random import Random

from msgspec.structs import replace

from escarmouche.engine import offers
from escarmouche.engine.loop import why_not
from escarmouche.engine.real_dice import TypeDice
from escarmouche.engine.sheets import GM
from escarmouche.messages import Refused
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.rulesets.l5r.model.equipment import ARMORS, ARROWS, WEAPON_SKILLS, WEAPONS
from escarmouche.rulesets.l5r.model.powers import ABILITIES, SCHOOLS, SPELLS, compendium
from escarmouche.rulesets.l5r.model.sheet import LAYABLE, NUMBER_TARGETS, POOL_TARGETS, RINGS, STANCES
from escarmouche.rulesets.l5r.model.sheet import TRAITS as L5R_TRAITS
from escarmouche.rulesets.shido.sheet import TRAITS as SHIDO_TRAITS
from escarmouche.storage.store import Store
from tests.shido_abilities import random_ability

RULES = ("l5r", "shido")
SIDES = ("crane", "crab", "ronin")
TERRAINS = ("normal", "moderate", "difficult")
OPTIONS = {
    "l5r": {
        **{"full_defense": "half", "raise_cap": "void", "reduction": False, "masteries": False},
        **{"wound_multiplier": 3, "feint_margin": "final_tn", "contest_tie": "reroll", "odd_die": "plus_two"},
    },
    "shido": {
        **{"extra_actions": "fastest_foe", "counter_damage": True, "tie": "attacker", "agility_tie": "gm"},
        **{"exact_multiple": "faster", "max_actions": 2, "critical": "damage", "critical_always_hits": False},
        **{"technique_cost": 3, "combo_bonus": 2, "prepare_bonus": 5, "combo_declared": "round_start"},
    },
}
# Without these weights most fights would end in flight before a blow had landed.
WEIGHTS = {
    "attack": 14,
    "use": 12,
    "cast": 5,
    "grapple": 3,
    "end": 3,
    "pick_up": 4,
    "stance": 1.5,
    "combo": 2,
    "yield": 0.05,
    "flee": 0.05,
}


def some(random, chance, values):
    """Each entry, with that chance."""
    return {key: value for key, value in values.items() if random.random() < chance}


def random_encounter(rules, random):
    """An encounter as plain data, with no script. Its fighters' ids are `f1`, `f2`… and `f2-1` in a group."""
    placed = rules == "l5r" and random.random() < 0.4
    fighters = [
        random_fighter(rules, random, placed) | {"id": f"f{number}", "name": f"Fighter {letter}"}
        for number, letter in enumerate("ABCDE"[: random.randint(2, 5)], start=1)
    ]
    if len(fighters) > 2:
        fighters[-1] |= some(random, 0.4, {"auto": True, "tactics": "sharp"})
    fighters[0] |= {"side": SIDES[0], "player": True}
    fighters[1] |= {"side": SIDES[1]}
    ground = {"terrain": random.choice(TERRAINS), "terrain_penalty": 5} if rules == "l5r" else {}
    options = some(random, 0.3, OPTIONS[rules])
    return {"rules": rules, "options": options, **some(random, 0.4, ground), "fighters": fighters}


def random_fighter(rules, random, placed=False):
    rare = {"hidden": True, "arrives": random.randint(1, 3), "count": 2, "real_dice": True, "player": True}
    usual = {"prompts": True, "show": random.choice(("name", "health", "numbers"))}
    own = _l5r_fighter(random, placed) if rules == "l5r" else _shido_fighter(random)
    side = random.choices(SIDES, (4, 4, 1))[0]
    return {"name": "Newcomer", "side": side, **some(random, 0.15, rare), **some(random, 0.6, usual), **own}


def _l5r_fighter(random, placed):
    state = {
        "stance": random.choice(STANCES),
        "wounds": random.randint(0, 36),
        "conditions": [random.choice(LAYABLE)],
        "modifiers": _modifiers(random),
        "terrain": random.choice(TERRAINS),
        "shared_initiative": True,
        "attack_action": "simple",
    }
    fighter = some(random, 0.3, state) | ({"at": _point(random)} if placed else {})
    if random.random() < 0.2:
        return fighter | {
            **{"initiative": "4k3", "armor_tn": random.randint(10, 25), "reduction": 3, "legs": random.choice((2, 4))},
            "attacks": [{"name": "claws", "attack": "6k4", "damage": "5k2", "reach": 2}],
            "wound_levels": [{"up_to": 15}, {"up_to": 30, "penalty": 5}, {"up_to": 45, "penalty": 30}],
        }
    own_weapon = {"name": "Oar", "skill": "staves", "damage": "2k2", "wooden": True, "reach": 3}
    weapons = random.sample([*WEAPONS, *["katana", "bo", "yumi"] * 5, own_weapon], random.randint(0, 3))
    gear = {"armor": random.choice(list(ARMORS)), "arrows": random.choice(list(ARROWS)), "emphases": ["katana"]}
    magic = {"spells": _spells(random), "school_rank": 3, "affinity": "fire", "deficiency": "air"}
    return fighter | {
        "rank": random.randint(1, 4),
        "void": random.randint(1, 4),
        "traits": {trait: random.randint(2, 5) for trait in L5R_TRAITS},
        "skills": some(random, 0.8, {name: random.randint(1, 8) for name in (*WEAPON_SKILLS, "defense", "iaijutsu")}),
        "weapons": weapons,
        **some(random, 0.5, gear),
        **(magic if random.random() < 0.35 else {}),
        **(random_powers(random) if random.random() < 0.6 else {}),
    }


def random_powers(random):
    """A school, entries of every kind with their values, and spells."""
    entries = compendium()
    values = {"number": 2, "ring": "fire", "trait": "agility", "skills": ["kenjutsu"], "numbers": {"tn": 25}}
    abilities = [
        {id: values[entries[id].takes]} if entries[id].takes else id
        for id in random.sample(ABILITIES, random.randint(2, 9))
    ]
    spells = some(random, 0.5, {"spells": random.sample(SPELLS, 5)})
    extras = some(random, 0.2, {"tags": ["tainted", "creature"], "fear": 2})
    return {
        "school": random.choice(SCHOOLS),
        "school_rank": 5,
        "honor": 6.5,
        "abilities": abilities,
        **spells,
        **extras,
    }


def _modifiers(random):
    dice = {"to": random.choice(POOL_TARGETS), "add": random.choice(("1k0", "-2k1", "5k4", "1k1+2", "-12"))}
    number = {"name": "Gift", "to": random.choice(NUMBER_TARGETS), "add": random.choice((-3, 1, 2))}
    return [dice | some(random, 0.3, {"when": {"stance": random.choice(STANCES)}}), number]


def _spells(random):
    spells = [
        {"name": "Flame", "damage": "4k3"},
        {"name": "Balm", "heal": random.choice(("3k2", "6"))},
        {"name": "Ward", "modifiers": _modifiers(random), "rounds": 2},
        {"name": "Snare", "conditions": [random.choice(LAYABLE)], **some(random, 0.7, {"rounds": 1})},
    ]
    return [spell | {"ring": random.choice(RINGS), "mastery": random.randint(1, 3)} for spell in spells]


def _shido_fighter(random):
    equipment = [
        {"name": "Plate", "type": "heavy_armor", "worn": random.random() < 0.5},
        {"name": "Jerkin", "type": "light_armor", "worn": False},
        {"name": "Sword", "type": "weapon"},
        {"name": "Buckler", "type": "shield"},
        {"name": "Charm", "bonus": _bonus(random)},
    ]
    extras = {
        "health": random.randint(10, 60),
        "reserve": random.randint(0, 9),
        "damage": random.randint(0, 15),
        "techniques": [
            *({"name": "Flame", "cost": 3, "bonus": 2}, {"name": "Wave", "no_dodge": True}),
            *(random_technique(random, name) for name in random.sample(("Mist", "Root", "Dawn", "Ash"), 3)),
        ],
        "equipment": random.sample(equipment, 3),
    }
    extras |= some(
        random, 0.5, {"own_abilities": [random_ability(random, name) for name in ("Gift", "Old vow", "Éclat")]}
    )
    traits = {trait: random.randint(0, 7) for trait in SHIDO_TRAITS}
    return {"traits": traits, **some(random, 0.7, extras), **some(random, 0.2, {"bonus_actions": random.randint(1, 2)})}


def random_technique(random, name):
    targets = random.choice(("foe", "foes", "foes", "ally", "allies", "self"))
    keys = {"bonus": random.randint(-2, 4), "uses": random.randint(1, 2), "text": "It gleams.", "no_dodge": True}
    keys |= {"damage": False} if targets in ("foe", "foes") else {"heal": random.choice((6, "roll"))}
    keys |= {"count": random.randint(1, 3)} if targets in ("foes", "allies") else {}
    effect = some(random, 0.6, {"effect": _shido_effect(random)})
    return {"name": name, "cost": random.randint(0, 2), "targets": targets, **some(random, 0.4, keys), **effect}


def _shido_effect(random):
    amounts = {key: random.randint(1, 9) for key in ("damage", "heal", "absorbs")}
    flags = {"no_dodge": True, "loses_actions": True}
    return some(random, 0.35, {"rounds": random.randint(1, 3), "bonus": _bonus(random), **amounts, **flags})


def _bonus(random):
    return {random.choice(("agility", "agility", *SHIDO_TRAITS)): random.randint(-4, 4)}


def _point(random):
    return [random.randint(0, 6) / 2, random.randint(0, 4) / 2]


def varied(command, field, value):
    """The command with one argument changed, as a form would send it."""
    return replace(command, **{field.name: (value,) if field.kind == "many" else value})


def allowed_values(field):
    """What an offer promises can be put in this field."""
    if field.kind in ("flag", "count"):
        return [] if field.refusal else [True if field.kind == "flag" else 1]
    return [choice.value for choice in field.choices if not choice.refusal]


def open_offers(session):
    """Every offer to anyone, refused or not, but for what the GM can do to a fighter."""
    fight = session.state
    return [offer for who in (*fight.fighters, GM) for offer in offers.offers(session.rules, fight, who)]


def legal_command(session, random):
    """One of the commands on offer, with some of its arguments changed. None if nothing is on offer."""
    fight = session.state
    actors = {asked.question.who for asked in session.asking()} | {random.choice(list(fight.fighters))}
    allowed = [one for who in sorted(actors) for one in offers.offers(session.rules, fight, who) if not one.refusal]
    if not allowed:
        return None
    (offer,) = random.choices(allowed, [WEIGHTS.get(one.command.do, 1) for one in allowed])
    if isinstance(offer.command, TypeDice) and random.random() < 0.7:
        request = next(one.question.request for one in session.asking() if one.question.who == offer.command.who)
        return replace(offer.command, faces=tuple(random.randint(1, 8) for _ in range(request.pool.dice.rolled)))
    for _ in range(random.randint(0, 3) if offer.fields else 0):
        field = random.choice(offer.fields)
        if values := allowed_values(field):
            offer = offers.judge(fight, replace(offer, command=varied(offer.command, field, random.choice(values))))
    return offer.command


def wild_command(session, random):
    """Anyone's command with any of its choices, forced half of the time. It may well be refused."""
    fight = session.state
    offer = random.choice(offers.offers(session.rules, fight, random.choice(list(fight.fighters))))
    command = offer.command
    for field in offer.fields:
        values = [choice.value for choice in field.choices] or {"flag": [True], "count": [1, 11]}.get(field.kind)
        if values and random.random() < 0.25:
            command = varied(command, field, random.choice(values))
    return replace(command, force=random.random() < 0.5)


def gm_command(session, random):
    """Anything that the GM may try at any moment. It may be refused."""
    rules, fight = session.rules, session.state
    ids = list(fight.fighters)
    target = random.choice(ids)
    if random.random() < 0.3:
        return random.choice(offers.gm_offers(rules, fight, target)).command
    settable = random_fighter(rules.name, random, random.random() < 0.1) | {"hidden": False}
    settable |= {"score": random.randint(0, 50), "void_points": 0} if rules.name == "l5r" else {"spent": 1}
    settable.pop("count", None)
    if rules.name == "l5r":
        effect = {"modifiers": _modifiers(random), **some(random, 0.3, {"conditions": [random.choice(LAYABLE)]})}
    else:
        effect = _shido_effect(random)
    tries = [
        (3, {"do": "damage", "target": target, "amount": random.choice((0, 4, 15, 80))}),
        (3, {"do": "heal", "target": target, "amount": random.choice((3, 200))}),
        (3, {"do": "effect", "target": target, "name": "Omen", **effect, **some(random, 0.8, {"rounds": 2})}),
        (5, {"do": "set", "target": target, **dict(random.sample(list(settable.items()), 2))}),
        (2, {"do": "set", "target": target, "status": random.choice(("fighting", "fighting", "yielded", "fled"))}),
        (1.5, {"do": "add", "fighter": random_fighter(rules.name, random)}),
        (2, {"do": "order", "fighters": random.sample(ids, random.randint(1, 2))}),
        (2, {"do": "undo"}),
        (1, {"do": "redo"}),
        (0.5, {"do": "roll", "dice": random.choice(("12k4+2", "d20")), "secret": random.random() < 0.5}),
        (0.1, {"do": "finish", **some(random, 0.5, {"winner": random.choice(SIDES)})}),
    ]
    if rules.name == "l5r":
        roll = random.choice(({"fear": 3}, {"trait": "earth", "tn": 20}, {"trait": "strength", "against": target}))
        stakes = some(random, 0.4, {"damage": random.choice((5, "2k1")), "conditions": ["prone"], "rounds": 1})
        tries += [(3, {"do": "check", "fighters": random.sample(ids, 2), **roll, **stakes}), (0.5, {"do": "rest"})]
        tries += [(1.5, {"do": "duel", "fighters": random.sample(ids, 2), **some(random, 0.4, {"to": "death"})})]
    ((_, data),) = random.choices(tries, [weight for weight, _ in tries])
    return read_command(rules, {"who": GM, **data})


def open_random(rules, seed, store=None):
    """A fight at a table, at its first question."""
    encounter = read_encounter(random_encounter(rules, Random(f"encounter {rules} {seed}")))
    return open_at_table(encounter, seed, store=store or Store(), auto_end=seed % 2 == 0)


def next_command(session, random, meddling=0.25):
    """Mostly a legal command; with the chance `meddling`, or once the fight is over, the GM's or a wild one."""
    if session.state.over or random.random() < meddling:
        return gm_command(session, random) if random.random() < 0.65 else wild_command(session, random)
    return legal_command(session, random)


def play(rules, seed, steps=60, *, meddling=0.25, store=None):
    """Yield the session and the command after each one that is accepted. With no `meddling`, stop at the end."""
    session, random = open_random(rules, seed, store), Random(f"play {rules} {seed}")
    for _ in range(steps):
        if session.state.finished or (session.state.over and not meddling):
            return
        command = next_command(session, random, meddling)
        try:
            submit(session, [command])
        except Refused:
            # Otherwise it is something played for it, such as a tactic's answer, that went wrong.
            assert command.do in ("undo", "redo") or why_not(session.state, command), command
            continue
        yield session, command
