"""A fight that is open in this program, and one viewer's access to it."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import RLock
from typing import TypeVar

from escarmouche.campaign.carry_over import keep_track
from escarmouche.campaign.fights import listing_of, saved_ones
from escarmouche.campaign.players import Player, player_seen_as, player_with, seat_the_party
from escarmouche.engine.memo import Memo
from escarmouche.library.campaigns import Campaign, campaign_with
from escarmouche.library.characters import party
from escarmouche.messages import say
from escarmouche.play.seats import NotAllowed, Seat, seat_new_players, seat_seen_as, viewer_with
from escarmouche.play.session import Session
from escarmouche.play.viewers import Viewer
from escarmouche.service.changes import Changes
from escarmouche.storage.journal import listings
from escarmouche.storage.store import Store

T = TypeVar("T")
_TOKENS_KEPT = 2000


class SeatGone(NotAllowed):
    """The viewer's seat has been revoked."""


class OpenFight:
    """One thread at a time has its session. With `gives_seats`, each player's fighter gets a seat as it arrives."""

    def __init__(self, store: Store, fight_id: str, changes: Changes, *, gives_seats: bool) -> None:
        self.id = fight_id
        self.changes = changes
        self.queue = ThreadPoolExecutor(1, "fight")
        self.store = store
        self.tokens = Memo(_TOKENS_KEPT)
        self._gives_seats = gives_seats
        self._lock = RLock()
        self._session: Session | None = None
        self._is_held = False

    @property
    def revision(self) -> int | None:
        return session.head.revision if (session := self._session) else None

    def take(self, session: Session) -> Session:
        with self._lock:
            self._seat_players(session)
            self._session = session
        return session

    @contextmanager
    def held(self) -> Iterator[Session]:
        """The session, with whatever another program has done to the fight. Any change is announced afterwards."""
        with self._lock:
            session = self._session or self.take(Session(self.store, self.id))
            if self._is_held:
                yield session
                return
            revision, self._is_held = session.head.revision, True
            try:
                session.refresh()
                yield session
            finally:
                self._is_held = False
                if session.head.revision != revision:
                    keep_track(session)
                    self.changes.announce(self.id)
                    self._seat_players(session)

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        with self._lock:
            self._session = None
            yield

    def _seat_players(self, session: Session) -> None:
        if self._gives_seats:
            seat_new_players(session, lambda: self.of_the_party(session))

    def campaign(self) -> Campaign | None:
        id = listing_of(self.store, self.id).campaign
        return campaign_with(self.store, id) if id else None

    def of_the_party(self, session: Session) -> dict[str, str]:
        """The fighters whom a link to the campaign can play, each with its character's id."""
        campaign = self.campaign()
        if not campaign:
            return {}
        seat_the_party(self.store, campaign)
        members = {one.id for one in party(self.store, campaign)}
        return {fighter.id: id for id, fighter in saved_ones(session.state).items() if id in members}


class Access:
    """A viewer with a seat is checked at each use, since the seat may have been revoked or have lost a fighter."""

    def __init__(self, fight: OpenFight, viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer

    @contextmanager
    def session(self, *, gm_only: bool = False) -> Iterator[Session]:
        if self.viewer.fight not in (None, self.fight.id):
            raise NotAllowed(say("table.refusal.other_fight"))
        if gm_only and not self.viewer.is_gm:
            raise NotAllowed(say("common.refusal.gm_only"))
        player = self._player() if self.viewer.campaign else None
        with self.fight.held() as session:
            if player:
                self.viewer = player.viewer_in(session.state)
            if self.viewer.fight:
                self.viewer = _unless_gone(viewer_with(self.fight.store, self._token(seat_seen_as)))
            yield session

    def _player(self) -> Player:
        """A campaign's link opens the fight that the table is at, and those that are over."""
        store = self.fight.store
        player = _unless_gone(player_with(store, self._token(player_seen_as)))
        found = listings(store, "id = ? AND campaign = ?", self.fight.id, player.campaign)
        if not found or not (found[0].over or campaign_with(store, player.campaign).fight == self.fight.id):
            raise NotAllowed(say("table.refusal.other_fight"))
        return player

    def _token(self, search: Callable[[Store, Viewer], Seat | Player | None]) -> str:
        """A link is searched for once. Its token never changes, and finds it at once among any number of others."""
        fight, viewer = self.fight, self.viewer
        key = viewer.id, viewer.fight, viewer.campaign
        return fight.tokens.get(key, lambda: _unless_gone(search(fight.store, viewer)).token)

    def snapshot(self, *, gm_only: bool = False) -> Session:
        with self.session(gm_only=gm_only) as session:
            return session.snapshot()


def _unless_gone(link: T | None) -> T:
    if link is None:
        raise SeatGone(say("table.refusal.seat_gone"))
    return link
