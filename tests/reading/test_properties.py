"""Any input gives a result or a clear error, and export then import changes nothing."""

import contextlib
import copy
import json

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from escarmouche.dice.notation import Amount, parse_amount, parse_expression
from escarmouche.exports.rosters import roster_csv, roster_xlsx
from escarmouche.messages import Unreadable
from escarmouche.reader.encounter import encounter_data, plain_data, read_command, read_encounter, read_sheet
from escarmouche.reader.synonyms import SYNONYMS
from escarmouche.reader.writing import dump_yaml, library_yaml
from escarmouche.rulesets.l5r.model import equipment
from escarmouche.rulesets.l5r.model import sheet as l5r
from escarmouche.rulesets.shido import sheet as shido
from tests.reading.helpers import L5R, SHIDO, assert_clear, encounter, imported
from tests.reading.test_encounter import BRIDGE, CLEAN
from tests.reading.test_posts import SAMURAI
from tests.reading.test_programs import BEAST, CARNET, MANAGER, NEW_PC, OLD_PC, actor, carnet_with, levels
from tests.reading.test_rosters import ROWS, table, workbook

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=HealthCheck)

awkward = st.sampled_from([*"=+-@#'\"“”‘’,;:|[]{}()*&!~\\\t\n\u00a0 ", "<<", "null", "no", "1", "3k2", "é", "_x000D_"])
texts = st.one_of(st.text(max_size=12), st.lists(awkward, max_size=6).map("".join))
scalars = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), texts, st.sampled_from(sorted(SYNONYMS)))
keys = st.one_of(st.sampled_from(sorted(SYNONYMS)), texts)
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=6
)


@contextlib.contextmanager
def result_or_clear_error():
    try:
        yield
    except Unreadable as error:
        assert_clear(error)


def places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


@st.composite
def altered(draw, documents):
    """A good document, with a few of its values replaced by anything."""
    document = json.loads(json.dumps(draw(st.sampled_from(documents))))
    for holder, key in draw(st.lists(st.sampled_from(list(places(document))), min_size=1, max_size=3)):
        holder[key] = copy.deepcopy(draw(values))
    return document


@st.composite
def spliced(draw, contents):
    content = draw(st.sampled_from(contents))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        content = (
            content[:at] + draw(st.binary(max_size=3) | texts.map(str.encode)) + content[at + draw(st.integers(0, 6)) :]
        )
    return content


@seeded
@given(st.binary(max_size=60) | spliced([BRIDGE.encode(), json.dumps(CLEAN).encode()]))
def test_any_bytes_as_an_encounter(content):
    with result_or_clear_error():
        assert encounter(content).fighters


@seeded
@given(altered([CLEAN]))
def test_any_data_as_an_encounter_that_then_reads_back_the_same(data):
    try:
        written = encounter_data(read_encounter(data))
    except Unreadable as error:
        assert_clear(error)
    else:
        assert encounter_data(encounter(dump_yaml(written))) == written


@seeded
@given(st.sampled_from([L5R, SHIDO]), st.data())
def test_any_arguments_to_any_command(rules, data):
    kind = data.draw(st.sampled_from(rules.commands))
    arguments = data.draw(st.dictionaries(st.sampled_from(kind.__struct_encode_fields__), values, max_size=3))
    with result_or_clear_error():
        assert isinstance(read_command(rules, {"who": "a", "do": kind.__struct_config__.tag} | arguments), kind)


CREATURE = actor("npc", BEAST | {"manualWoundLevels": levels((12, 5), (24, 10))})


@seeded
@given(altered([CARNET, carnet_with(appliesTo="skill", skill="Lances", rolled=1), MANAGER, NEW_PC, OLD_PC, CREATURE]))
def test_any_values_in_another_programs_file(document):
    with result_or_clear_error():
        result = imported(document)
        assert result.rules.summary(result.rules.setting(), result.sheets[0])


@seeded
@given(st.binary(max_size=60) | spliced([SAMURAI.encode(), table(ROWS).encode(), BRIDGE.encode(), workbook(ROWS)]))
def test_any_bytes_as_characters(content):
    with result_or_clear_error():
        assert imported(content).sheets


ranks = st.integers(1, 10)
amounts = st.builds(Amount, st.integers(-9, 9), st.integers(-9, 9), st.integers(-20, 20))
dice = amounts.map(str)
shared_keys = {"side": texts, "notes": texts, "player": st.booleans(), "count": ranks, "hidden": st.booleans()}
own_weapons = st.fixed_dictionaries(
    {"name": texts, "skill": st.just("knives"), "damage": dice, "reach": st.floats(0, 9)}
)
l5r_data = st.fixed_dictionaries(
    {"name": texts},
    optional=shared_keys
    | {
        "rank": ranks,
        "void": st.integers(0, 5),
        "traits": st.dictionaries(st.sampled_from(l5r.TRAITS), ranks),
        "skills": st.dictionaries(st.sampled_from(equipment.SKILLS) | texts, st.integers(0, 9), max_size=4),
        "weapons": st.lists(st.sampled_from(list(equipment.WEAPONS)) | own_weapons, max_size=3),
        "armor": st.sampled_from(list(equipment.ARMORS)) | st.fixed_dictionaries({}, optional={"tn": ranks}),
        "modifiers": st.lists(st.fixed_dictionaries({"name": texts, "to": st.just("attack"), "add": dice}), max_size=2),
        "initiative": dice,
        "armor_tn": st.integers(5, 30),
    },
)
shido_traits = st.fixed_dictionaries({"agility": ranks}, optional=dict.fromkeys(set(shido.TRAITS) - {"agility"}, ranks))
items = st.fixed_dictionaries({"name": texts}, optional={"bonus": st.just({}) | shido_traits, "worn": st.booleans()})
shido_data = st.fixed_dictionaries(
    {"name": texts, "traits": shido_traits},
    optional=shared_keys | {"health": ranks, "reserve": st.integers(0, 9), "equipment": st.lists(items, max_size=2)},
)


@st.composite
def entries(draw):
    rules, data = draw(st.tuples(st.just(L5R), l5r_data) | st.tuples(st.just(SHIDO), shido_data))
    try:
        return rules, read_sheet(rules, data)
    except Unreadable:
        assume(False)


def comparable(pairs):
    return [(rules.name, plain_data(sheet)) for rules, sheet in pairs]


@seeded
@given(st.lists(entries(), min_size=1, max_size=3))
def test_a_library_reads_back_the_same(library):
    assert comparable(imported(library_yaml(library)).entries) == comparable(library)


@seeded
@given(entries(), st.sampled_from([roster_csv, roster_xlsx]), st.sampled_from(["fr", "en"]))
def test_a_roster_reads_back_the_same(entry, write, language):
    rules, sheet = entry
    assert comparable(imported(write(rules, [sheet], language)).entries) == comparable([entry])


@seeded
@given(
    st.text("0123456789kgdKD+-− ٣", max_size=10) | st.text(max_size=6),
    st.sampled_from([parse_amount, parse_expression]),
)
def test_any_text_as_dice(text, parse):
    with result_or_clear_error():
        assert isinstance(parse(text), tuple)


@seeded
@given(amounts)
def test_dice_notation_reads_back_the_same(amount):
    assert parse_amount(str(amount)) == parse_amount(str(amount).replace("k", "g").replace("-", "−")) == amount
