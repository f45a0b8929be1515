"""Spells and abilities, from a player's phone and from the GM's screen."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, drag, report
from tests.parties import GOBLIN, HIDA, KAKITA, KUNI, TOGASHI, party


def line(page, name):
    fold = page.locator(".listed details", has=page.locator("summary", has_text=name))
    fold.locator("summary").first.click()
    return fold


def next_round(server, gm):
    state = report(server, gm)
    for _ in range(len(state["upcoming"])):
        server.command(state["id"], who=report(server, gm)["turn"], do="end")


def test_a_shugenja_opens_on_her_spells_and_keeps_one_up(server, visit):
    gm, links = at_the_table(server, visit, party(KUNI, HIDA, dice={"kuni": {"spell": [60]}}))
    kuni = visit(links["kuni"], phone=True)
    lines = kuni.locator(".listed > div > details > summary")
    expect(lines).to_have_count(10)
    expect(kuni.locator(".question > form")).to_have_count(0)
    expect(lines.filter(has_text="Armure de terre")).to_contain_text("8g4 · ")
    expect(lines.filter(has_text="Frappe de jade").locator("small")).to_have_text(
        "8g4"
    )  # The rest is the oni's secret.
    expect(gm.locator(".listed summary", has_text="Frappe de jade")).to_contain_text("%")
    expect(gm.locator(".listed summary", has_text="Fureur")).to_contain_text("%")
    look(kuni, "phone-spell-list")

    spell = line(kuni, "Régénérer")
    expect(spell).to_contain_text("à maintenir à chaque tour")
    spell.get_by_label("Incantation accélérée").select_option("2")
    click(kuni, "Incanter", spell)
    expect(kuni.locator(".me .tags")).to_contain_text("tant que le sort est maintenu")
    next_round(server, gm)
    expect(kuni.locator(".question .primary:visible")).to_contain_text(["Maintenir « Régénérer la blessure »"])
    kuni.get_by_role("button", name="Fin du tour").tap()
    expect(kuni.locator("#confirm")).to_contain_text("prendra fin")
    kuni.get_by_role("button", name="Non", exact=True).tap()
    click(kuni, "Maintenir")
    click(kuni, "Fin du tour")
    assert report(server, gm)["fighters"]["kuni"]["effects"] == ["regrow_the_wound"]


def test_players_use_tick_and_read_their_own_abilities(server, visit):
    dice = {"togashi": {"skill": [30]}, "kakita": {"attack": [6, 7]}}
    gm, links = at_the_table(server, visit, party(TOGASHI, KAKITA, dice=dice))
    togashi, kakita = (visit(links[who], phone=True) for who in ("togashi", "kakita"))
    expect(togashi.locator(".reminders")).to_contain_text("Bambou, Brasier, Crabe, Dragon")
    click(togashi, "Bambou", line(togashi, "Bambou").locator(".go"))
    expect(togashi.locator(".me .tags")).to_contain_text("Bambou · 6 rounds")
    kiho = line(togashi, "Poing de l'Air")
    kiho.get_by_role("radio", name="Action Complexe").check()
    click(togashi, "Poing de l'Air", kiho.locator(".go"))
    assert report(server, gm)["fighters"]["togashi"]["void_points"] == 3

    kakita.get_by_role("checkbox", name="Lien karmique (encore 1 utilisation)").check()
    expect(kakita.locator(".of-choice:visible")).to_contain_text("avec l'accord du MJ")
    look(kakita, "phone-tick")
    click(kakita, "Attaquer")
    expect(gm.locator(".ruling")).to_contain_text("jets d'attaque +1g1")
    answer(gm, gm.locator(".ruling .primary").click)
    expect(kakita.locator(".question.ability")).to_contain_text("relance le jet")
    kakita.get_by_text("Réponses permanentes").tap()
    look(kakita, "phone-ability-question")
    kakita.locator(".question").get_by_label("Chance").select_option("on_failure")
    expect(kakita.locator("#log")).to_contain_text("nouveau jet")
    kakita.get_by_text("Fiche complète").tap()
    expect(kakita.locator(".chapters li", has_text="Chance")).to_contain_text("1/2 par jour")
    kakita.locator(".chapters").scroll_into_view_if_needed()
    look(kakita, "phone-whole-sheet")
    assert "Régénération" not in kakita.content()


def test_a_free_step_does_not_put_a_long_casting_in_question_and_a_simple_move_does(server, visit):
    encounter = party(KUNI, dice={"kuni": {"spell": [60]}})
    for place, fighter in enumerate(encounter["fighters"]):
        encounter["fighters"][place] = fighter | {"at": [7 * place, 0]}
    gm, _ = at_the_table(server, visit, encounter)
    server.command(report(server, gm)["id"], who="kuni", do="cast", spell="earth_kamis_blessing")
    next_round(server, gm)
    expect(gm.locator(".question .primary:visible")).to_contain_text(["Poursuivre"])
    answer(gm, lambda: drag(gm, "kuni", 2))
    expect(gm.locator(".log")).to_contain_text("Action Gratuite")
    drag(gm, "kuni", 2)
    expect(gm.locator("#confirm")).to_contain_text("sera perdu")


def test_a_group_ticks_as_one_and_in_one_way(server, visit):
    tick = {"choices": ["Haut", "Bas"], "rules": [{"to": "attack", "add": "1k0"}]}
    goblins = GOBLIN | {"own_abilities": [{"name": "Coup <b>bas</b>", "uses": 1, "tick": tick}]}
    dice = {f"gobelin-{n}": {"initiative": [100 - n], "attack": [5]} for n in (1, 2)}
    gm, _ = at_the_table(server, visit, party(HIDA, foes=(goblins,), dice=dice))
    for name in ("Gobelin 2", "(Haut", "(Bas"):
        gm.get_by_role("checkbox", name=name).check()
    expect(gm.get_by_role("checkbox", name="(Haut")).not_to_be_checked()
    click(gm, "Attaquer")
    expect(gm.locator(".log .line", has_text="utilise Coup <b>bas</b>")).to_have_count(2)
