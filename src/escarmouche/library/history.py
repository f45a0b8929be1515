"""What is remembered beside a saved character: its earlier versions, and the file that it was last read from."""

import msgspec
from msgspec import Struct

from escarmouche.library.campaigns import Campaign
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import save_item, saved_items
from escarmouche.storage.store import Store

VERSIONS_KEPT = 20


class Version(Struct):
    """How the character was until this time."""

    until: float
    sheet: Data
    imported: Data | None = None


class History(Struct, omit_defaults=True):
    """These fields are stored. `state_at` is when its wounds and the like last changed."""

    imported: Data | None = None
    versions: list[Version] = []
    state_at: float | None = None


def history_of(store: Store, character: str) -> History:
    found = saved_items(store, "history", f"history-{character}")
    return msgspec.convert(found[0].data, History) if found else History()


def imported_names(store: Store, campaign: Campaign) -> dict[str, str]:
    """By character, the name that its last file gave it."""
    items = saved_items(store, "history", campaign=campaign.id)
    return {one.id.removeprefix("history-"): one.data["imported"]["name"] for one in items if "imported" in one.data}


def keep_history(store: Store, campaign: Campaign, character: str, name: str, history: History) -> None:
    del history.versions[:-VERSIONS_KEPT]
    id = f"history-{character}"
    save_item(store, "history", campaign.rules.name, name, plain_data(history), id, campaign=campaign.id)
