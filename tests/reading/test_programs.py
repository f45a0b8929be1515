"""Files written by Carnet de Rokugan, L5R Character Manager and Foundry."""

import pytest

from tests.reading.helpers import SHIDO, codes, faults, imported, only_sheet, pools, summary, unread, warned

CARNET = {
    "schemaVersion": 2,
    "name": "Hida Tomo",
    "schoolId": "hida-bushi",
    "insightRank": 2,
    "schoolRank": None,
    "traits": {"strength": 4, "agility": 3, "reflexes": 3},
    "voidRing": 3,
    "voidPoints": 1,
    "wounds": 4,
    "armor": {"name": "Ō-yoroi", "bonus": 10, "reduction": 6, "catalogId": "heavy"},
    "skills": [
        {"name": "Armes lourdes", "rank": 3, "emphases": ["Tetsubo"]},
        {"name": "Tir à l’arc", "rank": 1},
        {"name": "Étiquette", "rank": 1, "emphases": ["Courtoisie"]},
    ],
    "weapons": [
        {"name": "Tetsubo", "skill": "Armes lourdes", "dr": "3g3"},
        {"name": "Arc de chasse", "skill": "Tir à l'arc", "dr": "2k3", "bowStrength": 2},
        {"name": "Croc", "skill": "Couteaux", "dr": "1k2", "keywords": ["petite"]},
    ],
}


def carnet_with(**modifier):
    return CARNET | {"modifiers": [{"name": "Don", "mode": "always", **modifier}]}


def test_carnet():
    sheet, totals = only_sheet(CARNET), summary(CARNET)
    assert (totals["armor_tn"], totals["reduction"], totals["initiative"]) == (30, 8, "5k3")
    assert pools(CARNET) == [("6k3", "8k3"), ("4k3", "4k3"), ("3k3", "5k2")]
    assert (sheet["void_points"], sheet["wounds"], sheet["emphases"]) == (1, 4, ["tetsubo"])
    assert (sheet["armor"]["type"], sheet["arrows"], sheet["weapons"][2]["size"]) == ("heavy", "flesh-cutter", "small")
    assert sheet["school"] == "hida_bushi"


@pytest.mark.parametrize(
    ("modifier", "wanted"),
    [
        ({"appliesTo": "damage", "rolled": 1, "flat": 2}, [("damage", "1k0+2")]),
        ({"appliesTo": "armor", "flat": 5}, [("armor_tn", "5")]),
        ({"appliesTo": "wounds", "flat": 3}, [("wound_penalty", "-3")]),
        ({"appliesTo": "attack", "freeRaises": 1}, [("free_raises", "1")]),
        ({"appliesTo": "all", "kept": 1}, [("attack", "0k1"), ("skill", "0k1"), ("contest", "0k1")]),
        ({"appliesTo": "trait", "trait": "strength", "rolled": 1}, [("contest", "1k0")]),
        ({"appliesTo": "social", "rolled": 1}, []),
        ({"appliesTo": "attack", "rolled": 1, "mode": "optional"}, []),
    ],
)
def test_carnet_modifiers(modifier, wanted):
    assert [(one["to"], one["add"]) for one in only_sheet(carnet_with(**modifier)).get("modifiers", [])] == wanted


def test_carnet_modifiers_keep_their_conditions():
    on_skill = carnet_with(appliesTo="skill", skill="Armes lourdes", rolled=1)
    assert [attack for attack, _ in pools(on_skill)] == ["7k3", "4k3", "3k3"]
    in_stance = carnet_with(appliesTo="attack", rolled=1, stance="fullAttack")
    assert only_sheet(in_stance)["modifiers"][0]["when"] == {"stance": "full_attack"}
    assert "optional_modifier" in warned(carnet_with(appliesTo="attack", rolled=1, mode="optional"))
    assert warned(carnet_with(appliesTo="attack", tn=5))["tn_modifier"]["tn"] == 5


def test_carnet_spells():
    spells = [{"name": "Tison", "element": "fire", "mastery": 2, "damage": "3g2"}, {"name": "Écho", "element": "all"}]
    caster = CARNET | {"spells": spells}
    assert only_sheet(caster)["spells"][0] == {"name": "Tison", "ring": "fire", "mastery": 2, "damage": "3k2"}
    assert {"any_ring", "spell_effects", "affinity"} <= set(warned(caster))


