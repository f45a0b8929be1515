"""The address at which a tunnel or a proxy shows the table to the internet."""

import re
from urllib.parse import urlsplit

from escarmouche.messages import Unreadable, say

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|\[[0-9a-f:.]+\]")
_THIS_MACHINE = re.compile(r"(.+\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|::1?")


def public_origin(url: str) -> str:
    """The address as a browser writes it in its Host and Origin headers."""
    url = url.strip()
    if not url.lower().startswith(("http://", "https://")):
        raise Unreadable(say("devices.public.no_scheme"))
    try:
        parts = urlsplit(url.lower())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise Unreadable(say("devices.public.malformed", url=url[:200])) from None
    host = f"[{name}]" if ":" in name else name
    # urlsplit drops line breaks, and would join two pasted lines into one name.
    if not _HOST.fullmatch(host) or port == 0 or "@" in parts.netloc or len(url.split()) > 1:
        raise Unreadable(say("devices.public.malformed", url=url[:200]))
    origin = f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")
    if parts.path not in ("", "/") or parts.query or parts.fragment:
        raise Unreadable(say("devices.public.has_path", url=origin))
    return origin


def is_this_machine(origin: str) -> bool:
    return bool(_THIS_MACHINE.fullmatch(urlsplit(origin).hostname or ""))
