from playwright.sync_api import expect


def test_the_gm_quits_from_a_fight_and_the_tab_finds_the_table_after_a_restart(server, visit):
    page = visit(server.link)
    page.locator("[data-post='/examples/l5r-bridge/play']").click()
    page.locator("#menu summary").click()
    page.get_by_role("button", name="Quitter Escarmouche").click()
    assert server.api.get("/closed").is_redirect  # Not before the GM has confirmed.
    page.locator("#confirm [value=yes]").click()
    expect(page.get_by_role("heading", name="La table est fermée")).to_be_visible()
    assert server.process.wait(20) == 0

    server.stop()
    server.start()
    page.reload()
    expect(page.locator("a[href^='/fights/']").first).to_be_visible()
