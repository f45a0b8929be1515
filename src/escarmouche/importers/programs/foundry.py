"""Actors exported from Foundry VTT's L5R 4e system, in its snake_case and camelCase schemas."""

from collections import Counter

from escarmouche.dice.notation import Amount, parse_amount
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import ASIDE
from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft, skill_called, weapon_called
from escarmouche.importers.programs import foundry_powers
from escarmouche.importers.programs.foundry_wounds import wound_levels
from escarmouche.importers.programs.insight import insight_rank
from escarmouche.importers.programs.spells import is_in_compendium
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import WEAPONS
from escarmouche.rulesets.l5r.model.sheet import RING_TRAITS, RINGS, TRAITS, USUAL_TRAIT

_SYSTEMS = ("l5r4", "l5r4_enhanced")
_TRAIT_PATHS = {f"traits.{trait[:3]}": trait for trait in TRAITS}
_VOID = "rings.void.rank"
_FLAT_MODIFIERS = {
    "armorTn.mod": "armor_tn",
    "armorTn.reductionMod": "reduction",
    "woundsMod": "wounds_per_level",
    "woundsPenaltyMod": "wound_penalty",
}
_INITIATIVE = ("initiative.rollMod", "initiative.keepMod", "initiative.totalMod")
_AFFECTED = {words.squash(f"system.{path}"): path for path in (*_TRAIT_PATHS, _VOID, *_FLAT_MODIFIERS, *_INITIATIVE)}
_ADDING = ("", "2", "add")
_MOST_ATTACKS = 9
_USUAL_EXPLOSION = 10
# Read, worked out again here, or of no use in a fight.
_KNOWN = (
    *("traits", "rings", "suffered", "insight", "initiative", "armorTn", "armor", "wounds", "woundLevels", "wound_lvl"),
    *(
        "manualWoundLevels",
        "nrWoundLvls",
        "woundsMultiplier",
        "woundsMod",
        "woundsPenaltyMod",
        "spellSlots",
        "_derived",
    ),
    *("xp", "honor", "glory", "status", "wealth", "age", "movement", "fear", "shadowTaint"),
    *(f"{kind}{number}" for kind in ("attack", "damage") for number in range(1, _MOST_ATTACKS + 1)),
)


def recognises(root: JsonField) -> bool:
    return root.has("_stats") or (root.has("type") and (root.has("system") or root.has("data")))


def read(root: JsonField, *, powers: bool) -> Draft:
    draft, system = L5rDraft(root.node.line, with_powers=powers), _system(root)
    draft.call(root["name"])
    game, kind = root["_stats"]["systemId"], root["type"].word()
    if game and game.word() not in _SYSTEMS:
        game.fault("imports.other_foundry_system", system=words.shown(game.text()))
        return draft
    if kind not in ("pc", "npc"):
        root["type"].fault("imports.not_an_actor", type=words.shown(kind))
        return draft

    items: dict[str, list[JsonField]] = {}
    for item in root["items"].items():
        items.setdefault(item["type"].word(), []).append(item)
    effects = _effects(draft, root)
    ranks = {"void": _at(system, _VOID).number(USUAL_TRAIT if kind == "pc" else 0) + effects[_VOID]}
    for path, trait in _TRAIT_PATHS.items():
        value = _at(system, path).number(USUAL_TRAIT) + effects[path]
        if value == 0:
            draft.warn("zero_trait", trait=trait)
        ranks[trait] = value or 1
        draft.put(f"traits.{trait}", ranks[trait], *_at(system, path).place)
    draft.put("void", ranks["void"], *_at(system, _VOID).place)
    draft.put("wounds", system["suffered"].number(), *system["suffered"].place)
    rank = system["insight"]["rank"].number(1) or 1
    if kind == "pc" and system["insight"]["autoCalculate"].flag(True):
        rank = _rank(draft, 1 if system["insight"]["autoCalculate"] else rank, ranks, items.get("skill", []))
    draft.put("rank", rank, *system["insight"]["rank"].place)
    initiative = Amount(*(_at(system, path).number() + effects[path] for path in _INITIATIVE))
    draft.modifier_names["Foundry"] = False
    draft.modifier("Foundry", "initiative", initiative)
    for path, to in _FLAT_MODIFIERS.items():
        if kind == "pc" or to != "wounds_per_level":
            draft.modifier("Foundry", to, _at(system, path).number() + effects[path])
    if kind == "npc":
        _stat_block(draft, system, earth=min(ranks[trait] for trait in RING_TRAITS["earth"]))
    else:
        _character(draft, system, items.get("armor", []), ranks["void"])
    draft.unknown_figures(system, _KNOWN)
    for item in items.get("skill", ()):
        _skill(draft, item)
    for item in root["items"].items():
        if item["type"].word() in ("weapon", "bow"):
            _weapon(draft, item)
    _magic(draft, items)
    foundry_powers.read(draft, root, system, is_creature=kind == "npc")
    draft.school_skills = [
        skill_called(ASIDE.sub("", item["name"].text()).strip())
        for item in items.get("skill", ())
        if _system(item)["school"].node.value == "true"
    ]
    return draft


