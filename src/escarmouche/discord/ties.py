"""Which channel plays which campaign, who its GM is, and who plays whom."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from escarmouche.discord.records import Record
from escarmouche.messages import Refused, say
from escarmouche.service import Player, Tables, UnknownCampaign

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 10


class Tie(Struct):
    """`players` are the ids of the campaign's players, by Discord user. The names are those last seen.

    `mark` differs each time that a campaign is tied anew.
    """

    campaign: str
    channel: int
    gm: int
    language: str
    mark: str
    channel_name: str = ""
    players: dict[int, str] = {}
    names: dict[int, str] = {}


class _Kept(Struct):
    ties: list[Tie] = []


class Ties:
    def __init__(self, tables: Tables) -> None:
        self._campaigns = tables.campaigns
        self._record = Record(tables.store, _Kept, "ties")
        self._codes: dict[str, str] = {}

    def all(self) -> list[Tie]:
        """The tie of a deleted campaign counts for nothing."""
        found = []
        for tie in self._record.read().ties:
            with suppress(UnknownCampaign):
                self._campaigns.get(tie.campaign)
                found.append(tie)
        return found

    def of_channel(self, channel: int) -> Tie:
        for tie in self.all():
            if tie.channel == channel:
                return tie
        raise Refused(say("discord.refusal.not_tied"))

    def code_for(self, campaign: str) -> str:
        """What the GM's page shows, and so proves who the GM is. It serves once, and only until the table stops."""
        return self._codes.setdefault(campaign, "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH)))

    def tie(self, given: str, channel: int, channel_name: str, user: int, name: str, language: str) -> Tie:
        """`given` is a code or, to move it here, the id of a campaign that is already this user's."""
        typed = "".join(given.split()).upper().encode(errors="replace")
        with self._record.changing() as kept:
            ties = {tie.campaign: tie for tie in self.all()}
            proved = [id for id, code in list(self._codes.items()) if secrets.compare_digest(code.encode(), typed)]
            if not proved and not (given in ties and ties[given].gm == user):
                raise Refused(say("discord.refusal.wrong_code"))
            campaign = self._campaigns.get(proved[0] if proved else given).id
            if any(tie.channel == channel and tie.campaign != campaign for tie in ties.values()):
                raise Refused(say("discord.refusal.channel_taken"))
            tie = ties.setdefault(campaign, Tie(campaign, channel, user, language, secrets.token_hex(4)))
            tie.channel, tie.channel_name, tie.gm, tie.language = channel, channel_name, user, language
            tie.names[user] = name
            kept.ties = list(ties.values())
        if proved:
            self._codes.pop(campaign, None)
        return tie

    def untie(self, campaign: str) -> None:
        with self._record.changing() as kept:
            kept.ties = [tie for tie in kept.ties if tie.campaign != campaign]

    def players(self, tie: Tie) -> dict[int, Player]:
        """By Discord user. One whom the GM has revoked on the pages is no longer there."""
        known = {player.id: player for player in self._campaigns.players(tie.campaign)}
        return {user: known[id] for user, id in tie.players.items() if id in known}

    def give(self, campaign: str, user: int, name: str, character: str) -> None:
        """Add the character to this user's, and take it from whoever else had it."""
        with self._changing(campaign) as tie:
            held = {other: player.characters for other, player in self.players(tie).items()}
            others = {one.id for one in self._campaigns.party(campaign)} - {character}
            for other in {user, *(other for other, own in held.items() if character in own)}:
                own = [one for one in held.get(other, ()) if one in others] + [character] * (other == user)
                if not own:
                    del tie.players[other]
                elif set(own) != set(held.get(other, ())):
                    tie.players[other] = self._campaigns.player_for(campaign, own).id
            tie.names[user] = name

    def release(self, campaign: str, user: int) -> None:
        with self._changing(campaign) as tie:
            if tie.players.pop(user, None) is None:
                raise Refused(say("discord.refusal.no_player"))

    @contextmanager
    def _changing(self, campaign: str) -> Iterator[Tie]:
        with self._record.changing() as kept:
            tie = next((tie for tie in kept.ties if tie.campaign == campaign), None)
            if tie is None:
                raise Refused(say("discord.refusal.not_tied"))
            yield tie