@pytest.mark.parametrize(
    ("leaning", "ring"),
    [
        ({}, "air"),
        ({"schoolId": "tamori-shugenja"}, "earth"),
        ({"deficiency": "air", "affinity": "water"}, "water"),
        ({"schoolId": "tamori-shugenja", "traits": {"reflexes": 4, "awareness": 4}}, "earth"),
        ({"schoolId": "tamori-shugenja", "traits": {"agility": 3, "intelligence": 3}}, "fire"),
    ],
)
def test_a_spell_of_any_ring_gets_one_that_its_caster_can_use(leaning, ring):
    caster = {"schemaVersion": 1, "name": "Ayane", "spells": [{"name": "Écho", "element": "all"}], **leaning}
    assert only_sheet(caster)["spells"][0]["ring"] == ring


@pytest.mark.parametrize(
    ("trait", "attacks"), [("agility", ["7k3", "4k3", "4k3"]), ("reflexes", ["6k3", "5k3", "3k3"])]
)
def test_carnet_gives_a_traits_bonus_to_the_attacks_made_with_it(trait, attacks):
    assert [attack for attack, _ in pools(carnet_with(appliesTo="trait", trait=trait, rolled=1))] == attacks


def test_carnet_affinity():
    caster = CARNET | {"spells": [{"name": "Bruine", "element": "water"}], "affinity": "water", "deficiency": "fire"}
    assert (only_sheet(caster)["affinity"], only_sheet(caster)["deficiency"]) == ("water", "fire")
    assert "affinity" not in warned(caster)


def test_a_figure_under_an_unknown_key_is_quoted():
    assert unread(CARNET | {"honor": 4.5, "blessing": {"dice": "1k1", "uses": 0}}) == ["blessing.dice: 1k1"]
    assert unread(MANAGER | {"shadow": 2.5}) == ["shadow: 2.5"]
    assert unread(actor("npc", BEAST | {"aura": {"rank": 3}})) == ["system.aura.rank: 3"]


def test_a_bad_value_is_named_as_the_file_names_it():
    assert [fault.field for fault in faults(imported, CARNET | {"voidRing": "trois"})] == ["voidRing"]
    assert [fault.field for fault in faults(imported, CARNET | {"insightRank": 400})] == ["insightRank"]
    assert codes(imported, CARNET, rules=SHIDO) == ["other_rules"]


def advances(kind, times=1, **keys):
    return [{"type": kind, **keys}] * times


MANAGER = {
    "name": "Kenta",
    "family": "crab_hiruma",
    "attribs": [9] * 8,
    "advans": [
        *advances("rank", school="crab_hida_bushi_school", skills=["kenjutsu", "kyujutsu"], outfit=["Heavy Armor"]),
        *advances("rank", school="crane_kakita_bushi_school"),
        *advances("attrib", 2, attrib=4),
        *advances("skill", 2, skill="kenjutsu"),
        *advances("emph", skill="kenjutsu", text="Katana"),
    ],
    "armor": None,
    "weapons": [
        {"name": "Katana", "dr": "3k2", "skill_id": "kenjutsu", "strength": "N/A", "base_dmg": "9k9"},
        {"name": "Yumi", "dr": "N/A", "skill_id": "kyujutsu", "strength": 3, "tags": ["ranged"]},
        {"name": "Armor Piercing", "dr": "1k1", "skill_id": "kyujutsu", "tags": ["arrow"]},
        {"name": "Nage-yari", "dr": "1k2", "skill_id": "spears", "tags": ["ranged"]},
    ],
}


def test_character_manager_adds_up_the_history():
    sheet = only_sheet(MANAGER)
    raised = {trait: rank for trait, rank in sheet["traits"].items() if rank > 2}
    assert raised == {"agility": 3, "stamina": 3, "strength": 4}
    assert (sheet["emphases"], sheet["arrows"], "armor" in sheet) == (["katana"], "armor-piercing", False)
    assert pools(MANAGER) == [("6k3", "8k2"), ("3k2", "4k1"), ("3k3", "5k2")]


@pytest.mark.parametrize(
    ("skill", "ranks", "rank"), [("go", 9, 1), ("go", 10, 2), ("courtier", 6, 1), ("courtier", 7, 2)]
)
def test_character_manager_rank_comes_from_insight(skill, ranks, rank):
    assert summary({"starting_void": 6, "advans": advances("skill", ranks, skill=skill)})["rank"] == rank


