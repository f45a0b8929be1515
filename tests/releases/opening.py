"""All that the tests of a release's files know of the code. The rest goes through the web routes."""

from contextlib import closing, contextmanager

from starlette.testclient import TestClient

from escarmouche.library.campaigns import campaigns
from escarmouche.library.characters import characters
from escarmouche.library.prepared import encounter_of, load_prepared, new_prepared
from escarmouche.reader.encounter import encounter_data, plain_data
from escarmouche.storage.store import Store
from escarmouche.web.app import create_app
from escarmouche.web.site import Site


@contextmanager
def table_on(folder):
    """A client with the GM's token."""
    with closing(Store(folder)) as store:
        site = Site(store, seed=1)
        headers = {"Authorization": f"Bearer {site.gm_token}"}
        with TestClient(create_app(site), base_url="http://127.0.0.1", headers=headers) as client:
            yield client


def shelf_of(folder, prepared_ids):
    with closing(Store(folder)) as store:
        return {
            "library": [{"id": one.id, "rules": one.rules.name, **plain_data(one.sheet)} for one in characters(store)],
            "prepared": {id: encounter_data(encounter_of(load_prepared(store, id))) for id in prepared_ids},
            "options": {
                name: new_prepared(store, one).setting_data["options"] for name, one in campaigns(store).items()
            },
        }
