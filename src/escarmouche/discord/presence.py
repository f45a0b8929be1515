"""Who the bot is on Discord."""

from typing import NamedTuple


class Presence(NamedTuple):
    """`invitation` is the link that brings it into a server, and `servers` are the names of those that it is in."""

    name: str
    invitation: str
    servers: tuple[str, ...]
