"""A GM's own abilities: their form, their library, and the sheets that hold them."""

import html
import json
import re

import pytest

from escarmouche.abilities.evaluation import formula
from escarmouche.abilities.keys import formulas_of, parts_of
from escarmouche.library.abilities import abilities
from escarmouche.library.characters import characters
from escarmouche.library.draft_controls import Addition, Box, Menu
from escarmouche.library.draft_form import DraftForm
from escarmouche.library.drafts import copy_of, data_of, draft_of
from escarmouche.library.formula_drafts import amount_draft, amount_text
from escarmouche.library.formula_drafts import test_draft as condition_draft
from escarmouche.library.formula_drafts import test_text as condition_text
from escarmouche.library.prepared import load_prepared
from escarmouche.reader.encounter import plain_data, read_encounter, read_sheet
from escarmouche.reader.entries import read_entry
from escarmouche.rulesets.l5r.display.board import alone
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import LANGUAGES, Translator
from escarmouche.web.form_parts import worded
from tests.full_sheets import FULL_SHEETS
from tests.web.preparing import MARKUP, done, new_fight, started

L5R = RULESETS["l5r"]
COMPENDIUM = L5R.vocabulary.compendium()
STONE = {"name": "Peau de roc", "takes": "number", "rules": [{"to": "reduction", "add": "value"}]}


def write(gm, entry, path="/library/l5r/abilities/new", **more):
    return gm.post(path, json={"view": "text", "text": json.dumps(entry), **more})


def give(gm, name, *entries):
    done(gm.post("/library/l5r/new", json={"name": name, "own_abilities": list(entries)}))


def held(site):
    return {one.sheet.name: plain_data(one.sheet.own_abilities) for one in characters(site.store)}


def test_every_entry_of_the_compendium_comes_whole_out_of_the_menus():
    t = Translator("fr")
    for stock in COMPENDIUM.values():
        copy = copy_of(stock, t)
        draft = json.loads(json.dumps(draft_of(L5R, copy)))
        assert DraftForm(L5R, draft).box().rows
        assert read_entry(L5R, data_of(L5R, draft)) == read_entry(L5R, plain_data(copy)), stock.id


def test_a_formula_that_the_menus_put_together_again_gives_the_same():
    fight, fighter = alone(L5R.setting(), read_sheet(L5R, FULL_SHEETS["l5r"]))
    scope = whole_scope(fight, fighter, fighter, {"value": 3, "amount": 7, "stacks": 2, "stronger": 1, "kept": 2})
    texts = {one for entry in COMPENDIUM.values() for _, part in parts_of(entry) for one in formulas_of(part)}
    texts |= {
        ("add", text) for text in ("5 - (rank - air)", "-(rank)k0", "2 * -air", "1k1 - 2 * (air + 1) / 3", "-2k0")
    }
    for key, text in texts:
        draft, back = (condition_draft, condition_text) if key == "when" else (amount_draft, amount_text)
        again = back({**draft(text), "typed": ""})
        before, after = (formula(one, L5R.vocabulary, "truth" if key == "when" else "dice") for one in (text, again))
        assert (after.value(scope), after.names, after.words) == (before.value(scope), before.names, before.words), text


def controls(box):
    yield from (*box.adds, *box.details)
    for row in box.rows:
        yield from controls(row) if isinstance(row, Box) else row.controls


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_word_of_a_menu_has_its_label(rules, language):
    vocabulary, t = rules.vocabulary, Translator(language)
    tests = {"clauses": [{"subject": name} for name in vocabulary.terms if name != "known_as"]}
    changes = [{key: []} for key in ("to", "forbid", "allow", "ignore")]
    use = {"then": [{"do": do} for do in vocabulary.outcomes], "when": tests}
    draft = {"rules": changes, "use": use, "tick": {}, "ask": {}, "spell": {}, "uses": {}}
    found = list(controls(DraftForm(rules, draft).box()))
    labels = [one.label for one in found if isinstance(one, Addition)]
    labels += [option.label for one in found if isinstance(one, Menu) for option in one.options]
    assert len(labels) > 150
    assert {text for label in labels if "_" in (text := worded(t, label))} == set()


@pytest.mark.parametrize(
    "draft", [[], 3, {"rules": 3, "use": [], "uses": [1]}, {"rules": [{"to": [{}], "when": 1}, 2]}]
)
def test_a_draft_of_any_shape_is_drawn_and_refused(gm, draft):
    form = {"draft": json.dumps(draft)}
    assert done(gm.post("/library/l5r/abilities/draw", json=form))["html"]
    assert gm.post("/library/l5r/abilities/new", json=form).status_code == 422


