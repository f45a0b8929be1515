import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.refusing_proxy import refusing_proxy
from tests.serving import Server

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
PUBLIC_HOST = "table.test"
"""To the browser, a name for 127.0.0.1. It looks up no other."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    f"--host-resolver-rules=MAP {PUBLIC_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with refusing_proxy() as port, sync_playwright() as playwright:
        proxied = [f"--proxy-server=127.0.0.1:{port}", f"--proxy-bypass-list=<-loopback>;127.0.0.1;{PUBLIC_HOST}"]
        try:
            chromium = playwright.chromium.launch(executable_path=installed, args=[*QUIET, *proxied])
        except Error:
            pytest.skip("BROWSER TESTS SKIPPED: no Chromium was found, and none could be installed")
        yield chromium
        chromium.close()


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data")
    yield running
    assert "Traceback" not in running.stop()


@pytest.fixture
def errors():
    """The pages' script errors and breaches of the CSP. Any that is left here fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, errors):
    """Opens a link in a browser of its own."""
    contexts = []

    def open_link(link, *, phone=False, locale="fr-FR", dark=False, **options):
        context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            locale=locale,
            color_scheme="dark" if dark else "light",
            has_touch=phone,
            **options,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto(link)
        page.wait_for_url(lambda url: "/join" not in url)
        return page

    yield open_link
    for context in contexts:
        context.close()
