"""Which fights are a campaign's, and which of them its table is at."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.state import Fight
from escarmouche.library.campaigns import Campaign, keep_stored, stored_of
from escarmouche.messages import Refused, say
from escarmouche.storage.journal import Listing, UnknownFight, listings
from escarmouche.storage.store import Store


def listing_of(store: Store, fight_id: str) -> Listing:
    for found in listings(store, "id = ?", fight_id):
        return found
    raise UnknownFight


def fights_of(store: Store, campaign: Campaign) -> list[Listing]:
    """In the order that they began."""
    return listings(store, "campaign = ? AND rules = ? ORDER BY rowid", campaign.id, campaign.rules.name)


def unsettled(store: Store, campaign: Campaign) -> list[Listing]:
    """Those that are over, and whose wounds are not on the characters yet."""
    return listings(store, "campaign = ? AND over AND NOT coalesce(settled, 0) ORDER BY rowid", campaign.id)


def still_to_carry(store: Store, campaign: Campaign) -> list[Listing]:
    """The same, then the one that the table is still playing."""
    return [*unsettled(store, campaign), *listings(store, "id = ? AND NOT over", campaign.fight)]


def mark_settled(store: Store, fight_id: str, settled: bool) -> None:
    with store.writing() as db:
        db.execute("UPDATE fights SET settled = ? WHERE id = ?", (settled, fight_id))


def file_under(store: Store, fight_id: str, campaign: Campaign | None) -> None:
    """With None, it becomes a one-off."""
    if campaign and campaign.rules.name != listing_of(store, fight_id).rules:
        raise Refused(say("campaign.refusal.other_game"))
    with store.writing() as db:
        db.execute("UPDATE fights SET campaign = ? WHERE id = ?", (campaign.id if campaign else None, fight_id))


def move_table(store: Store, campaign: Campaign, fight_id: str) -> None:
    with store.writing():
        keep_stored(store, campaign, replace(stored_of(store, campaign), table=fight_id))


def saved_ones(fight: Fight[Any]) -> dict[str, Any]:
    """The fighters who are a saved character, by its id. A group is nobody, and of two copies the first counts."""
    linked = (one for one in reversed(fight.fighters.values()) if one.sheet.saved_id and not one.group)
    return {one.sheet.saved_id: one for one in linked}


def namesakes(fight: Fight[Any], names: Mapping[str, str]) -> dict[str, Any]:
    """For those of these characters who are not in the fight, by id: the player's fighter who has its name.

    A fight of an earlier release, or one that came from a file, knows its characters in no other way.
    """
    linked = saved_ones(fight)
    guests = (one for one in reversed(fight.fighters.values()) if one.sheet.player and not one.group)
    named = {fold(one.name): one for one in guests if linked.get(one.sheet.saved_id) is not one}
    return {id: named[fold(name)] for id, name in names.items() if id not in linked and fold(name) in named}
