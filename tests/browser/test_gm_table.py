"""The GM's screen."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, any_answer, at_the_table, click, press, report
from tests.browser.preparing import prepare_fight
from tests.tables import ambush, brawl

HIT = {"attack": [[17, 9, 6, 4, 2]], "damage": [18]}


def row(page, who):
    return page.locator(f'#screen [data-fighter="{who}"]')


@pytest.mark.parametrize("rules", ["l5r", "shido"])
def test_a_fight_is_built_in_the_forms_and_played_to_its_end(server, visit, rules):
    page = visit(server.link)
    prepare_fight(page, rules)
    page.wait_for_url("**/fights/*")
    while not page.locator(".question.turn").count():
        any_answer(page)

    before = report(server, page)
    any_answer(page)
    click(page, "Annuler")
    assert report(server, page)["fighters"] == before["fighters"]

    # With real dice, or a reaction to choose, the attack stays open while the server is killed.
    server.command(before["id"], who="gm", do="set", target=before["turn"], real_dice=rules == "l5r")
    any_answer(page)
    paused = report(server, page)["asking"]
    assert paused[0]["kind"] == {"l5r": "roll", "shido": "react"}[rules]
    server.stop(signal.SIGKILL)
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    assert report(server, page)["asking"] == paused
    look(page, f"gm-{rules}-mid-attack")
    server.command(before["id"], who="gm", do="set", target=before["turn"], real_dice=False)
    expect(page.locator(".question.roll")).to_have_count(0)

    for _ in range(200):
        if page.locator("#outcome").count():
            break
        any_answer(page)
    expect(page.locator("#outcome")).to_contain_text("Victoire")
    page.get_by_role("button", name="Reporter et terminer").click()
    expect(page.locator("#outcome")).to_contain_text("archivé")
    look(page, f"gm-{rules}-won")


def test_an_attack_takes_two_clicks_or_two_keys_and_explains_itself(server, visit):
    page, _ = at_the_table(server, visit, ambush(dice={"ren": HIT, "aiko": HIT}))
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.get_by_label("Feinte").check()
    expect(page.locator("[data-rolls]").first).to_contain_text("contre ND 25")
    page.get_by_label("Feinte").uncheck()

    page.get_by_role("radio", name="Bandit 2").check()
    answer(page, page.get_by_role("button", name="Attaquer").dblclick)
    expect(page.locator(".question h2")).to_have_text("À Aiko de jouer.")
    page.keyboard.press("3")
    press(page, "Enter")
    wounds = [report(server, page)["fighters"][f"bandit-{n}"]["wounds"] for n in (1, 2, 3)]
    assert wounds == [0, 18, 18]
    expect(other_tab.locator(".question h2")).to_have_text("À Bandit 1 de jouer.")

    line = page.locator(".line", has_text="Ren attaque")
    assert [line.locator(f".die.{state}").count() for state in ("kept", "dropped", "exploded")] == [3, 2, 1]
    line.get_by_role("button", name="5g3").click()
    expect(page.locator("#why")).to_contain_text("Kenjutsu")
    look(page, "gm-breakdown")
    page.keyboard.press("Escape")

    page.get_by_label("Tous").check()
    click(page, "Attaquer")
    while report(server, page)["round"] == 1:
        press(page, "n")
    assert [roll["who"] for roll in report(server, page)["rolls"] if roll["kind"] == "attack"][2:] == [
        "bandit-1",
        "bandit-2",
        "bandit-3",
    ]


def test_what_is_greyed_says_why_and_can_be_forced(server, visit):
    page, _ = at_the_table(server, visit, ambush(), locale="en-GB", dark=True)
    page.get_by_role("button", name="Full Attack").click()
    expect(page.locator("#toast")).to_contain_text("The opening stance holds for the first turn")
    look(page, "gm-refusal-dark")
    click(page, "Force it")
    expect(row(page, "ren")).to_contain_text("Full Attack")
    expect(page.locator(".log")).to_contain_text("The GM overrides the rules for Ren")


def test_the_gm_edits_hides_rolls_and_types_real_dice(server, visit):
    page, _ = at_the_table(server, visit, ambush(dice={"ren": {"damage": [9]}}))
    dialog = page.locator("#dialog")
    row(page, "bandit-2").get_by_role("button", name="Bandit 2").click()
    dialog.get_by_label("Points", exact=True).fill("12")
    click(page, "Blesser")
    expect(dialog.get_by_label("Blessures", exact=True)).to_have_value("12")
    dialog.get_by_text("Poser un effet…").click()
    effect = dialog.locator("form:has([name=rounds])")
    effect.get_by_label("Nom").fill("Brume")
    effect.get_by_label("Ajoute").first.fill("5")
    effect.locator("select").first.select_option("armor_tn")
    look(page, "gm-fighter")
    click(page, "Poser un effet", effect)
    dialog.get_by_label("tout le groupe").check()
    answer(page, dialog.get_by_label("Caché").check)
    page.keyboard.press("Escape")
    expect(page.locator("#screen .fighter.concealed")).to_have_count(3)
    assert report(server, page)["fighters"]["bandit-2"]["armor_tn"] == 20

    page.keyboard.press("d")
    dialog.get_by_label("Dés", exact=True).fill("4g2+1")
    click(page, "Lancer en secret")
    expect(page.locator(".line.secret").last).to_contain_text("4g2+1")

    server.command(report(server, page)["id"], who="gm", do="set", target="ren", real_dice=True)
    press(page, "Enter")
    page.get_by_label("les 5 dés").fill("17, 9 6 4 2")
    look(page, "gm-real-dice")
    press(page, "Enter")
    expect(page.locator(".line", has_text="Ren attaque")).to_contain_text("= 32")
    expect(page.locator(".line", has_text="Ren attaque")).to_contain_text("dés saisis")


def test_fourteen_fighters_are_in_sight_on_a_laptop(server, visit):
    heroes = [{"name": name, "side": "samurai", "player": True, "weapons": ["yumi"]} for name in ("Nao", "Kaede")]
    foes = [
        {"name": "Chef", "side": "bandits", "conditions": ["mounted"]},
        {"name": "Oni", "side": "bandits", "arrives": 3},
    ]
    encounter = ambush(*heroes, *foes)
    encounter["fighters"][2] |= {"count": 8, "wounds": 12}
    page, _ = at_the_table(server, visit, encounter)
    expect(row(page, "oni")).to_be_in_viewport(ratio=1)
    expect(row(page, "bandit-8")).to_contain_text("12/38")
    look(page, "gm-crowd")


def test_the_order_and_the_other_dialogs(server, visit):
    page, _ = at_the_table(server, visit, brawl())
    for name in ("Réglages", "Exporter et imprimer", "Terminer le combat", "Changer l'ordre"):
        page.keyboard.press("Escape")
        page.get_by_text("Menu").click()
        page.locator("#menu").get_by_role("button", name=name).click()
        expect(page.locator("#dialog[open] h2")).to_have_text(name)
        look(page, f"gm-dialog-{name.split()[0].lower()}")
    page.get_by_role("button", name="Avancer Lyra").click()
    click(page, "Changer l'ordre", page.locator("#dialog"))
    assert report(server, page)["upcoming"] == ["lyra", "kael", "guard"]


def test_a_token_is_dragged_on_the_map(server, visit):
    encounter = ambush()
    for fighter, at in zip(encounter["fighters"], ([0, 0], [0, 3], [8, 2]), strict=True):
        fighter["at"] = at
    page, _ = at_the_table(server, visit, encounter)
    expect(page.locator(".map")).to_contain_text("Reste 6 m")

    def drag(who, metres):
        box = page.locator(f'[data-token="{who}"]').bounding_box()
        scale = page.evaluate("document.getElementById('map').getScreenCTM().a")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + metres * scale, y, steps=3)
        answer(page, page.mouse.up)

    drag("ren", 3)
    assert report(server, page)["fighters"]["ren"]["at"] == pytest.approx([3, 0], abs=0.15)
    expect(page.locator(".log")).to_contain_text("(Action Simple)")
    drag("aiko", 7)
    assert report(server, page)["fighters"]["aiko"]["at"] == pytest.approx([7, 3], abs=0.15)
    look(page, "gm-map")


def test_all_means_the_group_and_leaves_its_chief_alone(server, visit):
    chief = {"name": "Chief", "side": "bandits", "weapons": ["yari"]}
    page, _ = at_the_table(server, visit, ambush(chief, dice={"chief": {"initiative": [5]}}))
    press(page, "e")
    press(page, "e")
    page.get_by_label("Tous").check()
    ticked = page.locator("[data-companion]:checked").evaluate_all("boxes => boxes.map(box => box.dataset.companion)")
    assert ticked == ["bandit-2", "bandit-3"]
    expect(page.locator('[data-companion="chief"]')).not_to_be_checked()


def test_a_crowded_fight_keeps_its_map_in_sight_and_its_targets_in_place(server, visit):
    encounter = ambush()
    encounter["fighters"][2]["count"] = 9
    for fighter, at in zip(encounter["fighters"], ([0, 0], [0, 1], [1, 0]), strict=True):
        fighter["at"] = at
    page, _ = at_the_table(server, visit, encounter)
    expect(page.locator("#map")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("[data-hint]").first).to_contain_text("%")
    look(page, "gm-crowded-map")
    target = page.get_by_role("radio", name="Bandit 9").first
    with_odds = target.bounding_box()
    page.locator("[data-hint]").evaluate_all("hints => hints.forEach(hint => hint.textContent = '')")
    assert [target.bounding_box()[axis] for axis in "xy"] == pytest.approx([with_odds[axis] for axis in "xy"], abs=2)