def _system(document: JsonField) -> JsonField:
    return document["system"] or document["data"]


def _at(field: JsonField, path: str) -> JsonField:
    for key in path.split("."):
        field = field[key]
    return field


def _rank(draft: L5rDraft, stored: int, ranks: dict[str, int], skills: list[JsonField]) -> int:
    """The stored rank stays 1 while Foundry works it out on loading, so a higher one was set by hand."""
    counted = Counter[str]()
    for item in skills:
        counted[words.folded(ASIDE.sub("", item["name"].text()))] += _system(item)["rank"].number()
    worked_out = insight_rank(ranks, counted)
    if stored > worked_out:
        draft.warn("rank_differs", given=stored, value=worked_out)
    return max(stored, worked_out)


def _effects(draft: L5rDraft, root: JsonField) -> Counter[str]:
    """What active effects add to the stored values, which do not include them."""
    carriers = [item for item in root["items"].items() if item["effects"]]
    counted = [item for item in carriers if not (draft.with_powers and foundry_powers.is_carried(item))]
    effects = [effect for item in counted for effect in item["effects"].items() if effect["transfer"].flag(True)]
    # Older versions of Foundry copy an item's effects onto the actor.
    copied = tuple(f"Item.{item['_id'].text()}" for item in carriers)
    effects += [effect for effect in root["effects"].items() if not effect["origin"].text().endswith(copied)]
    effects = [effect for effect in effects if not (draft.with_powers and foundry_powers.is_a_power(effect, root))]
    added: Counter[str] = Counter()
    others = []
    for effect in effects:
        for change in () if effect["disabled"].flag() else (effect["changes"] or effect["system"]["changes"]).items():
            path = _AFFECTED.get(words.squash(change["key"].text()))
            adds = (change["mode"] or change["type"]).word() in _ADDING
            if path and adds and words.number(change["value"].text()) is not None:
                added[path] += change["value"].number()
            else:
                others.append((effect["name"] or effect["label"] or change["key"]).text())
    draft.left_out("modifiers", others)
    return added


def _character(draft: L5rDraft, system: JsonField, armors: list[JsonField], void: int) -> None:
    worn = [item for item in armors if (_system(item)["equipped"] or _system(item)["equiped"]).flag()]
    worn.sort(key=lambda item: -_system(item)["bonus"].number())
    if worn:
        best = _system(worn[0])
        draft.armor(worn[0]["name"].text(), best["bonus"].number(), best["reduction"].number())
    draft.left_out("armors", [item["name"].text() for item in armors if item not in worn[:1]])
    # A new actor stores 0 Void Points, so 0 does not tell that they were spent.
    if 0 < (left := system["rings"]["void"]["value"].number()) < void:
        draft.put("void_points", left)
    draft.wound_multiplier(system["woundsMultiplier"].number())