@pytest.mark.parametrize(("method", "rank"), [(1, 3), (2, 1), (3, 2)])
def test_character_manager_has_three_ways_to_count_insight(method, rank):
    """Rings give 140, with 10 school skills and 25 others, all at rank 1."""
    history = advances("rank", skills=[f"art{n}" for n in range(10)]) + [
        {"type": "skill", "skill": f"game{n}"} for n in range(25)
    ]
    assert summary({"starting_void": 6, "insight_calculation": method, "advans": history})["rank"] == rank


@pytest.mark.parametrize("multiplier", [2, 7])
def test_character_manager_gives_another_first_wound_level(multiplier):
    sheet = MANAGER | {"health_base_multiplier": multiplier}
    usual, changed = ([level["up_to"] for level in summary(one)["wound_levels"]] for one in (MANAGER, sheet))
    assert changed == [up_to + 2 * (multiplier - 5) for up_to in usual]
    found = warned(sheet)
    assert found["healthy_multiplier"]["given"] == 2 * multiplier


def test_character_manager_names_an_unknown_family_or_school():
    stranger = warned({"family": "otter_kawa", "advans": advances("rank", school="otter_bushi")})
    assert (stranger["unknown_family"]["id"], stranger["unknown_school"]["id"]) == ("Otter Kawa", "Otter Bushi")


def test_character_manager_reports_what_it_cannot_count():
    odd = {"advans": [*advances("ATTRIB", attrib=0), *advances("blessing")]}
    assert (only_sheet(odd, source="Kenta.l5r")["name"], only_sheet(odd)["traits"]["stamina"]) == ("Kenta", 3)
    assert (warned(odd)["advances"]["names"], "name_needed" in warned(odd)) == (["blessing"], True)


def test_character_manager_modifiers():
    def active(kind, *value, **keys):
        return {"type": kind, "value": value, "active": True, **keys}

    modifiers = [active("wdmg", 1, 0, 0, dtl="Katana"), active("artn", 0, 0, 4), active("wpen", 0, 0, 3)]
    gifted = MANAGER | {"modifiers": [*modifiers, active("atkr", 5, 5, 0, active=False)]}
    assert pools(gifted) == [("6k3", "9k2"), ("3k2", "4k1"), ("3k3", "5k2")]
    assert (summary(gifted)["armor_tn"], only_sheet(gifted)["modifiers"][2]["add"]) == (19, "-3")


def actor(kind, system, *items):
    return {"name": "Kappa", "type": kind, "system": system, "items": items, "_stats": {"systemId": "l5r4"}}


def item(kind, name, effects=(), **system):
    return {"type": kind, "name": name, "system": system, "effects": effects}


def levels(*rows):
    """In alphabetical order, as a tool that sorts keys leaves them."""
    named = sorted(zip(("healthy", "nicked", "grazed"), rows, strict=False))
    return {name: {"value": value, "penalty": penalty, "active": True} for name, (value, penalty) in named}


BEAST = {
    "traits": {"str": "4", "int": 0},
    "initiative": {"roll": "3", "keep": 2},
    "attack1": {"roll": 5, "keep": 3, "type": "simple"},
    "damage1": {"roll": 4, "keep": 2, "type": "Claws"},
    "attack2": {"roll": 0, "keep": 0},
    "wounds": {"max": 30},
    "suffered": 3,
}


@pytest.mark.parametrize(
    ("schema", "track"),
    [
        (
            {"armor": {"armor_tn": 25}, "nrWoundLvls": "2", "wound_lvl": levels((12, "5"), (24, "10"), (26, 40))},
            [(11, 0), (23, 5), (30, 10)],
        ),
        (
            {"armor": {"armor_tn": None, "armorTn": 25}, "manualWoundLevels": levels((12, 5), (24, 10))},
            [(11, 0), (23, 5), (30, 10)],
        ),
        ({"armor": {"armorTn": 25}, "manualWoundLevels": levels((15, 0), (30, 3))}, [(15, 0), (30, 3)]),
    ],
    ids=["old", "converted", "new"],
)
def test_foundry_creature(schema, track):
    sheet = only_sheet(actor("npc", BEAST | schema))
    assert [(level["up_to"], level["penalty"]) for level in sheet["wound_levels"]] == track
    assert sheet["attacks"] == [{"name": "Claws", "attack": "5k3", "damage": "4k2"}]
    assert (sheet["armor_tn"], sheet["void"], sheet["wounds"], sheet["attack_action"]) == (25, 0, 3, "simple")


def track(system):
    return [(level["up_to"], level["penalty"]) for level in summary(actor("npc", system))["wound_levels"]]


