"""Three fights of one campaign, with two phones and a projector that join once."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import any_answer, fight_id, report, showing

HARUTO = """rules: l5r
name: Haruto
player: true
rank: {rank}
traits: {{agility: 6, reflexes: 6, strength: {strength}, stamina: 3, willpower: 3}}
skills: {{kenjutsu: 7}}
weapons: [katana]
"""
EMI = "Nom : Emi\nRang : 1\nRéflexes : 6\nAgilité : 6\nForce : 6\nKenjutsu : 7\nArmes : katana"


def paste(gm, text):
    gm.locator("#import").click()
    gm.locator("[data-pasted]").fill(text)
    gm.locator("[data-read-pasted]").click()
    expect(gm.locator(".reading select")).to_be_visible()


def save(gm):
    gm.locator("[data-save]").click()
    expect(gm.locator("#dialog")).to_be_hidden()


def start_fight(gm, title):
    gm.locator("#new-fight").click()
    expect(gm.locator("#fighters .tag.follows")).to_have_count(2)
    gm.locator("input[name=title]").fill(title)
    gm.locator("#add").click()
    gm.locator(".picker [value=bandit]").check()
    gm.locator(".picker footer .primary").click()
    expect(gm.locator("#fighters .side")).to_have_count(2)
    look(gm, "campaign-prepared")
    gm.locator("#start").click()
    gm.wait_for_url("**/fights/*")


def play(server, gm, phones, wall, restart=False, **wounds):
    """Each phone plays its own fighter, in the order of the party, and nobody touches them otherwise."""
    id = fight_id(gm)
    for page in (*phones, wall):
        expect(page.locator("body")).to_have_attribute("data-fight", f"/fights/{id}")
    pages = dict(zip(report(server, gm)["fighters"], phones, strict=False))
    while not (state := report(server, gm))["over"]:
        asked = state["asking"][0]
        page = pages.get(asked["who"], gm)
        if asked["kind"] == "stance":
            own = [one for one in state["asking"] if page in (gm, pages.get(one["who"]))]
            expect(page.locator("#opening .opener")).to_have_count(len(own))
        else:
            showing(page, asked["question"])
        if restart and asked["kind"] == "turn":
            restart = False
            server.stop()
            server.start()
        any_answer(page)
    for who, amount in wounds.items():
        server.command(id, who="gm", do="set", target=who, wounds=amount)
    expect(wall.locator("main")).to_contain_text("Victoire")


def finish(gm):
    gm.get_by_role("button", name="Reporter et terminer").click()
    gm.get_by_role("link", name="Retour à la campagne").click()


def row(gm, name):
    return gm.locator("#party li", has=gm.get_by_role("button", name=name, exact=True))


def test_three_fights_with_a_new_rank_a_new_name_a_rest_and_a_restart(server, visit):
    gm = visit(server.link)
    gm.locator("#more summary").click()
    gm.get_by_role("button", name="Nouvelle campagne").click()
    gm.locator("#dialog [name=name]").fill("La cour d'hiver")
    gm.get_by_role("button", name="Créer la campagne").click()
    for sheet in (HARUTO.format(rank=1, strength=6), EMI):
        paste(gm, sheet)
        save(gm)
    expect(gm.locator("#party li")).to_have_count(2)
    gm.locator("#players").click()
    gm.get_by_role("button", name="Créer un lien pour le projecteur").click()
    expect(gm.locator(".seats > li")).to_have_count(3)
    look(gm, "campaign-players")
    links = [one.get_attribute("data-copy") for one in gm.locator(".seats [data-copy]").all()]
    gm.keyboard.press("Escape")
    emi, haruto = phones = [visit(link, phone=True) for link in links[:2]]
    wall = visit(links[2])
    expect(haruto.locator("h2")).to_have_text("Haruto")
    look(wall, "campaign-projector")

    start_fight(gm, "Le gué")
    play(server, gm, phones, wall, haruto=20, emi=3)
    expect(gm.locator("#carry-haruto")).to_contain_text("20 blessures")
    look(gm, "campaign-carry")
    finish(gm)
    expect(row(gm, "Haruto")).to_contain_text("20 blessures")
    expect(haruto.locator("#between")).to_contain_text("20 blessures")

    # The GM has changed Strength, and so has the new sheet.
    row(gm, "Haruto").get_by_role("button", name="Haruto", exact=True).click()
    gm.locator('.sheet-form [name="traits.strength"]').fill("7")
    gm.locator('.sheet-form [name="skills.defense"]').fill("3")
    gm.locator(".sheet-form footer .primary").click()
    expect(gm.locator("#dialog")).to_be_hidden()
    haruto.get_by_text("Envoyer ma fiche à jour").click()
    sheet = {"name": "haruto.yaml", "mimeType": "text/plain", "buffer": HARUTO.format(rank=2, strength=8).encode()}
    haruto.locator("[type=file]").set_input_files(sheet)
    expect(haruto.locator("#between")).to_contain_text("Elle attend l'accord du MJ")
    look(haruto, "campaign-phone")
    gm.get_by_role("button", name="Voir ce qui change").click()
    expect(gm.locator(".clash")).to_have_count(1)
    look(gm, "campaign-proposal")
    gm.get_by_label("La nouvelle : 8").check()
    gm.get_by_role("button", name="Accepter").click()
    expect(haruto.locator("#between")).not_to_contain_text("Elle attend")

    start_fight(gm, "La porte")
    assert report(server, gm)["fighters"]["haruto"]["wounds"] == 20
    play(server, gm, phones, wall, restart=True, haruto=25, emi=3)
    finish(gm)

    row(gm, "Emi").get_by_role("button", name="Emi", exact=True).click()
    gm.locator(".sheet-form [name=name]").fill("Doji Emi")
    gm.locator(".sheet-form footer .primary").click()
    expect(emi.locator("#between h2").first).to_have_text("Doji Emi")
    paste(gm, EMI.replace("Rang : 1", "Rang : 2"))
    expect(gm.locator(".reading")).to_contain_text("déjà enregistré : Doji Emi")
    look(gm, "campaign-import")
    save(gm)
    gm.locator("#grant-rest").click()
    gm.get_by_label("Nuits").fill("2")
    expect(gm.locator("[data-rested]").last).to_contain_text("9 blessures")
    gm.get_by_label("Nuits").fill("1")
    expect(gm.locator("[data-rested]").last).to_contain_text("17 blessures")
    look(gm, "campaign-rest")
    gm.get_by_role("button", name="Accorder ce repos").dblclick()
    expect(row(gm, "Haruto")).to_contain_text("17 blessures")
    look(gm, "campaign-page")

    start_fight(gm, "Le donjon")
    fighters = report(server, gm)["fighters"]
    assert {who: one["wounds"] for who, one in fighters.items()} == {"doji-emi": 0, "haruto": 17, "bandit": 0}
    play(server, gm, phones, wall)
    finish(gm)
    expect(gm.locator("#party > ul").first.locator("> li")).to_have_count(2)
    expect(emi.locator("#stories a")).to_have_text(["Le donjon", "La porte", "Le gué"])
    emi.get_by_role("link", name="Le gué").click()
    expect(emi.locator("h1")).to_have_text("Le gué")

    gm.goto(gm.url + "/chronicle")
    expect(gm.locator(".episodes b")).to_have_text(["Le gué", "La porte", "Le donjon"])
    expect(gm.locator("tbody tr").first.locator("th, td").nth(2)).to_have_text("3")
    look(gm, "campaign-chronicle")
    gm.goto(server.url)
    look(gm, "campaign-home")

    gm.get_by_role("link", name="La cour d'hiver").click()
    gm.locator("#players").click()
    gm.locator(".seats > li", has=gm.locator("b", has_text="Haruto")).get_by_label("Révoquer ce lien").click()
    gm.locator("#confirm [value=yes]").click()
    expect(haruto.locator("#between")).to_have_count(0)
