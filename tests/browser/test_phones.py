"""Players on their own screens, at the table and by post."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import any_answer, at_the_table, click, fight_id, report, showing
from tests.tables import ambush, brawl


def short_fight(rules):
    encounter = ambush(title="Au pont") if rules == "l5r" else brawl(title="Aux docks")
    encounter["fighters"][2] |= {"wounds": 26, "count": 2} if rules == "l5r" else {"health": 45}
    for hero in encounter["fighters"][:2]:
        hero |= {"armor": "light"} if rules == "l5r" else {"health": 200}
    return encounter


@pytest.mark.parametrize("rules", ["l5r", "shido"])
def test_a_gm_and_two_phones_play_a_fight_to_its_end(server, visit, rules):
    gm, links = at_the_table(server, visit, short_fight(rules))
    (first, one), (second, other) = links.items()
    phones = {first: visit(one, phone=True), second: visit(other, phone=True, locale="en-GB", dark=True)}
    expect(phones[first].locator("h1")).to_have_text("À vous !")
    expect(gm.get_by_role("button", name="Joueurs")).to_contain_text("2")
    look(phones[first], f"phone-{rules}-turn")

    # The second phone is cut off from the restart on, and misses the first turn.
    phones[second].context.set_offline(True)
    server.stop()
    server.start()
    expect(phones[second].locator("#offline")).to_be_visible()
    expect(phones[first].locator("#offline")).to_be_hidden()
    any_answer(phones[first])
    phones[second].context.set_offline(False)

    looked = set()
    for _ in range(150):
        state = report(server, gm)
        if state["over"]:
            break
        asked = state["asking"][0]
        page = phones.get(asked["who"], gm)
        showing(page, asked["question"])
        if asked["who"] == second and asked["kind"] not in looked:
            looked.add(asked["kind"])
            look(page, f"phone-{rules}-{asked['kind']}-dark")
        any_answer(page)
    expect(phones[first].locator("#outcome")).to_contain_text("Victoire")
    expect(phones[second].locator("#outcome")).to_contain_text("Victory")
    look(phones[first], f"phone-{rules}-won")


def test_a_combo_and_a_stunt_go_to_the_partner_and_the_gm(server, visit):
    gm, links = at_the_table(server, visit, brawl(dice={"lyra": {"attack": [10]}}))
    kael, lyra = (visit(link, phone=True) for link in links.values())
    kael.get_by_text("Déclarer un combo…").click()
    click(kael, "Déclarer un combo")
    expect(lyra.locator(".consent")).to_be_visible()
    look(lyra, "phone-consent")
    click(lyra, "Accepter")
    ruling = gm.locator(".ruling")
    expect(ruling.get_by_label("Bonus du MJ")).to_have_value("5")
    ruling.get_by_label("Bonus du MJ").fill("3")
    look(gm, "gm-ruling")
    click(gm, "Accepter")

    expect(lyra.locator(".question h2")).to_contain_text("combo")
    expect(kael.locator("[data-rolls]").first).to_contain_text("d20+9")
    (post,) = server.api.post(f"/fights/{fight_id(gm)}/post", json={"style": "discord"}).json()["messages"]
    assert post.count("play their combo") == 1
    lyra.get_by_label("Description").first.fill("Elle bondit du bouclier de Kael")
    lyra.get_by_role("radio", name="Technique Shīdo").first.check()
    server.command(fight_id(gm), who="gm", do="damage", target="guard", amount=1)
    expect(lyra.locator(".log")).to_contain_text("Guard accuse le coup")
    click(lyra, "Attaquer")  # What she had typed and ticked has outlived the update.
    expect(ruling).to_contain_text("Elle bondit du bouclier de Kael")
    expect(ruling.get_by_label("Bonus du MJ")).to_have_value("0")
    ruling.get_by_label("Bonus du MJ").fill("2")
    click(gm, "Accepter")
    click(gm, "Ne pas réagir")
    assert report(server, gm)["rolls"][-1]["total"] == 10 + 5 + 4 + 3 + 2


def test_by_post_an_action_is_queued_and_the_gm_copies_what_happened(server, visit):
    gm, links = at_the_table(server, visit, brawl())
    lyra = visit(links["lyra"], phone=True)
    ahead = lyra.locator(".by-post")
    ahead.locator("> summary").click()
    with lyra.expect_response("**/standing*"):
        ahead.get_by_label("Quand on m'attaque").select_option("dodge")
    ahead.get_by_text("Attaquer…").click()
    click(lyra, "Préparer")
    expect(ahead).to_contain_text("Préparé : Attaquer · Cible : Guard")
    look(lyra, "phone-by-post")
    lyra.close()

    click(gm, "Passer")
    click(gm, "Encaissement")
    gm.get_by_role("radio", name="Lyra").check()
    click(gm, "Attaquer")
    expect(gm.locator(".log")).to_contain_text("Lyra, Esquive")

    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for style in ("Discord", "Forum"):
        gm.locator(".log").get_by_role("button", name=style).click()
        expect(gm.locator("#dialog[open] #toast:popover-open")).to_contain_text("Copié")
        post = gm.locator("#dialog textarea").input_value()
        gm.wait_for_function("async text => await navigator.clipboard.readText() === text", arg=post)
        assert "Lyra attaque Guard" in post
        assert ("[b]" in post) == (style == "Forum")
        assert "Kael" in post
        look(gm, "gm-post")
        gm.keyboard.press("Escape")
        expect(gm.locator("#dialog")).to_be_hidden()


def test_where_the_stream_is_held_back_the_page_polls(server, visit):
    gm, links = at_the_table(server, visit, ambush())
    aiko = visit(links["aiko"], phone=True)
    aiko.route("**/events*", lambda route: None)  # Never answered, as behind a proxy that buffers.
    aiko.reload()
    expect(aiko.locator("body")).to_have_attribute("data-link", "polling")
    click(gm, "Fin du tour")
    expect(aiko.locator("h1")).to_have_text("À vous !")


def test_the_gm_shares_makes_a_projector_link_and_revokes_it(server, visit):
    gm, _ = at_the_table(server, visit, ambush(title="Au pont"))
    gm.get_by_role("button", name="Joueurs").click()
    gm.get_by_role("button", name="projecteur").click()
    card = gm.locator(".seats li", has_text="Projecteur")
    projector = visit(card.get_by_role("link").get_attribute("href"))
    expect(card).to_contain_text("en ligne")
    expect(projector.locator(".waiting")).to_have_text("À Ren de jouer.")
    assert projector.locator("[data-command], [data-post]").count() == 0
    look(projector, "projector")

    gm.get_by_role("button", name="Partager sur le réseau local").click()
    expect(gm.get_by_role("button", name="Ne plus partager")).to_be_visible()
    look(gm, "gm-players")
    card.get_by_role("button", name="Révoquer").click()
    gm.locator("#confirm").get_by_role("button", name="Oui").click()
    expect(projector.locator("main")).to_contain_text("Il faut un lien valide")


def test_a_phone_shows_the_form_that_unfolds_and_then_the_wait_for_a_ruling(server, visit):
    _, links = at_the_table(server, visit, brawl())
    kael = visit(links["kael"], phone=True)
    kael.set_viewport_size({"width": 390, "height": 600})
    kael.locator(".question").get_by_text("Décrire une action…").click()
    form = kael.locator(".question .unfolds[open]")
    expect(form.locator(".go button")).to_be_in_viewport()
    form.get_by_label("Description").fill("Il renverse la table")
    click(kael, "Décrire une action", form)
    expect(kael.locator("#waiting")).to_be_in_viewport(ratio=0.99)
    expect(kael.locator("[data-called]")).to_have_count(0)
    expect(kael.get_by_role("button", name="Attaquer")).to_be_hidden()
    kael.get_by_text("Faire plutôt autre chose…").click()
    click(kael, "Attaquer")
    expect(kael.locator("#log")).to_contain_text("Kael attaque")


def test_a_partners_request_comes_before_ones_own_turn(server, visit):
    _, links = at_the_table(server, visit, brawl())
    kael, lyra = visit(links["kael"], phone=True), visit(links["lyra"], phone=True)
    lyra.locator("#aside-lyra").get_by_text("Déclarer un combo…").click()
    click(lyra, "Déclarer un combo", lyra.locator("#aside-lyra"))
    expect(kael.get_by_role("button", name="Accepter")).to_be_in_viewport(ratio=0.99)
