"""What a fight leaves on its characters."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from escarmouche.campaign.changes import Change, Changed, changes_of, keep_change, set_state, take_back
from escarmouche.campaign.fights import listing_of, mark_settled, saved_ones
from escarmouche.engine.names import fold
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
    if not session.state.over:
        raise Refused(say("campaign.refusal.not_over"))
    with store.writing():
        if done := change_of(session):
            return done
        rows = [row for row in _rows(session) if (row.advised if fighters is None else row.fighter in fighters)]
        change = Change(f"fight-{session.id}", rows=[_carry(session, row) for row in rows], fight=session.id)
        keep_change(store, _campaign_of(session), change)
        mark_settled(store, session.id, True)
    return change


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


def _state_of(session: Session, fighter: Any) -> Data:
    return wear(session.rules, session.rules.current_sheet(session.state, fighter))


def _is_dead(session: Session, sheet: Sheet, state: Data) -> bool:
    return session.rules.resting.is_dead(session.state.setting, with_state(sheet, state))


def _is_stale(session: Session, change: Change) -> bool:
    now = ((row, session.state.fighters.get(row.fighter or "")) for row in change.rows)
    return any(fighter is None or _state_of(session, fighter) != row.after for row, fighter in now)


def _as_applied(session: Session, row: Changed) -> Row:
    character = next(iter(characters(session.journal.store, id=row.character)), None)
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
    taken = {character.id for character in own.values()}
    namesakes = {fold(one.sheet.name): one for one in party(store, _campaign_of(session)) if one.id not in taken}
    for fighter in sorted(session.state.fighters.values(), key=lambda one: not one.sheet.player):
        if fighter.id not in own and (not fighter.sheet.player or fighter.group):
            continue
        character = own.get(fighter.id) or namesakes.pop(fold(fighter.name), None)
        after = _state_of(session, fighter)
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