def test_the_preview_reads_back_a_sentence_or_points_at_a_row(gm):
    amount = {"fixed": "1g0", "terms": [{"times": "2", "term": "earth"}]}
    rule = {"to": ["damage"], "amount": amount, "when": {"clauses": [{"subject": "stance", "words": ["attack"]}]}}

    def preview(*rules):
        return done(gm.post("/library/l5r/abilities/preview?lang=fr", json={"draft": json.dumps({"rules": rules})}))

    assert "Dommages +1g0 + 2 × Terre en Posture d'Attaque." in html.unescape(preview(rule)["html"])
    assert [one["field"] for one in preview(rule, rule | {"to": ["reduction"]})["faults"]] == ["rules.1.add"]


def test_an_edit_reaches_the_sheets_that_hold_it_and_no_fight_under_way(gm, site):
    done(write(gm, STONE))
    other = STONE | {"reminder": "Une autre."}
    give(gm, "Ren", STONE | {"value": 4})
    give(gm, "Emi", other)
    here = new_fight(gm)
    ren = next(one.id for one in characters(site.store) if one.sheet.name == "Ren")
    done(gm.post(f"{here}/add", json={"picks": [ren], "side": "A"}))
    done(gm.post(f"{here}/add/new", json={"name": "Goro", "side": "B", "own_abilities": [STONE]}))
    session = started(gm, site, here)

    new = {**STONE, "name": "Granit", "rules": [{"to": "reduction", "add": "2 * value"}]}
    path = f"/library/abilities/{abilities(site.store)[0].id}"
    assert "Ren, Goro" in gm.get(path).text
    assert "Ren, Goro" in done(write(gm, new, path))["notice"]
    assert held(site) == {"Ren": [new | {"value": 4}], "Emi": [other]}
    prepared = load_prepared(site.store, here.rpartition("/")[2])
    assert [entry.sheet["own_abilities"] for entry in prepared.entries] == [[new | {"value": 4}], [new]]
    assert list(session.state.fighters["goro"].sheet.powers) == ["peau_de_roc"]
    assert write(gm, STONE, path, version="older").json()["code"] == "ability_changed"

    done(gm.post(f"{path}/delete"))
    assert held(site)["Ren"] == [new | {"value": 4}]
    assert gm.get("/library?rules=l5r").text.count('class="stray"') == 2


def test_a_name_is_never_taken_over_and_a_renamed_one_still_speaks_of_itself(gm, site):
    mark = {
        "name": MARKUP,
        "use": {"then": [{"do": "effect"}]},
        "rules": [{"ignore": "prone", "when": "effect is this"}],
    }
    done(write(gm, mark))
    assert write(gm, mark).json()["faults"][0]["code"] == "ability_taken"
    path = f"/library/abilities/{abilities(site.store)[0].id}"
    pages = [gm.get(one).text for one in (path, "/library?rules=l5r", "/library/l5r/abilities/search?key=abilities")]
    assert not any(MARKUP in page for page in pages)
    draft = json.loads(html.unescape(re.search(r'name="draft" value="([^"]*)"', pages[0])[1]))
    done(write(gm, {"name": "Suite", "rules": [{"ignore": "dazed", "when": "effect is u_ren_u"}]}))
    done(gm.post(path, json={"draft": json.dumps(draft | {"name": "Marque"})}))
    assert [one.entry.rules[0].when for one in abilities(site.store)] == ['effect is "marque"'] * 2


def test_they_come_back_from_the_librarys_export(gm, site):
    done(write(gm, STONE))
    done(write(gm, {"name": "Vif", "reminder": "Vite."}, "/library/shido/abilities/new"))
    exported = gm.get("/library/yaml").content

    def take(keep):
        page = gm.post("/import/read", content=exported).text
        found = re.findall(r'\.rules" value="(\w+)">.*?\.entry" value="([^"]*)"', page, re.S)
        rows = {rules: {"rules": rules, "entry": html.unescape(entry), "keep": keep} for rules, entry in found}
        done(gm.post("/import", json={"abilities": rows}))
        return {one.entry.name: one.entry.value for one in abilities(site.store)}

    assert take("add") == {"Peau de roc": 1, "Vif": 1}
    done(write(gm, STONE | {"value": 5}, f"/library/abilities/{abilities(site.store)[0].id}"))
    assert take("add") == {"Peau de roc": 5, "Peau de roc 2": 1, "Vif": 1}
    assert take("replace") == {"Peau de roc": 1, "Peau de roc 2": 1, "Vif": 1}


