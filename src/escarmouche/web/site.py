"""What every request shares: the database, the fights in memory, and who may reach the server."""

import asyncio
import gc
import hashlib
import ipaddress
import os
import sys
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import TypeVar
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import ifaddr
from starlette.concurrency import run_in_threadpool

from escarmouche.play.scripts import open_at_table
from escarmouche.play.seats import new_token, seat_new_players
from escarmouche.play.session import Session
from escarmouche.reader.encounter import Encounter
from escarmouche.storage.journal import delete_fight
from escarmouche.storage.store import Store
from escarmouche.web.hub import Hub
from escarmouche.web.shared_store import SharedStore

T = TypeVar("T")

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
_SESSIONS_KEPT = 32
_SWITCH_SECONDS = 0.0005
"""How long a busy thread keeps the interpreter from another. A command waits for it at each of its queries."""
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""A full collection stops every thread. At Python's own pace, one long fight brings on several."""


class Site:
    """Work on a fight is done in a thread, by `in_turn`, so that however long it takes it holds up no other fight.

    The store, the hub and a session's `state` can be used from any thread.
    """

    def __init__(
        self,
        store: Store,
        *,
        language: str | None = None,
        lan: bool = False,
        public_url: str | None = None,
        seed: int | None = None,
    ) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self.store: Store = SharedStore(store)
        self.language = language
        self.seed = seed
        self.lan = lan
        self.public_url = public_url.rstrip("/") if public_url else None
        self.port = 0
        self.hub = Hub()
        self.listen_again: Callable[[], None] = lambda: None
        self.gm_token = os.environ.get("ESCARMOUCHE_GM_TOKEN") or self._lasting_token()
        # Cookies ignore ports, so two tables on one machine need two names.
        self.gm_cookie = f"gm-{hashlib.sha256(self.gm_token.encode()).hexdigest()[:8]}"
        self._sessions: OrderedDict[str, Session] = OrderedDict()
        self._sessions_lock = Lock()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def in_turn(self, fight_id: str, work: Callable[[Session], T]) -> T:
        """Do the work in a thread, once all that was asked of this fight before it is done.

        If it changes the fight, every open page is brought up to date.
        """

        def run() -> T:
            session = self.session(fight_id)
            revision = session.head.revision
            try:
                return work(session)
            finally:
                if session.head.revision != revision:
                    self.changed(session)

        async with self._queues.setdefault(fight_id, asyncio.Lock()):
            return await run_in_threadpool(run)

    async def open(self, encounter: Encounter) -> Session:
        """Start a fight for people to play. Its script and its automatic fighters play in a thread."""
        return await run_in_threadpool(lambda: self.welcome(open_at_table(encounter, self.seed, store=self.store)))

    def session(self, fight_id: str) -> Session:
        """On the event loop, get it from `in_turn`: it is then safe to use until the next `await`."""
        with self._sessions_lock:
            if session := self._sessions.get(fight_id):
                self._sessions.move_to_end(fight_id)
        if session is None:
            return self.welcome(Session(self.store, fight_id))
        session.refresh()
        return session

    def welcome(self, session: Session) -> Session:
        """Take in a fight that has just been opened, and give its players their seats."""
        session.journal.store = self.store
        seat_new_players(session)
        with self._sessions_lock:
            self._sessions[session.id] = session
            if len(self._sessions) > _SESSIONS_KEPT:
                self._sessions.popitem(last=False)
        return session

    def changed(self, session: Session) -> None:
        """Bring every open page up to date, and seat the newcomers."""
        self.hub.wake(session.id)
        seat_new_players(session)

    def delete(self, fight_id: str) -> None:
        delete_fight(self.store, fight_id)
        with self._sessions_lock:
            self._sessions.pop(fight_id, None)
        self.hub.wake(fight_id)

    def serves_host(self, host: str | None) -> bool:
        """A name that is not ours may be an attacker's, pointed at this machine. An address cannot be."""
        if host in LOCAL_HOSTS or (self.public_url and host == urlsplit(self.public_url).hostname):
            return True
        return self.lan and host in own_addresses()

    def gm_link(self) -> str:
        return join_link(f"http://127.0.0.1:{self.port}", self.gm_token)

    def player_origins(self) -> list[str]:
        """Where players can reach the table, the likeliest first. None if it is not shared."""
        on_lan = [f"http://{address}:{self.port}" for address in own_addresses()] if self.lan else []
        return [self.public_url, *on_lan] if self.public_url else on_lan

    def _lasting_token(self) -> str:
        if (token := self.store.setting("gm_token")) is None:
            self.store.remember("gm_token", token := new_token())
        return token


def join_link(origin: str, token: str) -> str:
    # A browser never sends what follows the #, so no proxy can log it.
    return f"{origin}/join#token={token}"


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks. Home routers hand out 192.168, so those come first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [text for text in found if not (one := ipaddress.ip_address(text)).is_loopback and not one.is_link_local]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))
