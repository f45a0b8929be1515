"""Fear called by the GM and answered on the phones, a rest, and a grapple."""

import re

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import at_the_table, click, report
from tests.tables import ambush


def test_the_gm_calls_for_fear_in_one_gesture_and_a_player_grapples(server, visit):
    dice = {"ren": {"fear": [12], "attack": [18], "contest": [15, 15]}, "bandit": {"contest": [4, 4]}}
    encounter = ambush(title="Au col", dice=dice)
    encounter["fighters"][0] |= {"wounds": 8, "skills": {"jiujutsu": 3}}
    encounter["fighters"][2] |= {"count": 1, "shared_initiative": False}
    encounter["dice"]["bandit"] |= encounter["dice"].pop("bandit-1")
    gm, links = at_the_table(server, visit, encounter)
    server.api.post(
        f"/api{gm.locator('body').get_attribute('data-fight')}/commands",
        json={"id": "real", "command": {"who": "gm", "do": "set", "target": "aiko", "real_dice": True}},
    ).raise_for_status()
    ren, aiko = (visit(link, phone=True) for link in links.values())

    gm.get_by_role("button", name="Jet de groupe").click()
    dialog = gm.locator("dialog[open]")
    dialog.get_by_text("Pour ceux qui échouent").click()
    look(gm, "group-check")
    dialog.get_by_role("button", name="Peur", exact=True).click()
    dialog.get_by_label("Rang de Peur").fill("3")
    look(gm, "group-fear")
    click(gm, "Faire lancer")

    expect(ren.locator(".question.boost")).to_contain_text("Peur")
    expect(gm.locator(".question.boost").first.locator("[data-hint]")).to_have_text([re.compile(r"\d\s%")] * 2)
    look(ren, "phone-fear-boost")
    click(ren, "Point de Vide")
    click(aiko, "Non")
    aiko.locator("[data-dice]").first.fill("2 3")
    click(aiko, None, aiko.locator("form.typed"))
    expect(gm.locator(".question.panic")).to_contain_text("Aiko rate de 15")
    # What adds to the roll comes before the TN, and what adds to the TN after it.
    roll = gm.locator(".log .line", has_text="Ren affronte la Peur")
    expect(roll).to_contain_text(re.compile(r"\(Point de Vide \+1g1\) contre ND.*\(Peur \+15\)", re.DOTALL))
    look(gm, "panic")
    click(gm, "Oui")
    fighters = report(server, gm)["fighters"]
    assert (fighters["ren"]["effects"], fighters["ren"]["void_points"], fighters["aiko"]["status"]) == (
        ["fear"],
        1,
        "fled",
    )
    expect(ren.locator("#screen")).to_contain_text("Peur : −3g0")

    ren.locator(".question.turn").get_by_text("Autres actions").click()
    ren.locator(".question.turn").get_by_text("Empoignade…").click()
    look(ren, "phone-seize")
    click(ren, "Empoignade")
    expect(gm.locator(".question.turn")).to_contain_text("Bandit")
    look(gm, "grappled")
    click(gm, "Fin du tour")
    click(ren, "Non")
    expect(ren.get_by_role("button", name="Frapper dans l'Empoignade")).to_be_visible()
    look(ren, "phone-control")
    click(ren, "Projeter au sol")
    assert report(server, gm)["fighters"]["bandit"]["conditions"] == ["prone"]

    gm.get_by_text("Menu").click()
    gm.get_by_role("button", name="Repos").click()
    look(gm, "group-rest")
    click(gm, "Accorder le repos")
    ren_now = report(server, gm)["fighters"]["ren"]
    assert (ren_now["wounds"], ren_now["void_points"], ren_now["effects"]) == (3, 2, [])
