"""Carnet de Rokugan's JSON. Its values are final, its skills have French names, and its modifiers are data."""

from escarmouche.dice.notation import Amount
from escarmouche.engine.schema import MAX_ITEMS
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention, skill_called, title_of
from escarmouche.importers.powers.schools import school_called
from escarmouche.importers.programs.spells import is_in_compendium
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import ARMORS
from escarmouche.rulesets.l5r.model.powers import Leaning, leaning
from escarmouche.rulesets.l5r.model.sheet import RING_TRAITS, RINGS, SPARE, STANCES, TRAITS, USUAL_TRAIT

_LONGEST_NOTES = 2000
_OTHER_CHUDA = "chuda-shugenja"  # The Snake's, where the compendium has the Spider's.
# Read, or of no use in a fight.
_KNOWN = (
    *("schemaVersion", "name", "insightRank", "schoolRank", "traits", "voidRing", "voidPoints", "wounds", "armor"),
    *("skills", "weapons", "modifiers", "spells", "spellSlotsUsed", "techniques", "maneuvers", "kata", "notes"),
    *("honor", "glory", "status", "xp", "money", "age", "id", "updatedAt", "createdAt", "portrait", "history"),
)
_SKILL_TRAITS = {"defense": "reflexes", "iaijutsu": "reflexes", "stealth": "agility"}
_POOLS = {
    "attack": ("attack",),
    "damage": ("damage",),
    "initiative": ("initiative",),
    "all": ("attack", "skill", "contest"),
}


def recognises(root: JsonField) -> bool:
    return root.has("schemaVersion")


def read(root: JsonField, *, powers: bool) -> Draft:
    draft = L5rDraft(root.node.line, with_powers=powers)
    draft.call(root["name"])
    rank, void = root["insightRank"].number(1), root["voidRing"].number(USUAL_TRAIT)
    draft.put("rank", rank, *root["insightRank"].place)
    draft.put("void", void, *root["voidRing"].place)
    traits = {trait: root["traits"][trait].number(USUAL_TRAIT) for trait in TRAITS}
    for trait, value in traits.items():
        draft.put(f"traits.{trait}", value, *root["traits"][trait].place)
    for key, theirs, usual in (("void_points", "voidPoints", void), ("school_rank", "schoolRank", rank)):
        if (value := root[theirs].number(usual)) != usual:
            draft.put(key, value, *root[theirs].place)
    draft.put("wounds", root["wounds"].number(), *root["wounds"].place)
    draft.put("notes", root["notes"].text()[:_LONGEST_NOTES], *root["notes"].place)

    for skill in root["skills"].items():
        draft.skill(skill["name"].text(), skill["rank"].number(), skill["emphases"].texts())
    for weapon in root["weapons"].items():
        _weapon(draft, weapon)
    armor = root["armor"]
    kind = words.resolve(armor["catalogId"].text(), tuple(ARMORS))
    draft.armor(armor["name"].text(), armor["bonus"].number(), armor["reduction"].number(), kind)
    for modifier in root["modifiers"].items():
        _modifier(draft, modifier, root)
    _spells(draft, root["spells"].items(), _best_ring(root, traits))
    _affinities(draft, root)
    _powers(draft, root)
    _slots(draft, root["spellSlotsUsed"], traits, void)
    draft.unknown_figures(root, _KNOWN)
    return draft


def _weapon(draft: L5rDraft, weapon: JsonField) -> None:
    name, skill, damage = weapon["name"].text(), weapon["skill"].text(), weapon["dr"].dice()
    if weapon["dr"] and damage is None:
        draft.warn("unread_dice", what=name, text=weapon["dr"].text())
    strength = weapon["bowStrength"].number()
    if strength or skill_called(skill) == "kyujutsu":
        draft.bow(name, strength or None, damage=damage)
    else:
        draft.weapon(name, skill=skill, damage=damage, sizes=weapon["keywords"].texts())


def _modifier(draft: L5rDraft, modifier: JsonField, root: JsonField) -> None:
    target = modifier["appliesTo"].word()
    name = modifier["name"].text() or target
    amount = Amount(modifier["rolled"].number(), modifier["kept"].number(), modifier["flat"].number())
    stance = words.resolve(modifier["stance"].text(), STANCES)
    skill, trait = modifier["skill"].text(), words.resolve(modifier["trait"].text(), TRAITS)
    if target == "social":
        draft.unread(f"{name} ({amount})", modifier.node.line)
        return
    if modifier["mode"].word() not in ("always", "") or (modifier["stance"] and not stance):
        draft.warn("optional_modifier", modifier=name, amount=str(amount))
        return
    raised: list[str | None] = [None] if target in ("attack", "all") else []
    if target in _POOLS:
        for to in _POOLS[target]:
            draft.modifier(name, to, amount, stance=stance)
    elif target == "skill" and skill:
        draft.skill_bonus(name, skill, amount, stance)
        raised = [skill_called(skill)]
    elif target == "trait" and (rolls := _rolls_with(trait, root)):
        for to, only in rolls:
            draft.modifier(name, to, amount, stance=stance, skill=only)
        raised = [only for to, only in rolls if to == "attack"]
    elif target == "armor":
        draft.modifier(name, "armor_tn", amount.flat, stance=stance)
    elif target == "wounds":
        draft.modifier(name, "wound_penalty", -amount.flat, stance=stance)
    else:
        draft.left_out("modifiers", [f"{name} ({amount})"])
        return
    for only in raised:
        draft.modifier(name, "free_raises", modifier["freeRaises"].number(), stance=stance, skill=only)
    if tn := modifier["tn"].number():
        draft.warn("tn_modifier", modifier=name, tn=tn)


