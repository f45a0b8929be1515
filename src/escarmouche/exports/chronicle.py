"""A campaign's fights in order, with each character's totals. It names no foe that the players have not seen."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from escarmouche.campaign.carry_over import change_of
from escarmouche.campaign.fights import fights_of, namesakes, saved_ones
from escarmouche.exports import chart, telling
from escarmouche.exports.pages import page
from escarmouche.exports.totals import Totals, totals
from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import SavedCharacter, party
from escarmouche.messages import Refused, StorageError, say
from escarmouche.play.session import Session
from escarmouche.play.viewers import ONLOOKER
from escarmouche.storage.journal import Listing
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator, language_tag
from escarmouche.visibility.views import View


class Episode(NamedTuple):
    """`parts` are those that the party's characters took in it, by their id."""

    listing: Listing
    outcome: str
    foes: Sequence[str] = ()
    parts: dict[str, Totals] = {}
    winner: str | None = None


class Career(NamedTuple):
    name: str
    fights: int
    won: int
    fell: int
    attacks: int
    dealt: int
    hardest: int
    taken: int


def chronicle(store: Store, campaign: Campaign, language: str) -> str:
    t, members = Translator(language_tag(language, campaign.rules.name)), party(store, campaign)
    episodes = [_episode(store, listing, members, t) for listing in fights_of(store, campaign)]
    names = {one.id: one.sheet.name for one in members}

    def charts(figure: str) -> list[tuple[str, list[chart.Bar]]]:
        series = {id: [0, *(getattr(one.parts.get(id), figure, 0) for one in episodes)] for id in names}
        return [(names[id], bars) for id, bars in chart.wound_charts(series, running=False).items()]

    return page(
        "chronicle",
        t,
        t(campaign.title),
        system=campaign.rules.name,
        episodes=episodes,
        names=names,
        careers=[_career(id, name, episodes) for id, name in names.items()],
        charts={figure: charts(figure) for figure in ("dealt", "taken")},
        frame=chart,
        say=say,
        day=lambda moment: datetime.fromtimestamp(moment).strftime(t("campaign.chronicle.date")),
        state_of=lambda one: telling.state_of(one.card, t),
    )


def _episode(store: Store, listing: Listing, members: Sequence[SavedCharacter], t: Translator) -> Episode:
    try:
        session = Session(store, listing.id)
    except (StorageError, Refused):
        return Episode(listing, t("campaign.chronicle.unreadable"))
    by_fighter = {one.card.id: one for one in totals(View(session))}
    seen, fighters = View(session, ONLOOKER), _fighters_of(session, members)
    parts = {id: by_fighter[who] for id, who in fighters.items() if who in seen.names}
    sides = {one.card.side for one in parts.values()}
    groups: dict[str, list[str]] = {}
    for who, name in seen.names.items():
        if by_fighter[who].card.side not in sides:
            groups.setdefault(seen.group_of(who), []).append(name)
    foes = [
        names[0] if len(names) == 1 else f"{session.state.fighters[group].sheet.name} × {len(names)}"
        for group, names in groups.items()
    ]
    return Episode(listing, telling.outcome(seen, t), foes, parts, seen.winner)


def _fighters_of(session: Session, members: Sequence[SavedCharacter]) -> dict[str, str]:
    """Who each character was in a fight. In one that does not say, it is the player's fighter who has its name."""
    fighters = session.state.fighters
    change = change_of(session)
    known = {row.character: row.fighter for row in (change.rows if change else ()) if row.fighter in fighters}
    known |= {id: fighter.id for id, fighter in saved_ones(session.state).items()}
    named = namesakes(session.state, {one.id: one.sheet.name for one in members})
    known = {id: one.id for id, one in named.items() if one.id not in known.values()} | known
    return {one.id: who for one in members if (who := known.get(one.id))}


def _career(id: str, name: str, episodes: Iterable[Episode]) -> Career:
    own = [(one.parts[id], one.winner) for one in episodes if id in one.parts]
    return Career(
        name,
        fights=len(own),
        won=sum(part.card.side == winner for part, winner in own),
        fell=sum(part.card.status in ("out", "dead") for part, _ in own),
        attacks=sum(part.attacks or 0 for part, _ in own),
        dealt=sum(part.dealt or 0 for part, _ in own),
        hardest=max((part.hardest or 0 for part, _ in own), default=0),
        taken=sum(part.taken or 0 for part, _ in own),
    )
