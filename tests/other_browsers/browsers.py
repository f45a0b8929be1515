"""Starting Debian's Firefox and WebKitGTK under Selenium, each behind the refusing proxy."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver

PATIENCE = 45
"""Seconds, for any one thing."""


def program(name):
    found = shutil.which(name)
    assert found, f"{name} is not installed: .ci/run installs what these tests need"
    return found


@contextmanager
def firefox(size, proxy_port, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True  # A window cannot be as narrow as a phone, but its viewport can.
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.no_proxies_on": "127.0.0.1",
        "network.proxy.allow_hijacking_localhost": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.forceResolve": "127.0.0.1",
        "network.dns.native_https_query": False,
        "network.trr.mode": 5,
        "network.connectivity-service.enabled": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), **_apart(folder))
    with _driven(webdriver.Firefox, options, service) as page:
        page.browsing_context.set_viewport(context=page.current_window_handle, viewport=size)
        yield page


@contextmanager
def webkit(size, proxy_port, folder):
    options = webdriver.WebKitGTKOptions()
    driver = program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    for argument in ("--automation", f"--proxy=http://127.0.0.1:{proxy_port}", "--ignore-host=127.0.0.1"):
        options.add_argument(argument)
    scale = 2 if size["width"] < 500 else 1  # Its toolbar keeps a window wider than a phone.
    with _screen() as display:
        service = webdriver.WebKitGTKService(driver, **_apart(folder, DISPLAY=display, GDK_DPI_SCALE=str(scale)))
        with _driven(webdriver.WebKitGTK, options, service, scale) as page:
            page.set_window_size(size["width"] * scale, size["height"] * scale)
            yield page


def _apart(folder, **variables):
    """A home and a process group of its own."""
    folder.mkdir()
    return {
        "env": {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **variables},
        "log_output": str(folder / "driver.log"),
        "popen_kw": {"start_new_session": True},
    }


@contextmanager
def _driven(kind, options, service, scale=1):
    """The driver's pointer counts `scale` pixels for each of the page's."""
    try:
        page = kind(options=options, service=service)
        page.scale = scale
        page.command_executor.client_config.timeout = PATIENCE
        try:
            yield page
        finally:
            page.quit()
    finally:
        with suppress(AttributeError, ProcessLookupError):  # A browser that hangs would outlive its driver.
            os.killpg(service.process.pid, signal.SIGKILL)


@contextmanager
def _screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
