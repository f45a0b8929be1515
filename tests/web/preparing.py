"""Preparing a fight through its routes."""

import json
from html.parser import HTMLParser

from escarmouche.library.characters import characters
from escarmouche.library.prepared import load_prepared
from escarmouche.play.orders import submit
from escarmouche.reader.encounter import read_command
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


def library(site):
    return {one.sheet.name: one for one in characters(site.store)}


def order(session, **command):
    submit(session, [read_command(session.rules, {"who": "gm", **command})])


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select = {}, None

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        name, value, kind = given.get("name"), given.get("value"), given.get("type")
        if tag == "select":
            self._select = name
        elif tag == "option" and self._select and ("selected" in given or self._select not in self.values):
            self.values[self._select] = value
        elif tag != "input" or not name:
            return
        elif name.endswith("[]"):
            self.values.setdefault(name[:-2], []).extend([value] if "checked" in given else [])
        elif kind == "checkbox":
            self.values[name] = "checked" in given
        elif value and (kind != "radio" or "checked" in given):
            self.values[name] = value


def form_values(page):
    """What a browser would post of these controls, untouched."""
    controls, values = _Controls(), {}
    controls.feed(page)
    for name, value in controls.values.items():
        *path, last = name.split(".")
        holder = values
        for key in path:
            holder = holder.setdefault(key, {})
        holder[last] = value
    return values


def reviewed(gm, content, query="", **choices):
    """What the page would post for a file: each entry's first choice, unless one is given under its name."""
    entries = form_values(gm.post(f"/import/read?{query}", content=content).text)["entries"].values()
    for entry in entries:
        entry["keep"] = choices.get(json.loads(entry["sheet"])["name"], entry["keep"])
    return {"entries": {f"e{number}": entry for number, entry in enumerate(entries)}}