def _stat_block(draft: L5rDraft, system: JsonField, earth: int) -> None:
    draft.put("initiative", _pool(system["initiative"]), *system["initiative"].place)
    for key, stored in (("armor_tn", system["armor"]["armorTn"]), ("reduction", system["armor"]["reduction"])):
        if stored:
            draft.put(key, stored.number(), *stored.place)
    simple, names = {}, Counter[str]()
    attacks = []
    for number in range(1, _MOST_ATTACKS + 1):
        attack, damage = system[f"attack{number}"], system[f"damage{number}"]
        action = words.resolve(attack["type"].text(), ("simple", "complex"))
        name = attack["name"].text() or damage["type"].text() or ("" if action else attack["type"].text())
        name = name or f"#{number}"
        if _pool(attack) and _pool(damage):
            names[name] += 1
            name += f" {names[name]}" if names[name] > 1 else ""
            attacks.append((name, str(_pool(attack)), str(_pool(damage)), *attack.place))
            simple[name] = action == "simple"
        elif _pool(attack):
            draft.warn("weapon_without_damage", weapon=f"{name} ({_pool(attack)})")
        elif _pool(damage):
            draft.unread(f"{damage.path}: {name} {_pool(damage)}", damage.node.line, reason="unpaired")
    for one in attacks:
        draft.attack(*one, simple=simple[one[0]] and not all(simple.values()))
    draft.attack_actions(simple)
    draft.put("wound_levels", wound_levels(system, earth), *system["wounds"].place)


def _pool(field: JsonField) -> str | None:
    amount = Amount(field["roll"].number(), field["keep"].number(), field["modifier"].number())
    return str(amount) if amount.rolled and amount.kept else None


def _skill(draft: L5rDraft, item: JsonField) -> None:
    name, skill = item["name"].text(), _system(item)
    draft.skill(name, skill["rank"].number(), [*skill["emphasis"].texts(), *skill["trainedEmphases"].texts()])
    bonus = Amount(*(skill[key].number() for key in ("rollBonus", "keepBonus", "totalBonus")))
    if skill["insightBonus"].number():
        draft.unread(f"{name}, insightBonus: {skill['insightBonus'].text()}", skill["insightBonus"].node.line)
    if name:
        draft.skill_bonus(name, name, bonus)


def _weapon(draft: L5rDraft, item: JsonField) -> None:
    name, weapon = item["name"].text(), _system(item)
    if item["type"].word() == "bow" or weapon["isBow"].flag():
        draft.bow(name, weapon["str"].number() if weapon["str"] else None, arrow=weapon["arrow"].text())
        return
    rating = Amount(weapon["damageRoll"].number(), weapon["damageKeep"].number())
    damage = str(rating) if rating.kept else None
    draft.weapon(name, skill=weapon["associatedSkill"].text(), damage=damage, sizes=weapon["size"].texts())
    book = getattr(WEAPONS.get(weapon_called(name)), "damage", None)
    if damage and book and (rating.rolled > parse_amount(book).rolled or rating.kept > parse_amount(book).kept):
        draft.warn("rating_above_book", weapon=name, damage=damage, book=book)
    if weapon["explodesOn"].number(_USUAL_EXPLOSION) < _USUAL_EXPLOSION:
        draft.warn("explodes_sooner", weapon=name)


def _magic(draft: L5rDraft, items: dict[str, list[JsonField]]) -> None:
    without_numbers = []
    for item in items.get("spell", ()):
        name, spell = item["name"].text(), _system(item)
        damage = Amount(spell["damageRoll"].number(), spell["damageKeep"].number())
        if is_in_compendium(draft, item["name"], str(damage) if damage.kept else None):
            continue
        if not words.resolve(spell["ring"].text(), RINGS):
            draft.left_out("spells", [name])
            continue
        entry = {"name": name, "ring": spell["ring"].text(), "mastery": spell["mastery"].number(1)}
        draft.add("spells", entry | ({"damage": str(damage)} if damage.kept else {}), *item.place)
        without_numbers += [] if damage.kept else [name]
    draft.left_out("spell_effects", without_numbers)
    for item in items.get("technique", ()):
        for key in ("affinity", "deficiency"):
            if ring := words.resolve(_system(item)[key].text(), RINGS):
                draft.put(key, ring)
