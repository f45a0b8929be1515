"""The prepared fights, sorted into those still to come and those that have been played."""

from collections.abc import Sequence
from typing import NamedTuple

from escarmouche.library.campaigns import Campaign
from escarmouche.library.prepared import Prepared, prepared_fights
from escarmouche.storage.journal import Listing, list_fights
from escarmouche.storage.store import Store


class Billed(NamedTuple):
    """`fight` is the latest that was started from it. Deleting a false start makes it a fight to come again."""

    prepared: Prepared
    updated: float
    fight: Listing | None


class Programme(NamedTuple):
    """The latest changed, or the latest played, comes first."""

    to_come: list[Billed]
    played: list[Billed]


def programme(store: Store, campaign: Campaign | None = None, fights: Sequence[Listing] | None = None) -> Programme:
    """A campaign's has no one-offs. Give all the `fights` if they have been read already."""
    by_start = sorted(list_fights(store) if fights is None else fights, key=lambda one: one.started)
    by_source = {one.source: one for one in by_start}
    # A fight of an earlier release does not say where it came from.
    by_title = {(one.campaign, one.title): one for one in by_start if one.title and not one.source}

    def billed(prepared: Prepared, updated: float) -> Billed:
        namesake = by_title.get((prepared.campaign, prepared.title))
        since = namesake if namesake and namesake.started >= updated else None
        return Billed(prepared, updated, by_source.get(_source(prepared), since))

    found = [
        billed(one, updated)
        for one, updated in prepared_fights(store, campaign)
        if not (one.is_blank or (campaign and one.one_off))
    ]
    played = sorted((one for one in found if one.fight), key=lambda one: -one.fight.started if one.fight else 0)
    return Programme([one for one in found if not one.fight], played)


def mark_played(store: Store, prepared: Prepared, fight_id: str) -> None:
    with store.writing() as db:
        db.execute("UPDATE fights SET source = ? WHERE id = ?", (_source(prepared), fight_id))


def _source(prepared: Prepared) -> str:
    """What a fight that was started from it has in place of a file's name."""
    return f"prepared:{prepared.id}"
