"""Resting saved characters, as their game has it."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from escarmouche.campaign.changes import Change, changes_of, keep_change, set_state
from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import SavedCharacter, characters, wear
from escarmouche.library.house_rules import usual_setting
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Data
from escarmouche.storage.store import Store


class Rested(NamedTuple):
    character: SavedCharacter
    state: Data


def in_need_of_rest(store: Store, campaign: Campaign) -> list[SavedCharacter]:
    return [one.character for one in after_rest(store, campaign, campaign.rules.resting.amounts())]


def after_rest(store: Store, campaign: Campaign, amounts: Struct) -> list[Rested]:
    """Those whom this rest would change, and how it would leave them."""
    rules, setting, found = campaign.rules, usual_setting(store, campaign), []
    for character in characters(store, campaign):
        sheet, worn, others = character.sheet, wear(rules, character.sheet), rules.resting.also_restores
        if not (worn or any(getattr(sheet, key) for key in others)) or rules.resting.is_dead(setting, sheet):
            continue
        rested = rules.resting.rested(setting, sheet, amounts)
        changed = {
            key: plain_data(getattr(rested, key)) for key in others if getattr(rested, key) != getattr(sheet, key)
        }
        if (state := wear(rules, rested) | changed) != worn:
            found.append(Rested(character, state))
    return found


def rest(store: Store, campaign: Campaign, resting: Collection[str], amounts: Struct, receipt: str) -> Change:
    """A `receipt` that was seen before does nothing, so that a second click is not a second night."""
    with store.writing():
        for done in changes_of(store, campaign, f"rest-{receipt}"):
            return done
        change = Change(f"rest-{receipt}", amounts=plain_data(amounts))
        outcomes = after_rest(store, campaign, amounts)
        change.rows = [set_state(store, *one) for one in outcomes if one.character.id in resting]
        if change.rows:
            keep_change(store, campaign, change)
    return change
