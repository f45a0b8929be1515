"""The campaigns that everything saved is sorted into.

Each game has a first one, which needs no setting up: its id is the game's name, and it has no row until it changes.
"""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from escarmouche.engine.ruleset import Ruleset
from escarmouche.messages import Message, Refused, say
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.saved_items import SavedItem, save_item, saved_items
from escarmouche.storage.store import Store


class Stored(Struct, omit_defaults=True):
    """`table` is the fight that the table last went to. `seated` are the characters who were once given a link."""

    table: str | None = None
    seated: tuple[str, ...] = ()


class Campaign(NamedTuple):
    """`fight` is the one that its table is at, and None between fights."""

    id: str
    rules: Ruleset
    name: str = ""
    fight: str | None = None

    @property
    def title(self) -> Message:
        return say("campaign.named", name=self.name) if self.name else say("campaign.unnamed", rules=self.rules.name)


class UnknownCampaign(Refused):
    def __init__(self) -> None:
        super().__init__(say("campaign.refusal.unknown_campaign"))


def first_campaign(rules: Ruleset) -> Campaign:
    """Enough of it to save things in."""
    return Campaign(rules.name, rules)


def campaigns(store: Store) -> dict[str, Campaign]:
    stored = {item.id: _campaign(store, item) for item in saved_items(store, "campaign")}
    return {name: first_campaign(rules) for name, rules in RULESETS.items()} | stored


def campaign_with(store: Store, id: str) -> Campaign:
    for item in saved_items(store, "campaign", id):
        return _campaign(store, item)
    if id not in RULESETS:
        raise UnknownCampaign
    return first_campaign(RULESETS[id])


def new_campaign(store: Store, rules: Ruleset, name: str) -> Campaign:
    with store.writing():
        _must_be_free(store, name)
        return Campaign(save_item(store, "campaign", rules.name, name, {}), rules, name)


def rename_campaign(store: Store, campaign: Campaign, name: str) -> None:
    with store.writing():
        _must_be_free(store, name, campaign)
        save_item(store, "campaign", campaign.rules.name, name, plain_data(stored_of(store, campaign)), campaign.id)


def stored_of(store: Store, campaign: Campaign) -> Stored:
    return next((msgspec.convert(item.data, Stored) for item in saved_items(store, "campaign", campaign.id)), Stored())


def keep_stored(store: Store, campaign: Campaign, stored: Stored) -> None:
    name = campaign_with(store, campaign.id).name
    save_item(store, "campaign", campaign.rules.name, name, plain_data(stored), campaign.id)


def _must_be_free(store: Store, name: str, own: Campaign | None = None) -> None:
    others = (one for one in campaigns(store).values() if not own or one.id != own.id)
    if name and any(one.name.casefold() == name.casefold() for one in others):
        raise Refused(say("campaign.refusal.name_taken", name=name))


def _campaign(store: Store, item: SavedItem) -> Campaign:
    table = msgspec.convert(item.data, Stored).table
    is_open = store.rows("SELECT 1 FROM fights WHERE id = ? AND campaign = ? AND NOT archived", table, item.id)
    return Campaign(item.id, RULESETS[item.rules], item.name, table if is_open else None)
