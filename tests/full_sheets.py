"""A sheet of each system in which every key, and every key of what it holds, is away from its default."""

_ANY = {
    "name": 'Ren <b>"&</b>',
    "id": "ren",
    "side": "Héros",
    "player": True,
    "count": 2,
    "tactics": "sharp",
    "hidden": True,
    "arrives": 2,
    "notes": "Deux\nlignes </textarea>",
    "show": "numbers",
    "auto": True,
    "prompts": False,
    "real_dice": True,
    "morale": {"leader": True, "half": True, "then": "yield"},
    "leader": True,
}
_WHEN = {"stance": "full_attack", "weapon": "war-fan", "skill": "heavy_weapons"}
_SHIDO_EFFECT = {"rounds": 2, "bonus": {"agility": -2}, "no_dodge": True, "damage": 3, "heal": 1}
_SHIDO_EFFECT |= {"loses_actions": True, "absorbs": 4}

FULL_SHEETS = {
    "l5r": {
        **_ANY,
        "rank": 3,
        "traits": {"agility": 4, "strength": 3},
        "void": 0,
        "skills": {"kenjutsu": 3, "spears": 0, "ceremonie_du_the": 2},
        "emphases": ["scimitar", "Vieille, lame"],
        "weapons": [
            "katana",
            {"name": "Arc long", "skill": "kyujutsu", "damage": "2k2-1", "size": "large", "wooden": False}
            | {"reach": 2.5, "strength": 4, "range": 80.0, "tags": ["jade", "béni"]},
            {"name": "scimitar", "damage": "3k3"},
        ],
        "arrows": "flesh-cutter",
        "armor": {"name": "Laque", "type": "light", "tn": 6, "reduction": 0},
        "attack_action": "simple",
        "modifiers": [{"name": "Voie du Lion", "to": "damage", "add": "-1k1", "when": _WHEN}],
        "school": "kakita_bushi",
        "abilities": [
            "quick",
            {"luck": 2},
            {"striking_as_air": "active"},
            {"friend_of_the_elements": "fire"},
            {"prodigy": ["kenjutsu", "heavy_weapons"]},
            {"poison": {"tn": 25}},
        ],
        "own_abilities": [
            {"name": "Roc <b>", "takes": "number", "value": 0, "rules": [{"to": "reduction", "add": "value"}]},
            {"name": "Élan", "active": True, "use": {"rules": [{"to": ["attack", "damage"], "add": "1k0 + rank"}]}},
            {"name": "Braise", "spell": {"ring": "fire", "rules": [{"to": "armor_tn", "add": 5}]}},
        ],
        "honor": 6.5,
        "fear": 2,
        "tags": ["spirit", "noble", "gaijin"],
        "off_hand": "scimitar",
        "slots": {"fire": 0, "spare": 1},
        "spent": {"luck": 1},
        "spells": [
            "jade_strike",
            {"name": "Brume", "ring": "water", "mastery": 2, "damage": "2k1", "heal": "3", "rounds": 2}
            | {"modifiers": [{"to": "armor_tn", "add": "-5"}], "conditions": ["blinded", "dazed"]},
        ],
        "school_rank": 2,
        "affinity": "water",
        "deficiency": "void",
        "legs": 4,
        "mount_water": 5,
        "initiative": "4k3+2",
        "armor_tn": 22,
        "reduction": 0,
        "attacks": [
            {"name": "Griffes", "attack": "5k4", "damage": "5k2", "reach": 2.0, "action": "simple", "tags": ["crystal"]}
        ],
        "wound_levels": [{"up_to": 20, "penalty": 0}, {"up_to": 40, "penalty": 5}],
        "stance": "defense",
        "wounds": 7,
        "void_points": 0,
        "conditions": ["fatigued", "mounted"],
        "at": [0.0, -2.5],
        "terrain": "difficult",
        "shared_initiative": True,
    },
    "shido": {
        **_ANY,
        "traits": {"agility": 5, "mental": 0, "presence": 2},
        "health": 40,
        "reserve": 0,
        "bonus_actions": 2,
        "techniques": [
            {"name": "Lame de vent", "cost": 0, "bonus": -1, "no_dodge": True},
            {"name": "Ronces", "targets": "foes", "count": 3, "damage": False, "uses": 2}
            | {"effect": _SHIDO_EFFECT, "text": "=Elles griffent,\net </textarea> retiennent."},
            {"name": "Rosée", "targets": "allies", "heal": "roll", "effect": {"heal": 2}},
            {"name": "Baume", "targets": "self", "heal": 7},
        ],
        "equipment": [
            {"name": "Plates", "type": "heavy_armor", "bonus": {"endurance": 5, "agility": -1}, "worn": False},
            {"name": "Sabre", "type": "weapon"},
        ],
        "own_abilities": [{"name": "Élan", "uses": 1, "tick": {"rules": [{"to": "attack", "add": 2}]}}],
        "damage": 6,
        "spent": 2,
    },
}