def test_the_search_knows_both_languages_and_keeps_spells_apart(gm):
    def found(key, text):
        page = gm.get("/library/l5r/abilities/search", params={"key": key, "text": text}).text
        return re.findall(r'data-key="(\w+)"', page)

    assert found("abilities", "chance")[0] == found("abilities", "LUCK")[0] == "luck"
    assert "jade_strike" in found("spells", "jade")
    assert "jade_strike" not in found("abilities", "jade")


def test_a_sheets_preview_follows_its_school_and_its_abilities(gm):
    form = {"school": "hida_bushi", "rank": 2, "abilities": {"r1": {"id": "jade_reduction", "value": "7"}}}
    form["own_abilities"] = {"r1": {"entry": json.dumps(STONE), "value": "4"}}
    reply = done(gm.post("/library/l5r/preview?lang=en", json=form))
    assert reply["granted"].count("<li>") == 2
    assert "<dt>Reduction</dt><dd>6</dd>" in reply["html"]  # Earth 2, and 4.
    assert "7" in reply["said"]["jade_reduction"]


def test_a_slot_rubbed_out_in_a_fight_is_full_again_and_the_others_stay(gm, site):
    here, sheet = new_fight(gm), {"name": "Emi", "side": "A", "spells": ["jade_strike"], "slots": {"fire": 0, "air": 1}}
    done(gm.post(f"{here}/add/new", json=sheet))
    done(gm.post(f"{here}/add", json={"picks": ["wolf"], "side": "B"}))
    table = site.tables.table(started(gm, site, here).id)
    before = plain_data(table.sheets.of("emi"))
    form = before | {"slots": {"air": 1}, "before": json.dumps(before)}
    done(gm.post(f"/fights/{table.id}/fighters/emi/sheet", json=form))
    assert table.sheets.of("emi").slots == {"air": 1}


def test_they_travel_with_a_prepared_fight_and_a_fight_file(gm, site):
    here, entry = new_fight(gm), STONE | {"value": 4}
    done(gm.post(f"{here}/add/new", json={"name": "Ren", "side": "A", "own_abilities": [entry], "void": 3}))
    done(gm.post(f"{here}/add", json={"picks": ["greater_oni"], "side": "B"}))
    assert plain_data(read_encounter(gm.get(f"{here}/yaml").content).fighters[0].own_abilities) == [entry]
    table = site.tables.table(started(gm, site, here).id)
    done(write(gm, {"name": "Tard", "rules": [{"to": "armor_tn", "add": 5}]}))
    table.submit([{"who": "gm", "do": "set", "target": "ren", "abilities": ["Tard"]}])
    replay = table.exports.replay()
    done(gm.post(f"/library/abilities/{abilities(site.store)[0].id}/delete"))
    copies = [site.tables.open_file(table.exports.fight_file()), site.tables.start(read_encounter(replay.encode()))]
    for copy in copies:
        assert list(site.tables.table(copy).sheets.of("ren").powers) == ["peau_de_roc", "tard"]


def test_a_file_of_abilities_alone_can_be_opened_from_the_home_page(gm):
    content = json.dumps({"rules": "l5r", "abilities": [STONE]})
    assert "Peau de roc" in gm.get(done(gm.post("/open?name=mine.json", content=content))["go"]).text


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("action", ["simple", "complex"])
def test_a_menu_offers_no_words_twice_and_keeps_its_choice(gm, rules, action):
    draft = json.dumps({"use": {"action": action, "target": "self"}})
    page = gm.post(f"/library/{rules}/abilities/draw", json={"draft": draft}).json()["html"]
    for menu in re.findall("<select.*?</select>", page, re.DOTALL):
        labels = re.findall(">([^<]*)</option>", menu)
        assert len(labels) == len(set(labels)), labels
    assert re.findall(r'<option value="(\w+)" selected', page) == [action, "self"]


def test_the_price_of_a_further_target_is_not_called_the_target(gm):
    assert "For each further target" in gm.get("/library/l5r/abilities/new?copy=jade_strike").text


@pytest.mark.parametrize(("rules", "hint"), [("l5r", "such as 2k1"), ("shido", "a plain number")])
def test_sided_dice_are_answered_with_what_to_write(gm, rules, hint):
    draft = draft_of(
        RULESETS[rules], read_entry(RULESETS[rules], {"name": "X", "use": {"then": [{"do": "heal", "amount": 77}]}})
    )
    form = {"draft": json.dumps(draft).replace("77", "2d6")}
    (fault,) = gm.post(f"/library/{rules}/abilities/preview", json=form).json()["faults"]
    assert hint in fault["message"]
