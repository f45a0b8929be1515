"""What one viewer may know of a fight. Every view is built up from this, never made by deleting secrets."""

from typing import Any

from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.state import Fight
from escarmouche.table.seats import Viewer
from escarmouche.text.narration import can_tell


class Sight:
    """`known` fighters exist for the viewer. It may know the health of the `gauged`, and the numbers of the `open`."""

    def __init__(self, fight: Fight[Any], viewer: Viewer) -> None:
        self.viewer = viewer
        everyone = list(fight.fighters.values())
        seen = [one for one in everyone if not one.unseen or viewer.plays(one.id)]
        # A link with no fighter of its own sits with the players.
        friends = {one.side for one in seen if (one.id in viewer.fighters if viewer.fighters else one.sheet.player)}
        self.known = {one.id for one in seen}
        self.open = {one.id for one in seen if viewer.is_gm or one.side in friends or one.sheet.show == "numbers"}
        self.gauged = self.open | {one.id for one in seen if one.sheet.show == "health"}
        self.sides = {one.side for one in seen}

    def fact(self, fact: Fact) -> Fact | None:
        """The fact as this viewer may know it, if at all."""
        if self.viewer.is_gm:
            return fact
        named = [who for who in (fact.who, fact.target, fact.partner) if who]
        if fact.secret or not all(self._saw(fact, who) for who in named):
            return None
        numbers = all(who in self.open for who in (fact.who, fact.partner) if who)
        args = {
            key: value
            for key, value in (fact.args or {}).items()
            if (numbers or isinstance(value, str))
            and (key != "level" or fact.who in self.gauged)
            and (key != "side" or value in self.sides)
        }
        source = fact.source if fact.source and self._saw(fact, fact.source) else None
        plain_source = fact.source is None or source in self.open
        roll = self.roll(fact.roll) if fact.roll and numbers else None
        tally = fact.tally if numbers and plain_source else None
        for key in (fact.key, f"{fact.key}_veiled"):
            shown = Fact(key, fact.who, fact.target, args, roll, tally, fact.partner, source, fact.harm * numbers)
            if can_tell(shown):
                return shown
        return None

    def roll(self, roll: Roll) -> Roll:
        return Roll(self.request(roll.request), roll.throw, roll.total, roll.typed)

    def request(self, request: RollRequest) -> RollRequest:
        """A roll of someone whose numbers are open. Its TN is its target's number, and may not be."""
        target = request.target
        tn = request.tn if target is None or target in self.open else None
        return RollRequest(request.who, request.kind, request.pool, tn, target if target in self.known else None)

    def _saw(self, fact: Fact, who: str) -> bool:
        return who in self.known and (who not in fact.unseen or who in self.viewer.fighters)
