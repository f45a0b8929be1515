"""Small fights at a table, for the tests of the journal, the seats and the server."""

from escarmouche.play.orders import plan, submit
from escarmouche.play.scripts import open_encounter
from escarmouche.play.viewers import GM_VIEWER, Viewer
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.report import report
from escarmouche.visibility.views import View

SAMURAI = {"side": "samurai", "player": True, "traits": {"reflexes": 3, "agility": 3}, "skills": {"kenjutsu": 2}}
HERO = {"side": "heroes", "player": True, "health": 40, "reserve": 6}


def ambush(*more, **keys):
    """Ren, then Aiko, then three bandits."""
    fighters = [
        {"name": "Ren", **SAMURAI, "weapons": ["katana"]},
        {"name": "Aiko", **SAMURAI, "weapons": ["katana"]},
        {
            "name": "Bandit",
            "side": "bandits",
            "count": 3,
            "shared_initiative": True,
            "skills": {"spears": 1},
            "weapons": ["yari"],
        },
    ]
    order = {"ren": {"initiative": [30]}, "aiko": {"initiative": [20]}, "bandit-1": {"initiative": [10]}}
    given = keys.pop("dice", {})
    dice = {who: order.get(who, {}) | given.get(who, {}) for who in order | given}
    return {"rules": "l5r", "fighters": [*fighters, *more], "dice": dice, **keys}


def brawl(*more, **keys):
    """Kael, then Lyra, then a guard."""
    fighters = [
        {"name": "Kael", **HERO, "traits": {"strength": 4, "agility": 5, "endurance": 3}},
        {"name": "Lyra", **HERO, "traits": {"strength": 2, "agility": 4, "mastery": 5}},
        {
            "name": "Guard",
            "side": "foes",
            "traits": {"strength": 2, "agility": 3, "endurance": 4},
            "health": 50,
            "reserve": 2,
        },
    ]
    return {"rules": "shido", "fighters": [*fighters, *more], **keys}


def opened(encounter, store=None, seed=1):
    return open_encounter(read_encounter(encounter), seed, store=store)


def seat(*fighters):
    return Viewer("-".join(fighters) or "watcher", fighters)


def give(session, who, do, /, by=GM_VIEWER, question=None, changes=None, receipt=None, **arguments):
    command = read_command(session.rules, {"who": who, "do": do, **arguments})
    submit(session, [command], by, question=question, changes=changes, receipt=receipt)


def queue(session, *commands, by=GM_VIEWER, together=False):
    plan(session, [read_command(session.rules, command) for command in commands], by, together=together)


def seen(session, viewer=GM_VIEWER):
    return report(View(session, viewer), Translator("en"))


def asked(session, viewer=GM_VIEWER):
    return [(question["who"], question["kind"]) for question in seen(session, viewer)["asking"]]
