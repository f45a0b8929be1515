"""The sheets of a fight under way: newcomers, edits, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import asdict

from escarmouche.engine.sheets import GM, Sheet
from escarmouche.library.carry_over import carry_over
from escarmouche.messages import Refused, say
from escarmouche.play.orders import submit
from escarmouche.play.session import Session
from escarmouche.reader.encounter import plain_data, read_command
from escarmouche.rulesets.common.gm import NOT_SETTABLE
from escarmouche.service.open_fight import Access
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import saved_items


class Sheets:
    """For the GM."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def all(self) -> list[Sheet]:
        """Each fighter as it is now."""
        session = self._access.snapshot(gm_only=True)
        return [session.rules.current_sheet(session.state, fighter) for fighter in session.state.fighters.values()]

    def of(self, who: str) -> Sheet:
        session = self._access.snapshot(gm_only=True)
        if who not in session.state.fighters:
            raise Refused(say("common.refusal.unknown_fighter", name=who))
        return session.rules.current_sheet(session.state, session.state.fighters[who])

    def saved(self) -> list[Data]:
        """The library's characters that could join this fight."""
        with self._access.session(gm_only=True) as session:
            return [
                one.data for one in saved_items(session.journal.store, "character") if one.rules == session.rules.name
            ]

    def add(self, sheets: Iterable[Sheet | Data]) -> None:
        with self._access.session(gm_only=True) as session:
            _order(session, [{"do": "add", "fighter": sheet} for sheet in sheets])

    def edit(self, who: str, before: Sheet, after: Sheet) -> None:
        """Set only what differs from the sheet that the edit began on: a wound taken since then must stay."""
        from escarmouche.analysis.variations import own_summary

        with self._access.session(gm_only=True) as session:
            implied = own_summary(session.rules, session.state.setting, after)
            changes = _changes(before, after, {**implied, **session.rules.forms.sheet.rested(after)})
            _order(session, [{"do": "set", "target": who, **changes}] if changes else [])

    def use_real_dice(self) -> None:
        """For every fighter."""
        with self._access.session(gm_only=True) as session:
            others = [fighter.id for fighter in session.state.fighters.values() if not fighter.sheet.real_dice]
            _order(session, [{"do": "set", "target": who, "real_dice": True} for who in others])

    def carry_over(self) -> list[str]:
        """Save in the library how the characters stand, and return their names."""
        with self._access.session(gm_only=True) as session:
            return carry_over(session)


def _order(session: Session, commands: list[Data]) -> None:
    if commands:
        submit(session, [read_command(session.rules, {"who": GM, **command}) for command in commands])


def _changes(before: Sheet, after: Sheet, summary: Data) -> Data:
    """`summary` has the ranks that `after` implies."""
    old = asdict(before)
    changes = {key: new for key, new in asdict(after).items() if new != old[key] and key not in NOT_SETTABLE}
    for key, new in changes.items():
        if isinstance(new, dict):  # `set` merges these, so one that was rubbed out must be given its default.
            defaults = summary.get(key, {})
            ranks = {name: defaults.get(name, 0) for name in old[key]} | new
            changes[key] = {name: rank for name, rank in ranks.items() if rank != old[key].get(name)}
    return {key: plain_data(new) for key, new in changes.items() if new != {}}
