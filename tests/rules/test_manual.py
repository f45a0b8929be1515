"""The manual's lists are held true to the code."""

import json
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
import pytest

import escarmouche
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import GmCommand
from escarmouche.engine.real_dice import TypeDice
from escarmouche.rulesets.l5r.model.equipment import WEAPONS
from escarmouche.rulesets.l5r.model.sheet import NUMBER_TARGETS, POOL_TARGETS
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import section
from tests.rules.runner import CASES

DOCS = Path(__file__).parents[2] / "docs"
RULE_ID = r"\b[A-Z]\d\b"
every_rule_set = pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))


def chapter(page, title):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    return re.split(r"\n#+ ", text.partition(f"\n## {title}\n")[2])[0]


def rows(text):
    """The cells of each table row that starts with a quoted word, by that word."""
    lines = (line.strip("|").split("|") for line in text.splitlines() if re.match(r"\| `(?!do`)", line))
    return {quoted(first)[0]: cells for first, *cells in lines}


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def as_written(value):
    return value if isinstance(value, str) else json.dumps(value)


@every_rule_set
def test_the_options_listed_are_those_that_exist(rules):
    expected = {}
    for option in msgspec.structs.fields(rules.options):
        values = get_args(option.type) if get_origin(option.type) is Literal else (True, False) * (option.type is bool)
        others = [as_written(value) for value in values if value != option.default]
        expected[option.name] = ([as_written(option.default)], others)
    listed = rows(chapter(rules.name, "Options"))
    assert {name: (quoted(cells[0]), quoted(cells[1])) for name, cells in listed.items()} == expected


@every_rule_set
def test_every_rule_that_the_code_cites_is_in_the_manual_and_every_rule_of_the_manual_has_a_case(rules):
    page = (DOCS / f"{rules.name}.md").read_text(encoding="utf-8")
    described = set(re.findall(rf"(?m)^(?:\| |- \*\*)({RULE_ID})", page))
    package = Path(escarmouche.__file__).parent / "rulesets" / rules.name
    sources = [path for pattern in ("*.py", "*.yaml") for path in package.rglob(pattern)]
    cited = {rule for path in sources for rule in re.findall(RULE_ID, path.read_text(encoding="utf-8"))}
    assert cited <= described
    assert described <= {case["name"].split()[0] for case in CASES if case["rules"] == rules.name}


def test_every_command_is_listed_with_its_arguments():
    expected = {}
    for rules in RULESETS.values():
        for kind in rules.commands:
            title = {"l5r": "L5R", "shido": "Shīdo"}[rules.name]
            title = (
                "The GM" if issubclass(kind, GmCommand) else "Answers" if kind in (Accept, Decline, TypeDice) else title
            )
            do = kind.__struct_config__.tag
            skipped = {"who", "force", *(rules.sheet.__struct_fields__ if do == "set" else ())}
            expected.setdefault(title, {}).setdefault(do, set()).update(
                f"**`{field.encode_name}`**" if field.required else f"`{field.encode_name}`" + "°" * reserved
                for field in msgspec.structs.fields(kind)
                for reserved in [field.name in kind.gm_arguments]
                if field.name not in skipped
            )
    for title, commands in expected.items():
        listed = rows(chapter("commands", title))
        assert {do: set(re.findall(r"\**`\w+`[*°]*", cells[0])) for do, cells in listed.items()} == commands


def test_every_refusal_of_the_rules_is_listed():
    def codes(*names):
        return {key.rpartition(".")[2] for name in names for key in section("en", name) if ".refusal." in key}

    lines = [line for line in chapter("commands", "Refusal codes").splitlines() if line.startswith("|")]
    assert codes("common", *RULESETS) <= set(quoted("".join(lines))) <= codes("common", "table", *RULESETS)


def test_the_weapons_listed_are_the_catalogues():
    listed = dict(re.findall(r"`([\w-]+)` (\dk\d)", chapter("l5r", "Equipment")))
    assert listed == {name: weapon.damage for name, weapon in WEAPONS.items() if weapon.damage}


def test_every_target_of_a_modifier_is_listed():
    text = (DOCS / "file-format.md").read_text(encoding="utf-8")
    table = re.search(r"\| `to` \| `add` \|\n.*\n((?:\|.*\n)+)", text)[1]
    listed = {word for line in table.splitlines() for word in quoted(line.split("|")[1])}
    assert listed == {*POOL_TARGETS, *NUMBER_TARGETS}


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
