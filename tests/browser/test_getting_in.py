"""Reaching the table from a home screen, and at a public address."""

from playwright.sync_api import expect

from tests.browser.conftest import PUBLIC_HOST
from tests.browser.looking import look
from tests.browser.playing import at_the_table, click
from tests.tables import ambush

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) AppleWebKit/605.1.15 Version/16.0 Safari/604.1"


def test_an_iphones_icon_gets_in_with_none_of_safaris_cookies(server, visit):
    _, links = at_the_table(server, visit, ambush())
    safari = visit(links["ren"], phone=True, user_agent=IPHONE)
    found = safari.context.new_cdp_session(safari).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == links["ren"]
    icon = visit(found["manifest"]["startUrl"], phone=True, user_agent=IPHONE)
    expect(icon.locator("h1")).to_have_text("À vous !")
    assert icon.url == safari.url

    icon.context.clear_cookies()
    icon.reload()
    icon.get_by_role("link", name="Coller mon lien").tap()
    for link, refusal in ((safari.url, "incomplet"), (links["ren"][:-1], "Il faut un lien valide")):
        icon.get_by_label("Votre lien").fill(link)
        icon.get_by_role("button", name="Entrer").tap()
        expect(icon.get_by_role("status")).to_contain_text(refusal)
    look(icon, "phone-paste-link")
    icon.get_by_label("Votre lien").fill(f" {links['ren']} ")
    icon.get_by_role("button", name="Entrer").tap()
    expect(icon.locator("h1")).to_have_text("À vous !")


def test_the_gm_enters_a_public_address_and_takes_it_back(server, visit):
    gm, _ = at_the_table(server, visit, ambush())
    gm.get_by_role("button", name="Joueurs").click()
    gm.get_by_text("Jouer par Internet").click()
    field, public = gm.get_by_label("Adresse publique"), f"http://{PUBLIC_HOST}:{server.port}"
    field.fill(server.url)
    field.press("Enter")
    expect(gm.locator("#toast")).to_contain_text("ne fonctionne que sur cet ordinateur")
    field.fill(f"{public}/")
    field.press("Enter")
    link = gm.locator(".seats li", has_text="Ren").get_by_role("link")
    expect(gm.locator("#dialog")).to_contain_text(f"La table est accessible à l'adresse {public}.")
    look(gm, "gm-public-address")
    ren = visit(link.get_attribute("href"), phone=True)
    assert ren.url.startswith(public)
    click(ren, "Fin du tour")

    gm.get_by_role("button", name="Retirer").click()
    gm.locator("#confirm").get_by_role("button", name="Oui").click()
    expect(gm.locator("#dialog")).to_contain_text("seul cet ordinateur")
    expect(field).to_have_value("")
    ren.reload()
    expect(ren.locator("body")).to_contain_text("ne connaît pas cette adresse")


def test_a_campaigns_dialog_follows_sharing_and_the_address(server, visit):
    gm = visit(server.link)
    gm.goto(f"{server.url}/campaigns/l5r")
    gm.locator('[data-dialog$="/players"]').click()
    gm.get_by_role("button", name="Partager sur le réseau local").click()
    gm.get_by_text("Un téléphone n'arrive pas à se connecter").click()
    expect(gm.get_by_text("Coupez tout VPN")).to_be_visible()
    look(gm, "gm-cannot-connect")
    gm.get_by_text("Jouer par Internet").click()
    gm.get_by_label("Adresse publique").fill(f"https://{PUBLIC_HOST}")
    gm.get_by_role("button", name="Utiliser cette adresse").click()
    expect(gm.locator("#dialog")).to_contain_text(f"La table est accessible à l'adresse https://{PUBLIC_HOST}.")
