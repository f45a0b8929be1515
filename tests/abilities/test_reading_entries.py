"""A GM's own abilities in files and commands: where they may stand, their French, and what a bad one is told."""

import pytest
import yaml

from escarmouche.importers.characters import import_characters
from escarmouche.messages import Unreadable
from escarmouche.reader.documents import parse_document
from escarmouche.reader.encounter import encounter_data, plain_data, read_command, read_encounter, read_sheet
from escarmouche.reader.entries import read_entry
from escarmouche.reader.writing import library_yaml
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import Translator

L5R, SHIDO = RULESETS["l5r"], RULESETS["shido"]
STONE = {"name": "Peau de roc", "takes": "number", "rules": [{"to": "reduction", "add": "value"}]}
DANCE = {"name": "Danse", "use": {"action": "simple", "rules": [{"to": "armor_tn", "add": 5}]}}
EMBER = {"name": "Braise", "spell": {"ring": "fire", "rules": [{"to": "armor_tn", "add": 5}]}}


class Library:
    def __call__(self, rules, name):
        return {"name": "Ren", "own_abilities": [DANCE]} if name == "Ren" else None

    def abilities(self, rules):
        return [STONE, EMBER, {"name": "Luck", "reminder": "Mine."}]


def entry(text, rules=L5R):
    return plain_data(read_entry(rules, parse_document(text, "")))


def faults(read, *args):
    with pytest.raises(Unreadable) as caught:
        read(*args)
    return [(fault.line, fault.field, Translator("en")(fault.message)) for fault in caught.value.faults]


@pytest.mark.parametrize(
    "declared", [[STONE, DANCE, EMBER], {one["name"]: {**one, "name": None} for one in (STONE, DANCE, EMBER)}]
)
def test_a_sheet_names_the_encounters_abilities_with_a_value(declared):
    if isinstance(declared, dict):
        declared = {name: {key: one for key, one in data.items() if one} for name, data in declared.items()}
    ren = {
        "name": "Ren",
        "abilities": ["quick", {"peau de ROC": 4}, {"danse": "actif"}],
        "spells": "Braise, jade_strike",
    }
    encounter = read_encounter({"rules": "l5r", "abilities": declared, "fighters": [ren]})
    (sheet,) = encounter.fighters
    assert (sheet.abilities, sheet.spells, encounter.warnings) == (("quick",), ("jade_strike",), ())
    assert plain_data(sheet.own_abilities) == [STONE | {"value": 4}, DANCE | {"active": True}, EMBER]
    summary = L5R.summary(encounter.setting, sheet)
    assert (summary["reduction"], summary["armor_tn"]) == (4, 20)
    assert encounter_data(read_encounter(encounter_data(encounter))) == encounter_data(encounter)


def test_an_entry_may_stand_in_any_list_of_a_sheet():
    sheet = read_sheet(L5R, {"name": "Ren", "abilities": ["quick", STONE], "spells": [EMBER], "own_abilities": [DANCE]})
    assert [one.key for one in sheet.own_abilities] == ["danse", "peau_de_roc", "braise"]
    keen = {"name": "Vif", "rules": [{"to": "attack", "add": 2}]}
    fight = {
        "rules": "shido",
        "abilities": [keen],
        "fighters": [{"name": "Aiko", "traits": {"agility": 2}, "capacités": ["vif"]}],
    }
    assert plain_data(read_encounter(fight).fighters[0].own_abilities) == [keen]


def test_the_library_comes_after_the_compendium_and_adds_to_a_saved_character():
    data = {"from": "Ren", "abilities": ["luck", {"Peau de roc": 2}], "spells": ["braise"]}
    sheet = read_sheet(L5R, data, library=Library())
    assert (sheet.abilities, list(sheet.powers)) == (("luck",), ["luck", "danse", "peau_de_roc"])
    assert list(sheet.spell_entries) == ["braise"]


def test_naming_one_in_a_set_command_loses_no_other():
    ren = read_sheet(L5R, {"name": "Ren", "own_abilities": [DANCE]})
    command = read_command(L5R, {"who": "gm", "do": "set", "target": "ren", "spells": ["Braise"]}, library=Library())
    assert [one.key for one in command.new_sheet(ren).own_abilities] == ["danse", "braise"]
    assert read_command(L5R, plain_data(command)) == command


