import json
import os
import unicodedata
from pathlib import Path

import pytest

from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.encounter import encounter_data, read_command, read_encounter
from escarmouche.reader.writing import dump_yaml
from tests.reading.helpers import L5R, codes, encounter, faults

BRIDGE = """\
rules: l5r
title: Le pont d'été
options: {full_defense: half}
terrain_penalty: 5
fighters:
  - name: Gorô l’Œil
    id: goro
    weapons: [katana, {name: Fléau, skill: staves, damage: 2k2, reach: 2.5}]
  - {name: Bandit, count: 2}
script:
  - {who: goro, do: attack, target: bandit-1, feint: true}
  - {who: gm, do: add, fighter: {name: Bandit}}
  - {who: gm, do: set, target: goro, at: null}
dice:
  goro: {attack: [31], damage: [[9, 6, 4, 2]]}
  bandit: {initiative: [9]}
"""
CLEAN = encounter_data(encounter(BRIDGE))
AS_JSON = json.dumps(CLEAN, indent="\t", ensure_ascii=False)


def l5r(*fighters, **keys):
    return {"rules": "l5r", "fighters": list(fighters), **keys}


def test_an_encounter_is_read_whole():
    read = encounter(BRIDGE)
    assert (read.title, read.setting.options.full_defense, read.setting.terrain_penalty) == ("Le pont d'été", "half", 5)
    assert [command.do for command in read.script] == ["attack", "add", "set"]
    assert read.script_lines == (11, 12, 13)
    assert read.dice == {"goro": {"attack": [31], "damage": [[9, 6, 4, 2]]}, "bandit": {"initiative": [9]}}


