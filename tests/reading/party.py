"""Four rank 3 characters, each as another source keeps it, and an oni's stat block."""

import json

from tests.reading.helpers import as_bytes

CARNET = {
    "schemaVersion": 2,
    "name": "Kuni Nagisa",
    "school": "École de shugenja Kuni",
    "schoolId": "kuni-shugenja",
    "schoolRank": None,
    "insightRank": 3,
    "honor": 2.8,
    "traits": {"stamina": 4, "willpower": 4, "agility": 3, "intelligence": 3, "reflexes": 3, "awareness": 3},
    "voidRing": 3,
    "weapons": [{"name": "Wakizashi", "skill": "Kenjutsu", "dr": "2g2"}],
    "spells": [
        {"name": "Frappe de jade", "element": "earth", "mastery": 1},
        {"name": "Armure de Terre", "element": "earth", "mastery": 1},
        {"name": "Pluie de gravier", "element": "earth", "mastery": 2, "damage": "3g2"},
    ],
    "spellSlotsUsed": {"earth": 1, "free": 2, "fire": 0},
    "modifiers": [{"name": "Force de la Terre", "source": "advantage", "appliesTo": "wounds", "flat": 3}],
    "advantages": "Force de la Terre\nAmie des éléments (Terre)",
    "disadvantages": "Mauvaise vue, Ascète",
}

_TAUGHT = ["athletics", "defense", "heavy_weapons", "intimidation", "kenjutsu", "lore_shadowlands", "battle"]
MANAGER = {
    "name": "Hida Tessai",
    "clan": "crab",
    "family": "crab_hida",
    "honor": 0.7,
    "taint": 0.0,
    "starting_traits": [3, 4, 3, 3, 3, 3, 4, 3],
    "starting_void": 3,
    "advans": [
        {"type": "rank", "rank": 1, "school": "crab_hida_bushi_school", "school_rank": 1, "skills": _TAUGHT},
        *({"type": "rank", "rank": at, "school": "crab_hida_bushi_school", "school_rank": at} for at in (2, 3)),
        *[{"type": "skill", "skill": skill} for skill in ("heavy_weapons", "defense", "battle", "athletics")] * 2,
        {"type": "kata", "kata": "indomitable_warrior_style"},
        *({"type": "perk", "perk": perk, "rank": 1} for perk in ("large", "prodigy", "weakness_awareness")),
        {"type": "perk", "perk": "luck", "rank": 2, "extra": ""},
        {"type": "perk", "perk": "doubt", "rank": 1, "extra": "Kenjutsu"},
    ],
    "armor": {"name": "Heavy Armor", "tn": 10, "rd": 5},
    "weapons": [{"name": "Tetsubo", "dr": "3k3", "skill_id": "heavy_weapons"}],
    "modifiers": [
        {"type": "wdmg", "dtl": "Tetsubo", "value": [1, 0, 0], "reason": "Way of the Crab", "active": True},
        {"type": "arrd", "dtl": "none", "value": [0, 0, 4], "reason": "", "active": True},
    ],
}


def item(kind, name, effects=(), **system):
    return {"type": kind, "name": name, "_id": name, "system": system, "effects": list(effects)}


def adding(path, value):
    return {"name": "Bonus", "changes": [{"key": f"system.{path}", "mode": 2, "value": value}]}


FOUNDRY = {
    "name": "Tsuruchi Hotaru",
    "type": "pc",
    "_stats": {"systemId": "l5r4"},
    "system": {
        "traits": {"sta": 3, "wil": 3, "ref": 4, "awa": 4, "agi": 3, "int": 3, "str": 3, "per": 3},
        "rings": {"void": {"rank": 4}},
        "honor": {"rank": 3, "points": 5},
        "shadowTaint": {"rank": 0, "points": 0},
    },
    "items": [
        item("school", "Tsuruchi Archer School"),
        item("technique", "Always Be Ready", [adding("initiative.totalMod", 3)], rank=1),
        item("advantage", "Quick"),
        item("advantage", "Prodigy"),
        item("disadvantage", "Small"),
        item("kata", "Striking as Air"),
        item("skill", "Kyujutsu", rank=5, school=True),
        item("skill", "Athletics", rank=2, school=True),
        item("skill", "Kenjutsu", rank=1, school=False),
        item("weapon", "Yumi", isBow=True, str=3, arrow="willow"),
    ],
}

POST = """**Kakita Sayuri**
École : Bushi Kakita 3
Honneur : 6,5
Air 3 (Réflexes 4), Terre 3, Feu 3 (Agilité 4), Eau 2, Vide 3
Initiative : 7g4+10
Compétences : Iaijutsu 5, Kenjutsu (Katana) 4
Techniques :
Rang 1 : La Voie de la Grue
Rang 2 : La Vitesse de l'éclair
Avantages : Rapide, Chance (2), Parangon (Courage)
Désavantages : Faiblesse (Perception)
Kata : Frappe de l'Air
Armes : Katana (jade), wakizashi
Armure : légère
"""

ONI = """ONI OF THE SALT MARSH
Air 2 Earth 6 Fire 3 Water 4
Reflexes 3 Agility 4 Strength 7
Initiative: 5k3 Attack: Claws 8k4 (Simple), Bite 6k4 (Complex)
Damage: 7k3 (claws), 8k4 (bite)
Armor TN: 25 Reduction: 10 (5 against jade)
Wounds: 30: +5; 60: +10; 100: Dead
Taint Rank: 4
Special Abilities:
Fear 3
Huge
Swift 2
Regeneration: it heals 5 Wounds each round, unless burnt by fire, poison, or jade.
"""

FILES = {"nagisa.json": CARNET, "tessai.l5r": MANAGER, "hotaru.json": FOUNDRY, "sayuri.txt": POST, "oni.txt": ONI}


def encounter_file(folder, **keys):
    """The party against the oni, each `from` its own file, with these keys."""
    for name, content in FILES.items():
        (folder / name).write_bytes(as_bytes(content))
    fighters = [{"from": name, "side": "foes" if name == "oni.txt" else "party", **keys} for name in FILES]
    path = folder / "fight.json"
    path.write_text(json.dumps({"rules": "l5r", "fighters": fighters}), "utf-8")
    return path
