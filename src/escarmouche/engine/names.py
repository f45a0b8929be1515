"""Comparing names whatever their case, accents or punctuation."""

import re
import unicodedata
from functools import lru_cache

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """`Épée d’argent` and `epee-d'argent` both give `epee_d_argent`."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(re.findall(r"[^\W_]+", bare)) or text.strip()


def slug(name: str) -> str:
    """The id that a name gives."""
    return "-".join(re.findall(r"[^\W_]+", fold(name))) or "fighter"
