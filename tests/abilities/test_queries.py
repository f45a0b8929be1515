import pytest

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import additions, adjusted, refusal_of, restriction, total, triggered
from escarmouche.engine.modifiers import Modifier
from escarmouche.messages import Unreadable
from escarmouche.text.catalogue import Translator
from tests.abilities.toy import knight

BASE = [Modifier("", "", 20, name="base")]


def lines(parts):
    return [(part.name, part.rolled, part.kept, part.flat) for part in parts]


def test_each_ability_that_applies_is_one_line():
    me = knight(
        3,
        fury="[{to: attack, add: 1k0}, {to: attack, add: might, when: other.might > might}]",
        calm="[{to: attack, add: 5, when: roll is defense}]",
    )
    assert lines(additions(Scope(me, knight(4), "attack"), "attack")) == [("fury", 1, 0, 3)]
    assert lines(additions(Scope(me, knight(2), "defense"), "attack")) == [("fury", 1, 0, 0), ("calm", 0, 0, 5)]


def test_a_rule_on_the_other_party_reads_its_owner_and_is_marked_as_its_secret():
    foe = knight(4, glare="[{to: other.guard, add: other.might - 2 * might}]")
    guard = total(Scope(knight(1), foe, "defense"), "guard", BASE)
    assert (guard.total, [part.theirs for part in guard.parts]) == (13, [False, True])
    assert total(Scope(foe, knight(1), "defense"), "guard", BASE).total == 20
    assert (foe.rules.reads_other, foe.rules.changes_other, knight(1).rules.reads_other) == (True, True, False)


def test_a_limit_shows_as_a_line_only_when_it_bites():
    me = knight(3, wall="[{to: guard, add: 10}]", net="[{to: guard, at_most: 8 * might}]")
    scope = Scope(me, None, "defense")
    assert lines(total(scope, "guard", BASE).parts) == [("base", 0, 0, 20), ("wall", 0, 0, 10), ("net", 0, 0, -6)]
    assert lines(total(scope, "guard", []).parts) == [("wall", 0, 0, 10)]


def test_setting_comes_first_then_adding_then_ceilings_then_floors():
    rules = {"a": "[{to: guard, add: 2}]", "b": "[{to: guard, set: 10}]"}
    assert adjusted(Scope(knight(1, **rules), None, ""), "guard", 99) == 12
    limits = {"c": "[{to: guard, at_least: 7}]", "d": "[{to: guard, at_most: 4}]"}
    assert adjusted(Scope(knight(1, **rules, **limits), None, ""), "guard", 99) == 7


def test_an_ability_can_be_ignored_by_its_owner_or_by_the_other_party():
    mud = "[{to: guard, add: -5}, {forbid: run}]"
    stuck, nimble = knight(1, mud=mud), knight(1, mud=mud, stilts="[{ignore: mud, when: roll is attack}]")
    assert restriction(Scope(stuck, None, "attack"), "run")
    assert not restriction(Scope(stuck, None, "attack"), "strike")
    assert not restriction(Scope(nimble, None, "attack"), "run")
    assert adjusted(Scope(nimble, None, "defense"), "guard", 20) == 15
    assert adjusted(Scope(stuck, knight(1, honor="[{ignore: other.mud}]"), "defense"), "guard", 20) == 20


def test_a_restriction_with_no_sentence_names_its_ability():
    rule = restriction(Scope(knight(1, Lame="[{forbid: [run, strike]}]"), None, ""), "strike")
    refusal = refusal_of(rule, who="Ren")
    assert (refusal.code, Translator("en")(refusal)) == ("forbidden_by", "Lame: Ren may not do that.")


def test_an_event_wakes_the_rules_that_wait_for_it():
    me = knight(1, thorns="[{event: wounded, when: amount > 4, then: [{do: wound, who: other, amount: 2}]}]")
    assert [one.label.name for one in triggered(Scope(me, None, "", {"amount": 5}), "wounded")] == ["thorns"]
    assert not triggered(Scope(me, None, "", {"amount": 4}), "wounded")
    assert not triggered(Scope(me, None, "", {"amount": 5}), "hit")


@pytest.mark.parametrize(
    ("rule", "field", "said"),
    [
        ("{to: gaurd, add: 1}", "to", 'did you mean "guard"'),
        ("{to: guard, add: 1k0}", "add", "must be a number"),
        ("{to: guard}", "add", "exactly one of: add"),
        ("{to: guard, add: 1, forbid: run}", "to", "exactly one of: to"),
        ("{forbid: fly}", "forbid", "not an action"),
        ("{forbid: run, when: might}", "when", "must be a test"),
        ("{ignore: mudd}", "ignore", 'did you mean "mud"'),
        ("{event: hit}", "then", "go together"),
        ("{event: hit, then: [{do: lay, what: snow}]}", "then[1].what", "not known here"),
        ("{event: hit, then: [{do: wound}]}", "then[1].amount", "needs"),
    ],
)
def test_a_bad_rule_gets_its_place_and_its_cause(rule, field, said):
    with pytest.raises(Unreadable) as error:
        knight(1, odd=f"[{{forbid: run}}, {rule}]")
    (fault,) = error.value.faults
    assert (fault.source, fault.field) == ("odd", f"rules[2].{field}")
    assert said in Translator("en")(fault.message)
