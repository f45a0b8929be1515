"""A fight as plain data and back. Sheets go apart, under a digest, so that each is stored once."""

import hashlib
import operator
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.engine.state import Fight


def encode_fight(fight: Fight[Any]) -> tuple[bytes, dict[str, bytes]]:
    """The fight as JSON, and the JSON of the sheets that it refers to."""
    sheets = {}
    fighters = {}
    for fighter in fight.fighters.values():
        digest, sheets[digest] = _encode_sheet(fighter.sheet)
        fighters[fighter.id] = replace(fighter, sheet=digest)
    return msgspec.json.encode(replace(fight, fighters=fighters, facts=[])), sheets


def decode_fight(rules: Ruleset, encoded: bytes, sheet_json: Callable[[str], bytes]) -> Fight[Any]:
    data = msgspec.json.decode(encoded)
    digests = {key: fighter["sheet"] for key, fighter in data["fighters"].items()}
    sheets = {digest: msgspec.json.decode(sheet_json(digest)) for digest in set(digests.values())}
    for key, digest in digests.items():
        data["fighters"][key]["sheet"] = sheets[digest]
    fight: Fight[Any] = msgspec.convert(data, rules.fight)
    shared: dict[str, Sheet] = {}
    for key, digest in digests.items():
        fight.fighters[key].sheet = shared.setdefault(digest, fight.fighters[key].sheet)
    fight.agenda = [msgspec.convert(step, step_union(rules)) for step in fight.agenda]
    return fight


@cache
def step_union(rules: Ruleset) -> Any:
    return reduce(operator.or_, rules.steps)


@cache
def command_union(rules: Ruleset) -> Any:
    return reduce(operator.or_, rules.commands)


@lru_cache(maxsize=2048)
def _encode_sheet(sheet: Sheet) -> tuple[str, bytes]:
    encoded = msgspec.json.encode(sheet)
    return hashlib.sha256(encoded).hexdigest()[:20], encoded
