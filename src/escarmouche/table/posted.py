"""What the posts copied so far have told."""

from msgspec import Struct


class Post(Struct, frozen=True):
    end: int = 0
