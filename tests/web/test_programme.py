"""Prepared fights on the home page and a campaign's: those to come, and those that have been played."""

import re

import pytest

from tests.web.preparing import done, duel, order, started

PAGES = ("/", "/campaigns/l5r")


def headings(gm, page, path):
    """The ids of the parts of the page that list it."""
    parts = re.split(r'<(?:section|details)[^>]* id="(\w+)"', gm.get(page).text)
    return [id for id, html in zip(parts[1::2], parts[2::2], strict=True) if f'id="at{path.replace("/", "-")}"' in html]


@pytest.mark.parametrize("page", PAGES)
def test_a_prepared_fight_is_to_come_until_it_is_started_and_can_be_played_again(gm, site, page):
    here, other = duel(gm), duel(gm)
    assert headings(gm, page, here) == ["prepared"]
    first = started(gm, site, here)
    done(gm.post(here, json={"title": "Renamed since"}))
    assert (headings(gm, page, here), headings(gm, page, other)) == (["replayable"], ["prepared"])
    second = started(gm, site, here)
    assert {one.id for one in site.tables.fights()} == {first.id, second.id}


def test_deleting_a_false_start_makes_it_a_fight_to_come_again(gm, site):
    here = duel(gm)
    done(gm.post(f"/fights/{started(gm, site, here).id}/delete"))
    assert headings(gm, "/", here) == ["prepared"]


def test_a_fight_of_an_earlier_release_is_known_by_its_title(gm, site):
    here = duel(gm)
    done(gm.post(here, json={"title": "Au gué"}))
    started(gm, site, here)
    with site.store.writing() as db:
        db.execute("UPDATE fights SET source = ''")
    later = duel(gm)
    done(gm.post(later, json={"title": "Au gué"}))
    assert (headings(gm, "/", here), headings(gm, "/", later)) == (["replayable"], ["prepared"])


def test_a_fight_that_is_over_is_not_listed_as_in_progress(gm, site):
    session = started(gm, site, duel(gm))
    assert headings(gm, "/", f"/fights/{session.id}") == ["going"]
    for who in ("ren", "bandit"):
        order(session, who=who, do="stance", stance="attack")
    order(session, do="damage", target="ren", amount=99)
    assert headings(gm, "/", f"/fights/{session.id}") == ["ended"]
