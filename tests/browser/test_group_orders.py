"""One order for several fighters, and actions queued ahead."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, drag, fight_id, on_a_map, press, report
from tests.tables import ambush


def bandits_turn(server, visit, round=1):
    page, _ = at_the_table(server, visit, on_a_map(ambush()))
    while (state := report(server, page))["round"] < round or state["turn"] != "bandit-1":
        asked = state["asking"][0]
        server.command(state["id"], who=asked["who"], do="end" if asked["kind"] == "turn" else "decline")
    expect(page.locator(".clock")).to_contain_text(f"Round {round}")
    expect(page.locator(".question h2")).to_have_text("À Bandit 1 de jouer.")
    return page


def test_the_ticks_outlive_a_change_of_stance_and_a_drag(server, visit):
    page = bandits_turn(server, visit, round=2)
    for who in ("ren", "aiko"):
        server.command(fight_id(page), who="gm", do="set", target=who, prompts=False, reduction=50)  # Nobody falls.
    page.get_by_label("Tous").check()
    click(page, "Assaut")
    answer(page, lambda: drag(page, "bandit-1", -0.6, 0.6))
    expect(page.locator(".companions :checked")).to_have_count(3)
    click(page, "Attaquer")
    state = report(server, page)
    assert [roll["who"] for roll in state["rolls"] if roll["kind"] == "attack"] == ["bandit-1", "bandit-2", "bandit-3"]
    assert {state["fighters"][f"bandit-{n}"]["stance"] for n in (1, 2, 3)} == {"full_attack"}


def test_auto_plays_for_those_ticked(server, visit):
    page = bandits_turn(server, visit)
    for who in ("ren", "aiko"):
        server.command(fight_id(page), who="gm", do="set", target=who, prompts=False)
    page.locator('[data-companion="bandit-2"]').check()
    press(page, "t")
    expect(page.locator(".question h2")).to_have_text("À Bandit 3 de jouer.")


def test_those_ticked_delay_too(server, visit):
    page = bandits_turn(server, visit)
    page.locator('[data-companion="bandit-2"]').check()
    click(page, "Retarder")
    expect(page.locator(".strip .delayed")).to_contain_text(["Bandit 1", "Bandit 2"])
    expect(page.locator(".question h2")).to_have_text("À Bandit 3 de jouer.")


def test_a_second_queued_action_follows_the_first_and_the_gm_sees_who_has_one(server, visit):
    gm, links = at_the_table(server, visit, ambush())
    aiko = visit(links["aiko"], phone=True)
    ahead = aiko.locator(".by-post")
    ahead.locator("> summary").click()
    ahead.get_by_text("Se déplacer…").click()
    click(aiko, "Préparer")
    ahead.get_by_text("Attaquer…").click()
    click(aiko, "Préparer à la suite")
    expect(ahead.locator(".queue li")).to_contain_text(["Se déplacer", "Attaquer"])
    ahead.locator(".queue").scroll_into_view_if_needed()
    look(aiko, "phone-two-queued")
    expect(gm.locator(".fighter:has(.queued)")).to_have_attribute("data-fighter", "aiko")
    gm.get_by_role("button", name="action prête").click()
    expect(gm.locator("#why")).to_contain_text("→ Attaquer")
    look(gm, "gm-queued")
    press(gm, "e")
    expect(gm.locator(".log")).to_contain_text("Aiko attaque")
    expect(gm.locator(".queued")).to_have_count(0)


def test_a_fallen_fighters_queue_is_dropped_with_a_notice_that_can_be_put_away(server, visit):
    gm, links = at_the_table(server, visit, ambush())
    aiko = visit(links["aiko"], phone=True)
    aiko.locator(".by-post > summary").click()
    aiko.locator(".by-post").get_by_text("Attaquer…").click()
    click(aiko, "Préparer")
    server.command(fight_id(gm), who="gm", do="set", target="aiko", wounds=36)
    for page in (gm, aiko):
        expect(page.locator("#screen p.note")).to_contain_text("Entre-temps, Aiko a cessé de combattre.")
    expect(gm.locator(".queued")).to_have_count(0)
    look(gm, "gm-dropped")
    gm.get_by_role("button", name="Compris").click()
    expect(gm.locator("#screen p.note")).to_have_count(0)