def _rolls_with(trait: str | None, root: JsonField) -> list[tuple[str, str | None]]:
    """Carnet gives a Trait's bonus to every roll made with it. Each is what to modify, and for which skill."""
    rolls: list[tuple[str, str | None]] = [("skill", skill) for skill, own in _SKILL_TRAITS.items() if own == trait]
    if trait == "agility":
        carried = [skill_called(weapon["skill"].text()) for weapon in root["weapons"].items()[:MAX_ITEMS]]
        melee = [("attack", skill) for skill in dict.fromkeys((*carried, "jiujutsu")) if skill not in ("kyujutsu", "")]
        return [*(melee if "kyujutsu" in carried else [("attack", None)]), *rolls]
    if trait == "reflexes":
        return [("attack", "kyujutsu"), *rolls]
    return [("contest", None)] if trait == "strength" else rolls


def _best_ring(root: JsonField, traits: dict[str, int]) -> str:
    """For a spell of any Ring. Never the deficient one, in which a novice can cast nothing."""
    school = school_called(root["schoolId"].text() or root["school"].text())
    usual = leaning(school) if school else Leaning()
    affinity = words.resolve(root["affinity"].text(), RINGS) or usual.affinity
    deficiency = words.resolve(root["deficiency"].text(), RINGS) or usual.deficiency
    rings = [ring for ring in RING_TRAITS if ring != deficiency]
    return max(rings, key=lambda ring: (min(traits[trait] for trait in RING_TRAITS[ring]), ring == affinity))


def _spells(draft: L5rDraft, spells: list[JsonField], best_ring: str) -> None:
    spells = [spell for spell in spells if not is_in_compendium(draft, spell["name"], spell["damage"].dice())]
    for spell in spells:
        name, ring = spell["name"].text(), spell["element"].text()
        if not words.resolve(ring, RINGS):
            draft.warn("any_ring", spell=name, ring=(ring := best_ring))
        if spell["damage"] and not spell["damage"].dice():
            draft.warn("unread_dice", what=name, text=spell["damage"].text())
        entry = {"name": name, "ring": ring, "mastery": spell["mastery"].number(1), "damage": spell["damage"].dice()}
        draft.add("spells", entry, *spell.place)
    draft.left_out("spell_effects", [spell["name"].text() for spell in spells if not spell["damage"].dice()])


def _affinities(draft: L5rDraft, root: JsonField) -> None:
    for key in ("affinity", "deficiency"):
        if ring := words.resolve(root[key].text(), RINGS):
            draft.put(key, ring)
        elif root[key] and not words.resolve(root[key].text(), ("none",)):
            draft.unread(f"{key}: {root[key].text()}", root[key].node.line, always=True)
    if root["spells"] and not (root["affinity"] or root["deficiency"]):
        draft.warn("affinity")


def _powers(draft: L5rDraft, root: JsonField) -> None:
    school, id = root["school"].text(), root["schoolId"].text()
    if id and (id == _OTHER_CHUDA or not school_called(id)):
        draft.left_out("school", [school or title_of(id)])
    else:
        draft.mentions.append(Mention("school", id or school))
    if honor := root["honor"]:
        text = honor.node.value if isinstance(honor.node.value, str) else "…"
        draft.mentions.append(
            Mention("honor", text if honor.figure() is None else f"{honor.figure():g}", honor.node.line, is_one=True)
        )
    draft.mention("techniques", [root["techniques"]])
    draft.mention("kata", [root["kata"], root["kiho"]])
    draft.left_out("techniques", root["maneuvers"].texts())
    carried = set(root["modifiers"].texts())
    for perks in (root["advantages"], root["disadvantages"]):
        lines = [line.strip() for text in perks.texts() for line in text.split("\n")]
        draft.mentions += [Mention("perks", line, perks.node.line, quiet=line in carried) for line in lines]


def _slots(draft: L5rDraft, used: JsonField, traits: dict[str, int], void: int) -> None:
    full = {ring: min(traits[trait] for trait in pair) for ring, pair in RING_TRAITS.items()}
    for word, count in used.pairs():
        slot = SPARE if word == "free" else words.resolve(word, RINGS)
        if slot and (figure := count.figure()) and 0 < figure < MAX_ITEMS:
            draft.powers.setdefault("slots", {})[slot] = max(0, full.get(slot, void) - int(figure))
        elif count.node.value not in ("0", None):
            draft.warn("spell_slots")
