import pytest
from msgspec import UNSET

from escarmouche.engine.names import fold
from escarmouche.reader import words
from escarmouche.reader.encounter import plain_data, read_command, read_sheet
from escarmouche.reader.reading import read, type_of
from escarmouche.reader.synonyms import SYNONYMS
from escarmouche.rulesets.l5r.model import equipment, sheet
from escarmouche.rulesets.l5r.model.options import Options
from escarmouche.text.catalogue import Translator, section
from tests.reading.helpers import L5R, SHIDO, codes, faults


def l5r(**keys):
    return read_sheet(L5R, {"name": "Ren", **keys})


def test_french_keys_and_values_whatever_their_case_and_accents():
    data = {"NOM": "Ren", "Caracteristiques": {"AGILITÉ": 3}, "posture": "Assaut", "Armure": "armure legere"}
    wanted = {"name": "Ren", "traits": {"agility": 3}, "armor": "light", "stance": "full_attack"}
    assert plain_data(read_sheet(L5R, data)) == wanted


def test_a_word_means_what_its_place_allows():
    assert l5r(traits={"endurance": 4}).traits == {"stamina": 4}
    assert read_sheet(SHIDO, {"name": "Mika", "traits": {"endurance": 4, "agilité": 1}}).traits["endurance"] == 4
    assert read_command(L5R, {"qui": "ren", "fait": "posture", "posture": "esquive"}).stance == "full_defense"
    assert read_command(SHIDO, {"qui": "mika", "fait": "réagir", "avec": "esquive"}).reaction == "dodge"


def test_mj_is_the_gm():
    assert read_command(L5R, {"qui": "MJ", "fait": "soigner", "cible": "ren", "montant": "5"}).who == "gm"


@pytest.mark.parametrize(
    ("prefix", "terms"),
    [
        ("stance", sheet.STANCES),
        ("condition", sheet.CONDITIONS),
        ("trait", sheet.TRAITS),
        ("skill", equipment.SKILLS),
        ("weapon", tuple(equipment.WEAPONS)),
        ("armor", tuple(equipment.ARMORS)),
        ("arrow", tuple(equipment.ARROWS)),
    ],
)
@pytest.mark.parametrize("language", ["fr", "en"])
def test_whatever_the_product_shows_can_be_typed_back(language, prefix, terms):
    assert section(language, "l5r")
    for term in terms:
        assert words.resolve(Translator(language).term(f"l5r.{prefix}", term), terms) == term


@pytest.mark.parametrize("rules", [L5R, SHIDO], ids=lambda rules: rules.name)
def test_no_synonym_has_two_meanings_in_one_place(rules):
    structs = [type_of(kind) for kind in (rules.sheet, rules.options, *rules.commands)]
    places = [[field.encode_name for field in struct.fields] for struct in structs]
    for place in (*places, [struct.tag for struct in structs if struct.tag]):
        others = [words.squash(other) for key in place for other in set(SYNONYMS.get(fold(key), ()))]
        meanings = [key for key in place for other in set(SYNONYMS.get(fold(key), ()))]
        for spelling in others:
            assert len({key for key, other in zip(meanings, others, strict=True) if other == spelling}) == 1, spelling


def test_a_form_where_every_value_is_text():
    form = {"who": "ren", "do": "attack", "target": "oni", "feint": "on", "increased_damage": "2", "weapon": ""}
    command = read_command(L5R, form | {"bonus": "−1g0"})
    assert (command.feint, command.increased_damage, command.weapon, command.bonus) == (True, 2, None, "-1k0")


@pytest.mark.parametrize(
    ("given", "wanted"), [(True, True), ("oui", True), ("false", False), ("1", "1"), ("Ressac", "Ressac")]
)
def test_a_technique_is_a_name_or_a_yes(given, wanted):
    assert read_command(SHIDO, {"who": "a", "do": "attack", "target": "b", "technique": given}).technique == wanted


@pytest.mark.parametrize("given", ["1,5; −2", "1.5, -2", "1,5 -2", "(1.5,-2)", ["1,5", "–2"], [1.5, -2]])
def test_positions(given):
    assert l5r(at=given).at == (1.5, -2)


@pytest.mark.parametrize(("given", "wanted"), [("3", 3), (3.0, 3), ("3,0", 3), ("+3", 3), ("1\u202f200", 1200)])
def test_whole_numbers(given, wanted):
    assert l5r(wounds=given).wounds == wanted


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"wounds": "1,000"}, "thousands_or_decimals"),
        ({"wounds": 2.5}, "not_whole"),
        ({"wounds": True}, "not_a_number"),
        ({"wounds": float("nan")}, "not_a_number"),
        ({"wounds": 10**5000}, "out_of_range"),
        ({"at": [float("inf"), 0]}, "not_a_number"),
        ({"at": [1, 5, 2]}, "decimal_comma"),
        ({"traits": {"agility": 101}}, "out_of_range"),
        ({"traits": {"agility": 2, "agilité": 3}}, "repeated"),
        ({"nom": "Ren"}, "repeated"),
        ({"side": "a\x1b[31m"}, "control"),
        ({"side": "\ud800"}, "control"),
        ({"side": "x" * 101}, "too_long"),
        ({"hidden": "perhaps"}, "not_yes_or_no"),
        ({"rank": [1]}, "single"),
        ({"traits": 3}, "mapping"),
        ({"initiative": "4x3"}, "not_notation"),
        ({"weapons": ["katana"] * 101}, "too_many_items"),
        ({"spells": [{"name": "Ember"}]}, "missing_key"),
        ({"conditions": ["prone", "mounted"]}, "prone_rider"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults(keys, code):
    assert codes(l5r, **keys) == [code]


def test_a_slip_gets_a_suggestion():
    (fault,) = faults(l5r, weapons=["yari", "katanna"])
    assert fault.field == "weapons[2]"
    assert Translator("fr")(fault.message) == "arme inconnue « katanna » : katana ?"


@pytest.mark.parametrize("slip", ["kenjustu", "kenjutsu 2", "Kenjutsu (katana)"])
def test_a_skill_that_is_nearly_a_known_one_is_a_fault(slip):
    (fault,) = faults(l5r, skills={slip: 2})
    assert fault.message.args["suggestion"] == "kenjutsu"


def test_other_skills_are_folded_and_other_weapons_kept_as_typed():
    assert l5r(skills={"Cérémonie du thé": 1, "Ninjutsu": 2}).skills == {"ceremonie_du_the": 1, "ninjutsu": 2}
    assert read_command(L5R, {"who": "a", "do": "draw", "weapon": "Croc d’Été"}).weapon == "Croc d’Été"


def test_a_single_value_is_a_list_of_one():
    assert l5r(weapons="yari", modifiers={"to": "attack", "add": 2}).modifiers[0].add == "2"
    assert l5r(weapons="Katana, wakizashi").weapons == ("katana", "wakizashi")


def test_null_is_a_key_left_out_except_where_it_is_a_change():
    assert plain_data(l5r(rank=None, weapons=None, traits={"agility": None})) == {"name": "Ren"}
    command = read_command(L5R, {"who": "gm", "do": "set", "target": "ren", "at": None, "wounds": None, "side": ""})
    assert (command.at, command.wounds, command.side) == (None, UNSET, UNSET)


def test_literal_numbers():
    assert read({"wound_multiplier": "3"}, Options).wound_multiplier == 3
    assert codes(read, {"wound_multiplier": 7}, Options) == ["choose_from"]


def test_data_that_contains_itself():
    loop = []
    loop.append(loop)
    assert codes(l5r, weapons=loop) == ["too_deep"]
