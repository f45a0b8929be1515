"""Every section of the catalogues, against the other language and against the source."""

import ast
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
import pytest

import escarmouche
from escarmouche.dice.rolling import Throw
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.rulesets.expressions import expression_pool
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import LANGUAGES, Translator, blanks, section, sections
from escarmouche.text.narration import key_label
from tests.text.reading_out import read_out_facts

PACKAGE = Path(escarmouche.__file__).parent
KEYS = {key: template for name in sections() for key, template in section("en", name).items()}
PREFIXES = {key[: dot.start()] for key in KEYS for dot in re.finditer(r"\.", key)}
LOOKS_LIKE_A_KEY = re.compile(rf"(?:{'|'.join(sections())})(?:\.[\w-]+)+")
FILE_NAME = re.compile(r"\.(?:html|css|js|json|toml|yaml|csv|xlsx|txt|md|svg|l5r)$")
FORMAT = re.compile(r"\{\w+:([^}]*)\}")
every_section = pytest.mark.parametrize("name", sections())
every_rule_set = pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))


@every_section
def test_both_languages_have_the_same_keys_and_blanks(name):
    french, english = (
        {key: blanks(text) for key, text in section(language, name).items() if ".wording." not in key}
        for language in LANGUAGES
    )
    assert french == english
    assert french


@every_rule_set
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rule_sets_own_wording_is_of_a_key_that_exists_and_has_its_blanks(rules, language):
    for key, text in section(language, rules.name).items():
        if shared := key.partition(".wording.")[2]:
            assert blanks(text) == blanks(KEYS[shared]), key


@every_section
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_blank_has_a_format_that_exists(language, name):
    for key, template in section(language, name).items():
        assert template.strip(), key
        for how in FORMAT.findall(template):
            assert how in ("+", "%", "^", "dice") or how in PREFIXES or re.fullmatch(r"#[^|]+\|[^|]+", how), key


def python_nodes():
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(PACKAGE)}:{getattr(node, 'lineno', '')}", node


NODES = [(place, node) for place, node in python_nodes() if isinstance(node, ast.Constant | ast.JoinedStr | ast.Call)]


def text_of(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def test_every_key_written_in_the_source_exists():
    halves = {id(part) for _, node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
    written = [(place, text_of(node)) for place, node in NODES if id(node) not in halves]
    keys = [(place, text) for place, text in written if LOOKS_LIKE_A_KEY.fullmatch(text) and not FILE_NAME.search(text)]
    assert len(keys) > 300
    assert [(place, key) for place, key in keys if key not in KEYS and key not in PREFIXES] == []


def test_every_key_put_together_in_the_source_can_exist():
    starts = [(place, text_of(node.values[0])) for place, node in NODES if isinstance(node, ast.JoinedStr)]
    starts = [(place, start) for place, start in starts if LOOKS_LIKE_A_KEY.fullmatch(start.removesuffix("."))]
    assert starts
    assert [(place, start) for place, start in starts if not any(key.startswith(start) for key in KEYS)] == []


def test_every_message_made_in_the_source_fills_its_blanks():
    unfilled = []
    for place, node in NODES:
        called = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("say", "t")
        if called and node.args and (key := text_of(node.args[0])) in KEYS:
            given = {keyword.arg for keyword in node.keywords}
            if None not in given and not blanks(KEYS[key]) <= given:
                unfilled.append((place, key))
    assert unfilled == []


def test_every_key_written_in_a_template_exists():
    call = re.compile(r"""\bt\(\s*["']([^"']+)["']\s*[,)]""")
    pages = ((path.name, path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.html"))
    assert [(name, key) for name, page in pages for key in call.findall(page) if key not in KEYS] == []


@pytest.mark.parametrize("key", [key for key in KEYS if key.split(".")[1] == "fact"])
def test_every_fact_is_told_in_both_languages(key):
    wanted = blanks(KEYS[key])
    roll = Roll(RollRequest("ren", "attack", expression_pool("3k2")), Throw(17), 17) if "roll" in wanted else None
    args = dict.fromkeys(wanted - {"who", "target", "partner", "targets", "roll", "detail"}, 2)
    targets = ("goro", "aiko") if "targets" in wanted else ()
    fact = Fact(key.removesuffix("_on"), "ren", "goro", args, roll, partner="aiko", targets=targets)
    read_out_facts([fact], {})


@every_rule_set
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_has_its_label_its_help_and_its_values(rules, language):
    wanted = set()
    for option in msgspec.structs.fields(rules.options):
        values = get_args(option.type) if get_origin(option.type) is Literal else ()
        words = ("label", "help", *(value for value in values if isinstance(value, str)))
        wanted |= {f"{rules.name}.option.{option.name}.{word}" for word in words}
    assert {key for key in section(language, rules.name) if ".option." in key} == wanted


@every_rule_set
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_of_a_sheet_and_every_kind_of_roll_has_a_label(rules, language):
    t = Translator(language)
    assert [key for key in rules.sheet.__struct_fields__ if key_label(t, key) == key] == []
    assert all(t.template(f"common.roll.{kind}") for kind in rules.roll_kinds)


@pytest.mark.parametrize(
    ("template", "name", "text"),
    [
        ("le tour de {name}", "Aiko", "le tour d'Aiko"),
        ("plus vite que {name}", "Émile", "plus vite qu'Émile"),
        ("le tour de {name}", "Hida", "le tour de Hida"),
        ("le tour de {name}", "Yuna", "le tour de Yuna"),
        ("garde {name}, attaque {name}", "Aiko", "garde Aiko, attaque Aiko"),
        ("plus de {name}", 8, "plus de 8"),
    ],
)
def test_french_elides_before_a_vowel(template, name, text):
    assert Translator("fr").fill(template, {"name": name}) == text
