"""The sheets that players have sent, until the GM accepts them or turns them down. A character has one at most."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from escarmouche.campaign.updates import last_imported
from escarmouche.engine.sheets import Sheet
from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import SavedCharacter, characters, with_own
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import delete_item, save_item, saved_items
from escarmouche.storage.store import Store


class Stored(Struct):
    """`warnings` are what reading the file said, in the words that its player saw."""

    character: str
    sheet: Data
    warnings: list[str]


class Proposal(NamedTuple):
    character: SavedCharacter
    sheet: Sheet
    warnings: list[str]
    sent: float


def propose(store: Store, character: SavedCharacter, sheet: Sheet, warnings: list[str]) -> None:
    """Only who the character is counts: its state, its side and the GM's notes are not the player's to say."""
    id, campaign, now = character
    # What is accepted stands for its last file, so it must hold nothing of the GM's: the next file would remove it.
    rest = last_imported(store, character) or campaign.rules.sheet(name=now.name)
    stored = Stored(id, plain_data(with_own(campaign.rules, rest, sheet)), warnings)
    save_item(store, "proposal", campaign.rules.name, now.name, plain_data(stored), f"sent-{id}", campaign=campaign.id)


def proposals(store: Store, campaign: Campaign) -> list[Proposal]:
    """A sheet waits wherever its character is now."""
    items = [(msgspec.convert(one.data, Stored), one.updated) for one in saved_items(store, "proposal")]
    return [
        Proposal(character, msgspec.convert(stored.sheet, campaign.rules.sheet), stored.warnings, sent)
        for stored, sent in items
        for character in characters(store, campaign, stored.character)
    ]


def drop_proposal(store: Store, character_id: str) -> None:
    delete_item(store, "proposal", f"sent-{character_id}")
