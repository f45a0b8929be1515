"""These tests are not in `./test`. `.ci/run` installs their browsers, and runs `pytest tests/other_browsers`."""

import os

import pytest

from tests.browser.conftest import LAPTOP, PHONE, server  # noqa: F401
from tests.other_browsers.browsers import firefox, webkit
from tests.refusing_proxy import refusing_proxy

# Selenium would otherwise fetch drivers, and report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


@pytest.fixture(scope="package", params=[firefox, webkit], ids=["firefox", "webkit"])
def screens(request, tmp_path_factory):
    """A laptop's browser and a phone's. They are slow to start, so the tests share them."""
    folder = tmp_path_factory.mktemp("browsers")
    with (
        refusing_proxy() as port,
        request.param(LAPTOP, port, folder / "laptop") as laptop,
        request.param(PHONE, port, folder / "phone") as phone,
    ):
        yield laptop, phone
