"""Finding the damaged rows that no checksum would show: links, campaigns, and what release 1.0 wrote."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from escarmouche.library.campaigns import campaigns
from escarmouche.library.prepared import Prepared
from escarmouche.messages import Message, say
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import DAMAGE, row_version, up_to_date
from escarmouche.storage.saved_items import Kind, lost
from escarmouche.storage.store import Store


def set_aside_unreadable(store: Store) -> None:
    """So that no page meets one. Each gets a notice."""

    def check(table: str, rowid: int, what: Message, read: Callable[..., object], *values: Any) -> None:
        try:
            read(*values)
        except DAMAGE:
            store.set_aside(table, rowid, what)

    for rowid, *values in store.rows("SELECT rowid, token, id, fighters FROM seats"):
        check("seats", rowid, say("storage.lost.seat"), _read_seat, *values)
    for rowid, key, value in store.rows("SELECT rowid, key, value FROM settings WHERE checksum IS NULL"):
        check("settings", rowid, say("storage.lost.setting", name=str(key)), _read_setting, key, value)
    for rowid, *values in store.rows("SELECT rowid, token, id, characters FROM players"):
        check("players", rowid, say("storage.lost.seat"), _read_seat, *values)
    kinds = get_args(Kind)
    query = f"""SELECT rowid, kind, name, version, rules, data FROM shelf
                WHERE checksum IS NULL OR kind NOT IN ({", ".join("?" * len(kinds))})"""
    for rowid, kind, name, *values in store.rows(query, *kinds):
        what = lost("encounter" if kind == "encounter" else "character", str(name))
        check("shelf", rowid, what, _read_saved_item, kind, *values)
    _take_in_strays(store)


def _take_in_strays(store: Store) -> None:
    """What belongs to a campaign that is lost goes to its game's first one, where the GM will find it."""
    known = [f"{one.id} {one.rules.name}" for one in campaigns(store).values()]
    blanks = ", ".join("?" * len(known))
    for table, campaign in (("shelf", "coalesce(campaign, '')"), ("fights", "campaign")):
        strays = f"{campaign} || ' ' || rules NOT IN ({blanks}) AND rules IN ({', '.join('?' * len(RULESETS))})"
        if store.rows(f"SELECT 1 FROM {table} WHERE {strays}", *known, *RULESETS):
            with store.writing() as db:
                db.execute(f"UPDATE {table} SET campaign = rules WHERE {strays}", (*known, *RULESETS))


def _read_seat(token: str, id: str, fighters: str) -> None:
    msgspec.convert((token, id, fighters), tuple[str, str, str])
    msgspec.json.decode(fighters, type=list[str])


def _read_setting(key: str, value: str) -> None:
    section, _, rules = key.partition(".")
    if section == "options":
        msgspec.json.decode(value, type=RULESETS[rules].options)


def _read_saved_item(kind: str, version: int, rules: str, data: bytes) -> None:
    if not 1 <= version <= row_version() or kind not in ("character", "encounter"):
        raise ValueError("no such version or kind")
    data, system = up_to_date(kind, version, data), RULESETS[rules]
    if kind == "character":
        msgspec.json.decode(data, type=system.sheet)
        return
    prepared = msgspec.json.decode(data, type=Prepared)
    msgspec.convert(prepared.setting_data, prepared.rules.setting)
    for entry in prepared.entries:
        for sheet in (entry.sheet, entry.base) if entry.library else (entry.sheet,):
            msgspec.convert(sheet, system.sheet)
