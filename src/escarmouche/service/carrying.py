"""Passing a fight's wounds and the like to the saved characters."""

from collections.abc import Collection

from escarmouche.campaign import carry_over
from escarmouche.campaign.carry_over import Preview
from escarmouche.campaign.fights import mark_settled
from escarmouche.service.open_fight import Access


class CarryOver:
    """For the GM."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def preview(self) -> Preview:
        return carry_over.preview(self._access.snapshot(gm_only=True))

    def apply(self, fighters: Collection[str] | None = None) -> list[str]:
        """For these fighters of the preview, or by default the advised ones. Gives their characters' names."""
        with self._access.session(gm_only=True) as session:
            change = carry_over.apply(session, fighters)
        self._access.fight.changes.announce(session.id)
        return [row.name for row in change.rows]

    def apply_again(self) -> list[str]:
        """For the same characters, if the fight has changed since. Gives their names."""
        with self._access.session(gm_only=True) as session:
            change = carry_over.redo(session)
        self._access.fight.changes.announce(session.id)
        return [row.name for row in change.rows] if change else []

    def leave_as_applied(self) -> None:
        """The fight has changed since, and the GM does not want that on the sheets."""
        with self._access.session(gm_only=True) as session:
            if carry_over.change_of(session):
                mark_settled(session.journal.store, session.id, True)
        self._access.fight.changes.announce(session.id)

    def take_back(self) -> list[str]:
        """Gives the names of those that are left alone, since the GM has set their state by hand meanwhile."""
        with self._access.session(gm_only=True) as session:
            left = carry_over.undo(session)
        self._access.fight.changes.announce(session.id)
        return left
