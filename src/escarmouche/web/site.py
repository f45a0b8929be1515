"""What every request shares: the table service, and who may reach the server."""

import gc
import hashlib
import ipaddress
import sys
from collections.abc import Callable
from urllib.parse import urlsplit

import ifaddr

from escarmouche.discord.link import Link
from escarmouche.messages import Refused, say
from escarmouche.service import Tables
from escarmouche.service.preparing import Store
from escarmouche.web.hub import Hub

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
_PUBLIC_URL = "public_url"
_SWITCH_SECONDS = 0.0005
"""How long a busy thread keeps the interpreter from another. A command waits for it at each of its queries."""
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""A full collection stops every thread. At Python's own pace, one long fight brings on several."""


class Site:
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
        self.tables = Tables(store, seed=seed)
        self.store = self.tables.store
        self.language = language
        self.lan = lan
        self.public_url_is_fixed = bool(public_url)
        """One given at start holds for the whole run, and is not remembered."""
        self.public_url = public_url.rstrip("/") if public_url else self.store.setting(_PUBLIC_URL) or None
        self.port = 0
        self.hub = Hub(self.tables)
        self.discord = Link(self.tables)
        self.listen_again: Callable[[], None] = lambda: None
        self.quit: Callable[[], None] = lambda: None
        self.gm_token = self.tables.gm_token
        # Cookies ignore ports, so two tables on one machine need two names.
        self.gm_cookie = f"gm-{hashlib.sha256(self.gm_token.encode()).hexdigest()[:8]}"

    def serves_host(self, host: str | None) -> bool:
        """A name that is not ours may be an attacker's, pointed at this machine. An address cannot be."""
        if host in LOCAL_HOSTS or (self.public_url and host == urlsplit(self.public_url).hostname):
            return True
        return self.lan and host in own_addresses()

    def remember_public_url(self, origin: str | None) -> None:
        if self.public_url_is_fixed:
            raise Refused(say("devices.public.fixed"))
        self.store.remember(_PUBLIC_URL, origin or "")
        self.public_url = origin

    def gm_link(self) -> str:
        return join_link(f"http://127.0.0.1:{self.port}", self.gm_token)

    def player_origins(self) -> list[str]:
        """Where players can reach the table, the likeliest first. None if it is not shared."""
        on_lan = [f"http://{address}:{self.port}" for address in own_addresses()] if self.lan else []
        return [self.public_url, *on_lan] if self.public_url else on_lan


def join_link(origin: str, token: str) -> str:
    # A browser never sends what follows the #, so no proxy can log it.
    return f"{origin}/join#token={token}"


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks. Home routers hand out 192.168, so those come first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [text for text in found if not (one := ipaddress.ip_address(text)).is_loopback and not one.is_link_local]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))
