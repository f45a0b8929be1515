"""What lists and whole sheets say of a character."""

import html

from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View
from tests.tables import ambush, opened, seat
from tests.web.preparing import done, new_fight

VOICE = {"name": "Voix", "to": "skill", "add": "1k1", "when": {"skill": "Représentation : Chant"}}
SAID = "jets de compétence 1g1, seulement en Spectacle : Chant"


def plain(text):
    return " ".join(html.unescape(text).split())


def test_a_player_reads_its_modifiers_with_their_terms():
    view = View(opened(ambush({"name": "Doji", "side": "samurai", "modifiers": [VOICE]})), seat("doji"))
    t = Translator("fr")
    (item,) = (item for chapter in view.chapters("doji") for item in chapter.items if t(item.name) == "Voix")
    assert plain(t(item.value)) == SAID


def test_an_import_shows_the_terms_of_a_modifier(gm):
    sheet = "rules: l5r\nname: Doji\nmodifiers: [{to: attack, add: 1k0, when: {stance: center, weapon: katana}}]"
    page = plain(gm.post("/import/read?name=doji.yaml", content=sheet).text)
    assert "only in Center stance, with the weapon “katana”" in page


def test_a_list_marks_one_who_has_no_weapon(gm):
    here = new_fight(gm)
    done(gm.post(f"{here}/add", json={"picks": ["bandit", "wolf"]}))
    assert "no weapon" not in gm.get(here).text
    done(gm.post(f"{here}/add/new", json={"name": "Doji", "player": True}))
    assert "no weapon" in gm.get(here).text


def test_a_list_counts_a_shido_fighters_techniques_and_bonus_actions(gm):
    here = new_fight(gm, "shido")
    done(gm.post(f"{here}/add", json={"picks": ["warlord"]}))
    page = plain(gm.get(here).text)
    assert "2 techniques" in page
    assert "1 bonus action" in page
