"""A fight as one viewer may see it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple, replace

from escarmouche.engine import offers
from escarmouche.engine.cards import Chapter, Looks, Numbers, Turn
from escarmouche.engine.commands import BlankForm, Command, Offer
from escarmouche.engine.facts import Fact, Roll
from escarmouche.engine.fields import Field
from escarmouche.engine.loop import named_fighters
from escarmouche.engine.memo import Memo
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.scenes import Part, Scene
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.engine.state import Fight
from escarmouche.messages import Message
from escarmouche.play.session import Asked, Session, undo_fact
from escarmouche.play.sight import Sight, Withheld, players_sight
from escarmouche.play.viewers import GM_VIEWER, Viewer
from escarmouche.storage.records import stored_command

T = TypeVar("T")
_LINES_KEPT = 400


class Card(NamedTuple):
    """`health` is the catalogue key of a word. It and `numbers` are None where the viewer may not know them."""

    id: str
    name: str
    side: str
    status: str
    player: bool
    hidden: bool
    looks: Looks
    health: str | None
    numbers: Numbers | None


class Logged(Fact, frozen=True):
    """A line of a log. In the GM's, `withheld` is how much of it no player gets."""

    withheld: Withheld = "nothing"


class View:
    """It never changes: make a new one after each change of the fight."""

    def __init__(self, session: Session, viewer: Viewer = GM_VIEWER) -> None:
        self._session = session = session.snapshot()
        self._fight = fight = session.state
        self._offers: dict[str, list[Offer]] = {}
        self._chapters: dict[str, list[Chapter]] = {}
        self.viewer = viewer
        self._sight = Sight(fight, viewer, session.records)
        self.id = session.id
        self.rules = session.rules
        self.title = session.head.title
        self.round = fight.round
        self.over = fight.over
        self.player_odds = session.table_state.player_odds
        self.winner = fight.winner if fight.winner in self._sight.sides else None
        self.setting = fight.setting
        self.options = fight.setting.options
        self.sides = list(dict.fromkeys(fight.fighters[who].side for who in self.names))

    def shared(self, key: Hashable, work: Callable[[], T]) -> T:
        """Done once, until the fight changes, for all the viewers who differ by nothing but their seat's id."""
        return self._session.memo.get((self.viewer._replace(id=""), key), work)

    @cached_property
    def names(self) -> dict[str, str]:
        return {key: one.name for key, one in self._fight.fighters.items() if key in self._sight.known}

    @property
    def phase(self) -> str:
        """The catalogue key of the round's step. While it waits on someone unseen, it is that of plain turns."""
        if self.scene and self.interlude:
            return self.scene.title.key
        waits_on_known = self.viewer.is_gm or any(not asked.request for asked in self.asking)
        return self.rules.phase(self._fight if waits_on_known else replace(self._fight, agenda=[]))

    @cached_property
    def upcoming(self) -> list[Turn]:
        turns = [] if self.over else self._session.memo.get("upcoming", lambda: self.rules.upcoming(self._fight))
        shown = ((turn, [who for who in (turn.who, turn.partner) if who in self._sight.known]) for turn in turns)
        return [turn if len(seen) > 1 else replace(turn, who=seen[0], partner=None) for turn, seen in shown if seen]

    @property
    def may_have_advice(self) -> bool:
        """Advice weighs every foe, and so reveals the numbers of all."""
        return self.player_odds or self._sight.known <= self._sight.open

    @property
    def still_to_act(self) -> list[Turn]:
        """`upcoming`, less a turn that is already under way."""
        return self.upcoming[1:] if self._fight.agenda or self.rules.closing(self._fight) else self.upcoming

    @cached_property
    def waiting(self) -> list[str]:
        return [] if self.over else [who for who in self.rules.waiting(self._fight) if who in self._sight.known]

    @cached_property
    def asking(self) -> list[Asked]:
        return list(filter(None, map(self._asked, self._session.memo.get("asking", self._session.asking))))

    @cached_property
    def scene(self) -> Scene | None:
        entries = filter(None, (self.as_seen(record.facts) for record in reversed(self._session.records)))
        scene = self.rules.scene(self._fight, entries)
        if scene is None or not self._sight.known.issuperset(scene.fighters):
            return None
        acts = (replace(act, parts=tuple(map(self._part, act.parts))) for act in scene.acts)
        return replace(scene, acts=tuple(acts))

    @property
    def interlude(self) -> bool:
        """Whether the turns are held up by a scene."""
        return self.scene is not None and self.scene.outcome is None

    def _part(self, part: Part) -> Part:
        request = part.to_roll
        return replace(
            part, to_roll=self._sight.request(request) if request and request.who in self._sight.open else None
        )

    def card(self, who: str) -> Card:
        is_open, is_gauged = who in self._sight.open, who in self._sight.gauged
        return self._session.memo.get(
            ("card", who, is_open, is_gauged), lambda: _card(self.rules, self._fight, who, is_open, is_gauged)
        )

    def shows_numbers(self, who: str) -> bool:
        return who in self._sight.open

    def shows_sheet(self, who: str) -> bool:
        return who in self._sight.friends

    def sheet(self, who: str) -> Sheet:
        """The whole sheet of a fighter on the viewer's side."""
        assert who in self._sight.friends
        sheet: Sheet = self._fight.fighters[who].sheet
        return sheet

    def chapters(self, who: str) -> list[Chapter]:
        """Its sheet as it stands, to read. That of a fighter on another side is empty."""
        if who not in self._chapters:
            friend = who in self._sight.friends
            self._chapters[who] = self.rules.chapters(self._fight, self._fight.fighters[who]) if friend else []
        return self._chapters[who]

    def current_sheet(self, who: str) -> Sheet:
        """The sheet that would put a fighter on the viewer's side back as it is now."""
        assert who in self._sight.friends
        return self.rules.current_sheet(self._fight, self._fight.fighters[who])

    def group_of(self, who: str) -> str:
        return str(self._fight.fighters[who].group or who)

    def fight_report(self) -> dict[str, Any]:
        return self.rules.fight_report(self._fight, self._sight.known)

    def fighter_report(self, who: str) -> dict[str, Any]:
        fighter = self._fight.fighters[who]
        values = self.rules.report(self._fight, fighter)
        if who not in self._sight.open:
            keys = [key for key in self.rules.public_keys if key != "level" or who in self._sight.gauged]
            values = {key: values[key] for key in keys if key in values}
        # Whoever it is locked with may be hidden.
        unnamed = [
            key for key, one in values.items() if isinstance(one, dict) and one.get("with", who) not in self.names
        ]
        values |= {key: values[key] | {"with": None} for key in unnamed if "with" in values[key]}
        return {"name": fighter.name, "side": fighter.side, "status": fighter.status, **values}

    def offers(self, who: str) -> list[Offer]:
        """What a fighter of the viewer's may do, and why not the rest."""
        if who not in self._offers:
            self._offers[who] = self._judged_offers(who)
        return self._offers[who]

    def _judged_offers(self, who: str) -> list[Offer]:
        if self.viewer.is_gm:
            return offers.offers(self.rules, self._fight, who)
        if who not in self.viewer.fighters or who not in self._sight.known:
            return []
        secret = veiled(self._sight, player_odds=self.player_odds)
        judged = offers.offers(self.rules, self._fight, who, self._sight.known, secret, may_force=False)
        return list(map(_for_player, judged))

    def gm_offers(self, target: str) -> list[Offer]:
        return offers.gm_offers(self.rules, self._fight, target) if self.viewer.is_gm else []

    def blank_forms(self, who: str) -> list[BlankForm]:
        """What a fighter of the viewer's can write out."""
        if who not in self._sight.known or not self.viewer.plays(who):
            return []
        return offers.blank_forms(self.rules, self._fight, who, self._sight.known)

    def gm_forms(self, target: str) -> list[BlankForm]:
        """What the GM can write out for a fighter."""
        return offers.blank_forms(self.rules, self._fight, target, by_gm=True) if self.viewer.is_gm else []

    def group_forms(self) -> list[BlankForm]:
        """What the GM can write out for several fighters at once."""
        return offers.group_forms(self.rules, self._fight) if self.viewer.is_gm else []

    def requested(self, asked: Asked) -> Command:
        """The command that a consent or a ruling is about."""
        assert asked.request
        return stored_command(self.rules, asked.request.command)

    def ruling(self, asked: Asked) -> Offer | None:
        return self.requested(asked).ruling(self._fight) if self.viewer.is_gm and asked.question.who == GM else None

    def plan(self, who: str) -> list[Command]:
        plan = self._session.table_state.plans.get(who) if self.viewer.plays(who) else None
        commands = [stored_command(self.rules, data) for data in plan.commands] if plan else []
        return [command for command in commands if self._names_only_known(command)]

    def standing_orders(self, who: str) -> dict[str, Any]:
        return self._session.table_state.standing.get(who, {}) if self.viewer.plays(who) else {}

    def standing_fields(self, who: str) -> list[Field]:
        return self.rules.standing_fields(self._fight.fighters[who]) if self.viewer.plays(who) else []

    def notices(self) -> dict[str, Message]:
        notices = self._session.notices().items()
        return {who: notice for who, notice in notices if self.viewer.plays(who) and who in self._sight.known}

    def facts(self, since: int = 0) -> list[Fact]:
        """The log, oldest first, from the entry numbered `since`."""
        log = self.as_seen(fact for record in self._session.records[since:] for fact in record.facts)
        return [*log, *self._undo_in_force()]

    def as_seen(self, facts: Iterable[Fact]) -> list[Fact]:
        """What the viewer may know of these facts."""
        return list(filter(None, map(self._sight.fact, facts)))

    def latest_facts(self) -> Iterator[Logged]:
        """The log, newest first. Its cost follows what is taken from it, not the length of the fight."""
        return map(self._logged, self._newest_first())

    def latest_lines(self, tell: Callable[[Logged, dict[str, str], str], T], language: str) -> Iterator[T]:
        """`tell(fact, names, language)` for each of `latest_facts`. It must read nothing else.

        A line is kept from one change to the next, until something changes that bears on what the viewer may know.
        """
        judge = self._players_sight if self.viewer.is_gm else self._sight
        outlook = (tell, language, self.viewer.is_gm, judge.outlook, tuple(self.names.items()))
        lines = self._session.logs.get(outlook, lambda: Memo(_LINES_KEPT))

        def told(fact: Fact) -> tuple[Fact, T | None]:
            """The fact is kept with its line, so that no other can take its `id`."""
            seen = self._sight.fact(fact)
            return fact, tell(self._logged(seen), self.names, language) if seen else None

        for fact in self._whole_log():
            if (line := lines.get((id(fact), judge.hindsight(fact)), partial(told, fact))[1]) is not None:
                yield line

    def _logged(self, seen: Fact) -> Logged:
        withheld = self._players_sight.withheld(seen) if self.viewer.is_gm else "nothing"
        return Logged(*astuple(seen), withheld)  # type: ignore[call-arg]

    def rolls(self, last: int | None = None) -> list[Roll]:
        return list(islice((fact.roll for fact in self._newest_first() if fact.roll and not fact.roll.repeated), last))[
            ::-1
        ]

    @cached_property
    def _players_sight(self) -> Sight:
        return players_sight(self._fight, self._session.records)

    def _newest_first(self) -> Iterator[Fact]:
        return filter(None, map(self._sight.fact, self._whole_log()))

    def _whole_log(self) -> Iterator[Fact]:
        """Newest first, with its secrets."""
        yield from self._undo_in_force()
        for record in reversed(self._session.records):
            yield from reversed(record.facts)

    def _undo_in_force(self) -> list[Fact]:
        return [undo_fact(self._session.undone)] if self.viewer.is_gm and self._session.undone else []

    def _names_only_known(self, command: Command) -> bool:
        return all(who in self._sight.known for who in named_fighters(command))

    def _asked(self, asked: Asked) -> Asked | None:
        question, sight = asked.question, self._sight
        if self.viewer.is_gm:
            return asked
        if asked.request:
            concerned = self.viewer.plays(question.who) or asked.request.who in sight.open
            seen = asked.request.who in sight.known and self._names_only_known(self.requested(asked))
            return asked if concerned and seen else None
        if question.who in sight.open:
            return Asked(asked.id, replace(question, request=question.request and sight.request(question.request)))
        # No foe's question is shown: it would tell what the foe has in reserve, and its absence that someone hides.
        return None


def _card(rules: Ruleset, fight: Fight[Any], who: str, is_open: bool, is_gauged: bool) -> Card:
    fighter = fight.fighters[who]
    looks = rules.looks(fight, fighter)
    tags = looks.tags if is_open else tuple(replace(tag, ends=None) for tag in looks.tags)
    return Card(
        *(who, fighter.name, fighter.side, fighter.status, fighter.sheet.player, fighter.sheet.hidden),
        Looks("", tags, looks.at),
        looks.health if is_gauged else None,
        rules.numbers(fight, fighter) if is_open else None,
    )


def veiled(sight: Sight, *, player_odds: bool) -> set[str]:
    """Those whose abilities must not show in what is barred. A GM who gives the odds gives that away with them."""
    return set() if player_odds else set(sight.known) - sight.open


def _for_player(offer: Offer) -> Offer:
    if not (gm_arguments := offer.command.gm_arguments):
        return offer
    return replace(offer, fields=tuple(field for field in offer.fields if field.name not in gm_arguments))