@pytest.mark.parametrize("text", [BRIDGE, AS_JSON], ids=["yaml", "json"])
@pytest.mark.parametrize(
    "saved",
    [
        *(lambda text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        lambda text: text.encode("mac_roman"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("2.5", "2,5"),
        lambda text: f"```yaml\n{text}\n```\n",
        lambda text: text.replace('{\n\t"rules"', '// Draft\n{\n\t// For Saturday\n\t"rules"'),
        lambda text: text.replace('"goro"', "“goro”").replace("id: goro", "id: “goro”"),
    ],
)
def test_files_as_they_are_really_saved(text, saved):
    assert encounter_data(encounter(saved(text))) == CLEAN


def test_a_number_sign_in_a_name_is_no_comment():
    text = "rules: l5r\nfighters:\n- name: Thug #1\n  rank: 2 #3 is too hard\n- {name: Thug #2}\n- name: Chief # 1 only"
    assert [(one.name, one.rank) for one in encounter(text).fighters] == [("Thug #1", 2), ("Thug #2", 1), ("Chief", 1)]


def test_its_data_reads_back_the_same():
    assert encounter_data(read_encounter(CLEAN)) == encounter_data(encounter(dump_yaml(CLEAN))) == CLEAN


def test_names_that_yaml_would_take_for_something_else():
    read = encounter("rules: l5r\nfighters: [{name: no}, {name: 1984}, {name: 007}, {name: Null}]")
    assert [sheet.name for sheet in read.fighters] == ["no", "1984", "007", "Null"]


@pytest.mark.parametrize("write", [str, lambda text: text.replace("\n", "\r\n")])
def test_every_fault_is_told_at_once_with_its_place(write):
    text = BRIDGE.replace("katana", "katanna").replace("feint", "feintt").replace("half", "demi")
    found = faults(encounter, write(text + "title: Again\n"), source="pont.yaml")
    assert [(fault.source, fault.line, fault.field) for fault in found] == [
        ("pont.yaml", 3, "options.full_defense"),
        ("pont.yaml", 8, "fighters[1].weapons[1]"),
        ("pont.yaml", 11, "script[1]"),
        ("pont.yaml", 17, "title"),
    ]


def test_json_has_lines_too():
    (fault,) = faults(encounter, '{\n"rules": "l5r",\n"fighters": [\n{"name": "A",\n"rank": 0}]}')
    assert (fault.line, fault.field) == (5, "fighters[1].rank")


def test_merge_keys_and_aliases():
    read = encounter("rules: l5r\nfighters:\n- &a {name: A, rank: 3, void: 4}\n- {<<: *a, name: B, void: 1}")
    assert (read.fighters[1].name, read.fighters[1].rank, read.fighters[1].void) == ("B", 3, 1)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty"),
        (b"# nothing\n", "empty"),
        (b" " * (5 * 1024 * 1024 + 1), "too_large"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not_text"),
        ("[" * 100_000, "too_deep"),
        ("a: " + "[" * 100_000, "too_deep"),
        ("- " * 100_000, "too_deep"),
        (LAUGHS, "too_many_aliases"),
        ("a: &a [*a]", "unknown_alias"),
        ("a: 1\n---\nb: 2", "several_documents"),
        ("a:\n\tb: 2", "tab"),
        ("a: [1, 2\nb: 3", "bracket"),
        ("title: Acte 1: le pont", "colon"),
        ("a: 'x", "quote"),
        ("- a", "encounter"),
        ("fighters: []", "no_rules"),
        ("rules: l5r", "no_fighters"),
        (l5r({"name": "A", "count": 300}, {"name": "B", "count": 201}), "too_many_fighters"),
        (l5r({"name": "A", "id": "x"}, {"name": "B", "id": "X"}), "duplicate_id"),
        (l5r({"name": "A", "id": "x", "count": 2}, {"name": "B", "id": "x-2"}), "duplicate_id"),
        (l5r({"name": "A", "id": "GM"}), "reserved_id"),
        (l5r({"name": "A", "id": "mj"}), "reserved_id"),
        (l5r({"name": "A", "at": [0, 0]}, {"name": "B"}), "needs_position"),
        (l5r({"name": "Akodo"}, dice={"akoda": {"attack": [9]}}), "did_you_mean"),
        (l5r({"name": "A"}, dice={"a": {"tiebreak": [9]}}), "choose_from"),
        (l5r({"name": "A"}, script=[{"who": "a", "do": "atack"}]), "did_you_mean"),
        (l5r({"name": "A"}, script=[{"who": "a"}]), "missing_key"),
        ({"rules": "shido", "terrain": "normal", "fighters": {"name": "A", "traits": {"agility": 1}}}, "choose_from"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_refusals(content, code):
    assert codes(encounter, content) == [code]


def test_an_unknown_target_or_weapon_is_left_to_the_rules():
    line = {"who": "a", "do": "attack", "target": "nobody", "weapon": "spoon"}
    assert encounter(l5r({"name": "A"}, script=[line])).script[0].weapon == "spoon"


def test_dice_are_kept_under_the_real_id():
    assert encounter(l5r({"name": "Émi Ko", "id": "e"}, dice={"emi ko": {"Attaque": 12}})).dice == {
        "e": {"attack": [12]}
    }


def test_paths_that_are_no_file(tmp_path):
    assert codes(load_encounter, tmp_path) == ["is_folder"]
    assert codes(load_encounter, tmp_path / "absent.yaml") == ["missing"]
    if os.name == "posix":
        assert codes(load_encounter, Path(os.devnull)) == ["not_a_file"]


class TestFrom:
    REN = {"name": "Ren", "id": "ren", "rank": 2, "traits": {"agility": 3, "strength": 3}, "weapons": ["katana"]}

    def load(self, folder, *fighters, **files):
        for name, content in {**files, "fight": l5r(*fighters)}.items():
            (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return load_encounter(folder / "fight")

    def test_other_keys_override_and_traits_merge(self, tmp_path):
        entry = {"from": "ren", "name": "Twin", "traits": {"force": 4}, "weapons": ["yari"]}
        (twin,) = self.load(tmp_path, entry, ren=self.REN).fighters
        assert (twin.name, twin.id, twin.rank, twin.weapons) == ("Twin", None, 2, ("yari",))
        assert twin.traits == {"agility": 3, "strength": 4}

    def test_a_roster_gives_everyone_or_the_one_named(self, tmp_path):
        roster = "Nom;Rang;Âge\nÉmi;2;19\nGoro;3;40\n"
        read = self.load(tmp_path, {"from": "pnj", "side": "x"}, {"from": "pnj", "name": "goro"}, pnj=roster)
        assert [(sheet.rank, sheet.side) for sheet in read.fighters] == [(2, "x"), (3, "x"), (3, None)]
        assert [warning.code for warning in read.warnings] == ["column_ignored"]
        assert codes(self.load, tmp_path, {"from": "pnj", "name": "Kenji"}) == ["which"]

    def test_a_fault_names_the_file_that_has_it(self, tmp_path):
        found = faults(self.load, tmp_path, {"from": "ren"}, ren="name: Ren\nrank: many\n")
        assert [(Path(fault.source).name, fault.message.code) for fault in found] == [
            ("fight", "unreadable"),
            ("ren", "not_a_number"),
        ]

    def test_cycles_and_long_chains(self, tmp_path):
        assert "cycle" in codes(self.load, tmp_path, {"from": "a"}, a={"from": "b"}, b={"from": "a"})
        chain = {f"f{n}": {"from": f"f{n + 1}"} for n in range(12)}
        assert "too_long" in codes(self.load, tmp_path, {"from": "f0"}, **chain, f12=self.REN)

    def test_without_a_folder_only_the_library_is_asked(self, tmp_path, monkeypatch):
        (tmp_path / "ren.json").write_text(json.dumps(self.REN))
        monkeypatch.chdir(tmp_path)
        for reference in ("ren.json", str(tmp_path / "ren.json")):
            assert codes(read_encounter, l5r({"from": reference})) == ["no_entry"]
        assert (
            read_encounter(l5r({"from": "Ren"}), library=lambda rules, name: {"Ren": self.REN}.get(name))
            .fighters[0]
            .rank
            == 2
        )

    def test_a_fighter_that_the_gm_adds(self):
        line = {"who": "gm", "do": "add", "fighter": {"depuis": "Ren", "camp": "x"}}
        added = read_command(L5R, line, library=lambda rules, name: {"Ren": self.REN}.get(name)).fighter
        assert (added.rank, added.side) == (2, "x")