def test_one_that_nobody_has_and_spare_void_points_get_a_warning():
    fight = {"rules": "l5r", "abilities": [DANCE], "fighters": [{"name": "Ren", "void_points": 3}]}
    assert [warning.code for warning in read_encounter(fight).warnings] == ["unused", "void_points"]
    assert [one.code for one in import_characters(b"{name: Ren, rules: l5r, void_points: 3}").warnings] == [
        "void_points"
    ]
    assert import_characters(b"{name: Ren, rules: l5r, void: 3, void_points: 3}").warnings == []


def test_abilities_of_both_games_come_back_from_one_file():
    own = [(L5R, read_entry(L5R, STONE)), (SHIDO, read_entry(SHIDO, {"name": "Vif", "reminder": "Vite."}))]
    for some in (own, own[:1], own[1:]):
        assert import_characters(library_yaml([], some).encode()).abilities == some


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("{sur: attaque, ajoute: 1g1}", "{to: attack, add: 1k1}"),
        ("{à: 'attaque, dégâts', ajoute: 1G0 + Rang d'école}", "{to: [attack, damage], add: 1k0 + school_rank}"),
        ("{sur: cible.ND d’armure, ajoute: -2 x Terre}", "{to: other.armor_tn, add: -2 * earth}"),
        ("{sur: dommages, ajoute: Feu g Feu}", "{to: damage, add: fire k fire}"),
        ("{sur: dommages, ajoute: (autre.rang)g0}", "{to: damage, add: (other.rank)k0}"),
        ("{sur: réduction, ajoute: terre-air}", "{to: reduction, add: earth-air}"),
        ("{sur: coût de l'attaque, au plus: simple}", "{to: attack_cost, at_most: simple}"),
        (
            "{interdit: attaque, quand: posture est assaut et non (autre.mot-clé est souillé ou honneur ≥ 5)}",
            "{forbid: attack, when: stance is full_attack and not (other.tag is tainted or honor >= 5)}",
        ),
        (
            "{ignore: aveuglé, quand: \"arme n'est pas (armes lourdes, no-dachi, « Lame d'or »)\"}",
            "{ignore: blinded, when: 'weapon is not (heavy_weapons, no_dachi, \"Lame d''or\")'}",
        ),
        ("{ignore: terrain, quand: l'autre est plus lent}", "{ignore: terrain, when: other is slower}"),
        ("{ignore: terrain, quand: {posture: assaut}}", "{ignore: terrain, when: stance is (full_attack)}"),
        ("{ignore: terrain, quand: effet est cette capacité}", '{ignore: terrain, when: effect is "essai"}'),
        ("{événement: touché, alors: [{fait: soigne, montant: 1}]}", "{event: is_hit, then: [{do: heal, amount: 1}]}"),
        (
            "{événement: touche, alors: [{fait: inflige, qui: cible, quoi: hagard, ND: 5 + montant}]}",
            "{event: hit, then: [{do: lay, who: other, what: dazed, tn: 5 + amount}]}",
        ),
    ],
)
def test_french_is_stored_in_english(french, english):
    assert entry(f"nom: Essai\nrègles:\n  - {french}") == {"name": "Essai", "rules": [yaml.safe_load(english)]}


def test_the_compendium_reads_as_a_gms_own_and_unchanged():
    for id, stock in L5R.vocabulary.compendium().items():
        data = {**plain_data(stock), "id": None, "name": "Mine", "replaces": id, "reminder": "GM." * stock.reminder}
        again = plain_data(read_entry(L5R, data))
        assert str({key: again.get(key) for key in data}).replace('"', "") == str(
            data | {"reminder": again.get("reminder")}
        ).replace('"', ""), id


def nested(depth):
    return "{do: heal, amount: 1" + (f", then: [{nested(depth - 1)}]}}" if depth else "}")


