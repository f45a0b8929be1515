"""Every campaign of one database."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from escarmouche.campaign import fights, players
from escarmouche.campaign.overview import overviews
from escarmouche.campaign.players import Player
from escarmouche.campaign.programme import mark_played, programme
from escarmouche.engine.cards import Chapter
from escarmouche.engine.sheets import Placement
from escarmouche.library.campaigns import Campaign, campaign_with
from escarmouche.library.characters import SavedCharacter, characters, party
from escarmouche.library.house_rules import usual_setting
from escarmouche.library.prepared import Prepared, by_side, encounter_of, load_prepared
from escarmouche.messages import Refused, say
from escarmouche.play.viewers import Viewer
from escarmouche.reader.encounter import Encounter
from escarmouche.service.changes import Changes
from escarmouche.service.open_fight import SeatGone
from escarmouche.storage.journal import Listing
from escarmouche.storage.store import Store


class OwnSheet(NamedTuple):
    """A player's character between fights. Show the `chapters`: the sheet itself holds the GM's notes."""

    character: SavedCharacter
    chapters: list[Chapter]
    dead: bool


class Campaigns:
    """All but `sheets_of`, `past_fights` and `note_poll` is for the GM. An unknown id raises `UnknownCampaign`."""

    def __init__(self, store: Store, changes: Changes, start: Callable[[Encounter, Campaign | None], str]) -> None:
        self._store, self._changes, self._start = store, changes, start

    def all(self) -> list[Campaign]:
        """The last used comes first. Each game's first campaign is always there."""
        return [one.campaign for one in overviews(self._store)]

    def get(self, id: str) -> Campaign:
        return campaign_with(self._store, id)

    def party(self, id: str) -> list[SavedCharacter]:
        return party(self._store, self.get(id))

    # Fights.

    def prepared(self, id: str) -> list[Prepared]:
        """Those still to come, then those that have been played. One-offs are left aside."""
        to_come, played = programme(self._store, self.get(id))
        return [one.prepared for one in (*to_come, *played)]

    def start(self, prepared_id: str) -> str:
        """Start a prepared fight, with its characters as they now stand, and take the table to it. Gives its id."""
        if (prepared := load_prepared(self._store, prepared_id)) is None:
            raise Refused(say("campaign.refusal.prepared_gone"))
        encounter = encounter_of(prepared, linked=True)
        if len(by_side(prepared)) < 2 and not encounter.script:
            raise Refused(say("prepare.refusal.one_side"))
        fight_id = self._start(encounter, None if prepared.one_off else self.get(prepared.campaign))
        mark_played(self._store, prepared, fight_id)
        return fight_id

    def fights(self, id: str) -> list[Listing]:
        """In the order that they began."""
        return fights.fights_of(self._store, self.get(id))

    def unsettled(self, id: str) -> list[Listing]:
        """The fights that are over, and whose `carry_over` has not been applied."""
        return fights.unsettled(self._store, self.get(id))

    def move_table(self, fight_id: str) -> None:
        """Have the players' links follow this fight of their campaign."""
        if id := fights.listing_of(self._store, fight_id).campaign:
            before = self.get(id)
            fights.move_table(self._store, before, fight_id)
            self._announce(before.fight, fight_id)

    def file_under(self, fight_id: str, id: str | None) -> None:
        """With None, the fight becomes a one-off."""
        fights.file_under(self._store, fight_id, self.get(id) if id else None)
        self._announce(fight_id)

    def chronicle(self, id: str, language: str) -> str:
        """A page to read or print. It reads every fight, and so is slow."""
        from escarmouche.exports.chronicle import chronicle

        return chronicle(self._store, self.get(id), language)

    # Players.

    def players(self, id: str) -> list[Player]:
        """Each of the party has one, unless the GM has revoked it."""
        players.seat_the_party(self._store, self.get(id))
        return players.players_of(self._store, id)

    def player_for(self, id: str, character_ids: Sequence[str]) -> Player:
        """The one who plays just these characters, who is added if there is none."""
        known = (one for one in self.players(id) if set(one.characters) == set(character_ids))
        return next(known, None) or self.add_player(id, character_ids)

    def add_player(self, id: str, character_ids: Sequence[str]) -> Player:
        return players.add_player(self._store, self.get(id), character_ids)

    def give_characters(self, id: str, player_id: str, character_ids: Sequence[str]) -> None:
        players.give_characters(self._store, self.get(id), player_id, character_ids)
        self._announce(self.get(id).fight)

    def revoke(self, id: str, player_id: str) -> None:
        players.revoke_player(self._store, id, player_id)
        self._announce(self.get(id).fight)

    def connected(self, id: str) -> set[str]:
        return self._changes.connected(id) | self._changes.connected(self.get(id).fight or id)

    # For a player.

    def note_poll(self, viewer: Viewer) -> None:
        """Between fights: count the viewer as connected for a few seconds."""
        self._changes.polled(self._player(viewer).campaign, viewer.id)

    def sheets_of(self, viewer: Viewer) -> list[OwnSheet]:
        player = self._player(viewer)
        campaign = self.get(player.campaign)
        rules, setting = campaign.rules, usual_setting(self._store, campaign)

        def own(character: SavedCharacter) -> OwnSheet:
            fight = rules.open(setting, [character.sheet.without(Placement)])
            chapters = rules.chapters(fight, next(iter(fight.fighters.values())))
            return OwnSheet(character, chapters, rules.resting.is_dead(setting, character.sheet))

        return [own(one) for id in player.characters for one in characters(self._store, campaign, id)]

    def past_fights(self, viewer: Viewer) -> list[Listing]:
        return [one for one in self.fights(self._player(viewer).campaign) if one.over]

    def _player(self, viewer: Viewer) -> Player:
        if (player := players.player_seen_as(self._store, viewer)) is None:
            raise SeatGone(say("table.refusal.seat_gone"))
        return player

    def _announce(self, *fight_ids: str | None) -> None:
        for fight_id in dict.fromkeys(filter(None, fight_ids)):
            self._changes.announce(fight_id)
