"""One fight, for one viewer."""

from collections.abc import Collection, Sequence
from typing import Any

from escarmouche.campaign.fights import listing_of
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.loop import why_not
from escarmouche.engine.schema import Point
from escarmouche.engine.sheets import GM
from escarmouche.engine.table_commands import Redo, Undo
from escarmouche.library.campaigns import Campaign
from escarmouche.messages import Message, Refused, say
from escarmouche.play import orders
from escarmouche.play.session import RefusedLine, Session
from escarmouche.play.viewers import Viewer
from escarmouche.reader.encounter import read_command
from escarmouche.service.advice import Advised, advice_for
from escarmouche.service.carrying import CarryOver
from escarmouche.service.exports import Exports
from escarmouche.service.forecast import Forecast
from escarmouche.service.moves import Step, moves_for, steps_towards
from escarmouche.service.open_fight import Access
from escarmouche.service.seats import Seats
from escarmouche.service.sheets import Sheets
from escarmouche.service.simulation import Position, position_in
from escarmouche.service.views import View
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import StoreLibrary


class Table:
    """An order is played whole, or raises and changes nothing. One whose `receipt` was seen before does nothing."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self.id = access.fight.id
        self.seats = Seats(access)
        self.sheets = Sheets(access)
        self.exports = Exports(access)
        self.carry_over = CarryOver(access)

    @property
    def viewer(self) -> Viewer:
        return self._access.viewer

    @property
    def revision(self) -> int | None:
        """It differs after any change, secret ones included: use it to drop stale work, and never show it."""
        return self._access.fight.revision

    @property
    def refused_line(self) -> RefusedLine | None:
        """Where the script stopped, in a fight that this program has started."""
        return self._access.snapshot(gm_only=True).refused

    @property
    def campaign(self) -> Campaign | None:
        """None for a one-off."""
        return self._access.fight.campaign()

    @property
    def is_left_behind(self) -> bool:
        """Whether the viewer follows a campaign's table, and that has moved on."""
        return bool(self.viewer.campaign) and not self._has_the_campaigns_table()

    # Looking.

    def view(self) -> View:
        return View(self._access.snapshot(), self.viewer)

    def followers(self, tokens: Collection[str]) -> dict[str, View]:
        """For the GM: the view of each of these links, if it still follows this fight. The seats are read once."""
        with self._access.session(gm_only=True) as session:
            seats = [seat for seat in self.seats.all() if seat.token in tokens]
            has_table = self._has_the_campaigns_table()
            return {token: View(session, viewer) for token, viewer in seats if has_table or not viewer.campaign}

    def check_sender(self, command: object) -> None:
        """Refuse, before anything else of a request is read, a command that is plainly not this viewer's to give."""
        orders.check_sender(self._access.snapshot(), self.viewer, command)

    def read(self, command: object) -> Command:
        """The command with ids for the fighters that it names, if it is this viewer's to give."""
        return self._vetted(self._access.snapshot(), command)

    def fighter_id(self, name: str) -> str:
        """The id of a fighter of the viewer's, from its id or its name in whatever case."""
        return self.read(Decline(who=name)).who

    def refusal(self, command: object) -> Message | None:
        """Why it would be refused now."""
        session = self._access.snapshot()
        return why_not(session.state, self._vetted(session, command))

    def forecast(self, command: object) -> Forecast:
        """What it would roll, and its odds. Nothing is played."""
        session = self._access.snapshot()
        return Forecast(session, self.viewer, self._vetted(session, command))

    def moves(self, move: object) -> list[Command]:
        """The moves that it takes to reach a point of the map."""
        session = self._access.snapshot()
        return moves_for(session.rules, session.state, self._vetted(session, move))

    def loss_by(self, commands: Sequence[object]) -> Message | None:
        """A question to confirm first, if these would lose what an offer has at stake. Nothing is played."""
        session = self._access.snapshot()
        vetted = [self._vetted(session, command) for command in commands]
        return session.rules.loss_by(session.state, vetted) if vetted else None

    def steps_towards(self, move: Offer, goal: Point) -> list[Step]:
        """For a front end with no map: each way of taking this offer to move, as far as it goes towards the goal."""
        return steps_towards(self.view().card(move.command.who), move, goal)

    def advice(self, who: str | None = None, *, limit: int | None = None) -> Advised:
        """The best choices of a fighter: by default, the one being asked. Once the fight is over it is refused."""
        return advice_for(self._access.snapshot(), self.viewer, who, limit)

    def position(self, at: int | None = None, mark: int | None = None, *, even_over: bool = False) -> Position:
        """The fight to simulate: as it stands, or as it stood for the position that had this `at` and `mark`."""
        with self._access.session(gm_only=True) as session:
            return position_in(session, at, mark, even_over=even_over)

    def was_played(self, receipt: str) -> bool:
        with self._access.session() as session:
            return session.journal.has_receipt(orders.receipt_of(self.viewer, receipt))

    # Orders.

    def submit(
        self,
        commands: Sequence[object],
        *,
        receipt: str | None = None,
        question: str | None = None,
        changes: Data | None = None,
        on_trust: bool = False,
        revision: int | None = None,
    ) -> None:
        """Play the commands now, with one undo for them all.

        `question` is the id of the one being answered. `changes` amend a request that the GM accepts.
        Real dice that look like a slip are refused, unless they come from a program and so are taken `on_trust`.
        With the `revision` of the view that they were chosen on, they are refused if anything has changed since.
        """
        with self._access.session() as session:
            if revision not in (None, session.head.revision):
                raise Refused(say("table.refusal.changed_elsewhere"))
            given = self._read(session, commands)
            orders.submit(
                session, given, self.viewer, receipt=receipt, question=question, changes=changes, on_trust=on_trust
            )

    def queue(self, commands: Sequence[object], *, receipt: str | None = None, together: bool = False) -> None:
        """Have each fighter play its commands when its turn comes.

        With `together`, the GM gives a group order: its first fighter plays now, and the others follow.
        """
        with self._access.session() as session:
            given, together = self._read(session, commands), together and self.viewer.is_gm
            orders.plan(session, given, self.viewer, receipt=receipt, together=together)

    def empty_queue(self, who: str) -> None:
        with self._access.session() as session:
            orders.drop_plan(session, who, self.viewer)

    def set_standing_answers(self, who: str, answers: Any) -> None:
        """`answers` are plain data, in the shape of the rule set's `standing_orders`."""
        with self._access.session() as session:
            orders.leave_standing_orders(session, who, answers, self.viewer)

    def hand_to_tactics(self, question: str, companions: Sequence[str] = ()) -> None:
        """Let tactics answer the question, or play the whole turn, and do the same for the `companions`."""
        with self._access.session(gm_only=True) as session:
            orders.hand_to_tactics(session, question, companions)

    def play_to_the_end(self) -> None:
        with self._access.session(gm_only=True) as session:
            orders.play_to_the_end(session)

    def undo(self) -> None:
        self.submit([Undo(who=GM)])

    def redo(self) -> None:
        self.submit([Redo(who=GM)])

    def change_settings(
        self,
        *,
        title: str | None = None,
        archived: bool | None = None,
        auto_end: bool | None = None,
        player_odds: bool | None = None,
    ) -> None:
        """Those that are not given stay as they are."""
        switches = {"auto_end": auto_end, "player_odds": player_odds}
        given = {name: value for name, value in switches.items() if value is not None}
        with self._access.session(gm_only=True) as session:
            session.amend(title=title, archived=archived, **given)

    def _has_the_campaigns_table(self) -> bool:
        return (campaign := self.campaign) is not None and campaign.fight == self.id

    def _read(self, session: Session, commands: Sequence[object]) -> list[Command]:
        for command in commands:
            orders.check_sender(session, self.viewer, command)
        # Only the GM may name a saved character: an error would tell a player what the library holds.
        store = self._access.fight.store
        library = StoreLibrary(store, listing_of(store, self.id).campaign) if self.viewer.is_gm else None
        return [
            one if isinstance(one, Command) else read_command(session.rules, one, library=library) for one in commands
        ]

    def _vetted(self, session: Session, command: object) -> Command:
        return orders.vetted(session, self._read(session, [command])[0], self.viewer)
