"""From a path to bytes, and from bytes to text, however the file was saved."""

import codecs
import errno
import re
import stat
from pathlib import Path

from escarmouche.messages import Fault, Unreadable, say

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Windows, Excel for Mac and "CSV (MS-DOS)" write. The first wins a tie.
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_FRENCH_LETTERS = re.compile("[éèêëàâçîïôùûœÉ]|(?<=\\w)’(?=\\w)")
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
        raise unreadable(source, key, reason=error.strerror or "") from None
    check_size(content, source)
    return content


def check_size(content: bytes, source: str) -> None:
    if len(content) > MAX_BYTES:
        raise unreadable(source, "files.too_large", limit=MAX_MEGABYTES)


def decode(content: bytes, source: str = "") -> str:
    """The text, with `\\n` for every line end."""
    check_size(content, source)
    try:
        text = _characters(content)
    except UnicodeDecodeError:
        raise unreadable(source, "files.not_text") from None
    if _BINARY.search(text):
        raise unreadable(source, "files.not_text")
    return _unfenced(re.sub("\r\r\n|\r\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a"))


def _unfenced(text: str) -> str:
    """Without the code block that it was copied in, and with each line where it was."""
    opening, body = _FENCE.match(text), text.rstrip()
    if opening and body.endswith("```") and body.count("```") == 2:
        return "\n" * opening[0].count("\n") + body[opening.end() : -3]
    return text


def _characters(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) / 4:
        return content.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy(content)


def _legacy(content: bytes) -> str:
    """Line by line, since a file edited on two machines may be UTF-8 in part."""
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    readings = [line.decode("utf-8", "replace") for line in lines]
    others = [index for index, reading in enumerate(readings) if "\ufffd" in reading]
    sample = b"".join(lines[index] for index in others)
    encoding = max(_LEGACY_ENCODINGS, key=lambda name: _likelihood(sample.decode(name, "replace")))
    for index in others:
        readings[index] = lines[index].decode(encoding)
    return "".join(readings)


def _likelihood(text: str) -> float:
    # Windows is by far the commonest, so another encoding must also explain signs that no French text holds.
    oddities = len(re.findall("[\ufffd‚ƒ„†‡ˆ‰Š‹Ž˜™š›žŸ]|(?<=[a-zé])[À-Þ]", text))
    return -oddities + (len(_FRENCH_LETTERS.findall(text)) / (len(text) + 1) if oddities else 0.99)