@pytest.mark.parametrize(
    ("text", "field", "told"),
    [
        ("rules: [{to: atack, add: 1}]", "rules[1].to", '"attack"'),
        ("rules: [{to: domages, add: 1}]", "rules[1].to", '"dommages"'),
        ("rules: [{to: attack, add: 1k}]", "rules[1].add", "not finished"),
        ("rules: [{to: attack, add: 1d10}]", "rules[1].add", '"d10"'),
        ("rules: [{to: attack, add: 2 * terree}]", "rules[1].add", '"terre"'),
        ("rules: [{to: armor_tn, add: 1k1}]", "rules[1].add", "must be a number"),
        ("rules: [{to: attack}]", "rules[1].add", "exactly one of"),
        ("rules: [{to: attack, ad: 1}]", "rules[1]", "add"),
        ("rules: [{to: attack, add: 1, when: stance is assault}]", "rules[1].when", '"assaut"'),
        ("rules: [{to: attack, add: 1, when: effect is tatoo_crab}]", "rules[1].when", '"tattoo_crab"'),
        ("rules: [{to: attack, add: 1, when: ticked is zzz}]", "rules[1].when", "double quotes"),
        ("rules: [{to: attack, add: 1, when: weapon is «   Lame}]", "rules[1].when", "«"),
        ("rules: [{to: attack, add: value.tn}]", "rules[1].add", "value.tn"),
        ("conditions: [dazzed]", "conditions", '"dazed"'),
        ("rules: [{event: hit, then: [{do: lay, what: other.dazed}]}]", "rules[1].then[1].what", '"dazed"'),
        ("rules: [{event: hit, then: [{do: effect, conditions: blind}]}]", "rules[1].then[1].conditions", '"blinded"'),
        ("rules: [{event: hit, then: [{do: roll_again}]}]", "rules[1].then[1].do", '"rolled"'),
        (
            "rules: [{event: round_ends, then: [{do: wound, who: other, amount: 1}]}]",
            "rules[1].then[1].who",
            "no other",
        ),
        ("use: {then: [{do: wound, who: other, amount: 1}]}", "use.then[1].who", '"target"'),
        ("use: {target: foe, then: [{do: damage, amount: 2k2}]}", "use.target", "who: other"),
        ("use: {action: simple}", "use", "does nothing"),
        ("use: {rounds: 2, then: [{do: heal, amount: 1}]}", "use.rounds", "nothing lasts"),
        ("tick: {choices: [a, b], rules: [{to: attack, add: 1, when: choice is c}]}", "tick.rules[1].when", "a, b"),
        ("spell: {ring: air, then: [{do: heal, amount: 1}]}\nuse: {rules: [{ignore: prone}]}", "spell", "lays none"),
        ("uses: 1", "rules", "does nothing"),
        ("reminder: true", "reminder", "in words"),
        ("id: luck\nreminder: Mine.", "id", "replaces: luck"),
        ("replaces: lucky\nreminder: Mine.", "replaces", '"luck"'),
        ("active: true\nreminder: Mine.", "active", "cannot be active"),
        (f"use: {{then: [{nested(6)}]}}", "use" + ".then[1]" * 6, "5 levels"),
    ],
)
def test_a_slip_gets_its_line_its_field_and_a_way_out(text, field, told):
    ((line, place, message),) = faults(entry, f"name: Essai\n{text}")
    assert (line, place) == (1 if field == "rules" else 2, field)
    assert told in message


def test_a_faulty_one_is_told_once_and_a_misspelt_one_is_suggested():
    text = """rules: l5r
abilities:
  - {name: Danse du vent, rules: [{to: armor, add: zzz}]}
  - {name: Peau de roc, reminder: Dure.}
  - {name: peau de ROC, reminder: Encore.}
fighters:
  - {name: Ren, abilities: [Danse du vent]}
  - {name: Emi, abilities: [Peau de rok]}
  - {name: Goro, abilities: [{Peau de roc: 3}]}
"""
    found = faults(read_encounter, text.encode())
    assert [one[:2] for one in found] == [
        (3, "abilities[1].rules[1].add"),
        (5, "abilities[3]"),
        (8, "fighters[2].abilities[1]"),
        (9, "fighters[3].abilities[1]"),
    ]
    assert 'did you mean "peau de ROC"' in found[2][2]
