"""The bot's token. It has a private file of its own, since backups copy the database."""

import os
import re
import tempfile
from pathlib import Path

from escarmouche.failures import cause_of
from escarmouche.messages import Fault, StorageError, Unreadable, say

VARIABLE = "ESCARMOUCHE_DISCORD_TOKEN"
_NAME = "discord-token"
_SHAPE = re.compile(r"[\w-]{10,100}\.[\w-]{4,20}\.[\w-]{20,200}", re.ASCII)


def read_token(text: str) -> str:
    """No error repeats the text: it may be some other secret."""
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    if not _SHAPE.fullmatch(token):
        raise Unreadable(Fault(say("discord.fault.token")))
    return token


class TokenFile:
    """With no folder, it lives in memory."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / _NAME if folder else None
        self._in_memory = ""

    @property
    def is_overruled(self) -> bool:
        return bool(os.environ.get(VARIABLE))

    def text(self) -> str:
        if self.is_overruled or self._path is None:
            return os.environ.get(VARIABLE) or self._in_memory
        try:
            return self._path.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise self._failure(error) from error

    def keep(self, token: str) -> None:
        """A blank one is forgotten."""
        try:
            if self._path is None:
                self._in_memory = token
            elif not token:
                self._path.unlink(missing_ok=True)
            else:
                handle, draft = tempfile.mkstemp(prefix=_NAME, dir=self._path.parent)  # Only its owner may read it.
                with os.fdopen(handle, "w", encoding="utf-8") as file:
                    file.write(token)
                Path(draft).replace(self._path)
        except OSError as error:
            raise self._failure(error) from error

    def _failure(self, error: OSError) -> StorageError:
        return StorageError(say("table.storage.failed", path=str(self._path), cause=cause_of(error)))
