"""From a path to bytes, and from bytes to text, however the file was saved."""

import errno
import re
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from escarmouche.failures import cause_of
from escarmouche.messages import Fault, Unreadable, say

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

# Unicode, then what Windows, Excel for Mac and "CSV (MS-DOS)" write.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman", "cp850"]
_FENCE = re.compile(r"\s*```\w* *\n")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def unreadable(source: str, key: str, /, line: int | None = None, **args: object) -> Unreadable:
    return Unreadable(Fault(say(key, **args), source, line))


def file_content(path: Path) -> bytes:
    source = str(path)
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise unreadable(source, "files.is_folder" if stat.S_ISDIR(mode) else "files.not_a_file")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise unreadable(source, "files.missing") from None
    except OSError as error:
        key = "files.forbidden" if error.errno == errno.EACCES else "files.cannot_open"
        raise unreadable(source, key, reason=cause_of(error)) from None
    check_size(content, source)
    return content


def check_size(content: bytes, source: str) -> None:
    if len(content) > MAX_BYTES:
        raise unreadable(source, "files.too_large", limit=MAX_MEGABYTES)


def decode(content: bytes, source: str = "") -> str:
    """The text, with `\\n` for every line end."""
    check_size(content, source)
    # A sheet's names and figures tell nothing of its language, and a few words like "épée" would count as noise.
    readings = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1, preemptive_behaviour=False
    )
    # A name in kanji looks like noise too, but a code page is hardly ever valid UTF-8 by chance.
    reading = next((one for one in readings if one.encoding == "utf_8" and b"\0" not in content), readings.best())
    if reading is None or _BINARY.search(text := str(reading)):
        raise unreadable(source, "files.not_text")
    return _unfenced(re.sub("\r\r\n|\r\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a"))


def _unfenced(text: str) -> str:
    """Without the code block that it was copied in, and with each line where it was."""
    opening, body = _FENCE.match(text), text.rstrip()
    if opening and body.endswith("```") and body.count("```") == 2:
        return "\n" * opening[0].count("\n") + body[opening.end() : -3]
    return text
