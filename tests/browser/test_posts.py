"""Copying posts, and what each screen says of secrets."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import at_the_table, fight_id
from tests.tables import ambush, brawl

# WebKit's rule, which Chromium does not have: the clipboard is refused once the click has been handled.
ONLY_WITHIN_THE_CLICK = """() => {
  const write = navigator.clipboard.write.bind(navigator.clipboard);
  navigator.clipboard.write = (items) => (window.event?.type === "click" ? write(items) : Promise.reject());
  navigator.clipboard.writeText = () => Promise.reject();
  document.execCommand = () => false;
}"""


def copied(gm, button):
    gm.evaluate("document.getElementById('toast').querySelector('p').textContent = ''")
    button.click()
    expect(gm.locator("#dialog[open] #toast:popover-open")).to_contain_text("Copié")
    return gm.evaluate("navigator.clipboard.readText()")


def post(gm, style):
    if gm.locator("#dialog[open]").count():
        gm.evaluate("document.getElementById('dialog').close()")
    return copied(gm, gm.locator(".log").get_by_role("button", name=style))


def test_a_post_is_copied_again_and_says_what_was_taken_back(server, visit):
    gm, _ = at_the_table(server, visit, ambush(dice={"ren": {"attack": [30], "damage": [9]}}))
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.evaluate(ONLY_WITHIN_THE_CLICK)
    server.command(fight_id(gm), who="ren", do="attack", target="bandit-1")
    first = post(gm, "Discord")
    assert "Ren attaque Bandit 1" in first
    assert post(gm, "Discord") == first
    expect(gm.locator("#dialog")).to_contain_text("Rien de nouveau")
    forum = post(gm, "Forum")
    assert "Ren attaque Bandit 1" in forum and "[b]" in forum

    server.command(fight_id(gm), who="gm", do="undo")
    server.command(fight_id(gm), who="ren", do="attack", target="bandit-2")
    second = post(gm, "Discord")
    assert "pas eu lieu**\n- Ren attaque Bandit 1 : 30. Touché." in second and "Ren attaque Bandit 2" in second
    look(gm, "gm-post-taken-back")
    assert copied(gm, gm.get_by_role("group", name="précédent").get_by_role("button", name="Forum")) == forum


def test_a_player_sees_its_own_feint_and_the_gm_what_is_withheld(server, visit):
    hit = {"attack": [40], "damage": [9]}
    gm, links = at_the_table(server, visit, ambush(dice={"ren": hit, "bandit-1": hit}))
    ren = visit(links["ren"], phone=True)
    ren.get_by_label("Feinte").first.check()
    expect(ren.locator("[data-rolls]").first).to_contain_text("contre un ND secret (Feinte +10)")
    look(ren, "phone-secret-tn")
    server.command(fight_id(gm), who="ren", do="attack", target="bandit-1", feint=True)
    server.command(fight_id(gm), who="gm", do="effect", target="bandit-1", name="Possédé")
    expect(ren.locator(".log")).to_contain_text("contre un ND secret (Feinte +10)")
    expect(gm.locator(".line.secret").last).to_contain_text("Possédé")
    expect(gm.locator(".line.harm").get_by_role("img", name="sans les chiffres")).to_be_visible()
    expect(ren.locator("body")).not_to_contain_text("Possédé")
    look(gm, "gm-withheld")


def test_shido_counts_tours_in_french(server, visit):
    gm, links = at_the_table(server, visit, brawl())
    for page in (gm, visit(links["kael"], phone=True)):
        expect(page.locator("li.round")).to_have_text("Tour 1")
        assert "round" not in page.locator("body").inner_text().lower()
        assert page.locator("html").get_attribute("lang") == "fr"