def test_foundry_out_level_ends_the_track():
    out = {"out": {"value": 31, "penalty": 40, "active": True}}
    assert track({"manualWoundLevels": levels((10, 0), (20, 3)) | out}) == [(10, 0), (30, 3)]


def test_foundry_formula_has_as_many_levels_as_it_says():
    formula = {"woundMode": "formula", "traits": {"sta": 3, "wil": 3}, "woundsMultiplier": 3}
    assert track(formula | {"nrWoundLvls": 4}) == [(15, 0), (24, 3), (33, 5)]
    assert track(formula | {"nrWoundLvls": 1}) == [(15, 0)]
    assert track(formula | {"nrWoundLvls": 3, "wounds": {"max": 66}}) == [(30, 0), (48, 3)]


def test_foundry_attack_takes_its_own_name():
    named = BEAST | {"attack1": {"roll": 5, "keep": 3, "name": "Rusty yari"}}
    assert only_sheet(actor("npc", named))["attacks"] == [
        {"name": "Rusty yari", "attack": "5k3", "damage": "4k2", "held": True}
    ]


@pytest.mark.parametrize(
    ("insight", "rank"), [({"rank": 1}, 2), ({"rank": 4}, 4), ({"rank": 1, "autoCalculate": False}, 1)]
)
def test_foundry_rank_comes_from_insight_unless_set_by_hand(insight, rank):
    system = {"insight": insight, "rings": {"void": {"rank": 6}}}
    assert summary(actor("pc", system, item("skill", "Go", rank=10)))["rank"] == rank


def test_foundry_reduction_modifier():
    armor = item("armor", "Light Armor", bonus=5, reduction=3, equipped=True)
    assert summary(actor("pc", {"armorTn": {"reductionMod": 2}}, armor))["reduction"] == 5


FAMILY = item("family", "Akodo", [{"changes": [{"key": "system.traits.agi", "mode": 2, "value": "1"}]}])
NEW_PC = actor(
    "pc",
    {"insight": {"rank": 2}, "armorTn": {"mod": 2, "current": 99}, "initiative": {"roll": 9, "rollMod": 1}},
    FAMILY,
    item("skill", "Kenjutsu (Katana)", rank="2"),
    item("armor", "Light Armor", bonus=5, reduction=3, equipped=True),
    item("armor", "Heavy Armor", bonus=10, reduction=5, equipped=False),
    item("weapon", "Katana", damageRoll=3, damageKeep=2, associatedSkill="Kenjutsu"),
    item("weapon", "Yumi", isBow=True, str=1, arrow="flesh"),
)
OLD_PC = actor(
    "pc",
    {"insight": {"rank": "2"}, "armor_tn": {"mod": "2"}, "initiative": {"roll_mod": 1}, "traits": {"agi": 3}},
    item("skill", "Kenjutsu", rank=2, emphasis="Katana"),
    item("armor", "Light Armor", bonus="5", reduction="3", equiped=True),
    item("weapon", "Katana", damage_roll=3, damage_keep=2),
    item("bow", "Yumi", str="1", arrow="flesh"),
)


@pytest.mark.parametrize("character", [NEW_PC, OLD_PC], ids=["new", "old"])
def test_foundry_character(character):
    totals = summary(character)
    assert (totals["armor_tn"], totals["reduction"], totals["initiative"], totals["void"]) == (22, 3, "5k2", 2)
    assert pools(character) == [("5k3", "5k2"), ("2k2", "3k3")]
    assert only_sheet(character)["emphases"] == ["katana"]


def test_foundry_warns_of_a_rating_that_may_hold_strength():
    padded = actor("pc", {}, item("weapon", "Katana", damageRoll=6, damageKeep=2), item("technique", "The Way"))
    assert warned(padded)["rating_above_book"]["book"] == "3k2"
    assert warned(padded)["techniques"]["names"] == ["The Way"]


def test_foundry_refuses_what_is_no_l5r_actor():
    assert codes(imported, NEW_PC | {"_stats": {"systemId": "dnd5e"}}) == ["other_foundry_system"]
    assert codes(imported, FAMILY) == ["not_an_actor"]


def test_foundry_insight_counts_a_courtly_skill_that_has_an_emphasis():
    skills = item("skill", "Courtier (Gossip)", rank=3), item("skill", "Go", rank=4)
    assert summary(actor("pc", {"rings": {"void": {"rank": 6}}}, *skills))["rank"] == 2
