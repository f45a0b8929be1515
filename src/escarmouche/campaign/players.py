"""The links that open a whole campaign to a player, or to a projector."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.campaign.fights import namesakes, saved_ones
from escarmouche.engine.state import Fight
from escarmouche.library.campaigns import Campaign, keep_stored, stored_of
from escarmouche.library.characters import character_with, party
from escarmouche.messages import Refused, say
from escarmouche.play.seats import new_token
from escarmouche.play.viewers import Viewer
from escarmouche.storage.store import Store


class Player(NamedTuple):
    """`characters` are the ids of saved ones. With none, the link can only watch. `names` are by id."""

    id: str
    token: str
    campaign: str
    characters: tuple[str, ...]
    names: Mapping[str, str] = {}

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.id, campaign=self.campaign, characters=self.characters)

    def viewer_in(self, fight: Fight[Any]) -> Viewer:
        """A character that the GM has taken over for this fight is not the player's to play."""
        known = saved_ones(fight) | namesakes(fight, self.names)
        own = {one.id for id, one in known.items() if id in self.characters and one.sheet.player}
        return self.viewer._replace(fighters=tuple(who for who in fight.fighters if who in own))


def _players(store: Store, where: str, *values: object) -> list[Player]:
    rows = store.rows(f"SELECT id, token, campaign, characters FROM players WHERE {where} ORDER BY rowid", *values)
    named = """SELECT id, name FROM shelf WHERE kind = 'character' AND campaign = ?
               AND id IN (SELECT value FROM json_each(?))"""
    return [
        Player(id, token, campaign, tuple(json.loads(listed)), dict(store.rows(named, campaign, listed)))
        for id, token, campaign, listed in rows
    ]


def players_of(store: Store, campaign_id: str) -> list[Player]:
    return _players(store, "campaign = ?", campaign_id)


def player_with(store: Store, token: str) -> Player | None:
    return next(iter(_players(store, "token = ?", token)), None)


def player_seen_as(store: Store, viewer: Viewer) -> Player | None:
    """None once the link is revoked."""
    return next(iter(_players(store, "campaign = ? AND id = ?", viewer.campaign, viewer.id)), None)


def add_player(store: Store, campaign: Campaign, characters: Sequence[str]) -> Player:
    with store.writing() as db:
        player = Player(secrets.token_hex(4), new_token(), campaign.id, _seat(store, campaign, characters))
        row = (player.token, player.id, campaign.id, json.dumps(player.characters))
        db.execute("INSERT INTO players VALUES (?, ?, ?, ?)", row)
        return _players(store, "token = ?", player.token)[0]


def give_characters(store: Store, campaign: Campaign, player_id: str, characters: Sequence[str]) -> None:
    """The link stays the same, as for a player whose character has died."""
    with store.writing() as db:
        row = (json.dumps(_seat(store, campaign, characters)), campaign.id, player_id)
        if not db.execute("UPDATE players SET characters = ? WHERE campaign = ? AND id = ?", row).rowcount:
            raise Refused(say("table.refusal.seat_gone"))


def revoke_player(store: Store, campaign_id: str, player_id: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM players WHERE campaign = ? AND id = ?", (campaign_id, player_id))


def seat_the_party(store: Store, campaign: Campaign) -> None:
    """Each of the party gets a link once, so that one which was revoked does not come back."""
    members = [one.id for one in party(store, campaign)]
    if not set(members) <= set(stored_of(store, campaign).seated):
        with store.writing():
            for id in members:
                if id not in stored_of(store, campaign).seated:
                    add_player(store, campaign, [id])


def _seat(store: Store, campaign: Campaign, characters: Sequence[str]) -> tuple[str, ...]:
    ids = tuple(character_with(store, id, campaign).id for id in dict.fromkeys(characters))
    stored = stored_of(store, campaign)
    keep_stored(store, campaign, replace(stored, seated=tuple(dict.fromkeys((*stored.seated, *ids)))))
    return ids
