import pytest
from starlette.testclient import TestClient

from escarmouche.storage.store import Store
from escarmouche.web.app import create_app
from escarmouche.web.site import Site
from tests.serving import bearer


@pytest.fixture
def site():
    return Site(Store(), seed=1)


@pytest.fixture
def stranger(site):
    """A client with no token."""
    with TestClient(create_app(site), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def gm(site):
    with TestClient(create_app(site), base_url="http://127.0.0.1", headers=bearer(site.gm_token)) as client:
        yield client
