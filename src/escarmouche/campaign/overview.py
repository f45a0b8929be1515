"""Every campaign at a glance, from counts alone: the home page must not grow slow with the years."""

from typing import NamedTuple

from escarmouche.engine.ruleset import Ruleset
from escarmouche.library.campaigns import Campaign, campaigns, first_campaign
from escarmouche.messages import Refused, say
from escarmouche.storage.formats import moment
from escarmouche.storage.store import Store


class Overview(NamedTuple):
    campaign: Campaign
    characters: int
    fights: int
    proposals: int
    used: float

    @property
    def is_in_use(self) -> bool:
        return bool(self.campaign.name or self.characters or self.fights)


def overviews(store: Store) -> list[Overview]:
    """The last used comes first."""
    saved = store.rows(
        """SELECT iif(kind = 'campaign', id, campaign), sum(kind = 'character'),
                  sum(kind = 'character' AND 'sent-' || id IN (SELECT id FROM shelf WHERE kind = 'proposal')),
                  max(updated)
           FROM shelf GROUP BY 1"""
    )
    shelves = {id: rest for id, *rest in saved}
    played = store.rows("SELECT campaign, count(*), max(updated) FROM fights GROUP BY campaign")
    fights = {id: rest for id, *rest in played}

    def overview(campaign: Campaign) -> Overview:
        characters, proposals, saved_at = shelves.get(campaign.id, (0, 0, None))
        count, played_at = fights.get(campaign.id, (0, None))
        return Overview(campaign, characters, count, proposals, max(moment(saved_at), moment(played_at)))

    return sorted(map(overview, campaigns(store).values()), key=lambda one: -one.used)


def last_used(store: Store, rules: Ruleset) -> Campaign:
    """The campaign that is meant where only the game is said."""
    own = (one.campaign for one in overviews(store) if one.campaign.rules is rules and one.is_in_use)
    return next(own, first_campaign(rules))


def delete_campaign(store: Store, campaign: Campaign) -> None:
    """Only one that holds nothing which the GM made: its fights and characters are deleted or moved first."""
    with store.writing() as db:
        held = "SELECT 1 FROM shelf WHERE campaign = ?1 AND kind IN ('character', 'ability')"
        if db.execute(f"{held} UNION SELECT 1 FROM fights WHERE campaign = ?1", (campaign.id,)).fetchall():
            raise Refused(say("campaign.refusal.not_empty"))
        # Its prepared fights and deleted characters go to the game's first campaign.
        first = (campaign.rules.name, campaign.id)
        db.execute("DELETE FROM shelf WHERE id = ?1 OR (campaign = ?1 AND kind = 'change')", (campaign.id,))
        db.execute("UPDATE shelf SET campaign = ? WHERE campaign = ?", first)
        db.execute("DELETE FROM players WHERE campaign = ?", (campaign.id,))
