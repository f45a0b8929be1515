"""What a fight leaves on its characters."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from escarmouche.campaign.changes import Change, Changed, amend, changes_of, keep_change, set_state, take_back
from escarmouche.campaign.fights import listing_of, mark_settled, namesakes, saved_ones
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.engine.sheets import Placement, Sheet
from escarmouche.library.campaigns import Campaign, campaign_with
from escarmouche.library.characters import (
    SavedCharacter,
    characters,
    free_name,
    party,
    save_character,
    state_changed_at,
    wear,
    with_state,
)
from escarmouche.library.house_rules import usual_setting
from escarmouche.messages import Refused, say
from escarmouche.play.session import Session
from escarmouche.storage.records import Data


class Row(NamedTuple):
    """A fighter, and the saved character that would take its state: its `own`, a `namesake`, or a `new` one.

    It is `outdated` if that character's state has changed since the fight began. `advised` rows start ticked.
    """

    fighter: str
    name: str
    match: Literal["own", "namesake", "new"]
    character: SavedCharacter | None
    before: Data
    after: Data
    dead: bool
    outdated: bool
    advised: bool


class Preview(NamedTuple):
    """Once it is `done`, the rows are what was applied. It is `stale` if the fight has changed them since.

    A fight that an earlier release ended is `settled` without being done.
    """

    rows: list[Row]
    done: bool = False
    stale: bool = False
    settled: bool = False


def preview(session: Session) -> Preview:
    settled = listing_of(session.journal.store, session.id).settled
    if change := change_of(session):
        return Preview([_as_applied(session, row) for row in change.rows], True, _is_stale(session, change), settled)
    return Preview(list(_rows(session)), settled=settled)


def apply(session: Session, fighters: Collection[str] | None = None) -> Change:
    """For these fighters, or the advised ones. It is done once: a second call gives the first one's change."""
    store = session.journal.store
    _must_be_over(session)
    with store.writing():
        if done := change_of(session):
            return done
        rows = [row for row in _rows(session) if (row.advised if fighters is None else row.fighter in fighters)]
        change = Change(f"fight-{session.id}", rows=[_carry(session, row) for row in rows], fight=session.id)
        keep_change(store, _campaign_of(session), change)
        mark_settled(store, session.id, True)
    return change


def redo(session: Session) -> Change | None:
    """Bring a stale one up to date, for the same characters. None if there is nothing to do."""
    store = session.journal.store
    _must_be_over(session)
    with store.writing():
        if not (change := change_of(session)) or not _is_stale(session, change):
            return None
        mark_settled(store, session.id, True)
        return amend(store, _campaign_of(session), change, _states_now(session, change))


def undo(session: Session) -> list[str]:
    """See `take_back`."""
    store = session.journal.store
    with store.writing():
        left = take_back(store, change) if (change := change_of(session)) else []
        mark_settled(store, session.id, False)
    return left


def keep_track(session: Session) -> None:
    """A fight that changes after its wounds were carried over is unsettled again."""
    store = session.journal.store
    if (change := change_of(session)) and listing_of(store, session.id).settled == _is_stale(session, change):
        mark_settled(store, session.id, not _is_stale(session, change))


def change_of(session: Session) -> Change | None:
    return next(iter(changes_of(session.journal.store, id=f"fight-{session.id}")), None)


def _campaign_of(session: Session) -> Campaign:
    store = session.journal.store
    return campaign_with(store, listing_of(store, session.id).campaign or session.rules.name)


def _must_be_over(session: Session) -> None:
    if not session.state.over:
        raise Refused(say("campaign.refusal.not_over"))


def _state_of(session: Session, fighter: Any, character: SavedCharacter | None) -> Data:
    """The dead stay dead, though their sheet would bear these wounds: a curse or this fight's own rule killed them."""
    state = wear(session.rules, session.rules.current_sheet(session.state, fighter))
    sheet = character.sheet if character else fighter.sheet
    if fighter.status == "dead" and "wounds" in state and not _is_dead(session, sheet, state):
        fatal = bisect_left(range(MAX_POINTS), True, key=lambda wounds: _is_dead(session, sheet, {"wounds": wounds}))
        return state | {"wounds": fatal}
    return state


def _is_dead(session: Session, sheet: Sheet, state: Data) -> bool:
    """As the campaign will have it."""
    setting = usual_setting(session.journal.store, _campaign_of(session))
    return session.rules.resting.is_dead(setting, with_state(sheet.without(Placement), state))


def _character_of(session: Session, row: Changed) -> SavedCharacter | None:
    return next(iter(characters(session.journal.store, id=row.character)), None)


def _states_now(session: Session, change: Change) -> dict[str, Data]:
    """By character, for those who are still in the fight."""
    found = ((row, session.state.fighters.get(row.fighter or "")) for row in change.rows)
    return {row.character: _state_of(session, one, _character_of(session, row)) for row, one in found if one}


def _is_stale(session: Session, change: Change) -> bool:
    return _states_now(session, change) != {row.character: row.after for row in change.rows}


def _as_applied(session: Session, row: Changed) -> Row:
    character = _character_of(session, row)
    dead = bool(character and _is_dead(session, character.sheet, row.after))
    match: Literal["own", "new"] = "new" if row.before is None else "own"
    return Row(row.fighter or "", row.name, match, character, row.before or {}, row.after, dead, False, True)


def _rows(session: Session) -> Iterator[Row]:
    store, listing = session.journal.store, listing_of(session.journal.store, session.id)
    own = {
        fighter.id: character
        for id, fighter in saved_ones(session.state).items()
        for character in characters(store, id=id)
        if character.rules is session.rules
    }
    members = {one.id: one for one in party(store, _campaign_of(session))}
    names = {id: one.sheet.name for id, one in members.items()}
    by_name = {fighter.id: members[id] for id, fighter in namesakes(session.state, names).items()}
    for fighter in sorted(session.state.fighters.values(), key=lambda one: not one.sheet.player):
        if fighter.id not in own and (not fighter.sheet.player or fighter.group):
            continue
        character = own.get(fighter.id) or by_name.get(fighter.id)
        after = _state_of(session, fighter, character)
        before = wear(session.rules, character.sheet) if character else {}
        outdated = character is not None and before != after and state_changed_at(store, character.id) > listing.started
        dead = _is_dead(session, character.sheet if character else fighter.sheet, after)
        # A saved foe is most often a model for many, and one who was deleted is not to come back unasked.
        is_wanted = character.sheet.player if character else not fighter.sheet.saved_id
        in_campaign = listing.campaign is not None and (not character or character.campaign.id == listing.campaign)
        match: Literal["own", "namesake", "new"] = "own" if fighter.id in own else "namesake" if character else "new"
        advised = in_campaign and is_wanted and not outdated
        yield Row(fighter.id, fighter.name, match, character, before, after, dead, outdated, advised)


def _carry(session: Session, row: Row) -> Changed:
    store, campaign = session.journal.store, _campaign_of(session)
    if row.character:
        return replace(set_state(store, row.character, row.after), fighter=row.fighter)
    sheet = session.state.fighters[row.fighter].sheet.without(Placement, "stance")
    sheet = with_state(replace(sheet, name=free_name(store, campaign, row.name)), row.after)
    return Changed(save_character(store, campaign, sheet), sheet.name, None, row.after, fighter=row.fighter)
