import pytest
from playwright.sync_api import Error, expect, sync_playwright

from scripts.chromium import installed_chromium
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
    # The address bar's own pages double the cost of each of ours. The rest is Playwright's list, which this replaces.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PaintHolding,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,HttpsUpgrades",
    f"--host-resolver-rules=MAP {PUBLIC_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=15_000)


def confined(proxy_port):
    """Chromium's flags, with all but loopback sent to a proxy that refuses it."""
    return [
        *QUIET,
        f"--proxy-server=127.0.0.1:{proxy_port}",
        f"--proxy-bypass-list=<-loopback>;127.0.0.1;{PUBLIC_HOST}",
    ]


@pytest.fixture(scope="package")
def browser():
    with refusing_proxy() as port, sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=installed_chromium(), args=confined(port))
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
        # A fight is drawn again when its stream opens, which must not happen in the middle of a test's gesture.
        expect(page.locator("body[data-fight]:not([data-link])")).to_have_count(0)
        return page

    yield open_link
    for context in contexts:
        context.close()
