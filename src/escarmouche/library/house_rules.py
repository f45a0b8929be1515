"""A campaign's house rules, and the questions that are asked once about them."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.engine.forms import Reading
from escarmouche.library.campaigns import Campaign
from escarmouche.storage.records import Data
from escarmouche.storage.store import Store


def remembered_options(store: Store, campaign: Campaign) -> Data:
    return msgspec.json.decode(store.setting(f"options.{campaign.id}") or "{}", type=Data)


def usual_setting(store: Store, campaign: Campaign) -> Any:
    return msgspec.convert({"options": remembered_options(store, campaign)}, campaign.rules.setting)


def remember_options(store: Store, campaign: Campaign, options: Struct, names: Iterable[str]) -> None:
    """Those named, and no other: the rest may be an example's or a file's."""
    if chosen := {name: getattr(options, name) for name in names}:
        remembered = remembered_options(store, campaign) | chosen
        store.remember(f"options.{campaign.id}", msgspec.json.encode(remembered).decode())


def open_readings(store: Store, campaign: Campaign) -> Sequence[Reading]:
    return [one for one in campaign.rules.forms.setting.readings if not store.setting(_settled_key(campaign, one))]


def settle_readings(store: Store, campaign: Campaign, options: Struct, *, tacitly: bool = False) -> None:
    """Take these options as the answers to the open questions. Given `tacitly`, they undo no earlier choice."""
    with store.writing():
        chosen = remembered_options(store, campaign) if tacitly else {}
        for reading in open_readings(store, campaign):
            if reading.option not in chosen:
                remember_options(store, campaign, options, [reading.option])
            store.remember(_settled_key(campaign, reading), "yes")


def _settled_key(campaign: Campaign, reading: Reading) -> str:
    return f"settled.{campaign.id}.{reading.option}"
