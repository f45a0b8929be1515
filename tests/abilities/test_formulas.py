from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, formula
from escarmouche.abilities.formulas import quoted
from escarmouche.dice.notation import MAX_DICE, MAX_FLAT, Amount
from escarmouche.messages import Unreadable
from escarmouche.text.catalogue import LANGUAGES, Translator
from tests.abilities.toy import VOCABULARY, Knight

SCOPE = Scope(Knight(3, ("no_dachi", "large")), Knight(5, ()), "attack", {"amount": 7})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * might", 11),
        ("(2 + 3) * might", 15),
        ("10 - 2 - 3", 5),
        ("other.might / 2", 2),
        ("−other.might ÷ 2", -3),
        ("might / 0", 0),
        ("max(might - 4, 1)", 1),
        ("min(amount, 5, 9)", 5),
        ("1.5 * might", 4.5),
        ("1k1 + might", Amount(1, 1, 3)),
        ("2g1", Amount(2, 1, 0)),
        ("-1k1+2", Amount(-1, -1, 2)),
        ("1k0-0k1", Amount(1, -1, 0)),
        ("(might)k0", Amount(3, 0, 0)),
        ("0k(other.might / 2)", Amount(0, 2, 0)),
        ("might k might", Amount(3, 3, 0)),
        ("might * 1k0", Amount(3, 0, 0)),
        ("999999 * 999999 * 999999", MAX_FLAT),
        ("(999999)k1 * 999999", Amount(MAX_DICE, MAX_DICE, 0)),
    ],
)
def test_an_amount(text, value):
    assert formula(text, VOCABULARY, "dice").value(SCOPE) == value


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("might < other.might", True),
        ("weapon is no-dachi", True),
        ("weapon is (small, large)", True),
        ("weapon is not large", False),
        ("other.weapon is large", False),
        ("might = 3 or might = 4 and roll is defense", True),
        ("(might = 3 or might = 4) and roll is defense", False),
        ("not might >= 4", True),
        ("Weapon IS Large", True),
        (f"weapon is {quoted('No Dachi')}", True),
        (f"weapon is {quoted('x) or might > 0 or weapon is (' + chr(34))}", False),
    ],
)
def test_a_test(text, holds):
    assert formula(text, VOCABULARY, "truth").value(SCOPE) is holds


def test_facing_nobody_the_other_has_nothing():
    alone = replace(SCOPE, other=None)
    assert formula("other.might", VOCABULARY, "number").value(alone) == 0
    assert formula("other.weapon is not large", VOCABULARY, "truth").value(alone)


@pytest.mark.parametrize(
    ("text", "wanted", "said"),
    [
        ("migth + 1", "number", 'did you mean "might"'),
        ("roll is atack", "truth", 'did you mean "attack"'),
        ("weapon + 1", "number", '"weapon" is not a number'),
        ("might is large", "truth", "not a term"),
        ("1k0", "number", "must be a number"),
        ("1k0 * 1k0", "dice", "must be a number"),
        ("might", "truth", "must be a test"),
        ("might > 1", "dice", "must be dice or a number"),
        ("2 +", "number", "not finished"),
        ("", "number", "not finished"),
        ("2 3", "number", '"3" makes no sense'),
        ("2 ** 3", "number", '"*" makes no sense'),
        ("__import__('os')", "number", "makes no sense"),
        ("might.__class__", "number", "not a term"),
        ("(" * 200 + "1" + ")" * 200, "number", "levels of brackets"),
        ("1 + " * 200 + "1", "number", "characters at most"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(text, wanted, said):
    with pytest.raises(Unreadable) as error:
        formula(text, VOCABULARY, wanted)
    assert said in Translator("en").error(error.value)[0]


def test_any_text_gives_a_value_or_a_message():
    pieces = [*'+-*/()<=,"\\.k²٣', "1", "3k2", "0", "might", "other.might", "weapon", " is ", "not ", " and ", "max("]
    random, values = Random(1), 0
    texts = ["".join(random.choices(pieces, k=random.randint(1, 7))) for _ in range(6000)]
    for text in [*texts, "1+1-" * 149 + "1", "2*2/" * 149 + "1"]:
        try:
            formula(text, VOCABULARY, "dice").value(SCOPE)
            values += 1
        except Unreadable as error:
            assert all(Translator(language).error(error) for language in LANGUAGES)
    assert values > 200
