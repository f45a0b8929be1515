"""The sheets of a fight under way: newcomers, edits, and the saved characters that they follow."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from escarmouche.campaign.fights import saved_ones
from escarmouche.campaign.overview import last_used
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.engine.temper import AT_THE_TABLE, TACTICS, tactic_name
from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import SavedCharacter, characters, join_party, keep_own, own_keys
from escarmouche.library.differences import Difference, differences
from escarmouche.messages import Refused, say
from escarmouche.play.orders import submit
from escarmouche.play.session import Session
from escarmouche.reader.encounter import plain_data, read_command
from escarmouche.rulesets.common.gm import NOT_SETTABLE
from escarmouche.service.open_fight import Access
from escarmouche.storage.records import Data


class Followed(NamedTuple):
    """`differences` go from the saved character to the fighter."""

    character: SavedCharacter
    differences: list[Difference]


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
            found = characters(session.journal.store, self.library())
            return [plain_data(replace(one.sheet, saved_id=one.id)) for one in found]

    def library(self) -> Campaign:
        """Where its newcomers are taken from: its campaign or, for a one-off, the game's last used."""
        with self._access.session(gm_only=True) as session:
            return self._access.fight.campaign() or last_used(session.journal.store, session.rules)

    def add(self, sheets: Iterable[Sheet | Data]) -> None:
        with self._access.session(gm_only=True) as session:
            _order(session, [{"do": "add", "fighter": sheet} for sheet in sheets])

    def add_new(self, sheet: Sheet) -> None:
        """One that was just written. In a campaign, a player's character joins the party too."""
        with self._access.session(gm_only=True) as session:
            store, campaign = session.journal.store, self._access.fight.campaign()
            with store.writing():
                sheet, own = (
                    join_party(store, campaign, sheet, saved_ones(session.state)) if campaign else (sheet, None)
                )
                self.add([replace(sheet, saved_id=own.id if own else None)])

    def tactic_of(self, who: str) -> str:
        """The one that automatic play would give the fighter."""
        return tactic_name(self._access.snapshot(gm_only=True).state, who, TACTICS[AT_THE_TABLE])

    def followed(self, who: str) -> Followed | None:
        """The saved character that a fighter is, if it is one."""
        session = self._access.snapshot(gm_only=True)
        own = (id for id, fighter in saved_ones(session.state).items() if fighter.id == who)
        for character in (one for id in own for one in characters(session.journal.store, id=id)):
            if character.rules is session.rules:
                sheet, keys = session.state.fighters[who].sheet, own_keys(session.rules)
                return Followed(character, differences(session.rules, character.sheet, sheet, keys))
        return None

    def keep_changes(self, who: str) -> None:
        """Make the saved character what the fighter is here."""
        with self._access.session(gm_only=True) as session:
            if not (followed := self.followed(who)):
                raise Refused(say("prepare.refusal.fighter_gone"))
            keep_own(session.journal.store, followed.character, session.state.fighters[who].sheet)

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
