"""Four characters of rank 3 against an oni and its goblins. They play in this order, and the foes last."""

_SIDE = {"side": "Samouraïs", "player": True, "rank": 3, "void": 3, "honor": 5}


def _traits(**above):
    return dict.fromkeys(("reflexes", "stamina", "willpower", "agility"), 3) | above


SPELLS = [
    *("jade_strike", "armor_of_earth", "grasp_of_earth", "earth_becomes_sky", "tetsubo_of_earth"),
    *("earth_kamis_blessing", "path_to_inner_peace", "reversal_of_fortunes", "regrow_the_wound", "fury_of_osanowo"),
]
KUNI = {
    "name": "Kuni Yori",
    "id": "kuni",
    "school": "kuni_shugenja",
    "traits": _traits(stamina=4, willpower=4, agility=2, strength=3, perception=3),
    "skills": {"kenjutsu": 1, "spellcraft": 3},
    "weapons": ["wakizashi"],
    "spells": SPELLS,
}
TOGASHI = {
    "name": "Togashi Mitsu",
    "id": "togashi",
    "school": "togashi_monk",
    "traits": _traits(agility=4, intelligence=3, strength=3),
    "skills": {"jiujutsu": 5, "meditation": 4},
    "abilities": ["tattoo_bamboo", "tattoo_blaze", "tattoo_crab", "tattoo_dragon", "air_fist", "flame_fist"],
}
KAKITA = {
    "name": "Kakita Ren",
    "id": "kakita",
    "school": "kakita_bushi",
    "traits": _traits(reflexes=4, agility=4),
    "skills": {"kenjutsu": 4, "iaijutsu": 5, "etiquette": 2},
    "weapons": ["katana", "wakizashi"],
    "armor": "light",
    "abilities": [{"luck": 2}, {"kharmic_tie_1": 1}, "striking_as_air", "brash", {"prodigy": ["kenjutsu"]}],
}
HIDA = {
    "name": "Hida Goro",
    "id": "hida",
    "school": "hida_bushi",
    "school_rank": 4,
    "traits": _traits(stamina=4, willpower=4, strength=4),
    "skills": {"heavy_weapons": 5},
    "weapons": ["tetsubo"],
    "armor": "heavy",
    "abilities": ["large", "strength_of_the_earth"],
}
ONI = {
    "name": "Oni",
    "side": "Outremonde",
    "initiative": "3k3",
    "armor_tn": 20,
    "reduction": 5,
    "attacks": [{"name": "griffes", "attack": "6k4", "damage": "4k2"}],
    "wound_levels": [{"up_to": 60}, {"up_to": 200, "penalty": 5}],
    "abilities": ["huge", {"taint": 4}, {"regeneration": 3}, {"jade_reduction": 2}, {"magic_resistance": 1}],
}
GOBLIN = {"name": "Gobelin", "side": "Outremonde", "count": 2, "weapons": ["yari"], "skills": {"spears": 2}}


def party(*heroes, foes=(ONI, GOBLIN), **keys):
    heroes = heroes or (KUNI, TOGASHI, KAKITA, HIDA)
    given = keys.pop("dice", {})
    order = {hero["id"]: {"initiative": [90 - 15 * place]} for place, hero in enumerate(heroes)}
    order |= {who: {"initiative": [6]} for who in ("oni", "gobelin-1", "gobelin-2") if foes == (ONI, GOBLIN)}
    dice = {who: order.get(who, {}) | given.get(who, {}) for who in order | given}
    return {"rules": "l5r", "fighters": [*(_SIDE | hero for hero in heroes), *foes], "dice": dice, **keys}
