"""Why the system or SQLite would not read or write, in the user's language. Their own words are always English."""

import errno

from escarmouche.messages import Message, say

_CAUSES = {
    "full": ("FULL", "ENOSPC", "EDQUOT"),
    "missing": ("ENOENT",),
    "forbidden": ("EACCES", "EPERM", "EROFS", "READONLY"),
    "folder": ("EISDIR",),
    "in_the_way": ("EEXIST", "ENOTDIR"),
    "locked": ("BUSY", "LOCKED"),
    "damaged": ("CORRUPT", "NOTADB"),
}


def cause_of(error: Exception) -> Message | str:
    if isinstance(error, OSError):
        name, text = errno.errorcode.get(error.errno or 0, ""), error.strerror or str(error)
    else:
        name, text = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0], str(error)
    return next((say(f"files.cause.{cause}") for cause, names in _CAUSES.items() if name in names), text)
