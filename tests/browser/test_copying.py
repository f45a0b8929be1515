"""Copying to the clipboard, and saying truly whether it worked."""

from playwright.sync_api import expect

from tests.browser.playing import at_the_table
from tests.tables import ambush

COPY_LATER = """async fails => {
    const { copyText } = await import("/static/js/overlays.js");
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    let asked = false;
    navigator.clipboard.write = items => ((asked = true), write(items));
    const text = new Promise((keep, fail) => setTimeout(() => (fails ? fail(new Error("none")) : keep("Épée")), 50));
    const copying = copyText(text);
    return [asked, await copying.catch(error => error.message)];
}"""


def test_the_clipboard_is_asked_for_before_the_text_has_come(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert page.evaluate(COPY_LATER, False) == [True, True]
    assert page.evaluate(COPY_LATER, True) == [True, "none"]
    assert page.evaluate("navigator.clipboard.readText()") == "Épée"


def test_a_copy_that_is_refused_is_not_called_done(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(); document.execCommand = () => false }")
    page.get_by_role("button", name="Joueurs").click()
    page.get_by_role("button", name="Lien", exact=True).first.click()
    expect(page.locator("#toast")).to_contain_text("refusé la copie")
