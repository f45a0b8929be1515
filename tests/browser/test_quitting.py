from playwright.sync_api import expect

from escarmouche.web.rendering import fragment


def test_the_gm_quits_from_a_fight_and_the_tab_finds_the_table_after_a_restart(server, visit):
    page = visit(server.link)
    page.locator("[data-post='/examples/l5r-bridge/play']").click()
    page.wait_for_url("**/fights/*")
    # The button must work wherever it is put.
    page.locator("body").evaluate(
        "(body, html) => body.insertAdjacentHTML('afterbegin', html)", fragment("fr", "parts/quit.html")
    )
    button = page.locator("body > [data-post='/quit']")
    button.click()
    page.locator("#confirm [value=no]").click()
    assert server.api.get("/closed").is_redirect
    button.click()
    page.locator("#confirm [value=yes]").click()
    expect(page.get_by_role("heading")).to_have_text("La table est fermée")
    assert server.process.wait(20) == 0

    server.stop()
    server.start()
    page.reload()
    expect(page.locator("a[href^='/fights/']").first).to_be_visible()
