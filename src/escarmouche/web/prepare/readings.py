"""What the import page shows of a file: each character, whom it would update, and how."""

import secrets
from collections.abc import Iterable
from typing import Any

from starlette.requests import Request

from escarmouche.abilities.entries import Entry
from escarmouche.campaign.updates import (
    likeliest_campaign,
    recognised,
    reimport,
    update_by,
)
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.characters import Imported
from escarmouche.importers.common.draft import NO_NAME
from escarmouche.library.abilities import abilities, is_namesake
from escarmouche.library.characters import SavedCharacter
from escarmouche.library.held import described
from escarmouche.library.prepared import Prepared
from escarmouche.messages import Message, say
from escarmouche.service import Campaign
from escarmouche.service.preparing import (
    SYSTEMS,
    looks_like_a_player,
)
from escarmouche.web.access import site_of
from escarmouche.web.prepare.sheet_forms import figures, for_forms


def reading_of(
    request: Request,
    imported: Imported,
    source: str,
    prepared: Prepared | None = None,
    at_hand: Campaign | None = None,
    updated: SavedCharacter | None = None,
) -> dict[str, Any]:
    """What the page shows of one file. What is not for the campaign at hand goes to the likeliest of its game."""
    store = site_of(request).store
    into = {
        one: at_hand if at_hand and at_hand.rules is one else likeliest_campaign(store, one, imported)
        for one in SYSTEMS.values()
    }
    known = {rules: recognised(store, campaign) for rules, campaign in into.items()}
    present, claimed = prepared.saved_ones() if prepared else {}, set[str]()
    by_name, old = _by_name(imported.warnings), set[int]()

    def entry(at: int, rules: Ruleset, sheet: Sheet) -> dict[str, Any]:
        suggested = None if at not in imported.unnamed else "" if sheet.name == NO_NAME else sheet.name
        saved = updated or known[rules].get(fold(sheet.name))
        update = update_by(store, saved, sheet) if saved and saved.id not in claimed else None
        claimed.update([saved.id] if saved else [])
        # A foe that is pasted into a fight, or whose name is a guess, is seldom the saved one of that name.
        is_own = suggested is None and (not prepared or (saved and saved.id in present))
        is_likely = bool(saved and (saved.sheet.player or is_own))
        if update and is_likely and (again := reimport(store, update.character, sheet)):
            its = imported.warnings if len(imported.entries) == 1 else by_name.get(sheet.name, [])
            old.update(id(one) for one in its if again.is_likely_old(one))
        return {
            "shown": figures(rules, prepared.setting if prepared else rules.setting(), sheet),
            "campaign": into[rules],
            "suggested": suggested,
            "exists": bool(saved),
            "update": update,
            "is_likely": is_likely,
        }

    own = [(at, *one) for at, one in enumerate(imported.entries) if not prepared or one[0] is prepared.rules]
    others = [sheet.name for rules, sheet in imported.entries if prepared and rules is not prepared.rules]
    warnings = [*imported.warnings, *([say("prepare.import.other_rules", names=others)] if others else [])]
    saved = {rules: abilities(store, campaign) for rules, campaign in into.items()}
    entries = [entry(*one) for one in own]
    return {
        "source": source,
        "entries": entries,
        "warnings": worth_showing(one for one in warnings if id(one) not in old),
        "old_warnings": worth_showing(one for one in warnings if id(one) in old),
        "abilities": [
            (into[rules], described(rules, entry), any(_clashes(one.entry, entry) for one in saved[rules]))
            for rules, entry in imported.abilities
        ],
        "as_player": looks_like_a_player(imported, source),
        "token": secrets.token_hex(4),
    }


def worth_showing(warnings: Iterable[Message]) -> list[Message]:
    return [for_forms(warning) for warning in warnings if warning.code not in ("name_needed", "no_name")]


def _by_name(warnings: Iterable[Message]) -> dict[str, list[Message]]:
    found: dict[str, list[Message]] = {}
    for warning in warnings:
        found.setdefault(str(warning.args.get("name")), []).append(warning)
    return found


def _clashes(saved: Entry, entry: Entry) -> bool:
    return is_namesake(saved, entry) and saved != entry
