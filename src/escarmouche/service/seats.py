"""The seats of a fight, and who is at them."""

from collections.abc import Sequence

from escarmouche.campaign.players import add_player, players_of, revoke_player
from escarmouche.messages import Refused, say
from escarmouche.play.seats import Seat, add_seat, revoke_seat, seats_of
from escarmouche.service.open_fight import Access


class Seats:
    """All but `note_poll` is for the GM."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._fight = access.fight

    def all(self) -> list[Seat]:
        """The links to its campaign, then those that open this fight alone."""
        with self._access.session(gm_only=True) as session:
            store, campaign = self._fight.store, self._fight.campaign()
            players = players_of(store, campaign.id) if campaign else []
            return [*(Seat(one.token, one.viewer_in(session.state)) for one in players), *seats_of(session)]

    def connected(self) -> set[str]:
        """The ids of the seats that have a subscription, or have just polled."""
        return {seat.viewer.id for seat in self.all()} & self._fight.changes.connected(self._fight.id)

    def note_poll(self) -> None:
        """For a viewer who cannot subscribe: count it as connected for a few seconds."""
        self._fight.changes.polled(self._fight.id, self._access.viewer.id)

    def add(self, fighters: Sequence[str] = ()) -> Seat:
        """With no fighters, it can only watch. In a campaign it opens them all, unless it is for a guest."""
        with self._access.session(gm_only=True) as session:
            for who in fighters:
                if who not in session.state.fighters:
                    raise Refused(say("common.refusal.unknown_fighter", name=who))
            campaign, members = self._fight.campaign(), self._fight.of_the_party(session)
            if campaign and campaign.fight == session.id and set(fighters) <= set(members):
                player = add_player(self._fight.store, campaign, [members[who] for who in fighters])
                return Seat(player.token, player.viewer_in(session.state))
            return add_seat(session, list(dict.fromkeys(fighters)))

    def revoke(self, seat_id: str) -> None:
        with self._access.session(gm_only=True) as session:
            revoke_seat(session, seat_id)
            if campaign := self._fight.campaign():
                revoke_player(self._fight.store, campaign.id, seat_id)
        self._fight.changes.announce(self._fight.id)
