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
    rows = session.journal.store.rows(
        "SELECT token, id, fighters FROM seats WHERE fight = ? ORDER BY rowid", session.id
    )
    return [Seat(token, Viewer(id, tuple(json.loads(fighters)), session.id)) for token, id, fighters in rows]


def viewer_with(store: Store, token: str) -> Viewer | None:
    rows = store.rows("SELECT id, fighters, fight FROM seats WHERE token = ?", token)
    return Viewer(rows[0][0], tuple(json.loads(rows[0][1])), rows[0][2]) if rows else None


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
