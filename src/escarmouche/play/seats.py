"""The links that open a fight to a player, or to an onlooker."""

import json
import secrets
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from escarmouche.messages import Refused
from escarmouche.play.session import Session
from escarmouche.play.viewers import Viewer
from escarmouche.storage.store import Store


class Seat(NamedTuple):
    token: str
    viewer: Viewer


class NotAllowed(Refused):
    """The command may be sound, but is not this viewer's to give."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def seats_of(session: Session) -> list[Seat]:
    return _seats(session.journal.store, "fight = ?", session.id)


def seat_seen_as(store: Store, viewer: Viewer) -> Seat | None:
    """None once it is revoked."""
    return next(iter(_seats(store, "fight = ? AND id = ?", viewer.fight, viewer.id)), None)


def viewer_with(store: Store, token: str) -> Viewer | None:
    return next((seat.viewer for seat in _seats(store, "token = ?", token)), None)


def _seats(store: Store, where: str, *values: object) -> list[Seat]:
    rows = store.rows(f"SELECT token, id, fighters, fight FROM seats WHERE {where} ORDER BY rowid", *values)
    return [Seat(token, Viewer(id, tuple(json.loads(fighters)), fight)) for token, id, fighters, fight in rows]


def add_seat(session: Session, fighters: Sequence[str]) -> Seat:
    seat = Seat(new_token(), Viewer(secrets.token_hex(4), tuple(fighters), session.id))
    with session.journal.store.writing() as db:
        db.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?)", (seat.token, seat.viewer.id, session.id, json.dumps(fighters))
        )
    return seat


def revoke_seat(session: Session, seat_id: str) -> None:
    with session.journal.store.writing() as db:
        db.execute("DELETE FROM seats WHERE fight = ? AND id = ?", (session.id, seat_id))


def seat_new_players(session: Session, linked_otherwise: Callable[[], Collection[str]] = tuple) -> None:
    """Each player's fighter gets a seat once, so that one which was revoked does not come back."""
    seated = session.table_state.seated
    new = [one.id for one in session.state.fighters.values() if one.sheet.player and one.id not in seated]
    if new:
        with session.journal.store.writing():
            others = linked_otherwise()
            for who in new:
                if who not in others:
                    add_seat(session, [who])
            session.amend(seated=(*seated, *new))
