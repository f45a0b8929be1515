"""A GM saves everything, restores it, and takes the restore back."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.tables import ambush


def test_saving_and_restoring(server, visit, tmp_path):
    def restore_from(file, answer="yes"):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Restaurer depuis un fichier").click()
        chooser.value.set_files(file)
        expect(page.locator("#confirm")).to_contain_text(file.name)
        page.locator(f"#confirm button[value={answer}]").click()

    server.open_fight(ambush())
    server.stop()
    server.start()
    page = visit(server.link)
    page.goto(f"{server.url}/backups")
    expect(page.locator("#daily li")).to_contain_text("1 combat, 0 personnage")
    with page.expect_download() as download:
        page.get_by_role("link", name="Tout sauvegarder").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    later = f"/api/fights/{server.open_fight(ambush())['id']}"

    (cut := tmp_path / "coupé $&.sqlite3").write_bytes(saved.read_bytes()[:30_000])
    restore_from(cut)
    expect(page.locator("#toast")).to_contain_text("abîmé ou incomplet")
    restore_from(saved, "no")
    assert server.api.get(later).status_code == 200
    restore_from(saved)
    expect(page.locator("#restored")).to_be_visible()
    assert server.api.get(later).status_code == 404
    look(page, "backups")

    page.locator("#replaced").get_by_role("button").click()
    page.locator("#confirm button[value=yes]").click()
    expect(page.locator("#replaced li")).to_have_count(2)
    assert server.api.get(later).status_code == 200
    page.set_viewport_size({"width": 390, "height": 844})
    look(page, "backups-phone")
