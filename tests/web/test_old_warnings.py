"""A second import does not repeat what the GM has seen or dealt with, and hides nothing new."""

import re

from escarmouche.campaign.proposals import proposals
from escarmouche.reader.encounter import plain_data
from tests.serving import bearer
from tests.web.campaigns import player
from tests.web.preparing import done, library, reviewed

SHEET = "Nom : Emi\nRang : 1\nAgilité : 3\nKenjutsu : 3\nArmes : katana\nAvantages : Main de fer\nÂge : 19 ans\n"
NEXT_RANK = SHEET.replace("Rang : 1", "Rang : 2").replace("Âge : 19 ans\n", "")
QUERY = "campaign=l5r"


def take(gm, text):
    done(gm.post(f"/import?{QUERY}", json=reviewed(gm, text, QUERY, player=True)))


def warnings(gm, text):
    """Those in sight, and those folded away."""
    page = gm.post(f"/import/read?{QUERY}", content=text).text
    found = (re.search(f"{mark}>.*?</ul>", page, re.DOTALL) for mark in ("data-warnings", "data-old-warnings"))
    return [one[0] if one else "" for one in found]


def test_the_same_file_again_has_nothing_to_check(gm):
    new, old = warnings(gm, SHEET)
    assert "Main de fer" in new and "19 ans" in new and not old
    take(gm, SHEET)
    new, old = warnings(gm, SHEET)
    assert "Main de fer" in old and "19 ans" in old and not new


def test_what_the_gm_has_added_is_not_asked_for_again_at_the_next_rank(gm, site):
    take(gm, SHEET)
    assert "Main de fer" in warnings(gm, NEXT_RANK)[0]
    emi, added = library(site)["Emi"], {"modifiers": [{"name": "main de fer", "to": "damage", "add": 1}]}
    done(gm.post(f"/library/characters/{emi.id}", json=plain_data(emi.sheet) | added))
    new, old = warnings(gm, NEXT_RANK)
    assert "Main de fer" in old and not new
    assert "Pied de plomb" in warnings(gm, NEXT_RANK.replace("Main de fer", "Main de fer, Pied de plomb"))[0]


def test_another_character_of_the_file_keeps_its_warnings(gm):
    roster = "Nom;Agilité;Avantages\nAoi;3;Main de fer\n"
    take(gm, roster)
    new, old = warnings(gm, roster + "Ren;3;Main de fer\n")
    assert "Ren" in new and "Aoi" not in new and "Aoi" in old


def test_a_players_sheet_comes_without_what_is_surely_old(gm, site, stranger):
    take(gm, SHEET)
    own, emi = player(site, "Emi"), library(site)["Emi"]
    done(stranger.post(f"/seat/{own.id}/sheets/{emi.id}", content=SHEET + "Taille : 1,60 m", headers=bearer(own.token)))
    said = " ".join(proposals(site.store, emi.campaign)[0].warnings)
    assert "1,60 m" in said and "the default applies" not in said
