"""Every fight of one database."""

import os
import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from escarmouche.campaign.fights import file_under
from escarmouche.campaign.players import player_with
from escarmouche.exports.bundle import open_fight_file
from escarmouche.library.campaigns import Campaign
from escarmouche.play.scripts import open_at_table, open_for_program
from escarmouche.play.seats import new_token, viewer_with
from escarmouche.play.session import Session
from escarmouche.play.viewers import GM_VIEWER, Viewer
from escarmouche.reader.encounter import Encounter
from escarmouche.reader.fighters import Library
from escarmouche.service.campaigns import Campaigns
from escarmouche.service.changes import Changes, Listener
from escarmouche.service.open_fight import Access, OpenFight
from escarmouche.service.shared_store import SharedStore
from escarmouche.service.table import Table
from escarmouche.storage.journal import Listing, delete_fight, list_fights, source_name
from escarmouche.storage.saved_items import StoreLibrary
from escarmouche.storage.store import Store

T = TypeVar("T")
_FIGHTS_KEPT_OPEN = 32


class Tables:
    """All but `table`, `in_turn` and `viewer_with` is for the GM: a front end lets nobody else reach it.

    `seed` is that of each fight started. Without `gives_seats`, no seat is made until the GM asks for one.
    `store` is safe in any thread, and holds the library and the prepared fights too.
    """

    def __init__(self, store: Store, *, seed: int | None = None, gives_seats: bool = True) -> None:
        self.store: Store = SharedStore(store)
        self.library: Library = StoreLibrary(self.store)
        self.seed = seed
        self._gives_seats = gives_seats
        self._changes = Changes()
        self.campaigns = Campaigns(self.store, self._changes, lambda one, campaign: self.start(one, campaign=campaign))
        self._lock = Lock()
        # A fight that is still in use stays the same object, with the same lock, after it has left the recent ones.
        self._open: WeakValueDictionary[str, OpenFight] = WeakValueDictionary()
        self._recent: OrderedDict[str, OpenFight] = OrderedDict()

    @cached_property
    def gm_token(self) -> str:
        with self._lock:
            token = os.environ.get("ESCARMOUCHE_GM_TOKEN") or self.store.setting("gm_token")
            if token is None:
                self.store.remember("gm_token", token := new_token())
        return token

    def viewer_with(self, token: str) -> Viewer | None:
        if secrets.compare_digest(token.encode(errors="replace"), self.gm_token.encode()):
            return GM_VIEWER
        if not token.isascii():
            return None
        return player.viewer if (player := player_with(self.store, token)) else viewer_with(self.store, token)

    def table(self, fight_id: str, viewer: Viewer = GM_VIEWER) -> Table:
        """It never waits. If there is no such fight, its first use raises `UnknownFight`."""
        return Table(Access(self._fight(fight_id), viewer))

    def in_turn(self, fight_id: str, viewer: Viewer, work: Callable[[Table], T]) -> Future[T]:
        """Do the work in the fight's own thread, after all that was asked before. It has the fight to itself."""
        fight = self._fight(fight_id)

        def run() -> T:
            access = Access(fight, viewer)
            with access.session():
                return work(Table(access))

        return fight.queue.submit(run)

    def fights(self) -> list[Listing]:
        """The latest played comes first."""
        return list_fights(self.store)

    def unfinished(self, source: str | None = None) -> list[Listing]:
        """Those that were started from this file or, with no `source`, all."""
        wanted = source and source_name(source)
        return [one for one in self.fights() if not one.over and wanted in (None, one.source)]

    def start(self, encounter: Encounter, *, for_program: bool = False, campaign: Campaign | None = None) -> str:
        """Play the script, and return the new fight's id. For a program, a turn ends only when it says so.

        With no `campaign` it is a one-off.
        """
        encounter = replace(encounter, source=source_name(encounter.source))
        opener = open_for_program if for_program else open_at_table
        session = opener(encounter, self.seed, store=self.store)
        if campaign:
            file_under(self.store, session.id, campaign)
        self.campaigns.move_table(self._take(session))
        return session.id

    def open_file(self, content: bytes, source: str = "") -> str:
        """Add the fight of a fight file, and return its new id."""
        return self._take(open_fight_file(self.store, content, source_name(source)))

    def delete(self, fight_id: str) -> None:
        """It reads nothing of the fight, so that a damaged one can be deleted too."""
        delete_fight(self.store, fight_id)
        with self._lock:
            self._recent.pop(fight_id, None)
        self._changes.announce(fight_id)

    @contextmanager
    def replacing_data(self) -> Iterator[None]:
        """No fight is played within the block. Each is then read again, and its subscribers are told."""
        with self._lock:
            fights = sorted(self._open.values(), key=lambda fight: fight.id)
        with ExitStack() as held:
            for fight in fights:
                held.enter_context(fight.forgetting())
            yield
        for fight in fights:
            self._changes.announce(fight.id)

    def subscribe(
        self, listener: Listener, fight_id: str | None = None, viewer: Viewer | None = None
    ) -> AbstractContextManager[None]:
        """Within the block, the listener gets the id of this fight, or of any, each time it may look different.

        It is called in the thread that made the change, and must only wake something up. Secret changes call it
        too: show a viewer nothing unless its view differs. A `viewer` counts as connected meanwhile.
        """
        return self._changes.subscribe(listener, fight_id, viewer.id if viewer else None)

    def _take(self, session: Session) -> str:
        self._fight(session.id).take(session)
        self._changes.announce(session.id)
        return session.id

    def _fight(self, fight_id: str) -> OpenFight:
        with self._lock:
            fight = self._open.get(fight_id) or OpenFight(
                self.store, fight_id, self._changes, gives_seats=self._gives_seats
            )
            self._open[fight_id] = self._recent[fight_id] = fight
            self._recent.move_to_end(fight_id)
            if len(self._recent) > _FIGHTS_KEPT_OPEN:
                self._recent.popitem(last=False)
        return fight
