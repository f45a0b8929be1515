"""Preparing a fight through its routes."""

from escarmouche.library.prepared import load_prepared
from tests.web.sessions import session_of

MARKUP = "<u>\"Ren'</u>"


def done(reply):
    assert reply.is_success, reply.text
    return reply.json()


def new_fight(gm, rules="l5r"):
    return done(gm.post("/encounters", json={"rules": rules}))["go"]


def duel(gm):
    here = new_fight(gm)
    done(gm.post(f"{here}/add/new", json={"name": "Ren", "player": True, "skills": {"kenjutsu": 2}}))
    done(gm.post(f"{here}/add", json={"picks": ["bandit"]}))
    return here


def started(gm, site, here):
    return session_of(site, done(gm.post(f"{here}/start"))["go"].rpartition("/")[2])


def entry_paths(site, here):
    return [f"{here}/fighters/{entry.key}" for entry in load_prepared(site.store, here.rpartition("/")[2]).entries]
