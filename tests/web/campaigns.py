"""Playing a campaign through its routes."""

from escarmouche.library.characters import wear
from tests.serving import bearer
from tests.web.preparing import done, form_values, library, order, started

HERO = {"name": "Haruto", "player": True, "traits": {"agility": 3}}


def new_campaign(gm, name, rules="l5r"):
    return done(gm.post("/campaigns/new", json={"name": name, "rules": rules}))["go"].rpartition("/")[2]


def enrol(gm, campaign="l5r", **sheet):
    done(gm.post(f"/library/{campaign}/new", json=HERO | sheet))


def prepare(gm, campaign="l5r", foes=("wolf",), title="Au gué", **how):
    here = done(gm.post("/encounters", json={"campaign": campaign, **how}))["go"]
    done(gm.post(here, json={"title": title}))
    done(gm.post(f"{here}/add", json={"picks": list(foes)}))
    return here


def fight(gm, site, campaign="l5r", **how):
    return started(gm, site, prepare(gm, campaign, **how))


def end(session, **states):
    """Leave these fighters in these states, and the fight over."""
    for who, state in states.items():
        order(session, do="set", target=who, **state)
    order(session, do="finish")
    return session


def carry(gm, session, **body):
    return done(gm.post(f"/fights/{session.id}/carry-over", json=body))


def rest(gm, campaign="l5r", **amounts):
    body = form_values(gm.get(f"/campaigns/{campaign}/rest").text) | {"amounts": amounts}
    done(gm.post(f"/campaigns/{campaign}/rest", json=body))
    return body


def state(site, name="Haruto"):
    character = library(site)[name]
    return wear(character.rules, character.sheet)


def player(site, name="Haruto"):
    character = library(site)[name]
    return site.tables.campaigns.player_for(character.campaign.id, [character.id])


def seen_by(client, one, path=None):
    return client.get(path or f"/seat/{one.id}", headers=bearer(one.token))
