"""Carnet de Rokugan's JSON. Its values are final, its skills have French names, and its modifiers are data."""

from escarmouche.dice.notation import Amount
from escarmouche.files import words
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.samurai import Samurai, skill_called
from escarmouche.files.importers.view import View
from escarmouche.rulesets.l5r.equipment import ARMORS
from escarmouche.rulesets.l5r.sheet import RING_TRAITS, RINGS, STANCES, TRAITS, USUAL_TRAIT

_LONGEST_NOTES = 2000
_POOLS = {
    "attack": ("attack",),
    "damage": ("damage",),
    "initiative": ("initiative",),
    "all": ("attack", "skill", "contest"),
}


def recognises(root: View) -> bool:
    return root.has("schemaVersion")


def draft(root: View, fallback_name: str) -> Draft:
    samurai = Samurai(root.node.line)
    samurai.call(root["name"], fallback_name)
    rank, void = root["insightRank"].number(1), root["voidRing"].number(USUAL_TRAIT)
    samurai.put("rank", rank, *root["insightRank"].place)
    samurai.put("void", void, *root["voidRing"].place)
    traits = {trait: root["traits"][trait].number(USUAL_TRAIT) for trait in TRAITS}
    for trait, value in traits.items():
        samurai.put(f"traits.{trait}", value, *root["traits"][trait].place)
    for key, theirs, usual in (("void_points", "voidPoints", void), ("school_rank", "schoolRank", rank)):
        if (value := root[theirs].number(usual)) != usual:
            samurai.put(key, value, *root[theirs].place)
    samurai.put("wounds", root["wounds"].number(), *root["wounds"].place)
    samurai.put("notes", root["notes"].text()[:_LONGEST_NOTES], *root["notes"].place)

    for skill in root["skills"].items():
        samurai.skill(skill["name"].text(), skill["rank"].number(), skill["emphases"].texts())
    for weapon in root["weapons"].items():
        _weapon(samurai, weapon)
    armor = root["armor"]
    kind = words.resolve(armor["catalogId"].text(), tuple(ARMORS))
    samurai.armor(armor["name"].text(), armor["bonus"].number(), armor["reduction"].number(), kind)
    for modifier in root["modifiers"].items():
        _modifier(samurai, modifier)
    _spells(samurai, root["spells"].items(), traits)
    _list_the_rest(samurai, root)
    return samurai


def _weapon(samurai: Samurai, weapon: View) -> None:
    name, skill, damage = weapon["name"].text(), weapon["skill"].text(), weapon["dr"].dice()
    if weapon["dr"] and damage is None:
        samurai.warn("unread_dice", what=name, text=weapon["dr"].text())
    strength = weapon["bowStrength"].number()
    if strength or skill_called(skill) == "kyujutsu":
        samurai.bow(name, strength or None, damage=damage)
    else:
        samurai.weapon(name, skill=skill, damage=damage, sizes=weapon["keywords"].texts())


def _modifier(samurai: Samurai, modifier: View) -> None:
    target = modifier["appliesTo"].word()
    name = modifier["name"].text() or target
    amount = Amount(modifier["rolled"].number(), modifier["kept"].number(), modifier["flat"].number())
    stance = words.resolve(modifier["stance"].text(), STANCES)
    skill, free_raises = modifier["skill"].text(), modifier["freeRaises"].number()
    if target == "social":
        return
    if modifier["mode"].word() not in ("always", "") or (modifier["stance"] and not stance):
        samurai.warn("optional_modifier", modifier=name, amount=str(amount))
        return
    if target in _POOLS:
        for to in _POOLS[target]:
            samurai.modifier(name, to, amount, stance=stance)
    elif target == "skill" and skill:
        samurai.skill_bonus(name, skill, amount, stance)
    elif target == "trait" and words.resolve(modifier["trait"].text(), TRAITS) == "strength":
        samurai.modifier(name, "contest", amount, stance=stance)
    elif target == "armor":
        samurai.modifier(name, "armor_tn", amount.flat, stance=stance)
    elif target == "wounds":
        samurai.modifier(name, "wound_penalty", -amount.flat, stance=stance)
    else:
        samurai.left_out("modifiers", [name])
        return
    if target in ("attack", "all", "skill"):
        only = skill_called(skill) if target == "skill" else None
        samurai.modifier(name, "free_raises", free_raises, stance=stance, skill=only)
    if tn := modifier["tn"].number():
        samurai.warn("tn_modifier", modifier=name, tn=tn)


def _spells(samurai: Samurai, spells: list[View], traits: dict[str, int]) -> None:
    best_ring = max(RING_TRAITS, key=lambda ring: min(traits[trait] for trait in RING_TRAITS[ring]))
    for spell in spells:
        name, ring = spell["name"].text(), spell["element"].text()
        if not words.resolve(ring, RINGS):
            samurai.warn("any_ring", spell=name, ring=(ring := best_ring))
        if spell["damage"] and not spell["damage"].dice():
            samurai.warn("unread_dice", what=name, text=spell["damage"].text())
        entry = {"name": name, "ring": ring, "mastery": spell["mastery"].number(1), "damage": spell["damage"].dice()}
        samurai.add("spells", entry, *spell.place)
    samurai.left_out("spell_effects", [spell["name"].text() for spell in spells if not spell["damage"].dice()])
    if spells:
        samurai.warn("affinity")


def _list_the_rest(samurai: Samurai, root: View) -> None:
    samurai.left_out("school", [root["school"].text() or root["schoolId"].text()])
    samurai.left_out("techniques", [name for key in ("techniques", "maneuvers", "kata") for name in root[key].texts()])
    carried = set(root["modifiers"].texts())
    perks = [line for key in ("advantages", "disadvantages") for text in root[key].texts() for line in text.split("\n")]
    samurai.left_out("perks", [perk for perk in perks if perk.strip() not in carried])
    if any(used.node.value not in ("0", None) for _, used in root["spellSlotsUsed"].pairs()):
        samurai.warn("spell_slots")
