"""Every worked case of both rule sets."""

import pytest

from escarmouche.messages import Unreadable
from escarmouche.visibility.views import View
from tests.rules.runner import CASES, encounter_of, outcome, part, played, report_of
from tests.text.reading_out import read_out_facts, read_out_message

UNCHANGED_BY_A_REFUSAL = ("round", "turn", "upcoming", "waiting", "winner", "fighters", "rolls")


def cases(*, readable):
    chosen = [case for case in CASES if ("unreadable" not in case["expect"]) == readable]
    return pytest.mark.parametrize("case", chosen, ids=[f"{case['rules']} {case['name']}" for case in chosen])


@cases(readable=True)
def test_case(case):
    encounter, expect = encounter_of(case), {"refused": None, **case["expect"]}
    session = played(encounter)
    found = outcome(session, expect)
    assert part(found, expect) == expect, found["code"]
    view = View(session)
    read_out_facts(view.facts(), view.names)
    if session.refused:
        read_out_message(session.refused.message)
        before = report_of(played(encounter | {"script": encounter["script"][: session.refused.line - 1]}))
        after = report_of(session)
        for key in UNCHANGED_BY_A_REFUSAL:
            assert after[key] == before[key]


@cases(readable=False)
def test_case_that_cannot_be_read(case):
    with pytest.raises(Unreadable) as raised:
        played(encounter_of(case))
    assert [fault.message.code for fault in raised.value.faults] == [case["expect"]["unreadable"]]
    read_out_message(raised.value.faults[0].message)


def test_no_two_cases_share_a_name():
    assert len({(case["rules"], case["name"]) for case in CASES}) == len(CASES)
