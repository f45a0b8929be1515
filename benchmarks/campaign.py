"""What a long campaign costs its pages: 300 fights and 500 characters, against 30 and 50.

Run it with the project's environment: `.venv/bin/python benchmarks/campaign.py`.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace
from starlette.testclient import TestClient

from escarmouche.campaign.updates import add_imported
from escarmouche.importers.encounters import load_encounter
from escarmouche.library.campaigns import first_campaign
from escarmouche.reader.examples import examples
from escarmouche.storage.store import Store
from escarmouche.web.app import create_app
from escarmouche.web.site import Site

PAGES = {"/": 40, "/campaigns/l5r": 10, "/campaigns/l5r/chronicle": 3}


@contextmanager
def table_with(fights: int, characters: int) -> Iterator[TestClient]:
    """Each fight is the bridge, played to its end and archived. Four of the characters are the party."""
    bridge = load_encounter(next(path for path in examples() if path.stem == "l5r-bridge"))
    campaign, hero = first_campaign(bridge.rules), bridge.fighters[0]
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        site = Site(store)
        sheets = (replace(hero, name=f"Character {n}", id=None, player=n < 4) for n in range(characters))
        with site.store.writing():
            add_imported(site.store, [(campaign, sheet) for sheet in sheets])
            for _ in range(fights):
                table = site.tables.table(site.tables.start(bridge, campaign=campaign))
                table.play_to_the_end()
                table.change_settings(archived=True)
        headers = {"Authorization": f"Bearer {site.gm_token}"}
        with TestClient(create_app(site), base_url="http://127.0.0.1", headers=headers) as client:
            yield client


def cost(client: TestClient, path: str) -> float:
    start = time.process_time()
    client.get(path).raise_for_status()
    return time.process_time() - start


def main() -> None:
    with table_with(30, 50) as small, table_with(300, 500) as large:
        for path, times in PAGES.items():
            pairs = [(cost(small, path), cost(large, path)) for _ in range(times + 1)][1:]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            print(f"{path}: {1000 * many:.1f} ms against {1000 * few:.1f} ms, {many / few:.1f}×")


if __name__ == "__main__":
    main()
