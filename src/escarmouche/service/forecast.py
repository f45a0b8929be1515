"""What a command would come to before it is given: its rolls, and its odds for whoever may have them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from escarmouche.engine.answers import weighed_as
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.loop import named_fighters, why_not
from escarmouche.engine.offers import foreseen_refusal
from escarmouche.engine.outcomes import preview
from escarmouche.engine.state import Fight
from escarmouche.messages import Refused
from escarmouche.play.session import Session
from escarmouche.play.sight import Sight
from escarmouche.play.viewers import Viewer
from escarmouche.visibility.views import veiled

if TYPE_CHECKING:
    from escarmouche.analysis.odds import ActionOdds


class Forecast:
    """`refusal` is why the command would be refused as it is. `rule_against` is the same if it were not forced.

    The GM can force a command, and so gets its rolls and odds even where a rule stands against it.
    A player gets them only for a command that `has_odds`.
    """

    def __init__(self, session: Session, viewer: Viewer, command: Command) -> None:
        self._rules, self._fight, self._viewer = session.rules, session.state, viewer
        self._player_odds = session.table_state.player_odds
        self.command, self._weighed = command, weighed_as(self._fight, command)
        self.has_odds = self._weighed.has_odds
        secret = () if viewer.is_gm else veiled(self._sight, player_odds=self._player_odds)
        self.refusal = foreseen_refusal(self._fight, command, secret)
        self.rule_against = why_not(self._fight, replace(command, force=False)) if command.force else self.refusal
        # Its rolls are shown as usual where only a foe's secret stands against it.
        forced = viewer.is_gm or (secret and not self.refusal and why_not(self._fight, command))
        self._tried = replace(command, force=True) if forced else command

    @property
    def rolls(self) -> list[RollRequest]:
        """Those that it calls for if each just succeeds. A player gets only the `own_rolls`."""
        return self._requests if self._viewer.is_gm else self.own_rolls

    @cached_property
    def own_rolls(self) -> list[RollRequest]:
        """The fighter's own. A combo's attack is rolled by one partner, whichever of them gives the command."""
        own = [one for one in self._requests if one.who == self.command.who or one.kind == self.command.do]
        return [self._sight.request(one) for one in own if one.who in self._sight.open]

    def odds(self) -> "ActionOdds | None":
        """None if it cannot be played, leaves nothing to the dice, or would reveal numbers that are secret."""
        from escarmouche.analysis.odds import action_odds

        if why_not(self._fight, self._tried) or not self._may_have_odds():
            return None
        odds = action_odds(self._rules, self._fight, self._tried)
        # A spell that has only its healing left to roll cannot fail.
        only_heals = bool(self._requests) and self._requests[0].heals
        return None if odds and odds.kind == "roll" and only_heals else odds

    def odds_as_given(self) -> "ActionOdds | None":
        """The same, but a command that would be refused raises `Refused`."""
        if self.refusal and not self.command.by_gm:
            raise Refused(self.refusal)
        return self.odds()

    def _may_have_odds(self) -> bool:
        if self._viewer.is_gm:
            return True
        allowed = self._sight.known if self._player_odds else self._sight.open
        return self.has_odds and involved(self._fight, self._weighed, self._requests) <= allowed

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self._fight, self._viewer)

    @cached_property
    def _requests(self) -> list[RollRequest]:
        return preview(self._rules, self._fight, self._tried) if self._viewer.is_gm or self.has_odds else []


def involved(fight: Fight[Any], command: Command, requests: Sequence[RollRequest]) -> set[str]:
    """Those whose numbers the odds of a command depend on, given the rolls that it calls for."""
    rolling = {who for request in requests for who in (request.who, request.target, request.partner) if who}
    return {*rolling, *named_fighters(command), *command.reaches(fight)}
